/** What would change if a draft replaced the system's policy. It records nothing. */
import { createEvaluator } from "../load/evaluate.ts";
import { findSystemPolicy, openPolicyRecords } from "../load/policy.ts";
import { openRecords, type RecordOptions } from "../load/records.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { selectOutcome, type PolicyChange, type PolicyDiff, type PolicyOutcome } from "../trust/policy-report.ts";
import type { SkillReport } from "../trust/scan-report.ts";
import { checkPolicy } from "./check-policy.ts";
import { runScan } from "./scan.ts";

/** `draft` is absolute. Both sides count a scan, so a skill that is merely unscanned is no change. */
export async function diffPolicy(
  environment: Environment,
  draft: string,
  locations: readonly SkillLocation[],
  { record, shared }: RecordOptions,
): Promise<PolicyDiff> {
  const { warnings } = await checkPolicy(draft);
  const draftEnvironment = { ...environment, draftPolicyFile: draft };
  const scan = async (each: Environment): Promise<SkillReport[]> =>
    (await runScan(each, locations, { record, shared, recording: "read", cache: true })).map(({ report }) => report);
  const evaluate = (each: Environment): PolicyOutcome[] =>
    locations.map(createEvaluator(each, openRecords(each, { record, shared }))).map(({ decision }) => decision);

  const storedBefore = evaluate(environment);
  const storedAfter = evaluate(draftEnvironment);
  // A scan refuses to run under a damaged policy, which the draft may be the repair of.
  const isDamaged = openPolicyRecords(environment).some(({ damage }) => damage !== undefined);
  const before = isDamaged ? storedBefore : await scan(environment);
  const after = await scan(draftEnvironment);
  const changes = after.flatMap((report, index): PolicyChange[] => {
    const { name, path, hash } = report;
    const previous = before[index];
    const isChanged =
      previous && (previous.trusted !== report.trusted || (!report.trusted && previous.code !== report.code));
    return isChanged ? [{ name, path, hash, before: selectOutcome(previous), after: selectOutcome(report) }] : [];
  });
  return {
    draft,
    current: findSystemPolicy(environment) ?? null,
    skillCount: locations.length,
    changes,
    rescanCount: after.filter(
      ({ trusted }, index) => trusted && storedBefore[index]?.trusted && !storedAfter[index]?.trusted,
    ).length,
    warnings,
  };
}
