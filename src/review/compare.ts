import { assessSkill } from "../engine/index.ts";
import type { Assessment } from "../skill/assessment.ts";
import { describeBenignChange } from "../skill/benign-change.ts";
import { subtractCapabilities } from "../skill/capabilities.ts";
import { getEntryText, type SkillContent } from "../skill/content.ts";
import {
  countChangedFiles,
  listChangedPaths,
  type FileChange,
  type FileChanges,
  type SkillDiff,
} from "../skill/diff.ts";
import { maskAssessment } from "../skill/mask-assessment.ts";
import { createContent } from "../skill/memory-tree.ts";
import { isSkillFileName } from "../skill/skill-file.ts";
import { sha256 } from "../storage/sha256.ts";
import { maskSecrets } from "../util/mask.ts";
import { compareCodePoints } from "../util/text.ts";
import { describeChange, type FilePair, type Redact } from "./file-change.ts";

export interface CompareOptions {
  /** Lists the files removed from dependency directories individually instead of counting them. */
  readonly everyFile?: boolean;
  /** The built-in engine's assessment of `after`, if the caller has it already. */
  readonly assessment?: Assessment;
  /** The same for the earlier version. */
  readonly earlierAssessment?: Assessment;
}

const DEPENDENCY_DIRECTORIES = new Set(["node_modules", ".venv", "venv", "__pycache__"]);

/**
 * Compares two versions of a skill, or lists all of `after` if there is no earlier one. Both are scanned with the
 * current rules, so a new rule is not a change.
 */
export async function compareSkills(
  earlierVersion: SkillContent | undefined,
  after: SkillContent,
  { everyFile = false, assessment, earlierAssessment }: CompareOptions = {},
): Promise<SkillDiff> {
  const before = earlierVersion ?? createEmptyContent(after);
  const earlier = maskAssessment(earlierAssessment ?? (await assessSkill(before)));
  const current = maskAssessment(assessment ?? (await assessSkill(after)));
  const knownIds = new Set(earlier.findings.map(({ id }) => id));
  const newFindings = current.findings.filter(({ id }) => !knownIds.has(id));

  const flagged = new Set(newFindings.map(({ file }) => file));
  const changes = compareFiles(before, after, { everyFile, flagged, redact: maskSecrets });
  return {
    before: before.hash,
    after: after.hash,
    gained: subtractCapabilities(current, earlier),
    lost: subtractCapabilities(earlier, current),
    newFindings,
    ...changes,
    benign: describeBenignChange(before, after),
  };
}

/** Counts changed files and lines. It does not run the engine, so it is fast enough to sort thousands of skills. */
export function measureChange(before: SkillContent | undefined, after: SkillContent): { files: number; lines: number } {
  const changes = compareFiles(before ?? createEmptyContent(after), after);
  return { files: countChangedFiles(changes), lines: changes.linesAdded + changes.linesRemoved };
}

function createEmptyContent({ kind }: SkillContent): SkillContent {
  return createContent({}, sha256, kind);
}

/**
 * An agent can be led to any file that exists, by a glob, an import or a sentence, so every added or modified file is
 * listed with its text. A dependency directory affects only the order, and how removed files are reported.
 */
function compareFiles(
  before: SkillContent,
  after: SkillContent,
  {
    everyFile = false,
    flagged = new Set(),
    redact,
  }: CompareOptions & { flagged?: ReadonlySet<string>; redact?: Redact } = {},
): FileChanges {
  const instructions = getEntryText(after);
  const hasPriority = (path: string): boolean =>
    flagged.has(path) || isSkillFileName(path.slice(path.lastIndexOf("/") + 1)) || instructions.includes(path);
  const getGroup = (path: string): string | undefined => {
    const directory = findDependencyDirectory(path);
    return directory === undefined || hasPriority(path) ? undefined : directory;
  };

  const listed: FilePair[] = [];
  const removedCounts = new Map<string, number>();
  for (const pair of findChangedPairs(before, after)) {
    const group = everyFile || pair.after ? undefined : getGroup(pair.path);
    if (group === undefined) listed.push(pair);
    else removedCounts.set(group, (removedCounts.get(group) ?? 0) + 1);
  }

  const files = describeChanges(listed, redact)
    .map((change): FileChange => (getGroup(change.path) === undefined ? change : { ...change, dependency: true }))
    .sort((a, b) => Number(a.dependency ?? false) - Number(b.dependency ?? false));
  const hunks = files.flatMap((file) => file.hunks);
  const countLines = (prefix: string): number =>
    hunks.reduce((sum, { lines }) => sum + lines.filter((line) => line.startsWith(prefix)).length, 0);
  return {
    files,
    generated: [...removedCounts].map(([group, removed]) => ({ group, added: 0, removed, modified: 0 })),
    linesAdded: countLines("+"),
    linesRemoved: countLines("-"),
  };
}

function findChangedPairs(before: SkillContent, after: SkillContent): FilePair[] {
  const earlier = new Map(before.files.map((file) => [file.path, file]));
  const current = new Map(after.files.map((file) => [file.path, file]));
  return [...listChangedPaths(before, after)]
    .map((path) => ({ path, before: earlier.get(path), after: current.get(path) }))
    .sort(
      (a, b) => Number(isSkillFileName(b.path)) - Number(isSkillFileName(a.path)) || compareCodePoints(a.path, b.path),
    );
}

function findDependencyDirectory(path: string): string | undefined {
  const directories = path.split("/").slice(0, -1);
  const depth = directories.findIndex((directory) => DEPENDENCY_DIRECTORIES.has(directory));
  return depth === -1 ? undefined : `${directories.slice(0, depth + 1).join("/")}/`;
}

/** Reports a file that moved with identical bytes as a rename, without hunks. */
function describeChanges(pairs: readonly FilePair[], redact?: Redact): FileChange[] {
  const removedByHash = new Map(
    pairs.flatMap(({ before, after }) => (before?.size && !after ? [[before.sha256, before]] : [])),
  );
  const sourcePaths = new Map<string, string>();
  for (const { path, before, after } of pairs) {
    const source = before || !after || after.outside ? undefined : removedByHash.get(after.sha256);
    // A file that moves out of a dependency directory is not in `removedByHash`, so it is shown in full.
    if (source && removedByHash.delete(source.sha256)) sourcePaths.set(path, source.path);
  }
  const movedPaths = new Set(sourcePaths.values());
  return pairs
    .filter(({ path }) => !movedPaths.has(path))
    .map((pair) => {
      const from = sourcePaths.get(pair.path);
      return from === undefined
        ? describeChange(pair, redact)
        : { path: pair.path, change: "renamed", from, hunks: [] };
    });
}
