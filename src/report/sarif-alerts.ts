/** Selects what a SARIF log reports, within the limits of GitHub code scanning. */
import type { SkillReport } from "../trust/scan-report.ts";
import { describeOverride, listDecisionDetails } from "./decision-details.ts";
import { listNextSteps } from "./next-steps.ts";
import type { TextOptions } from "./text.ts";

export const LEVELS_DESCENDING = ["error", "warning", "note"] as const;
export type Level = (typeof LEVELS_DESCENDING)[number];

/** GitHub stores 5,000 results of a run. It rejects a run with over 25,000, or over 10 MB when compressed. */
export const MAX_RESULTS = 5000;

export interface Alert {
  readonly rule: string;
  readonly level: Level;
  /** Stable while the skill has this finding, whatever its line number. */
  readonly id: string;
  readonly file: string;
  readonly line: number | null;
  readonly message: string;
  readonly snippet?: string;
}

export interface AlertSelection {
  readonly selected: readonly { readonly skill: SkillReport; readonly alerts: readonly Alert[] }[];
  /** The counts of omitted alerts: those that a person accepted or vouched for, and by level those over MAX_RESULTS. */
  readonly omitted: { readonly accepted: number; readonly overLimit: Readonly<Record<Level, number>> };
}

const LEVEL_BY_SEVERITY = { blocker: "error", caution: "warning", note: "note" } as const;

export function selectAlerts(skills: readonly SkillReport[], options: TextOptions): AlertSelection {
  const groups = skills.map((skill) => ({ skill, ...listAlerts(skill, options) }));
  // Within a level, skills take turns, so that one skill with many findings cannot displace another's.
  const overLimit = new Set(
    LEVELS_DESCENDING.flatMap((level) =>
      groups
        .flatMap(({ alerts }) => [...alerts.filter((alert) => alert.level === level).entries()])
        .sort(([indexA], [indexB]) => indexA - indexB)
        .map(([, alert]) => alert),
    ).slice(MAX_RESULTS),
  );
  const countOverLimit = (level: Level): number => [...overLimit].filter((alert) => alert.level === level).length;
  return {
    selected: groups.map(({ skill, alerts }) => ({ skill, alerts: alerts.filter((alert) => !overLimit.has(alert)) })),
    omitted: {
      accepted: groups.reduce((sum, { acceptedCount }) => sum + acceptedCount, 0),
      overLimit: { error: countOverLimit("error"), warning: countOverLimit("warning"), note: countOverLimit("note") },
    },
  };
}

/** GitHub ignores SARIF `suppressions`, so what a person accepted or vouched for is counted instead of listed. */
function listAlerts(skill: SkillReport, options: TextOptions): { alerts: Alert[]; acceptedCount: number } {
  const totalCount = skill.findings.length + skill.unscanned.length;
  if (skill.code === "vouched") return { alerts: [], acceptedCount: totalCount };
  const alerts = [
    ...skill.findings
      .filter(({ accepted }) => !accepted)
      .map(({ rule, severity, id, file, line, message, text, decoded, override }): Alert => ({
        rule,
        level: LEVEL_BY_SEVERITY[severity],
        id,
        file,
        line,
        snippet: text,
        message: [message, decoded && `Decoded: ${decoded}`, describeOverride({ override })].filter(Boolean).join(". "),
      })),
    ...skill.unscanned.map(({ file, reason }): Alert => ({
      rule: "unscanned",
      level: "error",
      id: `unscanned:${file}:${reason}`,
      file,
      line: null,
      message: `Not scanned: ${reason}`,
    })),
  ];
  const acceptedCount = totalCount - alerts.length;
  // Every skill that will not load needs a result that explains why. No finding explains a block or a policy entry.
  const isExplained =
    !skill.policy &&
    skill.code !== "blocked-by-hand" &&
    alerts.some(({ level }) => level === "error" || (level === "warning" && skill.code === "needs-review"));
  if (!skill.trusted && !isExplained) {
    const level = skill.passed ? "warning" : "error";
    const rule = skill.policy ? "policy" : "untrusted";
    alerts.push({ rule, level, id: rule, file: ".", line: null, message: describeDecision(skill, options) });
  }
  return { alerts, acceptedCount };
}

function describeDecision(skill: SkillReport, options: TextOptions): string {
  return [
    `${skill.reason}.`,
    ...listDecisionDetails(skill).map(({ label, text }) => `${label}: ${text}.`),
    ...listNextSteps(skill, options).map(({ text, command }) => (command ? `${text} ${command}` : text)),
  ].join(" ");
}
