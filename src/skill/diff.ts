import type { Finding } from "./assessment.ts";
import type { Capabilities } from "./capabilities.ts";
import type { SkillContent, SkillHash } from "./content.ts";

export interface Hunk {
  readonly oldStart: number;
  readonly newStart: number;
  /** Each starts with `+`, `-` or a space. Secrets are masked, but renderers still have to escape them. */
  readonly lines: readonly string[];
}

export interface FileChange {
  readonly path: string;
  readonly change: "added" | "removed" | "modified" | "renamed";
  /** The earlier path of a renamed file. */
  readonly from?: string;
  /** The reason that `hunks` is empty or one-sided. */
  readonly note?: string;
  /** In a dependency directory, and neither flagged nor named by `SKILL.md`. Such files are listed last. */
  readonly dependency?: true;
  readonly hunks: readonly Hunk[];
}

/** The files removed from one dependency directory. `added` and `modified` are 0, since those files are listed. */
export interface GeneratedChanges {
  readonly group: string;
  readonly added: number;
  readonly removed: number;
  readonly modified: number;
}

export interface FileChanges {
  readonly files: readonly FileChange[];
  readonly generated: readonly GeneratedChanges[];
  readonly linesAdded: number;
  readonly linesRemoved: number;
}

export interface SkillDiff extends FileChanges {
  readonly before: SkillHash | null;
  readonly after: SkillHash | null;
  readonly gained: Capabilities;
  readonly lost: Capabilities;
  /** Built-in engine findings that the earlier version does not have, in any file. */
  readonly newFindings: readonly Finding[];
  /** Set when only bytecode or line endings changed. It names the remedy. */
  readonly benign?: string;
}

export function countChangedFiles({ files, generated }: FileChanges): number {
  return generated.reduce((sum, { added, removed, modified }) => sum + added + removed + modified, files.length);
}

/** The paths that were added, removed or modified. A file that becomes a link out of the skill is modified. */
export function listChangedPaths(before: SkillContent, after: SkillContent): Set<string> {
  const listEntries = ({ files }: SkillContent): Set<string> =>
    new Set(files.map(({ path, sha256, outside }) => `${outside ? "link" : "file"} ${sha256}\0${path}`));
  const changedEntries = listEntries(before).symmetricDifference(listEntries(after));
  return new Set(changedEntries.values().map((entry) => entry.slice(entry.indexOf("\0") + 1)));
}
