import type { Sha256 } from "../util/sha256.ts";
import { compareCodePoints } from "../util/text.ts";
import type { SkillContent, SkillFile, SkillKind, UnscannedFile } from "./content.ts";

/**
 * The text whose SHA-256 is a skill's hash. Every stored record depends on it: never change it.
 * No path holds a NUL, so ending each entry with one keeps two different directories from hashing alike.
 */
export function formatManifest(kind: SkillKind, sortedFiles: readonly SkillFile[]): string {
  const entries = sortedFiles.map((file) => `${file.outside ? "link" : "file"} ${file.sha256} ${file.path}\0`);
  return `skilltrust 1 ${kind}\0${entries.join("")}`;
}

const FINDER_MAGIC = [0, 0, 0, 1, 0x42, 0x75, 0x64, 0x31];

/** Git and the Finder rewrite their files all day. Any other file that is named `.DS_Store` counts. */
export function isExcludedFromHash(path: string, bytes?: Uint8Array): boolean {
  if (path === ".git" || path.startsWith(".git/")) return true;
  const named = path === ".DS_Store" || path.endsWith("/.DS_Store");
  return named && FINDER_MAGIC.every((byte, index) => bytes?.[index] === byte);
}

/** A plugin often links its skills into `.agents/skills`. They are units of their own there too, and are scanned once. */
export function isLinkToSeparateUnit(path: string, target: string, units: ReadonlySet<string>): boolean {
  return units.has(target) && /(?:^|\/)skills\/[^/]+$/.test(path);
}

/** Such paths are one file on macOS and Windows, so the skill would be other bytes there. */
function findPathCollisions(files: readonly SkillFile[]): UnscannedFile[] {
  const seen = new Map<string, string>();
  const collisions: UnscannedFile[] = [];
  for (const { path } of files) {
    const folded = path.toUpperCase().toLowerCase();
    const otherPath = seen.get(folded);
    if (otherPath === undefined) seen.set(folded, path);
    else
      collisions.push({ file: path, reason: `its path collides with ${otherPath} once case and accents are folded` });
  }
  return collisions;
}

/** Computes the hash of `found`. The content has none if `unread` is not empty, or if two paths collide. */
export function assembleContent(
  kind: SkillKind,
  found: SkillFile[],
  unread: UnscannedFile[],
  sha256: Sha256,
): SkillContent {
  const files = found.toSorted((a, b) => compareCodePoints(a.path, b.path));
  const unhashed = [...unread, ...findPathCollisions(files)];
  return { kind, hash: unhashed.length > 0 ? null : `sha256:${sha256(formatManifest(kind, files))}`, files, unhashed };
}
