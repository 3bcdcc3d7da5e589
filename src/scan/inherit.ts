/** A new version of a skill inherits the decisions on its last trusted version, if it adds nothing to review. */
import { readOwnWork } from "../load/own-work.ts";
import { openRecords } from "../load/records.ts";
import { createSubjectFactory } from "../load/subject.ts";
import { createAssessment, createScanEntry } from "../skill-scan.ts";
import type { SkillHash } from "../skill/content.ts";
import { RULES_VERSION } from "../skill/rules-version.ts";
import type { Environment } from "../storage/environment.ts";
import { readLastTrustedHashes, readVersion } from "../storage/history.ts";
import { readSkill } from "../storage/read-skill.ts";
import type { RecordFile } from "../trust-store.ts";
import {
  decide,
  isFindingAccepted,
  isInForce,
  listAcceptedFindings,
  type RecordReader,
  type Subject,
} from "../trust/decide.ts";
import { listPolicies } from "../trust/decision.ts";
import type { Attribution, Entry } from "../trust/entry.ts";
import { overrideAssessments } from "../trust/policy-entries.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { findCarryObstacle, hasSameUnscannedFiles, listOpenFindings, type Update } from "./carry-over.ts";
import type { UndecidedResult } from "./result.ts";

interface Candidate {
  /** With the severities that the policy gives their findings. */
  readonly assessments: Update["assessments"];
  readonly previousHash: SkillHash;
  readonly previousEntry: Entry;
  readonly now: Date;
  /** Undefined if the previous version has no snapshot, or the skill has changed since it was scanned. */
  readonly readUpdate: () => Update | undefined;
}

type Inheritance = Pick<UndecidedResult, "inherited" | "carryObstacle">;

/** Only decisions in `reader`, the record that the scan writes to, are inherited. */
export async function inheritDecisions(
  environment: Environment,
  results: readonly UndecidedResult[],
  record: RecordFile,
  reader: RecordReader,
  { now, includesOwnWork }: { readonly now: Date; readonly includesOwnWork: boolean },
): Promise<readonly UndecidedResult[]> {
  const { dataDir } = environment;
  const needsVouch = ({ hash, error, assessments }: UndecidedResult): boolean =>
    hash !== null &&
    !error &&
    Object.values(assessments).some(({ verdict }) => verdict !== "NO-BLOCKER-FOUND") &&
    !reader.getEntry(hash)?.vouch;
  if (!results.some(needsVouch)) return results;
  // Without the history nothing is inherited. The scan reports the damage when it saves the trusted versions.
  const lastTrustedHashes = ignoreErrors(() => readLastTrustedHashes(dataDir));
  // Marks are local to this machine, so they must not add a vouch to a shared record.
  const findMark = includesOwnWork && record.file === environment.recordFile ? readOwnWork(environment) : undefined;
  const createSubject = createSubjectFactory(environment);
  const resolveRecords = openRecords(environment, { record: record.file }, reader);

  const inheritForSkill = async (result: UndecidedResult): Promise<Inheritance | undefined> => {
    const { location, hash } = result;
    const previousHash = lastTrustedHashes?.get(location.identity);
    const previousEntry = previousHash && previousHash !== hash ? reader.getEntry(previousHash) : undefined;
    if (!previousHash || !previousEntry) return undefined;
    const readers = resolveRecords(location);
    if (!isWithheldOnlyByThisScan(result, createSubject(location, hash), readers, now)) return undefined;
    const assessments = overrideAssessments(result.assessments, listPolicies(readers));
    const readUpdate = (): Update | undefined => {
      const [previous, current] = [readVersion(dataDir, previousHash), readSkill(location)];
      if (!previous || current.hash !== hash) return undefined;
      const originalHash = previousEntry.vouch?.from as SkillHash | undefined;
      const original = (originalHash && readVersion(dataDir, originalHash)) ?? previous;
      return { original, previous, current, assessments };
    };
    const candidate = { assessments, previousHash, previousEntry, now, readUpdate };
    const mark = findMark?.(location.realPath);
    if (mark && isInForce(mark, now)) return inheritOwnWork(candidate, mark);
    const { code } = decide(createSubject(location, previousHash), readers, now);
    return code === "vouched" ? carryVouch(candidate) : undefined;
  };
  const inheriting: UndecidedResult[] = [];
  // One at a time, since each holds two versions of a skill in memory.
  for (const result of results)
    inheriting.push(needsVouch(result) ? { ...result, ...(await inheritForSkill(result)) } : result);
  return inheriting;
}

