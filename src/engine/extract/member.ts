import { SkilltrustError } from "../../util/errors.ts";

export interface ArchiveMember {
  /** As the archive spells it, less any leading `./`. */
  readonly path: string;
  /** For a link, the path that it points to. */
  readonly bytes: Uint8Array;
  /** `other` is a device or a pipe. Directories are left out. */
  readonly kind: "file" | "link" | "other";
  /** Unix permission bits. */
  readonly mode: number;
}

/** Text that an archive carries beside its members, such as a zip's comment. */
export interface ArchiveNote {
  readonly kind: "note";
  readonly text: string;
}

export const DEFAULT_MODE = 0o644;

// The path is repeated in every finding and unscanned file of everything nested beneath it.
const MAX_PATH_LENGTH = 1024;

export function normalizeMemberPath(stored: string): string {
  if (stored.length > MAX_PATH_LENGTH)
    throw createDamageError(`a path in it is over ${MAX_PATH_LENGTH} characters long`);
  return stored.replace(/^(?:\.\/)+/, "");
}

/** Windows takes a backslash for a separator, and a drive letter for a root. */
export function leadsOutside(path: string): boolean {
  return /^(?:[/\\]|[a-z]:)/i.test(path) || path.split(/[/\\]/).includes("..");
}

export function createDamageError(problem: string, cause?: unknown): SkilltrustError {
  return new SkilltrustError("archive-damaged", `the archive is damaged or ambiguous: ${problem}`, {
    hint: "Pack it again with zip or tar.",
    cause,
  });
}
