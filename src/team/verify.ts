/**
 * The CI check. A skill passes only if the committed record trusts it and a new scan finds nothing that a person has not
 * accepted. The two are separate record readers, so nothing in the record can override the scan.
 */
import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { openSharedRecords, type RecordOptions } from "../load/records.ts";
import { findSigners } from "../load/signed-records.ts";
import {
  findRepository,
  getTeamRecordPath,
  parseTeamRecord,
  readTeamRecord,
  restrictEntry,
} from "../load/team-record.ts";
import { buildReport } from "../scan/build-report.ts";
import type { EngineOptions } from "../scan/engines.ts";
import { runScan } from "../scan/scan.ts";
import type { SkillHash } from "../skill/content.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { findRepositoryRoot, getRelativePath, isInside, resolveRealPath } from "../storage/paths.ts";
import { createDamagedRecordError, createRecordReader, readRecord } from "../trust-store.ts";
import { passesVerify } from "../trust/acceptance.ts";
import type { RecordReader } from "../trust/decide.ts";
import { listPolicies } from "../trust/decision.ts";
import { filterScans, type Entries, type Entry } from "../trust/entry.ts";
import { isPackEngine } from "../trust/policy-entries.ts";
import type { SkillReport } from "../trust/scan-report.ts";
import type { RecordChange, Verification } from "../trust/verification.ts";
import { getErrorMessage, SkilltrustError } from "../util/errors.ts";
import { addCommitAuthors } from "./authors.ts";
import { diffRecords } from "./changes.ts";
import { readCommittedRecord, resolveCommit } from "./git.ts";
import { buildInventory, type InventoryOptions } from "./inventory.ts";

export interface VerifyOptions extends RecordOptions, InventoryOptions, Omit<EngineOptions, "cache"> {
  /** List the decisions that have changed since this ref. */
  readonly base?: string;
}

export interface VerifyResult {
  readonly verification: Verification;
  /** Those of the report's skills, in the same order. */
  readonly locations: readonly SkillLocation[];
  readonly recordInRepository: string;
}

/** It reads neither the user's own record nor any cache, and writes nothing but the model's reviews. */
export async function verifyRepository(environment: Environment, options: VerifyOptions = {}): Promise<VerifyResult> {
  const repository = findRepository(environment);
  const cwd = resolveRealPath(environment.cwd) ?? environment.cwd;
  const file = options.record === undefined ? getTeamRecordPath(repository) : resolve(cwd, options.record);
  const committed =
    file === getTeamRecordPath(repository) ? parseTeamRecord(readTeamRecord(repository)) : readRecord(file);
  const external = openExternalRecords(environment, repository, options);
  const [{ locations, unreadablePaths, warnings }, base] = await Promise.all([
    buildInventory(environment, repository, options),
    options.base === undefined ? undefined : readBaseRecord(environment, repository, file, options.base),
  ]);

  if (unreadablePaths.length > 0) {
    throw new SkilltrustError(
      "skills-unread",
      `some agent directories cannot be verified: ${unreadablePaths.join("; ")}`,
      {
        hint: "Fetch or install what belongs there, or remove it. For submodules, give actions/checkout `submodules: recursive`.",
      },
    );
  }

  const { mcpScanner, rules, llm, workers, onProgress } = options;
  const results = await runScan({ ...environment, cwd }, locations, {
    mcpScanner,
    rules,
    llm,
    workers,
    onProgress,
    recording: "ignore",
    selectRecords: (verdicts) => [...separateRecords(verdicts, committed, file, external), ...external],
  });
  const report = buildReport(results);
  const skills = report.skills.map(applyVerifyCheck);

  if (locations.some(({ realPath }) => isInside(file, realPath))) warnings.push(RECORD_IN_SKILL);
  const repositorySkills = skills.map((skill, index) => ({ ...skill, identity: locations[index]?.identity ?? "" }));
  const recordInRepository = getRelativePath(repository, file);
  const signers = findSigners(listPolicies(external));
  const listChanges = ({ entries, commit }: BaseRecord): Promise<RecordChange[]> =>
    addCommitAuthors(
      environment,
      diffRecords(entries, committed, { recordFile: file, skills: repositorySkills, signers }),
      {
        repository,
        path: recordInRepository,
        baseCommit: commit,
        entries: committed,
      },
    );
  const verification: Verification = {
    ...report,
    passed: skills.every(({ passed }) => passed),
    skills,
    warnings: [...warnings, ...(base?.warnings ?? [])],
    record: getRelativePath(cwd, file),
    hasRecord: existsSync(file),
    base: base ? { ref: base.ref, commit: base.commit, changes: await listChanges(base) } : null,
  };
  return { verification, locations, recordInRepository };
}

