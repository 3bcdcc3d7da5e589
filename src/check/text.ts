import { escapeLine } from "../util/escape.ts";
import { formatCount } from "../util/text.ts";
import type { Color, Colorize } from "../report/color.ts";
import type { CheckPolicy, CheckReport, FileCheck, Issue } from "./index.ts";

const STATUS_COLORS = { passed: "green", rejected: "red", error: "red" } as const;
const MAX_SOURCES_SHOWN = 5;

export function renderCheckText({ files, policy }: CheckReport, colorize: Colorize): string {
  const statusCounts = Object.entries({ passed: "passed", rejected: "rejected", error: "not checked" }).flatMap(
    ([status, word]) => {
      const fileCount = files.filter((file) => file.status === status).length;
      const warningCount = status === "passed" ? files.filter(hasWarnings).length : 0;
      return fileCount > 0 ? `${fileCount} ${word}${warningCount > 0 ? ` (${warningCount} with warnings)` : ""}` : [];
    },
  );
  return [
    ...files.flatMap((file) => renderFile(file, policy, colorize)),
    "",
    `${formatCount(files.length, "file")}, ${policy.mode} parsing: ${statusCounts.join(", ")}.`,
    colorize("dim", "Not assessed: what the skill does (skilltrust scan reads that), or what its sources serve."),
    colorize("dim", "Declared tools are granted, and restrict nothing: an empty list does not mean a narrow skill."),
  ].join("\n");
}

function hasWarnings({ status, agentNotes, missingFiles }: FileCheck): boolean {
  return status === "passed" && agentNotes.length + missingFiles.length > 0;
}

function renderFile(file: FileCheck, policy: CheckPolicy, colorize: Colorize): string[] {
  const renderRow = (color: Color, label: string, text: string): string =>
    `  ${colorize(color, label.padEnd(8))}${escapeLine(text)}`;
  const renderIssues = (color: Color, label: string, issues: readonly Issue[]): string[] =>
    issues
      .filter((issue) => label === "error" || !file.rejections.includes(issue))
      .map(({ line, message }) => renderRow(color, label, line === null ? message : `line ${line}: ${message}`));

  const status = hasWarnings(file)
    ? colorize("yellow", "passed with warnings")
    : colorize(STATUS_COLORS[file.status], file.status);
  const heading = `${status}  ${colorize("bold", escapeLine(file.path))}`;
  if (file.error) return [heading, `  ${escapeLine([file.error.message, file.error.hint].filter(Boolean).join(". "))}`];

  const parseResult = file[policy.mode];
  const recoverable = policy.mode === "strict" && !parseResult?.ok && file.lenient?.ok;
  const unpinned = new Set(file.unpinnedSources);
  const sources = file.externalSources.filter((url) => !(policy.requirePinnedSources && unpinned.has(url)));
  const omittedCount = sources.length - MAX_SOURCES_SHOWN;
  return [
    heading,
    ...renderIssues("red", "error", file.rejections),
    ...(recoverable ? [renderRow("dim", "", "--lenient would repair this")] : []),
    ...renderIssues("yellow", "repair", parseResult?.repairs ?? []),
    ...renderIssues("yellow", "files", file.missingFiles),
    ...renderIssues("yellow", "agents", file.agentNotes),
    ...renderIssues("dim", "upload", file.uploadNotes),
    ...renderIssues("dim", "spec", file.specDepartures),
    ...(file.declaredTools.length > 0 ? [renderRow("dim", "tools", file.declaredTools.join(", "))] : []),
    ...sources
      .slice(0, MAX_SOURCES_SHOWN)
      .map((url) => renderRow("dim", "source", `${url} (${unpinned.has(url) ? "unpinned" : "pinned"})`)),
    ...(omittedCount > 0 ? [renderRow("dim", "", `and ${omittedCount} more (--json lists them)`)] : []),
  ];
}
