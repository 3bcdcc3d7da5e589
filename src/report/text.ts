/** The parts that every command's text output shares: one skill, one finding, and the command to suggest. */
import type { Capabilities } from "../skill/capabilities.ts";
import type { UnscannedFile } from "../skill/content.ts";
import type { Shadowing } from "../skill/shadowing.ts";
import { formatHeldReason } from "../trust/automatic-scan.ts";
import { getPolicyAdvice } from "../trust/policy-advice.ts";
import type { ReportedFinding, SkillReport } from "../trust/scan-report.ts";
import { escapeLine, quoteShellPath, quoteShellWord } from "../util/escape.ts";
import { formatCount } from "../util/text.ts";
import type { Colorize } from "./color.ts";
import { formatFindingLocation, SUMMARY_LABEL } from "./evidence.ts";
import { getLabel, LABEL_COLORS } from "./summary.ts";

export interface TextOptions {
  readonly colorize: Colorize;
  /** Show every skill and every detail, however many there are. */
  readonly verbose?: boolean;
  /** The flags that make a suggested command use the same record, such as ` --record team.json`. */
  readonly recordFlags?: string;
  /** Returns the command to suggest for a skill, instead of `trust`. */
  readonly nextStep?: (skill: SkillReport) => string | undefined;
}

const MAX_DETAILS_SHOWN = 10;

/** Renders one skill's verdict, trust status and findings. */
export function renderSkill(skill: SkillReport, { colorize, verbose }: TextOptions): string {
  const maxCount = verbose ? Infinity : MAX_DETAILS_SHOWN;
  const label = getLabel(skill);
  const blockers = skill.findings.filter(({ severity }) => severity === "blocker");
  const others = skill.findings.filter(({ severity }) => severity !== "blocker");
  const uninterpreted = verbose
    ? skill.notInterpreted.map(({ file, reason }) => `${file}: ${reason}`)
    : [
        skill.notInterpreted.length > 0
          ? `${formatCount(skill.notInterpreted.length, "file")}, such as ${skill.notInterpreted[0]?.file}`
          : [],
      ].flat();
  return joinLines([
    `${colorize(LABEL_COLORS[label], label)}  ${colorize("bold", escapeLine(skill.name))}  ${colorize("dim", escapeLine(skill.path))}`,
    renderDecision(skill),
    skill.gained && renderGained(skill.gained),
    skill.summary && `  ${SUMMARY_LABEL}: ${escapeLine(skill.summary)}`,
    // The suggested command accepts every blocker, so every blocker is shown.
    ...blockers.map((finding) => renderFinding(finding, colorize)),
    ...renderTruncatedList(others, maxCount, (finding) => renderFinding(finding, colorize)),
    ...renderTruncatedList(skill.unscanned, maxCount, (file) => renderUnscanned(file, colorize)),
    ...uninterpreted.map((note) => colorize("dim", `  not interpreted: ${escapeLine(note)}`)),
    ...renderTruncatedList(skill.notAssessed, maxCount, (note) =>
      colorize("dim", `  not assessed: ${escapeLine(note)}`),
    ),
  ]);
}

/** A block's reason is the blocking person's own text, so the decision's `reason` does not include it. */
export function renderDecision({ reason, status, signature }: SkillReport): string {
  const blockReason = status === "blocked" && signature?.reason ? ` (${signature.by}: ${signature.reason})` : "";
  return `  ${escapeLine(reason + blockReason)}`;
}

export function renderGained(gained: Capabilities): string {
  return `  ${escapeLine(formatHeldReason(gained, "full"))}`;
}

export function renderUnscanned({ file, reason }: UnscannedFile, colorize: Colorize): string {
  return `  ${colorize("yellow", "unscanned")}  ${escapeLine(`${file}: ${reason}`)}`;
}

const SEVERITY_COLORS = { blocker: "red", caution: "yellow", note: "dim" } as const;

