/** Git merges the record by lines, which fails when two new entries are neighbours. This merges it by decisions. */
import { isDeepStrictEqual } from "node:util";
import { findRepository, getTeamRecordPath, parseTeamRecord, refuseLinks, TEAM_RECORD } from "../load/team-record.ts";
import { combineScans } from "../skill-scan.ts";
import { VERDICTS } from "../skill/assessment.ts";
import type { Environment } from "../storage/environment.ts";
import { writeAtomically } from "../storage/write.ts";
import type { Attribution, Entries, Entry, ScanEntry } from "../trust/entry.ts";
import { formatRecord } from "../trust/record-text.ts";
import { SkilltrustError } from "../util/errors.ts";
import { pairValues } from "./changes.ts";
import { readIndex, readObject } from "./git.ts";

/** Rewrites a record that git has left in conflict, from the three versions in the index. Returns its path. */
export async function resolveConflict(environment: Environment): Promise<string> {
  const repository = findRepository(environment);
  refuseLinks(repository, TEAM_RECORD);
  const index = await readIndex(environment, repository, TEAM_RECORD);
  if (!index.some(({ stage }) => stage !== "0")) {
    throw new SkilltrustError("no-conflict", `git has no conflict in ${TEAM_RECORD}`, {
      hint: "Run this after a merge or a rebase has stopped, and before git add.",
    });
  }
  const readStage = async (expectedStage: string): Promise<Entries> => {
    const object = index.find(({ stage }) => stage === expectedStage)?.object;
    return parseTeamRecord(object === undefined ? undefined : await readObject(environment, repository, object));
  };
  const merged = mergeRecords(...(await Promise.all([readStage("1"), readStage("2"), readStage("3")])));
  writeAtomically(getTeamRecordPath(repository), formatRecord(merged));
  return getTeamRecordPath(repository);
}

/** A three-way merge. If both sides changed one decision, the more restrictive one wins. */
export function mergeRecords(base: Entries, ours: Entries, theirs: Entries): Entries {
  const merged: Entries = new Map();
  for (const key of new Set([...ours.keys(), ...theirs.keys()])) {
    const [baseEntry, a, b] = [base.get(key), ours.get(key), theirs.get(key)];
    const parts = {
      scans: mergeMaps(baseEntry?.scans, a?.scans, b?.scans, chooseWorseScan),
      accepted: mergeMaps(baseEntry?.accepted, a?.accepted, b?.accepted, chooseShorterGrant),
      vouch: mergeValue(baseEntry?.vouch, a?.vouch, b?.vouch, chooseShorterGrant),
      block: mergeValue(baseEntry?.block, a?.block, b?.block, chooseLongerBlock),
    };
    if (!Object.values(parts).some(Boolean)) continue;
    const source = mergeValue(baseEntry?.source, a?.source, b?.source, (first, second) => first ?? second);
    const traits = mergeValue(baseEntry?.traits, a?.traits, b?.traits, (first = [], second = []) => [
      ...new Set([...first, ...second]),
    ]);
    merged.set(key, { name: (a ?? b)?.name ?? "", ...parts, traits, source } satisfies Entry);
  }
  return merged;
}

type ConflictResolver<Value> = (ours: Value | undefined, theirs: Value | undefined) => Value | undefined;

function mergeValue<Value>(
  base: Value | undefined,
  ours: Value | undefined,
  theirs: Value | undefined,
  chooseValue: ConflictResolver<Value>,
): Value | undefined {
  if (isDeepStrictEqual(base, ours)) return theirs;
  return isDeepStrictEqual(base, theirs) ? ours : chooseValue(ours, theirs);
}

function mergeMaps<Value>(
  base: Record<string, Value> | undefined,
  ours: Record<string, Value> | undefined,
  theirs: Record<string, Value> | undefined,
  chooseValue: ConflictResolver<Value>,
): Record<string, Value> | undefined {
  const baseValues = new Map(Object.entries(base ?? {}));
  const mergedPairs = pairValues(ours, theirs).flatMap(([key, a, b]) => {
    const value = mergeValue(baseValues.get(key), a, b, chooseValue);
    return value === undefined ? [] : [[key, value] as const];
  });
  return mergedPairs.length > 0 ? Object.fromEntries(mergedPairs) : undefined;
}

const getExpiryTime = ({ expires }: Attribution): number => (expires === undefined ? Infinity : Date.parse(expires));

const chooseShorterGrant: ConflictResolver<Attribution> = (a, b) =>
  a && b && (getExpiryTime(b) < getExpiryTime(a) ? b : a);

const chooseLongerBlock: ConflictResolver<Attribution> = (a, b) =>
  a && b && getExpiryTime(b) > getExpiryTime(a) ? b : (a ?? b);

/** Older rules never overwrite a verdict of newer ones. */
const chooseWorseScan: ConflictResolver<ScanEntry> = (a, b) => {
  if (!a || !b) return a ?? b;
  const comparison = (b.rules ?? 0) - (a.rules ?? 0) || VERDICTS.indexOf(b.verdict) - VERDICTS.indexOf(a.verdict);
  const [other, worse] = comparison > 0 ? [a, b] : [b, a];
  // Two model reviews of the same bytes can report different findings. Only the built-in engine has `rules`.
  return worse.rules === undefined ? combineScans(other, worse) : worse;
};
