/** Accepting has two steps, so that the accepted record is the one that the user was shown. */
import { existsSync, rmSync } from "node:fs";
import { getDisplayPath } from "../load/names.ts";
import { readPolicies } from "../load/policy.ts";
import { findSigners } from "../load/signed-records.ts";
import {
  findRepository,
  getTeamRecordPath,
  parseTeamRecord,
  readTeamRecord,
  TEAM_RECORD,
} from "../load/team-record.ts";
import { createAttribution } from "../review/attribution.ts";
import { scanSkills, type ScanOptions } from "../scan/scan.ts";
import type { SkillLocation } from "../skill/location.ts";
import { logDecisions } from "../storage/decision-log.ts";
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES } from "../storage/formats.ts";
import { readSkill } from "../storage/read-skill.ts";
import { sha256 } from "../storage/sha256.ts";
import { filterScans, type Entries } from "../trust/entry.ts";
import type { ScanReport } from "../trust/scan-report.ts";
import type { RecordChange } from "../trust/verification.ts";
import { SkilltrustError } from "../util/errors.ts";
import { diffRecords } from "./changes.ts";
import { buildInventory } from "./inventory.ts";

/** A repository's record as it is now. Nothing has been written. */
export interface PendingAcceptance {
  readonly repository: string;
  /** `sha256:<hex>` of the record's bytes. */
  readonly digest: string;
  readonly state: "accepted" | "not-accepted" | "changed";
  /** Since it was last accepted. The first time, that is every decision. */
  readonly changes: readonly RecordChange[];
  /** Whether one of `changes` removes or edits a block, or a verdict that keeps a skill from loading. */
  readonly liftsBlock: boolean;
  readonly entries: Entries;
  /** The skills here that it vouches for. */
  readonly vouched: readonly SkillLocation[];
}

/** Throws `record-changed` unless the record has `expectedDigest`, if that is given. */
export async function prepareAcceptance(environment: Environment, expectedDigest?: string): Promise<PendingAcceptance> {
  const repository = findRepository(environment);
  const bytes = readTeamRecord(repository);
  const previous = STORED_FILES.acceptance(environment, repository).read();
  if (!bytes) {
    throw new SkilltrustError("no-record", `this repository has no ${TEAM_RECORD}`, {
      hint: previous
        ? "The blocks that you accepted still count. To drop them: skilltrust team withdraw"
        : "To make one: skilltrust team init",
    });
  }
  const entries = extractDecisions(parseTeamRecord(bytes));
  const { locations } = await buildInventory(environment, repository);
  const repositorySkills = locations.map((location) => ({
    location,
    identity: location.identity,
    path: getDisplayPath(location, environment.cwd),
    hash: readSkill(location).hash,
  }));
  const digest = sha256(bytes);
  if (expectedDigest !== undefined && expectedDigest !== `sha256:${digest}`) {
    throw new SkilltrustError("record-changed", `the record now hashes to sha256:${digest}`, {
      hint: "Nothing was accepted. Read it again.",
    });
  }
  const acceptedEntries = new Map(Object.entries(previous?.entries ?? {}));
  const changes = diffRecords(acceptedEntries, entries, {
    recordFile: getTeamRecordPath(repository),
    skills: repositorySkills,
    signers: findSigners(readPolicies(environment)),
  });
  return {
    repository,
    digest: `sha256:${digest}`,
    state: !previous ? "not-accepted" : previous.digest === digest ? "accepted" : "changed",
    changes,
    liftsBlock: changes.some(({ decision, widens }) => widens && (decision === "block" || decision === "verdict")),
    entries,
    vouched: repositorySkills.filter(({ hash }) => hash && entries.get(hash)?.vouch).map(({ location }) => location),
  };
}

/** Returns this machine's own scan of the skills that the record vouches for, without which no vouch counts. */
export async function saveAcceptance(
  environment: Environment,
  pending: PendingAcceptance,
  options: ScanOptions = {},
): Promise<ScanReport> {
  const { repository, digest, entries, vouched } = pending;
  await STORED_FILES.acceptance(environment, repository).update(() => ({
    format: 1,
    repository,
    digest: digest.slice(-64),
    accepted: createAttribution({}, new Date()),
    entries: Object.fromEntries(entries),
  }));
  logDecisions([{ event: "team-accept", hash: digest, path: repository, reason: null }]);
  return scanSkills(environment, vouched, options);
}

/** False when the repository's record was not accepted. */
export function withdrawAcceptance(environment: Environment): boolean {
  const repository = findRepository(environment);
  const file = STORED_FILES.acceptance(environment, repository).path;
  const accepted = existsSync(file);
  rmSync(file, { force: true });
  if (accepted) logDecisions([{ event: "team-withdraw", hash: null, path: repository, reason: null }]);
  return accepted;
}

/** Without clears, and without sources, which `update` would fetch from. */
function extractDecisions(entries: Entries): Entries {
  return new Map(
    [...entries].flatMap(([key, entry]) => {
      const { name, scans, vouch, accepted, block } = filterScans(
        entry,
        ({ verdict }) => verdict !== "NO-BLOCKER-FOUND",
      );
      return scans || vouch || accepted || block ? [[key, { name, scans, vouch, accepted, block }]] : [];
    }),
  );
}
