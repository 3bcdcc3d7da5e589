import type { SkillDiff } from "../skill/diff.ts";
import type { ReviewCounts, ReviewDetails, WaitingSkill } from "../trust/review.ts";
import { escapeLine } from "../util/escape.ts";
import { formatCount } from "../util/text.ts";
import type { Colorize } from "./color.ts";
import { renderDiff, type DiffOptions } from "./diff.ts";
import { formatFindingLocation } from "./evidence.ts";
import { describeAttribution } from "./listing.ts";
import { joinLines, joinParagraphs, renderSkill } from "./text.ts";

export function renderQueue(waiting: readonly WaitingSkill[], colorize: Colorize, scopeArguments: string): string {
  if (waiting.length === 0) return "Nothing is waiting for a person.";
  const skills = [...Map.groupBy(waiting, ({ hash, path }) => hash ?? path).values()].map((copies) => ({
    ...(copies[0] as WaitingSkill),
    path: copies.map(({ path }) => path).join(", "),
  }));
  const unscannedCount = skills.filter(({ code, lastTrusted }) => code === "not-scanned" && !lastTrusted).length;
  return joinLines([
    `${formatCount(skills.length, "skill")} waiting, smallest first:`,
    ...skills.map((skill) => {
      const size = `${skill.lastTrusted ? "changed" : "whole"}: ${formatCount(skill.files, "file")}, ${formatCount(skill.lines, "line")}`;
      return `  ${colorize("bold", escapeLine(skill.name))}  ${size}  ${colorize("dim", escapeLine(skill.path))}`;
    }),
    unscannedCount > 0 &&
      `${formatCount(unscannedCount, "is", "are")} new and unscanned. To clear those with no finding: skilltrust scan${scopeArguments}`,
  ]);
}

export function renderReviewCounts({ vouched, blocked, restored, waiting }: ReviewCounts): string {
  return `${vouched} vouched, ${blocked} blocked, ${restored} restored. ${formatCount(waiting, "skill")} still waiting.`;
}

/** The text of `diff`, then the findings with their ids. `diff` is of the whole skill if `details` has none. */
export function renderFullText(details: ReviewDetails, diff: SkillDiff, options: DiffOptions): string {
  const { skill, reviewed } = details;
  const { colorize } = options;
  const unreviewedFindings = skill.findings.filter(({ id }) => !reviewed.has(id));
  return joinParagraphs([
    // The findings are rendered after the hunks, so the diff omits them.
    `${details.diff ? "Since it was last trusted" : "No earlier version to compare, so this is all of it"}: ${renderDiff({ ...diff, newFindings: [] }, options)}`,
    renderBlockedVersionWarning(details, colorize),
    joinLines([
      renderSkill({ ...skill, findings: unreviewedFindings }, { colorize, verbose: true }),
      ...renderReviewedFindings(details, colorize),
      `  Hash: ${skill.hash ?? "none"}`,
    ]),
  ]);
}

export function renderBlockedVersionWarning({ isEarlierBlocked }: ReviewDetails, colorize: Colorize): string {
  return isEarlierBlocked
    ? colorize("yellow", "  That earlier version is blocked now, so read the unchanged text too.")
    : "";
}

export function renderReviewedFindings({ skill, reviewed }: ReviewDetails, colorize: Colorize): string[] {
  return skill.findings.flatMap((finding) => {
    const attribution = reviewed.get(finding.id);
    if (!attribution) return [];
    const line = `${finding.rule}  ${formatFindingLocation(finding)}  (${describeAttribution(attribution)})`;
    return colorize("dim", `  already reviewed  ${line}`);
  });
}