export const RECORD_IN_SKILL =
  "The record is inside a skill, so each write to it changes that skill's hash. Move the skill into a directory of its own, such as skills/<name>.";

function applyVerifyCheck(skill: SkillReport): SkillReport {
  const reason = skill.code === "not-scanned" && !skill.policy ? "the record does not trust these bytes" : skill.reason;
  return { ...skill, reason, passed: !skill.error && passesVerify(skill) };
}

/** Returns readers in which a clear counts only if this scan and the committed record both have it. */
function separateRecords(
  verdicts: RecordReader,
  committed: Entries,
  file: string,
  external: readonly RecordReader[],
): RecordReader[] {
  const policies = listPolicies(external);
  const mapEntries = (reader: RecordReader, mapEntry: (entry: Entry, hash: SkillHash) => Entry): RecordReader => ({
    ...reader,
    getEntry(hash) {
      const entry = reader.getEntry(hash);
      return entry && mapEntry(entry, hash);
    },
  });
  // This scan's clear is the one that counts, so a committed clear by older rules does not fail after an upgrade.
  const isCommitted = (hash: SkillHash, engine: string): boolean =>
    committed.get(hash)?.scans?.[engine]?.verdict === "NO-BLOCKER-FOUND";
  // A repository need not record the engines that a policy adds, since its members may not have that policy.
  const isPolicyEngine = (engine: string): boolean =>
    isPackEngine(engine) || external.some(({ requiredEngines }) => requiredEngines?.includes(engine));
  return [
    mapEntries(verdicts, (entry, hash) =>
      filterScans(
        entry,
        ({ verdict }, engine) => verdict !== "NO-BLOCKER-FOUND" || isPolicyEngine(engine) || isCommitted(hash, engine),
      ),
    ),
    mapEntries(createRecordReader(file, committed), (entry, hash) => ({
      ...restrictEntry(entry, hash, policies),
      // A source can only deny a skill here.
      source: entry.source,
    })),
  ];
}

/** The policies and the shared records. Throws if one is damaged, or has a file that a pull request could edit. */
function openExternalRecords(environment: Environment, repository: string, { shared }: RecordOptions): RecordReader[] {
  const readers = openSharedRecords(environment, { shared, readOnly: true });
  for (const { damage, origin, policy } of readers) {
    if (damage !== undefined) throw createDamagedRecordError(damage);
    const assertOutside = (code: string, label: string, file?: string): void => {
      if (file === undefined || ![file, resolveRealPath(file) ?? file].some((path) => canCommit(repository, path)))
        return;
      throw new SkilltrustError(code, `${label} ${file} is part of this repository`, {
        hint: "A pull request could edit it there. Keep it outside, or in a clone of its own.",
      });
    };
    assertOutside("policy-inside", "the policy", policy?.file);
    assertOutside("policy-inside", "the allowed_signers file", policy?.signers?.file);
    for (const { directory, path } of policy?.packs?.files ?? [])
      assertOutside("policy-inside", "the rule", join(directory, path));
    assertOutside("shared-inside", "the shared record", origin?.file);
  }
  return readers;
}

/** No commit can make a `.git` directory, so a clone inside the work tree cannot be edited by a pull request. */
function canCommit(repository: string, file: string): boolean {
  if (!isInside(file, repository)) return false;
  const containingRepository = findRepositoryRoot(dirname(file)) ?? repository;
  return (
    containingRepository.length <= repository.length || !statSync(join(containingRepository, ".git")).isDirectory()
  );
}

interface BaseRecord {
  readonly ref: string;
  readonly commit: string;
  readonly entries: Entries;
  readonly warnings: readonly string[];
}

async function readBaseRecord(
  environment: Environment,
  repository: string,
  file: string,
  ref: string,
): Promise<BaseRecord> {
  if (!isInside(file, repository)) throw new SkilltrustError("usage", "--base needs a record inside the repository");
  const commit = await resolveCommit(environment, repository, ref);
  const bytes = await readCommittedRecord(environment, repository, commit, getRelativePath(repository, file));
  try {
    return { ref, commit, entries: parseTeamRecord(bytes), warnings: [] };
  } catch (error) {
    // Otherwise the pull request that repairs a record could never pass.
    const warning = `At ${ref}, ${getErrorMessage(error)}. Every decision is listed as added, and removed blocks cannot be.`;
    return { ref, commit, entries: new Map(), warnings: [warning] };
  }
}
