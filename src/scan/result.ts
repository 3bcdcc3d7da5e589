import type { Assessment } from "../skill/assessment.ts";
import type { SkillHash } from "../skill/content.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { BUILTIN_ENGINE } from "../skill/rules-version.ts";
import type { RecordReader } from "../trust/decide.ts";
import { listPolicies } from "../trust/decision.ts";
import type { Entry } from "../trust/entry.ts";
import { applyPolicies } from "../trust/policy-entries.ts";
import type { CarryObstacle } from "../trust/review.ts";
import type { SkillReport } from "../trust/scan-report.ts";

/** What an optional engine returns for a whole scan. */
export interface EngineOutput {
  /** The key of its verdicts in the record. */
  readonly engine: string;
  /** In the order of the skills. */
  readonly assessments: readonly Assessment[];
}

/** What `runScan` returns for each skill. */
export interface ScanResult {
  readonly location: SkillLocation;
  readonly name: string;
  readonly hash: SkillHash | null;
  /** Keyed by engine id, with the built-in engine first. */
  readonly assessments: Readonly<Record<typeof BUILTIN_ENGINE, Assessment> & Record<string, Assessment>>;
  readonly error?: SkillReport["error"];
  /** The decisions on an earlier version that still apply to these bytes. */
  readonly inherited?: Pick<Entry, "accepted" | "vouch">;
  /** Set if the previous version was vouched for, and this one does not inherit that vouch. */
  readonly carryObstacle?: CarryObstacle;
  /** Its scan entries get no `createScanDetails` fields. */
  readonly omitsDetails?: boolean;
  /** The hash in a policy's `deny.hashes` that the skill has, or is an edit of. */
  readonly deniedHash?: string;
  /** The records that apply to the skill. They include this scan's verdicts, even if those were not written. */
  readonly records: readonly RecordReader[];
  readonly report: SkillReport;
}

/** The fields that do not depend on `decide()`. */
export type UndecidedResult = Omit<ScanResult, "records" | "report">;

/** As the policies let them count. */
export function listRecordEntries({ hash, records }: Pick<ScanResult, "hash" | "records">): Entry[] {
  if (hash === null) return [];
  const policies = listPolicies(records);
  return records.flatMap((record) => record.getEntry(hash) ?? []).map((entry) => applyPolicies(entry, hash, policies));
}
