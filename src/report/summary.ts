/** The headline and the per-skill labels that every scan report format shares. */
import { VERDICTS } from "../skill/assessment.ts";
import { deduplicateCopies } from "../skill/group.ts";
import type { SkillReport } from "../trust/scan-report.ts";
import type { WithheldReason, WithheldSummary } from "../trust/withheld.ts";
import { formatCount } from "../util/text.ts";
import type { Color } from "./color.ts";

/** Most severe first. */
export const LABELS = [
  "DENIED",
  "REJECT",
  "BLOCKED",
  "NOT-ALLOWED",
  "INCOMPLETE",
  "CAUTION",
  "UNTRUSTED",
  "NO-BLOCKER-FOUND",
] as const;
export type Label = (typeof LABELS)[number];

export const LABEL_COLORS: Readonly<Record<Label, Color>> = {
  DENIED: "red",
  REJECT: "red",
  BLOCKED: "red",
  "NOT-ALLOWED": "red",
  INCOMPLETE: "yellow",
  CAUTION: "yellow",
  UNTRUSTED: "yellow",
  "NO-BLOCKER-FOUND": "green",
};

/** Returns the verdict, or the trust status where the verdict would understate why the skill does not load. */
export function getLabel({ verdict, status, code }: Pick<SkillReport, "verdict" | "status" | "code">): Label {
  if (code === "policy-denied") return "DENIED";
  if (code === "policy-not-allowed") return "NOT-ALLOWED";
  if (status === "blocked" && verdict !== "REJECT") return "BLOCKED";
  return status === "untrusted" && verdict === "NO-BLOCKER-FOUND" ? "UNTRUSTED" : verdict;
}

/** Returns the skill count of every verdict, and of each other label that occurs. Identical copies count once. */
export function countLabels(skills: readonly SkillReport[]): { label: Label; count: number }[] {
  const labels = deduplicateCopies(skills).map(getLabel);
  return LABELS.map((label) => ({ label, count: labels.filter((other) => other === label).length })).filter(
    ({ label, count }) => count > 0 || VERDICTS.some((verdict) => verdict === label),
  );
}

/** For example, `2 of 3 skills will not load`. */
export function formatHeadline({ count, total }: WithheldSummary): string {
  if (total === 0) return "no skills found";
  const share = formatCount(count || total, "of", "of");
  return `${share} ${formatCount(total, "skill")} ${count > 0 ? "will not load" : "can load"}`;
}

export function formatWithheldReason({ count, reason }: WithheldReason): string {
  return `${formatCount(count, "skill")}: ${reason}`;
}

/** For example, `a, b and 3 more`. */
export function formatTruncatedList(items: readonly string[], maxCount: number): string {
  return items.slice(0, maxCount).join(", ") + (items.length > maxCount ? ` and ${items.length - maxCount} more` : "");
}
