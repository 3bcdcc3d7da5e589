/** The body of a large scan's text report: the skills that need attention, by plugin or pack, and counts for the rest. */
import { groupCopies, groupSkills, type GroupedSkills, type SkillGroup } from "../skill/group.ts";
import type { ReportedFinding, SkillReport } from "../trust/scan-report.ts";
import { escapeLine } from "../util/escape.ts";
import { formatCount } from "../util/text.ts";
import type { Colorize } from "./color.ts";
import { formatFindingLocation } from "./evidence.ts";
import { formatTruncatedList, getLabel, LABEL_COLORS, LABELS } from "./summary.ts";
import {
  joinLines,
  joinParagraphs,
  renderDecision,
  renderFinding,
  renderGained,
  renderTruncatedList,
  renderUnscanned,
  suggestTrustCommand,
  type TextOptions,
} from "./text.ts";

export interface Grouping {
  readonly findGroup: (skill: SkillReport) => SkillGroup;
  /** The command that reviews these skills. Undefined if the scan was not recorded. */
  readonly reviewCommand?: string;
}

/** One skill, with every path that has a copy of it. */
type Copies = readonly [SkillReport, ...SkillReport[]];

const MAX_RULES_SHOWN = 3;
const MAX_UNSCANNED_SHOWN = 3;
const MAX_NAMES_SHOWN = 3;
const MAX_COUNTED_GROUPS = 10;
/** Finding a skill's group reads files, which would slow the rescan of a large directory. */
const MAX_COUNTED_SKILLS = 300;

export function renderGroupedSkills(skills: readonly SkillReport[], grouping: Grouping, options: TextOptions): string {
  const distinct = groupCopies(skills);
  const rankGroup = (group: GroupedSkills<Copies>): number =>
    group.skills.reduce((rank, copies) => Math.min(rank, rankCopies(copies)), Infinity);
  return joinParagraphs([
    ...groupSkills<Copies>(distinct.filter(needsAttention), ([skill]) => grouping.findGroup(skill))
      .toSorted((a, b) => rankGroup(a) - rankGroup(b))
      .map((group) => renderGroup(group, grouping, options)),
    renderCounts(
      distinct.flatMap(([skill]) => (skill.trusted ? skill : [])),
      grouping,
      options.colorize,
    ),
  ]);
}

function needsAttention([{ trusted, passed, gained }]: Copies): boolean {
  return !trusted || !passed || gained !== undefined;
}

/** The most severe label has the lowest rank, and a skill that loads has the highest. */
function rankCopies([skill]: Copies): number {
  return skill.trusted ? LABELS.length : LABELS.indexOf(getLabel(skill));
}

/** Whether the reason alone explains the decision, so that the skill can share one entry with others. */
function isExplainedByReason({ verdict, code, gained }: SkillReport): boolean {
  return gained === undefined && (verdict === "NO-BLOCKER-FOUND" || /^(?:plugin|policy)-/.test(code));
}

function renderGroup({ kind, name, skills }: GroupedSkills<Copies>, grouping: Grouping, options: TextOptions): string {
  const { colorize } = options;
  const withheldCount = skills.filter(([{ trusted }]) => !trusted).length;
  const entries = Map.groupBy(
    skills.toSorted((a, b) => rankCopies(a) - rankCopies(b)),
    ([skill]) => (isExplainedByReason(skill) ? skill.reason : skill),
  );
  const lines = entries
    .values()
    .flatMap((members) =>
      members.length > MAX_NAMES_SHOWN
        ? [renderSharedReason(members as [Copies, ...Copies[]], options)]
        : members.map((copies) => renderCopies(copies, grouping, options)),
    );
  const share = withheldCount > 0 ? `: ${withheldCount} will not load` : "";
  return joinLines([
    `${colorize("bold", escapeLine(name))} (${kind})${share}`,
    ...lines.map((text) => text.replace(/^/gm, "  ")),
  ]);
}

