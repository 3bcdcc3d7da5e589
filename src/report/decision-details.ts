/** Who or what decided a skill's trust status or a finding's severity, for the HTML, Markdown and SARIF reports. */
import { formatHeldReason } from "../trust/automatic-scan.ts";
import { formatPolicyEntry } from "../trust/policy-reference.ts";
import type { ReportedFinding, SkillReport } from "../trust/scan-report.ts";

export interface DecisionDetail {
  readonly label: string;
  /** Comes from a record, a policy or a skill, so a renderer must escape it. */
  readonly text: string;
}

export function listDecisionDetails(skill: SkillReport): DecisionDetail[] {
  const { signature, policy, gained } = skill;
  const expiry = signature?.expires ? `, until ${signature.expires.slice(0, 10)}` : "";
  return Object.entries({
    "Policy entry": policy?.entry && formatPolicyEntry(policy),
    "Policy file": policy?.file,
    [skill.trusted ? "Vouched for by" : "Blocked by"]:
      signature && `${signature.by} on ${signature.at.slice(0, 10)}${expiry}`,
    Reason: signature?.reason,
    "Signed by": skill.signer,
    "Shared record": skill.sharedRecord,
    Update: gained && formatHeldReason(gained, "full"),
  }).flatMap(([label, text]) => (text ? { label, text } : []));
}

/** Returns undefined unless a policy changed the finding's severity. */
export function describeOverride({ override }: Pick<ReportedFinding, "override">): string | undefined {
  return (
    override &&
    `rules.overrides in ${override.file} changed the severity from ${override.originalSeverity}: ${override.reason}`
  );
}
