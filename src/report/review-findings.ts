/** The screens of an interactive review: findings in context, and the overview of a whole queue. */
import { grantsBareShell, type Capabilities } from "../skill/capabilities.ts";
import type { SkillDiff } from "../skill/diff.ts";
import { CARRY_OBSTACLES, type ReviewDetails, type ReviewGroup } from "../trust/review.ts";
import type { ReportedFinding, SkillReport } from "../trust/scan-report.ts";
import { escapeLine } from "../util/escape.ts";
import { formatCount } from "../util/text.ts";
import type { Colorize } from "./color.ts";
import { describeDiffSize, renderCapabilityLines, renderFiles } from "./diff.ts";
import { formatFindingLocation, SUMMARY_LABEL } from "./evidence.ts";
import type { ContextLookup } from "./html-context.ts";
import { renderBlockedVersionWarning, renderReviewedFindings } from "./review.ts";
import { formatTruncatedList } from "./summary.ts";
import { joinLines } from "./text.ts";

export interface FindingsScreen extends ReviewDetails {
  readonly getContext: ContextLookup;
  /** The number of identical copies, besides `skill`. */
  readonly copyCount: number;
  readonly resemblesBlocked: boolean;
}

const MAX_UNSCANNED_FILES = 5;
const MAX_LIST_ITEMS = 6;
const MAX_INLINE_DIFF_LINES = 20;
const MAX_OVERVIEW_GROUPS = 8;
const MAX_OVERVIEW_ITEMS = 3;
const PAGER_HINT = "press p";

/** Renders the skills of one decision. A finding that several of them share is shown in context once. */
export function renderFindings(screens: readonly FindingsScreen[], colorize: Colorize): string {
  const shownIds = new Set<string>();
  return screens.map((screen) => renderScreen(screen, shownIds, colorize)).join("\n\n");
}

function renderScreen(screen: FindingsScreen, shownIds: Set<string>, colorize: Colorize): string {
  const { skill, diff, reviewed, copyCount } = screen;
  const findings = skill.findings.filter(({ id, severity }) => severity !== "note" && !reviewed.has(id));
  const copies = copyCount > 0 ? ` and ${formatCount(copyCount, "identical copy", "identical copies")}` : "";
  const unscanned = skill.unscanned.map(({ file, reason }) => escapeLine(`${file}: ${reason}`));
  return joinLines([
    `${colorize("bold", escapeLine(skill.name))}  ${colorize("dim", escapeLine(skill.path) + copies)}`,
    skill.kind === "plugin" && "  These are the plugin's own files. None of its skills loads until they are trusted.",
    findings.length + unscanned.length === 0 && `  ${escapeLine(skill.reason)}`,
    screen.resemblesBlocked && colorize("red", "  It has the SKILL.md, source or name of a skill that you blocked."),
    skill.summary && `  ${SUMMARY_LABEL}: ${escapeLine(skill.summary)}`,
    `  ${describeCapabilities(skill)}`,
    screen.carryObstacle && `  Its vouch was not carried over: ${CARRY_OBSTACLES[screen.carryObstacle]}.`,
    diff && renderChange(diff, colorize),
    renderBlockedVersionWarning(screen, colorize),
    ...findings.map((finding) => {
      const heading = renderFindingHeading(finding, colorize);
      if (shownIds.has(finding.id)) return `${heading}  ${colorize("dim", "same text as above")}`;
      shownIds.add(finding.id);
      return `${heading}\n${renderFindingContext(finding, screen.getContext, colorize)}`;
    }),
    ...renderReviewedFindings(screen, colorize),
    ...unscanned.slice(0, MAX_UNSCANNED_FILES).map((line) => `  ${colorize("yellow", "unscanned")}  ${line}`),
    unscanned.length > MAX_UNSCANNED_FILES &&
      `  and ${formatCount(unscanned.length - MAX_UNSCANNED_FILES, "more unscanned file")}: ${PAGER_HINT}`,
  ]);
}

/** The short screen for a plugin's own files: each open blocker in context, and a count of the cautions. */
export function renderBlockers({ skill, getContext }: FindingsScreen, colorize: Colorize): string {
  const blockers = skill.findings.filter(({ severity, accepted }) => severity === "blocker" && !accepted);
  const cautions = skill.findings.filter(({ severity }) => severity === "caution");
  const causes = formatList(listCauses([{ ...skill, findings: cautions }]), MAX_OVERVIEW_ITEMS);
  return joinLines([
    `${colorize("bold", escapeLine(skill.name))}: the plugin's own files withhold all of its skills`,
    blockers.length === 0 && `  ${escapeLine(skill.reason)}`,
    ...blockers.flatMap((finding) => [
      renderFindingHeading(finding, colorize),
      renderFindingContext(finding, getContext, colorize),
    ]),
    cautions.length + skill.unscanned.length > 0 &&
      `  and ${formatCount(cautions.length, "caution")} (${PAGER_HINT}): ${causes}`,
  ]);
}

