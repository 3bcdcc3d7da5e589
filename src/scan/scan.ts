/** The scan pipeline: run the engines, merge their verdicts into the record, and decide each skill's trust status. */
import { existsSync } from "node:fs";
import { openPolicyRecords } from "../load/policy.ts";
import { getRecordFile, openRecords, openSharedRecords, type RecordOptions } from "../load/records.ts";
import type { SkillLocation } from "../skill/location.ts";
import { STORED_DIRECTORIES } from "../storage/directories.ts";
import type { Environment } from "../storage/environment.ts";
import { createDamagedRecordError, createRecordReader, openRecord, updateRecord } from "../trust-store.ts";
import type { RecordReader } from "../trust/decide.ts";
import { listPolicies } from "../trust/decision.ts";
import type { Entries } from "../trust/entry.ts";
import type { ScanReport } from "../trust/scan-report.ts";
import { getErrorMessage } from "../util/errors.ts";
import { buildReport, decideResults } from "./build-report.ts";
import { saveDeniedVersions, traceDeniedVersions } from "./denied-versions.ts";
import { runEngines, type EngineOptions } from "./engines.ts";
import { inheritDecisions } from "./inherit.ts";
import type { ScanResult, UndecidedResult } from "./result.ts";
import { saveTrustedVersions } from "./save-history.ts";
import { overlayVerdicts, recordVerdicts } from "./verdicts.ts";

export interface ScanOptions extends RecordOptions, EngineOptions {
  /**
   * - `write` (the default) records the verdicts.
   * - `preview` decides as `write` does, and writes nothing.
   * - `read` is `preview` for fetched bytes, so a mark for own work does not apply.
   * - `ignore` opens no record but `shared` and the policy's.
   */
  readonly recording?: "write" | "preview" | "read" | "ignore";
  /** With `ignore`: returns the records that apply to every skill, given one that holds only this scan's verdicts. */
  readonly selectRecords?: (verdicts: RecordReader) => readonly RecordReader[];
  /** False saves no snapshot of the trusted versions. */
  readonly history?: boolean;
  /** Fail for a `CAUTION` that no one has vouched for. */
  readonly failOnCaution?: boolean;
}

/**
 * The results are in the order of `locations`. If an engine fails, this throws and the record is unchanged. The
 * exception is the failed model review of one skill, which sets that result's `error`.
 */
export async function runScan(
  environment: Environment,
  locations: readonly SkillLocation[],
  options: ScanOptions,
): Promise<ScanResult[]> {
  const { recording = "write", selectRecords } = options;
  const record = getRecordFile(environment, options);
  const stored = recording === "ignore" ? createRecordReader(record.file, new Map()) : openRecord(record);
  const openShared = recording === "ignore" && options.shared === undefined ? openPolicyRecords : openSharedRecords;
  const shared = openShared(environment, { shared: options.shared, readOnly: recording === "ignore" });
  for (const { damage } of [stored, ...shared]) if (damage !== undefined) throw createDamagedRecordError(damage);

  const dataDir = shouldSaveHistory(options) ? environment.dataDir : undefined;
  let results: readonly UndecidedResult[] = await runEngines(environment, locations, options, dataDir);
  // A stored review counts without `llm` too, so that a blocker from an audit is not lost before the install.
  const usesStoredReviews = recording !== "ignore" && existsSync(STORED_DIRECTORIES.modelReviews(environment));
  if (options.llm || options.reviewerId !== undefined || usesStoredReviews)
    results = await (await import("./llm/engine.ts")).runModelEngine(environment, results, stored, options);
  const now = new Date();
  const policies = listPolicies(shared);
  results = traceDeniedVersions(environment, results, stored, policies);
  const isRecordable = recording === "write" || recording === "preview";
  // Also for a preview, since `trust` records its verdicts even when it refuses.
  if (isRecordable) await saveDeniedVersions(environment, results);
  if (recording !== "ignore")
    results = await inheritDecisions(environment, results, record, stored, { now, includesOwnWork: isRecordable });
  // Other machines read a named record, and to an earlier version one unknown field makes all of it damaged.
  // A policy needs those fields, and no earlier version obeys one.
  if (recording !== "ignore" && record.file !== environment.recordFile && policies.length === 0)
    results = results.map((result) => ({ ...result, omitsDetails: true }));

  const overlay = overlayVerdicts(stored, results, now);
  const updated =
    recording === "write" && overlay.hasChanges
      ? await updateRecord(record, (entries) => {
          recordVerdicts(entries, results, now);
          return createRecordReader(record.file, entries);
        })
      : overlay.reader;

  const fixedRecords = recording === "ignore" && (selectRecords?.(updated) ?? [updated, ...shared]);
  const resolveRecords = fixedRecords ? () => fixedRecords : openRecords(environment, options, updated);
  return decideResults(results, resolveRecords, { environment, now, failOnCaution: options.failOnCaution });
}

/** `runScan` as a report. It also saves the trusted versions, unless `options` says otherwise. */
export async function scanSkills(
  environment: Environment,
  locations: readonly SkillLocation[],
  options: ScanOptions = {},
): Promise<ScanReport> {
  const results = await runScan(environment, locations, options);
  const report = buildReport(results);
  if (!shouldSaveHistory(options)) return report;
  try {
    // A skill that waits only for its plugin is trusted itself, and its next update is compared with these bytes.
    const trustedResults = results.filter(({ report: { trusted, code } }) => trusted || code === "plugin-untrusted");
    await saveTrustedVersions(environment.dataDir, trustedResults);
    return report;
  } catch (error) {
    // The verdicts are recorded, and no decision depends on the history.
    const warning = `No snapshot of the trusted versions was saved, so diff cannot use them: ${getErrorMessage(error)}`;
    return { ...report, warnings: [warning] };
  }
}

/** Decides again inside `updateRecord`, since a block may have been written after the scan. `entries` must include the verdicts. */
export function redecideResults(
  environment: Environment,
  results: readonly ScanResult[],
  entries: Entries,
  options: RecordOptions,
): ScanResult[] {
  const updated = createRecordReader(getRecordFile(environment, options).file, entries);
  const resolveRecords = openRecords(environment, options, updated);
  return assertRecordsIntact(decideResults(results, resolveRecords, { environment, now: new Date() }));
}

/** Returns `results`, or throws `record-damaged`. `runScan` only reports a damaged record of an accepted repository. */
export function assertRecordsIntact(results: ScanResult[]): ScanResult[] {
  const damaged = results.find(({ report }) => report.code === "record-damaged");
  if (damaged) throw createDamagedRecordError(damaged.report.reason);
  return results;
}

function shouldSaveHistory({ recording = "write", history = true }: ScanOptions): boolean {
  return recording === "write" && history;
}