/**
 * A vouch outranks a missing required engine, another engine's earlier caution, and a resemblance to a blocked skill.
 * An inherited one must not, so this asks whether the skill would be trusted if this scan had found nothing.
 */
function isWithheldOnlyByThisScan(
  { hash, name, assessments }: UndecidedResult,
  subject: Subject,
  [written, ...others]: readonly RecordReader[],
  now: Date,
): boolean {
  if (!written) return false;
  const clear = createScanEntry(createAssessment([], []), RULES_VERSION, now);
  const clears = Object.fromEntries(Object.keys(assessments).map((engine) => [engine, clear]));
  const getEntry = (key: SkillHash): Entry | undefined => {
    const entry = written.getEntry(key);
    return key === hash ? { name, ...entry, scans: { ...entry?.scans, ...clears } } : entry;
  };
  return decide(subject, [{ ...written, getEntry }, ...others], now).trusted;
}

/** The carried vouch keeps the original's author, time, reason and expiry, and names the hash that was vouched for. */
async function carryVouch(candidate: Candidate): Promise<Inheritance | undefined> {
  const { assessments, previousHash, previousEntry, now } = candidate;
  const { vouch } = previousEntry;
  if (!vouch) return undefined;
  const attributions = new Map(listAcceptedFindings(previousEntry, now));
  const findings = listOpenFindings(assessments);
  // An id does not include the severity, and a vouch for a caution does not accept the same text as a blocker.
  const blockerIds = new Set(findings.filter(({ severity }) => severity === "blocker").map(({ id }) => id));
  const isAccepted = (id: string): boolean =>
    blockerIds.has(id) ? isFindingAccepted(id, [previousEntry], now) : attributions.has(id);
  if (!findings.every(({ id }) => isAccepted(id))) return { carryObstacle: "new-finding" };

  const update = candidate.readUpdate();
  if (!update) return undefined;
  const carryObstacle = await findCarryObstacle(update);
  if (carryObstacle) return { carryObstacle };
  return {
    inherited: {
      accepted: copyAcceptances([...attributions].filter(([id]) => blockerIds.has(id))),
      vouch: { ...copyAttribution(vouch), from: vouch.from ?? previousHash },
    },
  };
}

/** In the user's own work, an acceptance follows the finding's text, whatever else has changed. */
async function inheritOwnWork(candidate: Candidate, mark: Attribution): Promise<Inheritance> {
  const { assessments, previousEntry, now } = candidate;
  const accepted = new Map(listAcceptedFindings(previousEntry, now));
  const attributions = listOpenFindings(assessments).map(({ id }) => accepted.get(id));
  if (Object.values(assessments).some(({ unscanned }) => unscanned.length > 0)) {
    const update = isInForce(previousEntry.vouch, now) ? candidate.readUpdate() : undefined;
    attributions.push(update && (await hasSameUnscannedFiles(update)) ? previousEntry.vouch : undefined);
  }
  const [expires] = [mark, ...attributions].flatMap((attribution) => attribution?.expires ?? []).sort();
  const vouch = { by: mark.by, at: now.toISOString(), reason: "own work, with nothing new to review", expires };
  return {
    inherited: { accepted: copyAcceptances([...accepted]), vouch: attributions.every(Boolean) ? vouch : undefined },
  };
}

function copyAcceptances(acceptances: readonly [string, Attribution][]): Entry["accepted"] {
  return Object.fromEntries(acceptances.map(([id, attribution]) => [id, copyAttribution(attribution)]));
}

/** A signature covers one hash, so it is never copied. */
function copyAttribution({ by, at, reason, expires }: Attribution): Attribution {
  return { by, at, reason, expires };
}
