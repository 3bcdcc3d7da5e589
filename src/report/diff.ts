import { hasNoCapabilities, type Capabilities } from "../skill/capabilities.ts";
import {
  countChangedFiles,
  type FileChange,
  type FileChanges,
  type GeneratedChanges,
  type SkillDiff,
} from "../skill/diff.ts";
import { escapeLine } from "../util/escape.ts";
import { countMasks } from "../util/mask.ts";
import { formatCount } from "../util/text.ts";
import type { Colorize } from "./color.ts";
import { joinLines, joinParagraphs, renderFinding, type TextOptions } from "./text.ts";

export interface DiffOptions extends Pick<TextOptions, "colorize" | "verbose"> {
  /** The option or key that prints truncated text in full. The default is `--verbose`. */
  readonly showAll?: string;
}

const MAX_LINES_PER_FILE = 200;
/** Shared by all files in dependency directories, of which one update can add thousands. */
const MAX_DEPENDENCY_LINES = 1000;
const MAX_CHARACTERS_PER_LINE = 2000;

/** Renders the change counts, the capability changes and the hunks. Each truncation is marked with its size. */
export function renderDiff(diff: SkillDiff, options: DiffOptions): string {
  const { colorize } = options;
  if (countChangedFiles(diff) === 0) return "No file changed.";
  const hasSameCapabilities = hasNoCapabilities(diff.gained) && hasNoCapabilities(diff.lost);
  return joinParagraphs([
    joinLines([
      describeDiffSize(diff),
      diff.benign && `  Note: ${diff.benign}`,
      ...renderCapabilityLines("Gained", diff.gained).map((line) => colorize("yellow", line)),
      ...renderCapabilityLines("Lost", diff.lost),
      hasSameCapabilities && "  No capability, host or tool was gained or lost.",
    ]),
    diff.newFindings.length > 0 &&
      joinLines([
        "New findings:",
        ...diff.newFindings.map((finding) => renderFinding({ ...finding, accepted: false }, colorize)),
      ]),
    ...renderFiles(diff.files, options),
    diff.generated.length > 0 &&
      joinLines(["Removed from dependency directories:", ...diff.generated.map(renderGeneratedGroup)]),
  ]);
}

/** `2 files changed, 14 lines added, 3 removed` */
export function describeDiffSize(diff: FileChanges): string {
  return `${formatCount(countChangedFiles(diff), "file")} changed, ${formatCount(diff.linesAdded, "line")} added, ${diff.linesRemoved} removed`;
}

export function renderCapabilityLines(verb: string, capabilities: Capabilities): string[] {
  return (["capabilities", "hosts", "tools"] as const)
    .filter((kind) => capabilities[kind].length > 0)
    .map((kind) => `  ${verb} ${kind}: ${escapeLine(capabilities[kind].join(", "))}`);
}

export function renderFiles(files: readonly FileChange[], options: DiffOptions): string[] {
  let dependencyLinesLeft = MAX_DEPENDENCY_LINES;
  return files.map((file) => {
    if (!file.dependency) return renderFile(file, MAX_LINES_PER_FILE, options);
    const maxLines = Math.min(MAX_LINES_PER_FILE, dependencyLinesLeft);
    const lineCount = file.hunks.reduce((sum, { lines }) => sum + lines.length + 1, 0);
    dependencyLinesLeft -= Math.min(maxLines, lineCount);
    return renderFile(file, maxLines, options);
  });
}

function renderFile({ path, change, from, note, hunks }: FileChange, maxLines: number, options: DiffOptions): string {
  const { colorize, verbose, showAll = "--verbose" } = options;
  const diffLines = hunks.flatMap((hunk) => [`@@ -${hunk.oldStart} +${hunk.newStart} @@`, ...hunk.lines]);
  const maskCount = countMasks(diffLines.filter((line) => line.startsWith("+")).join("\n"));
  const visibleLines = verbose ? diffLines : diffLines.slice(0, maxLines);
  const renderTruncationNote = (count: number, unit: string): string =>
    count > 0 ? colorize("yellow", `[${formatCount(count, `more ${unit}`)} not shown: ${showAll}]`) : "";
  return joinLines([
    colorize("bold", escapeLine(`${change}  ${from === undefined ? "" : `${from} -> `}${path}`)) +
      (note ? `  (${note})` : ""),
    ...visibleLines.map((line) => {
      const visibleText = verbose ? line : line.slice(0, MAX_CHARACTERS_PER_LINE);
      return `  ${colorizeLine(escapeLine(visibleText), colorize)}${renderTruncationNote(line.length - visibleText.length, "character")}`;
    }),
    renderTruncationNote(diffLines.length - visibleLines.length, "line"),
    maskCount > 0 &&
      colorize(
        "yellow",
        `[${formatCount(maskCount, "value")} masked. An agent reads the real text: open the file to check it]`,
      ),
  ]);
}

function colorizeLine(line: string, colorize: Colorize): string {
  if (line.startsWith("+")) return colorize("green", line);
  return line.startsWith("-") ? colorize("red", line) : colorize("dim", line);
}

function renderGeneratedGroup({ group, removed }: GeneratedChanges): string {
  return `  ${escapeLine(group)}  ${formatCount(removed, "file")}`;
}
