import { diffArrays } from "diff";
import { isBinary } from "../skill-scan.ts";
import type { SkillFile } from "../skill/content.ts";
import type { FileChange, Hunk } from "../skill/diff.ts";
import { decodeText } from "../util/decode.ts";
import { splitLinesWithTerminators } from "../util/lines.ts";
import { formatCount } from "../util/text.ts";

/** The two versions of one path. At least one is present. */
export interface FilePair {
  readonly path: string;
  readonly before?: SkillFile;
  readonly after?: SkillFile;
}

// Diff time is quadratic in the edit count. A file with more edits is shown as replaced.
const MAX_EDITS = 1000;
const CONTEXT_LINE_COUNT = 3;

/** Transforms a file's text for display. It must preserve line terminators. */
export type Redact = (text: string, path: string) => string;

function classifyChange({ before, after }: FilePair): "added" | "removed" | "modified" {
  if (!before) return "added";
  return after ? "modified" : "removed";
}

/** The original text is compared, so a changed secret is a changed line even though `redact` hides both versions. */
export function describeChange(pair: FilePair, redact: Redact = (text) => text): FileChange {
  const { path, before, after } = pair;
  const change = classifyChange(pair);
  const [earlier, current] = [decodeFile(before), decodeFile(after)];
  const redactText = (text: string): string => redact(text, path);
  if (current === undefined) return { path, change, note: describeUnshownFile(after), hunks: [] };
  if (earlier === undefined) {
    return {
      path,
      change,
      note: `before: ${describeUnshownFile(before)}`,
      hunks: computeHunks("", current, redactText),
    };
  }
  const hunks = computeHunks(earlier, current, redactText);
  if (hunks.length > 0) return { path, change, hunks };
  return { path, change, note: change === "modified" ? "only its line endings or encoding" : "empty", hunks };
}

function decodeFile(file: SkillFile | undefined): string | undefined {
  if (!file) return "";
  const text = file.bytes && decodeText(file.bytes);
  if (text === undefined || isBinary(text)) return undefined;
  // Mixed line endings can change what a shell runs, so they are preserved and shown.
  return /(?<!\r)\n/.test(text) ? text : text.replaceAll("\r\n", "\n");
}

function describeUnshownFile(file: SkillFile | undefined): string {
  if (file?.outside) return "links out of the skill";
  return `${file?.bytes ? "not text" : "too large to show"}, ${formatCount(file?.size ?? 0, "byte")}`;
}

/** A run of lines that are all unchanged, all added or all removed. */
interface Run {
  readonly prefix: " " | "+" | "-";
  readonly count: number;
}

function computeHunks(earlier: string, current: string, redact: (text: string) => string): Hunk[] {
  if (earlier === current) return [];
  const [oldLines, newLines] = [splitLinesWithTerminators(earlier), splitLinesWithTerminators(current)];
  const runs = computeRuns(oldLines, newLines);
  const getDisplayLines = (text: string, lines: string[]): string[] => {
    const redacted = redact(text);
    return redacted === text ? lines : splitLinesWithTerminators(redacted);
  };
  return assembleHunks(runs, getDisplayLines(earlier, oldLines), getDisplayLines(current, newLines));
}

function computeRuns(oldLines: string[], newLines: string[]): Run[] {
  // Without a comparator, the library first builds a set of every line, which dominates on a large file.
  const comparator = (a: string, b: string): boolean => a === b;
  const changes =
    oldLines.length > 0 && newLines.length > 0
      ? diffArrays(oldLines, newLines, { maxEditLength: MAX_EDITS, comparator })
      : undefined;
  return (
    changes?.map(({ added, removed, count }) => ({ prefix: added ? "+" : removed ? "-" : " ", count })) ?? [
      { prefix: "-", count: oldLines.length },
      { prefix: "+", count: newLines.length },
    ]
  );
}

/** Copies only the changed lines and their context, so that a small change to a large file stays small. */
function assembleHunks(runs: readonly Run[], oldLines: readonly string[], newLines: readonly string[]): Hunk[] {
  const hunks: Hunk[] = [];
  let [oldIndex, newIndex] = [0, 0];
  let openLines: string[] | undefined;
  const appendLines = (prefix: string, lines: readonly string[], start: number, count: number): void => {
    // CR is shown, since a shell does not treat it as a terminator.
    for (const line of lines.slice(start, start + count))
      openLines?.push(prefix + (line.endsWith("\n") ? line.slice(0, -1) : line));
  };
  for (const [index, { prefix, count }] of runs.entries()) {
    if (prefix === " ") {
      const endsHunk = count > 2 * CONTEXT_LINE_COUNT || index === runs.length - 1;
      appendLines(prefix, newLines, newIndex, endsHunk ? Math.min(count, CONTEXT_LINE_COUNT) : count);
      if (endsHunk) openLines = undefined;
    } else {
      if (!openLines) {
        const contextCount = Math.min(newIndex, CONTEXT_LINE_COUNT);
        const oldStart = oldLines.length > 0 ? oldIndex - contextCount + 1 : 0;
        const newStart = newLines.length > 0 ? newIndex - contextCount + 1 : 0;
        hunks.push({ oldStart, newStart, lines: (openLines = []) });
        appendLines(" ", newLines, newIndex - contextCount, contextCount);
      }
      appendLines(prefix, prefix === "+" ? newLines : oldLines, prefix === "+" ? newIndex : oldIndex, count);
    }
    if (prefix !== "+") oldIndex += count;
    if (prefix !== "-") newIndex += count;
  }
  return hunks;
}
