/**
 * A skill is read once into a `SkillContent`. Hashing, scanning, serving and installing all use that value, so the
 * bytes scanned are the bytes used. It knows nothing of where it came from: a verdict depends on content alone.
 */
import { decodeText } from "../util/decode.ts";
import { isSkillFileName, SKILL_FILE } from "./skill-file.ts";

/** A `command` is one loose Markdown file. A `plugin` is a plugin's files outside its skills and commands. */
export type SkillKind = "skill" | "command" | "plugin";

export type SkillHash = `sha256:${string}`;

export interface SkillFile {
  /** Relative to the skill, in NFC, with `/` separators. */
  readonly path: string;
  readonly sha256: string;
  readonly size: number;
  /** Absent when the file was too large to hold, and for a link that leads out of the skill. */
  readonly bytes?: Uint8Array;
  /** A link that leads out of the skill. Its target is hashed, but never quoted, copied, served or scanned. */
  readonly outside?: boolean;
  /** Not part of the hash, so no verdict may depend on it. */
  readonly executable?: boolean;
}

/** A file that was not read or not understood, and why. */
export interface UnscannedFile {
  readonly file: string;
  readonly reason: string;
}

export interface SkillContent {
  readonly kind: SkillKind;
  /** Null when `unhashed` names anything. */
  readonly hash: SkillHash | null;
  /** Sorted by path. */
  readonly files: readonly SkillFile[];
  readonly unhashed: readonly UnscannedFile[];
}

/** The file that an agent loads first. A plugin unit has none. */
export function findEntryFile({ kind, files }: SkillContent): SkillFile | undefined {
  if (kind === "plugin") return undefined;
  if (kind === "command") return files[0];
  return files.find(({ path }) => path === SKILL_FILE) ?? files.find(({ path }) => isSkillFileName(path));
}

export function getEntryText(content: SkillContent): string {
  const bytes = findEntryFile(content)?.bytes;
  return bytes ? decodeText(bytes) : "";
}
