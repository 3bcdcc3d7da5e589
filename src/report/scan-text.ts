/** The text report of a scan. It leads with what will not load. */
import { deduplicateCopies, groupCopies } from "../skill/group.ts";
import type { ScanReport, SkillReport } from "../trust/scan-report.ts";
import { summarizeWithheld } from "../trust/withheld.ts";
import { escapeLine } from "../util/escape.ts";
import { formatCount } from "../util/text.ts";
import { renderGroupedSkills, type Grouping } from "./scan-groups.ts";
import { countLabels, formatHeadline, formatWithheldReason, getLabel, LABEL_COLORS, LABELS } from "./summary.ts";
import { joinLines, joinParagraphs, renderNextStep, renderShadowing, renderSkill, type TextOptions } from "./text.ts";

export interface ScanTextOptions extends TextOptions {
  /** Lists only the skills that need attention, by plugin or pack, unless the report is small or `verbose` is set. */
  readonly grouping?: Grouping;
}

const MAX_UNGROUPED_SKILLS = 5;
const MAX_CLEARS_SHOWN = 20;

const STOCK_YARA_NOTE = [
  "mcp-scanner's stock rules were written for MCP tool descriptions, and flag more than half of ordinary published skills.",
  "To drop their verdicts: skilltrust forget --engine yara",
].join("\n");

export function renderScanText(report: ScanReport, options: ScanTextOptions): string {
  if (report.skills.length === 0) return "No skills found. To scan a directory: skilltrust scan <path>";
  const { colorize, verbose, recordFlags = "" } = options;
  const withheld = summarizeWithheld(report.skills);
  const grouping = verbose || withheld.total <= MAX_UNGROUPED_SKILLS ? undefined : options.grouping;
  const skills = deduplicateCopies(report.skills);
  const listsClears = verbose || (!grouping && skills.filter(isCleared).length <= MAX_CLEARS_SHOWN);
  const headline = colorize("bold", formatHeadline(withheld));
  const labelCounts = countLabels(skills)
    .filter(({ count }) => count > 0)
    .map(({ label, count }) => colorize(LABEL_COLORS[label], `${count} ${label}`));
  const partlyAssessedCount = skills.filter(
    ({ notAssessed, notInterpreted }) => notAssessed.length + notInterpreted.length > 0,
  ).length;
  const limits = [
    ...report.notAssessed,
    ...(listsClears || partlyAssessedCount === 0
      ? []
      : [`parts of ${formatCount(partlyAssessedCount, "skill")} (see --verbose)`]),
  ];

  return joinParagraphs([
    joinLines([
      `${headline}${withheld.count > 0 ? ":" : "."}`,
      ...withheld.reasons.map((reason) => `  ${escapeLine(formatWithheldReason(reason))}`),
    ]),
    grouping
      ? renderGroupedSkills(report.skills, grouping, options)
      : renderEverySkill(report.skills, listsClears, options),
    renderShadowing(report.shadowing, verbose),
    report.skills.some(({ engines }) => engines["yara"] === "REJECT") && STOCK_YARA_NOTE + recordFlags,
    joinLines(report.warnings.map((warning) => colorize("yellow", escapeLine(warning)))),
    joinLines([
      `${formatCount(skills.length, "skill")}: ${labelCounts.join(", ")}.`,
      colorize("dim", `Not assessed: ${limits.join("; ")}.`),
      // A terminal shows the end of long output, so the headline is repeated there.
      withheld.count > 0 && [`${headline}.`, grouping && suggestReview(skills, grouping)].filter(Boolean).join(" "),
    ]),
  ]);
}

function isCleared(skill: SkillReport): boolean {
  return getLabel(skill) === "NO-BLOCKER-FOUND" && !skill.gained;
}

function suggestReview(skills: readonly SkillReport[], { reviewCommand }: Grouping): string | undefined {
  if (reviewCommand === undefined) return undefined;
  const isReviewable = skills.some(({ code }) => code === "needs-review" || code === "rejected");
  return isReviewable ? `To decide on them: ${reviewCommand}` : undefined;
}

function renderEverySkill(skills: readonly SkillReport[], listsClears: boolean, options: TextOptions): string {
  const renderCopies = ([skill, ...others]: [SkillReport, ...SkillReport[]]): string =>
    joinLines([
      renderSkill(skill, options),
      ...others.map(({ path }) => options.colorize("dim", `  identical copy: ${escapeLine(path)}`)),
      !isCleared(skill) && renderNextStep(skill, options),
    ]);
  const { cleared = [], flagged = [] } = Object.groupBy(groupCopies(skills), ([skill]) =>
    isCleared(skill) ? "cleared" : "flagged",
  );
  const noteCount = cleared.reduce((sum, [{ findings }]) => sum + findings.length, 0);
  return joinParagraphs([
    listsClears
      ? joinLines(cleared.map(renderCopies))
      : `${formatCount(cleared.length, "skill")} with ${noteCount > 0 ? `only ${formatCount(noteCount, "note")}` : "nothing"} to report (--verbose lists them).`,
    // The most severe verdicts come last, next to the prompt.
    ...flagged.toSorted(([a], [b]) => LABELS.indexOf(getLabel(b)) - LABELS.indexOf(getLabel(a))).map(renderCopies),
  ]);
}
