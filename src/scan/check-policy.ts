/** The checks of a policy that a load cannot afford. */
import { BUILTIN } from "../engine/rules/builtin.ts";
import { openPolicyRecord, readPolicyText } from "../load/policy.ts";
import { parseWholePolicy } from "../load/policy-text.ts";
import { createDamagedRecordError } from "../trust-store.ts";
import type { CheckedPolicy } from "../trust/policy-report.ts";
import { compileRuleFiles } from "./user-rules.ts";

/** Throws `record-damaged` if the policy or a file that it names cannot be used, and `bad-rule` for a rule of a pack. */
export async function checkPolicy(file: string): Promise<CheckedPolicy> {
  const { policy, damage = "" } = openPolicyRecord(file);
  if (!policy) throw createDamagedRecordError(damage);
  const entries = parseWholePolicy(readPolicyText(file));
  const ruleIds = new Set(
    [...BUILTIN.rules, ...(await compileRuleFiles(policy.packs?.files ?? []))].map(({ id }) => id),
  );
  const unknownRules = [...policy.overrides.keys()].filter((id) => !ruleIds.has(id));
  const warnings = [
    ...unknownRules.map((id) => `rules.overrides: no built-in rule or rule pack has the id ${id}`),
    ...(policy.signers?.problems ?? []).map((problem) => `require.signers: ${problem}`),
  ];
  if (entries.allow && entries.shared === undefined)
    warnings.push(
      "allow.sources: with no shared record, nothing can approve a skill from elsewhere, such as a repository's own",
    );
  return { file, entries, warnings };
}