function renderFindingHeading(finding: ReportedFinding, colorize: Colorize): string {
  const { severity, rule, accepted } = finding;
  const label = accepted ? colorize("dim", "accepted") : colorize(severity === "blocker" ? "red" : "yellow", severity);
  return `  ${label}  ${rule}  ${formatFindingLocation(finding)}`;
}

function renderFindingContext(finding: ReportedFinding, getContext: ContextLookup, colorize: Colorize): string {
  const { message, line, text, decoded } = finding;
  const nonBlankLines = getContext(finding).filter((contextLine) => contextLine.text.trim() !== "");
  const index = nonBlankLines.findIndex(({ number }) => number === line);
  const contextLines = nonBlankLines.slice(Math.max(0, index - 1), index + 2);
  const collapseSpaces = (value: string): string => value.replace(/\s+/g, " ");
  // A match can span more lines than the context has, and a model's quote may not be in the file.
  const isTextShown = collapseSpaces(contextLines.map((contextLine) => contextLine.text).join(" ")).includes(text);
  return joinLines([
    `    ${escapeLine(message)}`,
    ...contextLines.map(({ number, text: source }) => {
      const row = `${String(number).padStart(4)} | ${escapeLine(source)}`;
      return number === line ? `    >${row}` : colorize("dim", `     ${row}`);
    }),
    !isTextShown && `    matched: ${escapeLine(text)}`,
    decoded && `    decoded: ${escapeLine(decoded)}`,
  ]);
}

function renderChange(diff: SkillDiff, colorize: Colorize): string {
  const rows = renderFiles(diff.files, { colorize, showAll: PAGER_HINT }).flatMap((file) => file.split("\n"));
  const isInline = rows.length <= MAX_INLINE_DIFF_LINES;
  return joinLines([
    `  Since it was last trusted: ${describeDiffSize(diff)}${isInline ? "" : ` (${PAGER_HINT} for the diff)`}`,
    diff.benign && `  Note: ${diff.benign}`,
    ...renderCapabilityLines("Gained", diff.gained).map((line) => colorize("yellow", line)),
    ...(isInline ? rows.map((row) => `    ${row}`) : []),
  ]);
}

function describeCapabilities({ capabilities, hosts, tools }: Capabilities): string {
  return [
    `Capabilities: ${capabilities.length > 0 ? escapeLine(capabilities.join(", ")) : "none found"}.`,
    hosts.length > 0 && `Hosts: ${formatList(hosts)}.`,
    tools.length > 0 && `Tools: ${formatList(tools)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Lists the skills that a decision on the same findings would cover too. */
export function renderSameFindings(skills: readonly SkillReport[], colorize: Colorize): string {
  return joinLines([
    `${formatCount(skills.length, "other skill has", "other skills have")} no finding but the above:`,
    ...skills.map((skill) => `  ${escapeLine(skill.name)}  ${colorize("dim", describeCapabilities(skill))}`),
  ]);
}

/** One line for each plugin or pack, one for the other skills, and one for those that need a decision of their own. */
export function renderOverview(
  groups: readonly ReviewGroup<SkillReport>[],
  excluded: readonly SkillReport[],
  colorize: Colorize,
): string {
  const listed = groups.filter(({ label }) => label !== undefined).slice(0, MAX_OVERVIEW_GROUPS);
  const others = groups.filter((group) => !listed.includes(group)).flatMap(({ skills }) => skills);
  const shellSkills = groups.flatMap(({ skills }) => skills).filter(grantsBareShell);
  const formatNames = (skills: readonly SkillReport[]): string =>
    formatList(
      skills.map(({ name }) => name),
      MAX_OVERVIEW_ITEMS,
    );
  const renderRow = (label: string, skills: readonly SkillReport[]): string =>
    `  ${colorize("bold", label)} (${skills.length}): ${formatList(listCauses(skills), MAX_OVERVIEW_ITEMS)}`;
  return joinLines([
    ...listed.map(({ label = "", skills }) => renderRow(escapeLine(label), skills)),
    others.length > 0 && renderRow(formatNames(others), others),
    shellSkills.length > 0 &&
      `  ${colorize("yellow", "Bare shell")}, any command with no prompt: ${formatNames(shellSkills)}`,
    excluded.length > 0 && `  ${colorize("red", "Decided one by one")}, as every blocker is: ${formatNames(excluded)}`,
  ]);
}

/** The rules that `skills` are withheld for, the most frequent first. */
function listCauses(skills: readonly SkillReport[]): string[] {
  const causes = skills.flatMap(({ findings, unscanned }) => {
    const rules = findings.filter(({ severity }) => severity !== "note").map(({ rule }) => rule);
    if (unscanned.length > 0) rules.push("unscanned files");
    return rules.length > 0 ? [...new Set(rules)] : ["no finding"];
  });
  return [...Map.groupBy(causes, (cause) => cause)].sort(([, a], [, b]) => b.length - a.length).map(([cause]) => cause);
}

function formatList(items: readonly string[], maxCount = MAX_LIST_ITEMS): string {
  return escapeLine(formatTruncatedList(items, maxCount));
}