function renderLabel(skill: SkillReport, colorize: Colorize): string {
  const label = getLabel(skill);
  return colorize(LABEL_COLORS[label], label);
}

function renderSharedReason(
  members: readonly [Copies, ...Copies[]],
  { colorize, recordFlags = "" }: TextOptions,
): string {
  const [[first]] = members;
  const names = members.map(([{ name }]) => escapeLine(name));
  const [step, ...otherSteps] = new Set(members.map(([skill]) => suggestTrustCommand(skill, recordFlags)));
  return joinLines([
    `${renderLabel(first, colorize)}  ${formatCount(members.length, "skill")}: ${formatTruncatedList(names, MAX_NAMES_SHOWN)}`,
    `  ${escapeLine(first.reason)}`,
    otherSteps.length > 0 ? "  --verbose lists the next step for each" : step && `  ${step}`,
  ]);
}

function renderCopies(
  copies: Copies,
  { reviewCommand }: Grouping,
  { colorize, recordFlags = "" }: TextOptions,
): string {
  const [skill] = copies;
  const { code, findings, unscanned, gained } = skill;
  const { blocker: blockers = [], caution: cautions = [] } = Object.groupBy(findings, ({ severity }) => severity);
  const hasOpenFindings = code === "needs-review" && !skill.policy && cautions.length + unscanned.length > 0;
  const copyCount = copies.length > 1 ? ` (${formatCount(copies.length, "copy", "copies")})` : "";
  return joinLines([
    `${renderLabel(skill, colorize)}  ${colorize("bold", escapeLine(skill.name))}  ${colorize("dim", escapeLine(skill.path) + copyCount)}`,
    !hasOpenFindings && renderDecision(skill),
    gained && renderGained(gained),
    // The suggested command accepts every blocker, so every blocker is shown.
    ...blockers.map((finding) => renderFinding(finding, colorize)),
    blockers.length > 0
      ? cautions.length > 0 && `  and ${formatCount(cautions.length, "caution")} (--verbose lists them)`
      : renderCautions(cautions, colorize),
    ...renderTruncatedList(unscanned, MAX_UNSCANNED_SHOWN, (file) => renderUnscanned(file, colorize)),
    // The report ends with `reviewCommand`, which covers all such skills.
    !(hasOpenFindings && reviewCommand !== undefined && !skill.error) &&
      suggestTrustCommand(skill, recordFlags)?.replace(/^/, "  "),
  ]);
}

/** Renders the first caution of each rule. */
function renderCautions(cautions: readonly ReportedFinding[], colorize: Colorize): string {
  const cautionsByRule = [...Map.groupBy(cautions, ({ rule }) => rule).values()];
  return joinLines(
    renderTruncatedList(cautionsByRule, MAX_RULES_SHOWN, ([finding, ...others]) =>
      joinLines([
        finding &&
          `  ${colorize("yellow", "caution")}  ${finding.rule}  ${formatFindingLocation(finding)}${others.length > 0 ? ` and ${others.length} more` : ""}  ${escapeLine(finding.message)}`,
        finding?.text && `    > ${escapeLine(finding.text)}`,
      ]),
    ),
  );
}

function renderCounts(skills: readonly SkillReport[], { findGroup }: Grouping, colorize: Colorize): string {
  if (skills.length === 0) return "";
  const heading = `${colorize("green", `${formatCount(skills.length, "skill")} can load`)} (--verbose lists them)`;
  if (skills.length > MAX_COUNTED_SKILLS) return `${heading}.`;
  const groups = groupSkills(skills, findGroup).toSorted((a, b) => b.skills.length - a.skills.length);
  const width = String(groups[0]?.skills.length).length;
  return joinLines([
    `${heading}:`,
    ...renderTruncatedList(
      groups,
      MAX_COUNTED_GROUPS,
      (group) => `  ${String(group.skills.length).padStart(width)}  ${escapeLine(group.name)}`,
    ),
  ]);
}
