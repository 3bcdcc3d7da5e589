/**
 * The effect of a repository's record on this machine. Accepting one stores a copy of its decisions, with a digest of
 * its bytes. Its vouches count only while the digest matches. Its denials count until the user accepts a record without
 * them, so a push can add a block and can never lift one.
 */
import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { SkillHash } from "../skill/content.ts";
import type { SkillLocation } from "../skill/location.ts";
import { BUILTIN_ENGINE } from "../skill/rules-version.ts";
import { STORED_DIRECTORIES } from "../storage/directories.ts";
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES, type Stored } from "../storage/formats.ts";
import { getRelativePath, isInside, listAncestors } from "../storage/paths.ts";
import { sha256 } from "../storage/sha256.ts";
import { createDamagedReader, createReader } from "../trust-store.ts";
import { isFindingAccepted, type RecordReader } from "../trust/decide.ts";
import { listPolicies } from "../trust/decision.ts";
import { filterScans, type Entries, type Entry, type ScanEntry } from "../trust/entry.ts";
import type { TeamStatus } from "../trust/listing.ts";
import type { Policy } from "../trust/policy.ts";
import { openPolicyRecords } from "./policy.ts";
import { findSigners, openSignedRecord, type TeamRecordReader } from "./signed-records.ts";
import { findRepository, getTeamRecordPath, parseTeamRecord, readTeamRecord, restrictEntry } from "./team-record.ts";

/** Null when the working directory is in no repository that has a record, or had one when it was accepted. */
export function getTeamStatus(environment: Environment): TeamStatus | null {
  const repository = findRepository(environment);
  const record = getTeamRecordPath(repository);
  const createStatus = (state: TeamStatus["state"]): TeamStatus => ({
    record: getRelativePath(environment.cwd, record),
    state,
    ...(findSigners(listPolicies(openPolicyRecords(environment, { readOnly: true }))) && { requiresSigners: true }),
  });
  try {
    const acceptance = STORED_FILES.acceptance(environment, repository).read();
    if (!acceptance) return existsSync(record) ? createStatus("not-accepted") : null;
    return createStatus(readChangedEntries(repository, acceptance.digest) ? "changed" : "accepted");
  } catch {
    return createStatus("changed");
  }
}

export interface TeamRecordOptions {
  /** If one has `require.signers`, a record's signed vouches count whether or not it was accepted. */
  readonly policies: readonly Policy[];
  /** Write no cache. */
  readonly readOnly?: boolean;
}

/** Returns a lookup of the repositories' records that apply to a skill. A damaged accepted copy trusts nothing in its repository. */
export function openAcceptedRecords(
  environment: Environment,
  own: RecordReader,
  { policies, readOnly }: TeamRecordOptions,
): (location: SkillLocation) => TeamRecordReader[] {
  const hasAcceptances = existsSync(STORED_DIRECTORIES.acceptances(environment));
  if (!hasAcceptances && !findSigners(policies)) return () => [];
  const opened = new Map<string, { accepted?: AcceptedRecord; signed?: TeamRecordReader }>();
  const listReaders = (directory: string, realPath: string): readonly TeamRecordReader[] => {
    const { accepted, signed } = opened.getOrInsertComputed(directory, () => ({
      accepted: hasAcceptances ? openAcceptedRecord(environment, directory, own, policies) : undefined,
      signed: openSignedRecord(directory, policies, { cacheDir: environment.cacheDir, readOnly }),
    }));
    const denials = accepted?.denials ?? [];
    if (!(accepted?.complete ?? signed) || !isInRepository(directory, realPath)) return denials;
    return [accepted?.complete ?? denials, signed ?? []].flat();
  };
  return ({ realPath, discoveredPaths, identity }) => {
    if (identity.startsWith("memory:")) return [];
    // An accepted block also reaches a skill that the repository only links to.
    const directories = new Set(
      [realPath, ...discoveredPaths.map(({ path }) => path)].map(dirname).flatMap(listAncestors),
    );
    return [...directories].flatMap((directory) => listReaders(directory, realPath));
  };
}

interface AcceptedRecord {
  /** Absent once the record has changed. */
  readonly complete?: TeamRecordReader;
  readonly denials: readonly TeamRecordReader[];
}

function openAcceptedRecord(
  environment: Environment,
  repository: string,
  own: RecordReader,
  policies: readonly Policy[],
): AcceptedRecord | undefined {
  const stored = STORED_FILES.acceptance(environment, repository);
  if (!existsSync(stored.path)) return undefined;
  const file = getTeamRecordPath(repository);
  let acceptance: Stored<"acceptance"> | undefined;
  try {
    acceptance = stored.read();
  } catch {
    const damage = `the accepted copy of this repository's record cannot be read: ${stored.path}`;
    return { denials: [{ ...createDamagedReader(damage), file }] };
  }
  if (!acceptance) return undefined;

  /** `getView` never drops a block. */
  const openView = (entries: Entries, getView: (entry: Entry, key: string) => Entry): TeamRecordReader => {
    const getEntry = (key: string): Entry | undefined => {
      const entry = entries.get(key);
      return entry && getView(restrictEntry(entry, key, policies), key);
    };
    return { ...createReader(file, getEntry, () => entries.values()), file };
  };
  const accepted = new Map(Object.entries(acceptance.entries));
  const denials = openView(accepted, extractDenials);
  const changed = readChangedEntries(repository, acceptance.digest);
  if (changed) return { denials: [denials, openView(changed, extractDenials)] };
  // A record can vouch for harmful bytes and leave their blocker out, so a vouch waits for this machine's own scan.
  const isScannedLocally = (key: string): boolean =>
    key.startsWith("sha256:") && own.getEntry(key as SkillHash)?.scans?.[BUILTIN_ENGINE] !== undefined;
  return {
    complete: openView(accepted, (entry, key) => (isScannedLocally(key) ? entry : extractDenials(entry))),
    denials: [denials],
  };
}

function readChangedEntries(repository: string, digest: string): Entries | undefined {
  try {
    const bytes = readTeamRecord(repository);
    return bytes && sha256(bytes) === digest ? undefined : parseTeamRecord(bytes);
  } catch {
    // Damaging the record gains no more than deleting it: what was accepted as denied stays denied.
    return new Map();
  }
}

function extractDenials(entry: Entry): Entry {
  const now = new Date();
  const hasUnacceptedBlocker = ({ verdict, blockers = [] }: ScanEntry): boolean =>
    verdict === "REJECT" && (blockers.length === 0 || blockers.some((id) => !isFindingAccepted(id, [entry], now)));
  return filterScans({ name: entry.name, block: entry.block, scans: entry.scans }, hasUnacceptedBlocker);
}

/** A clone inside the repository is another repository. A submodule, whose `.git` is a file, is part of it. */
function isInRepository(repository: string, realPath: string): boolean {
  if (!isInside(realPath, repository)) return false;
  const between = listAncestors(dirname(realPath)).filter((directory) => directory.length > repository.length);
  return !between.some((directory) => statSync(join(directory, ".git"), { throwIfNoEntry: false })?.isDirectory());
}
