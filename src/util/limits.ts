export const MIB = 1024 * 1024;

/** Bounds on one skill. docs/scanning.md states them. */
export const LIMITS = {
  /** Files and directories together. Past this, `depth` or `hashedBytes`, a skill has no hash. */
  entries: 20_000,
  depth: 32,
  hashedBytes: 256 * MIB,
  /** A larger file is hashed, but neither scanned nor held in memory. */
  fileBytes: 16 * MIB,
  /** Files past this total are hashed, but neither scanned nor held in memory. */
  bufferedBytes: 64 * MIB,
  frontmatterCharacters: 128 * 1024,
} as const;

/** The coarsest resolution of a file's change time. Two changes within it may leave the same time. */
export const TIMESTAMP_RESOLUTION_MS = 2000;