export function renderFinding(finding: ReportedFinding, colorize: Colorize): string {
  const { severity, rule, message, text, decoded, id, accepted, override } = finding;
  const label = accepted ? colorize("dim", "accepted") : colorize(SEVERITY_COLORS[severity], severity);
  return joinLines([
    `  ${label}  ${rule}  ${formatFindingLocation(finding)}`,
    `    ${escapeLine(message)}`,
    text && `    > ${escapeLine(text)}`,
    decoded && `    decoded: ${escapeLine(decoded)}`,
    override && `    The policy changed its severity from ${override.originalSeverity}: ${escapeLine(override.reason)}`,
    colorize("dim", `    id ${id}`),
  ]);
}

export function renderNextStep(
  skill: SkillReport,
  { recordFlags = "", nextStep = (report) => suggestTrustCommand(report, recordFlags) }: TextOptions,
): string {
  const step = nextStep(skill);
  // No finding explains a decision of the policy's.
  const rule =
    skill.trusted || skill.code.startsWith("policy-")
      ? undefined
      : skill.findings.find((finding) => !/^(?:yara|llm)(?:\/|$)/.test(finding.rule))?.rule;
  return joinLines([rule && `  About the rule: skilltrust explain ${rule}`, step && `  ${step}`]);
}

/** Suggests the next command for an untrusted skill. `openBlockers` can add finding ids that only a record has. */
export function suggestTrustCommand(
  skill: SkillReport,
  recordFlags: string,
  openBlockers?: readonly string[],
): string | undefined {
  const target = `${quoteShellPath(skill.path)}${recordFlags}`;
  const policyAdvice = getPolicyAdvice(skill, target);
  if (policyAdvice !== undefined) return escapeLine(policyAdvice);
  const unacceptedIds =
    openBlockers ??
    skill.findings.filter(({ severity, accepted }) => severity === "blocker" && !accepted).map(({ id }) => id);
  if (skill.error && skill.status !== "blocked")
    return `If its review keeps failing, read it yourself: skilltrust trust ${target} --no-llm`;
  switch (skill.code) {
    case "blocked-by-hand":
      return `To lift the block: skilltrust forget ${target}`;
    case "unhashable":
      return "It cannot be vouched for until what is unscanned is fixed or removed.";
    case "rejected":
      if (unacceptedIds.length === 0) return `An earlier scan found the blocker. To see it: skilltrust trust ${target}`;
      return `If it is a false positive: skilltrust trust ${target}${[...new Set(unacceptedIds)].map((id) => ` --accept ${quoteShellWord(id)}`).join("")} --reason "…"`;
    case "needs-review":
      return `Once you have read it: skilltrust trust ${target}`;
    case "not-reviewed":
      return `To have the model review it: skilltrust scan ${target}`;
    default:
      return undefined;
  }
}

export function renderShadowing(shadowing: readonly Shadowing[], verbose = false): string {
  const maxCount = verbose ? Infinity : MAX_DETAILS_SHOWN;
  const renderGroup = ({ name, paths }: Shadowing): string =>
    `  ${escapeLine(name)}: ${escapeLine(paths.slice(0, maxCount).join(", "))}${paths.length > maxCount ? ", …" : ""}`;
  return shadowing.length === 0
    ? ""
    : joinLines([
        "These share a name, so one may shadow another:",
        ...renderTruncatedList(shadowing, maxCount, renderGroup),
      ]);
}

export function renderTruncatedList<Item>(
  items: readonly Item[],
  maxCount: number,
  render: (item: Item) => string,
): string[] {
  const shown = items.slice(0, maxCount).map(render);
  return items.length > maxCount ? [...shown, `  and ${items.length - maxCount} more (--verbose lists them)`] : shown;
}

type OptionalText = string | false | undefined;

export function joinLines(parts: readonly OptionalText[]): string {
  return parts.filter(Boolean).join("\n");
}

export function joinParagraphs(parts: readonly OptionalText[]): string {
  return parts.filter(Boolean).join("\n\n");
}
