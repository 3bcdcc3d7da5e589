/** How many of a report's skills will not load, and why. Every report format leads with this summary. */
import { deduplicateCopies } from "../skill/group.ts";
import type { DecisionCode } from "./decide.ts";
import type { SkillReport } from "./scan-report.ts";

type DecidedSkill = Pick<SkillReport, "name" | "hash" | "trusted" | "status" | "code" | "reason">;

export interface WithheldReason {
  readonly code: DecisionCode;
  readonly reason: string;
  readonly count: number;
}

export interface WithheldSummary {
  readonly count: number;
  readonly total: number;
  /** The policy's decisions first, then blocks, each by descending count. */
  readonly reasons: readonly WithheldReason[];
}

/** Counts by trust decision, and identical copies once. A verdict or exit code 0 does not imply that a skill loads. */
export function summarizeWithheld(reports: readonly DecidedSkill[]): WithheldSummary {
  const skills = deduplicateCopies(reports);
  const withheld = skills.filter(({ trusted }) => !trusted);
  const groups = new Map<string, { skill: DecidedSkill; count: number }>();
  for (const skill of withheld) groups.set(skill.reason, { skill, count: (groups.get(skill.reason)?.count ?? 0) + 1 });
  const reasons = [...groups.values()]
    .sort((a, b) => rankDecision(a.skill) - rankDecision(b.skill) || b.count - a.count)
    .map(({ skill: { code, reason }, count }) => ({ code, reason, count }));
  return { count: withheld.length, total: skills.length, reasons };
}

function rankDecision({ code, status }: DecidedSkill): number {
  if (code.startsWith("policy-")) return 0;
  return status === "blocked" ? 1 : 2;
}
