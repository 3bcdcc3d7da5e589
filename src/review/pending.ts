/** Scans a review queue, and selects the skills that one decision can cover. */
import { createGroupFinder } from "../discovery/groups.ts";
import { getRecordFile, type RecordOptions } from "../load/records.ts";
import { createSubjectFactory } from "../load/subject.ts";
import type { EngineOptions } from "../scan/engines.ts";
import { listRecordEntries, type ScanResult } from "../scan/result.ts";
import { saveTrustedVersions } from "../scan/save-history.ts";
import { assertRecordsIntact, runScan } from "../scan/scan.ts";
import { recordVerdicts } from "../scan/verdicts.ts";
import { groupSkills } from "../skill/group.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { updateRecord } from "../trust-store.ts";
import { findBlockedTrait } from "../trust/decision.ts";
import type { ReviewGroup } from "../trust/review.ts";
import type { SigningOptions } from "./attribution.ts";
import type { ReviewQueueItem } from "./queue.ts";
import { getOpenBlockers } from "./vouch.ts";

export type PendingOptions = RecordOptions & SigningOptions & Pick<EngineOptions, "mcpScanner" | "rules" | "llm">;

/** One hash that needs a decision. It holds no file content, so a queue of any length fits in memory. */
export interface PendingSkill {
  readonly result: ScanResult;
  /** The location of `result`, then those of its identical copies. */
  readonly locations: readonly SkillLocation[];
  /** It has the `SKILL.md`, source or declared name of a skill that a person blocked. */
  readonly resemblesBlocked: boolean;
  /** The ids that a vouch has to accept. */
  readonly blockerIds: readonly string[];
}

/** Scans without the cache. An update that inherits a vouch is recorded, and is not returned. */
export async function scanQueue(
  environment: Environment,
  queue: readonly ReviewQueueItem[],
  { record, shared, mcpScanner, rules, llm, sign }: PendingOptions,
): Promise<PendingSkill[]> {
  const copyLists = [...Map.groupBy(queue, ({ hash, location }) => hash ?? location).values()].map((copies) =>
    copies.map(({ location }) => location),
  );
  const results = await runScan(
    environment,
    copyLists.map(([location]) => location as SkillLocation),
    { record, shared, mcpScanner, rules, llm, recording: "preview" },
  );
  const createSubject = createSubjectFactory(environment);
  const now = new Date();
  const skills = assertRecordsIntact(results).map((result, index): PendingSkill => {
    const evidence = { subject: createSubject(result.location, result.hash), entries: listRecordEntries(result), now };
    const resemblesBlocked = findBlockedTrait(evidence, result.records) !== undefined;
    return {
      result,
      locations: copyLists[index] ?? [],
      resemblesBlocked,
      blockerIds: getOpenBlockers(result, { sign }),
    };
  });

  const inheriting = skills.filter(
    ({ result: { inherited, report } }) => inherited?.vouch && (report.trusted || report.code === "plugin-untrusted"),
  );
  if (inheriting.length === 0) return skills;
  const inheritingResults = inheriting.map(({ result }) => result);
  await updateRecord(getRecordFile(environment, { record }), (entries) =>
    recordVerdicts(entries, inheritingResults, now),
  );
  await saveCopies(environment, inheriting);
  return [...new Set(skills).difference(new Set(inheriting))];
}

/** Saves these bytes as the last trusted version of every copy. A decision stays valid if that fails. */
export async function saveCopies({ dataDir }: Environment, skills: readonly PendingSkill[]): Promise<void> {
  const versions = skills.flatMap(({ result: { hash, inherited }, locations }) =>
    locations.map((location) => ({ location, hash, inherited })),
  );
  await saveTrustedVersions(dataDir, versions).catch(() => undefined);
}

/** Whether a decision on a whole plugin, pack or queue may cover the skill. */
export function allowsGroupDecision({ result, resemblesBlocked, blockerIds }: PendingSkill): boolean {
  const { hash, report } = result;
  return hash !== null && report.status !== "blocked" && !resemblesBlocked && blockerIds.length === 0;
}

/** Plugins and packs come first, then each remaining skill as a group of one. A plugin's own files lead those. */
export function groupPendingSkills(
  environment: Environment,
  skills: readonly PendingSkill[],
): ReviewGroup<PendingSkill>[] {
  const findGroup = createGroupFinder(environment);
  const groups = groupSkills(skills.filter(allowsGroupDecision), ({ result }) =>
    findGroup(result.location, listRecordEntries(result)),
  )
    .filter((group) => group.kind !== "directory" && group.skills.length > 1)
    .map((group) => ({ label: `${group.kind} ${group.name}`, skills: group.skills }));
  const grouped = new Set(groups.flatMap((group) => group.skills));
  const isPluginUnit = ({ result }: PendingSkill): number => Number(result.location.kind === "plugin");
  const remaining = skills.filter((skill) => !grouped.has(skill)).sort((a, b) => isPluginUnit(b) - isPluginUnit(a));
  return [...groups, ...remaining.map(createSingleGroup)];
}

export function createSingleGroup(skill: PendingSkill): ReviewGroup<PendingSkill> {
  return { label: undefined, skills: [skill] };
}

/** The other `candidates` that are withheld only for findings that `skill` has too: the same rule, file name and text. */
export function findSkillsWithSameFindings(skill: PendingSkill, candidates: Iterable<PendingSkill>): PendingSkill[] {
  const shownIds = listFindingIds(skill);
  return [...candidates].filter((candidate) => {
    const { hash, report } = candidate.result;
    const ids = listFindingIds(candidate).union(new Set(candidate.blockerIds));
    const hasOtherCause = hash === null || candidate.resemblesBlocked || report.unscanned.length > 0;
    return candidate !== skill && !hasOtherCause && ids.size > 0 && ids.isSubsetOf(shownIds);
  });
}

function listFindingIds({ result }: PendingSkill): Set<string> {
  return new Set(result.report.findings.filter(({ severity }) => severity !== "note").map(({ id }) => id));
}
