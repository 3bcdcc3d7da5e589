/** The record that a repository commits. Whoever can push writes it, so it is read with more care than the user's own. */
import { existsSync, lstatSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { decodeText } from "../util/decode.ts";
import { getErrorCode, getErrorMessage, SkilltrustError } from "../util/errors.ts";
import { MIB } from "../util/limits.ts";
import type { Environment } from "../storage/environment.ts";
import { listAncestors, resolveRealPath, findRepositoryRoot } from "../storage/paths.ts";
import { readFileIfPresent } from "../storage/read-file.ts";
import type { SkillHash } from "../skill/content.ts";
import { BUILTIN_ENGINE } from "../skill/rules-version.ts";
import type { Entries, Entry } from "../trust/entry.ts";
import { applyPolicies, isOverriddenScan, isPackEngine } from "../trust/policy-entries.ts";
import type { Policy } from "../trust/policy.ts";
import { parseRecord } from "../trust/record-text.ts";

export const TEAM_RECORD = ".agents/skills.trust.json";
export const MAX_TEAM_RECORD_BYTES = 16 * MIB;

/** The real path of the repository around the working directory. A download that has no `.git` is one too. */
export function findRepository({ cwd }: Environment): string {
  const here = resolveRealPath(cwd) ?? cwd;
  return (
    findRepositoryRoot(here) ??
    listAncestors(here).find((directory) => existsSync(getTeamRecordPath(directory))) ??
    here
  );
}

export function getTeamRecordPath(repository: string): string {
  return join(repository, TEAM_RECORD);
}

/** The repository that this file is the record of, if it is one. */
export function findRecordRepository(file: string): string | undefined {
  const repository = dirname(dirname(file));
  return file.endsWith(join(sep, TEAM_RECORD)) && existsSync(join(repository, ".git")) ? repository : undefined;
}

/** A committed link could send a write to any of the user's files, or put decisions where CODEOWNERS does not look. */
export function refuseLinks(repository: string, path: string): void {
  const parts = path.split("/");
  const link = parts
    .map((_, index) => parts.slice(0, index + 1).join("/"))
    .find((each) => lstatSync(join(repository, each), { throwIfNoEntry: false })?.isSymbolicLink());
  if (link !== undefined) {
    throw new SkilltrustError("linked-file", `${link} is a symbolic link, so ${path} was not used`, {
      hint: "Put the real file or directory there. Other places may link to it.",
    });
  }
}

/** Undefined when the repository has none. */
export function readTeamRecord(repository: string): Buffer | undefined {
  refuseLinks(repository, TEAM_RECORD);
  try {
    return readFileIfPresent(getTeamRecordPath(repository), MAX_TEAM_RECORD_BYTES);
  } catch (cause) {
    throw createUnusableRecordError(cause);
  }
}

export function parseTeamRecord(bytes: Uint8Array | undefined): Entries {
  try {
    return bytes ? parseRecord(decodeText(bytes)) : new Map();
  } catch (cause) {
    throw createUnusableRecordError(cause);
  }
}

function createUnusableRecordError(cause: unknown): SkilltrustError {
  const newer = getErrorCode(cause) === "record-newer";
  const message = `${TEAM_RECORD} ${newer ? "cannot be used" : "is damaged"}: ${getErrorMessage(cause)}`;
  return new SkilltrustError(newer ? "record-newer" : "record-damaged", message, {
    hint: newer ? "Upgrade skilltrust." : "Repair it, or restore it from git. After a conflict: skilltrust team merge",
    cause,
  });
}

/**
 * Returns the part of a repository's entry that may count: its decisions as `policies` allow them, and the scans that
 * withhold the skill. Anyone who can push can forge a scan, so none may pass for one that a policy requires, as a
 * list of hosts, a rule pack's verdict or a finding that an override turns into a clear would.
 */
export function restrictEntry(entry: Entry, key: string, policies: readonly Policy[]): Entry {
  const { name, scans = {}, vouch, accepted, block } = applyPolicies(entry, key as SkillHash, policies);
  const withholding = Object.entries(scans)
    .filter(([engine, { verdict }]) => verdict !== "NO-BLOCKER-FOUND" && !isPackEngine(engine))
    // Without a stored `unscanned` count, a lowered blocker reads as `INCOMPLETE`. The local scan has that count.
    .filter(([engine, scan]) => !(engine === BUILTIN_ENGINE && isOverriddenScan(scan) && scan.verdict === "INCOMPLETE"))
    .map(([engine, { hosts: _hosts, capabilities: _capabilities, ...scan }]) => [engine, scan] as const);
  return { name, scans: withholding.length > 0 ? Object.fromEntries(withholding) : undefined, vouch, accepted, block };
}
