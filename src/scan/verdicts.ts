/** Merges a scan's verdicts into record entries. */
import { createScanDetails, createScanEntry, mergeScans } from "../skill-scan.ts";
import type { Assessment } from "../skill/assessment.ts";
import { BUILTIN_ENGINE, LLM_ENGINE, RULES_VERSION } from "../skill/rules-version.ts";
import type { RecordReader } from "../trust/decide.ts";
import { listCautions, type Entries, type Entry } from "../trust/entry.ts";
import type { UndecidedResult } from "./result.ts";

export function recordVerdicts(entries: Entries, results: readonly UndecidedResult[], now: Date): void {
  for (const result of results) {
    if (result.hash === null) continue;
    const entry = mergeResult(entries.get(result.hash), result, now);
    if (entry) entries.set(result.hash, entry);
  }
}

/** Returns a view of `base` that includes the verdicts, and whether any of them is new. Nothing is written. */
export function overlayVerdicts(
  base: RecordReader,
  results: readonly UndecidedResult[],
  now: Date,
): { reader: RecordReader; hasChanges: boolean } {
  const entries: Entries = new Map();
  let hasChanges = false;
  for (const result of results) {
    if (result.hash === null) continue;
    const previous = base.getEntry(result.hash);
    const entry = mergeResult(previous, result, now);
    hasChanges ||= entry !== previous;
    if (entry) entries.set(result.hash, entry);
  }
  return { reader: { ...base, getEntry: (hash) => entries.get(hash) ?? base.getEntry(hash) }, hasChanges };
}

/** After a failed model review, no clear is recorded. Nor is the failure, so that an outage revokes no earlier trust. */
function listRecordableAssessments({ assessments, error }: UndecidedResult): [string, Assessment][] {
  return Object.entries(assessments).filter(
    ([engine, { verdict }]) =>
      !error || (engine === LLM_ENGINE ? verdict === "REJECT" : verdict !== "NO-BLOCKER-FOUND"),
  );
}

function mergeResult(entry: Entry | undefined, result: UndecidedResult, now: Date): Entry | undefined {
  const { name, inherited } = result;
  const scans = listRecordableAssessments(result).map(([engine, assessment]) => {
    const scan = createScanEntry(assessment, engine === BUILTIN_ENGINE ? RULES_VERSION : undefined, now);
    return [engine, result.omitsDetails ? scan : { ...scan, ...createScanDetails(engine, assessment) }] as const;
  });
  if (scans.length === 0) return entry;
  const merged = mergeScans(entry, name, Object.fromEntries(scans));
  if (entry?.vouch?.from !== undefined && hasNewEvidence(entry, merged)) return { ...merged, vouch: undefined };
  if (!inherited) return merged;
  return { ...merged, accepted: { ...inherited.accepted, ...merged.accepted }, vouch: merged.vouch ?? inherited.vouch };
}

/** No person has read the bytes of a carried vouch, so it ends when a later scan, by any engine, finds something new. */
function hasNewEvidence(before: Entry, after: Entry): boolean {
  const listEvidence = (entry: Entry): Set<string> => {
    const incompleteScans = Object.entries(entry.scans ?? {}).filter(([, { verdict }]) => verdict === "INCOMPLETE");
    return new Set([...listCautions(entry), ...incompleteScans.map(([engine]) => engine)]);
  };
  return !listEvidence(after).isSubsetOf(listEvidence(before));
}
