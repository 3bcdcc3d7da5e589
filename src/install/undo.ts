/** `remove` and `rollback`. Both only move things to and from backups, so each can be undone. */
import { readlinkSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { discoverInstalled } from "../discovery/discover.ts";
import { listSkillRoots } from "../discovery/skill-roots.ts";
import { findSkillsByName } from "../load/names.ts";
import type { RecordOptions } from "../load/records.ts";
import { saveTrustedVersions } from "../scan/save-history.ts";
import { recordVerdicts } from "../scan/verdicts.ts";
import type { SkillHash } from "../skill/content.ts";
import { pathExists } from "../storage/copy.ts";
import type { Environment } from "../storage/environment.ts";
import { isInside, resolveRealPath } from "../storage/paths.ts";
import { readSkill } from "../storage/read-skill.ts";
import { SkilltrustError } from "../util/errors.ts";
import { findAppliedPlan } from "./applied-plans.ts";
import { listBackups, readBackup, type Backup } from "./backups.ts";
import { isLink, readContentIfPresent, resolveParentLinks } from "./destination.ts";
import type { InstalledSkill } from "./installed.ts";
import type { InstallRefusal } from "./plan.ts";
import { readProvenance } from "./provenance.ts";
import {
  checkIncoming,
  flattenResults,
  readDirectoryBlocks,
  scanIncoming,
  type IncomingResults,
  type InstallScanOptions,
} from "./scan-incoming.ts";
import { runTransaction, type FileOperation, type OperationResult } from "./transaction.ts";

/** The record retains the skill's verdicts and decisions, so a block or a blocker still applies to a reinstall. */
export function removeSkill(
  environment: Environment,
  { location, entries }: InstalledSkill,
  options: RecordOptions,
): Promise<OperationResult[]> {
  const { hash } = readSkill(location);
  const findSource = readProvenance(environment, options);
  const removals = entries.map((destination) => ({
    destination,
    replacedHash: hash,
    replacedSource: findSource(destination, hash),
  }));
  return runTransaction(environment, removals, { provenance: { ...options, changes: removals } });
}

export interface PreparedRollback {
  /** The backups of one transaction. */
  readonly backups: readonly Backup[];
  /** For a whole plan. */
  readonly plan?: {
    readonly id: string;
    /** The destinations where the plan replaced nothing. */
    readonly additions: readonly string[];
    /** The destinations that no longer hold what the plan installed. */
    readonly changed: readonly string[];
  };
  /** It omits broken links, which have no content to scan. */
  readonly scanned: readonly (IncomingResults & { readonly backup: Backup })[];
}

export async function prepareRollback(
  environment: Environment,
  query: string,
  options: InstallScanOptions,
): Promise<PreparedRollback> {
  const nameMatches = await findSkillsByName(query, await discoverInstalled(environment));
  const queryPaths = [
    resolve(environment.cwd, query),
    ...nameMatches.flatMap(({ discoveredPaths }) => discoveredPaths.map(({ path }) => path)),
  ].map(resolveParentLinks);
  // A name means a skill that agents find from the working directory, and not one of the same name in another project.
  const roots = (await listSkillRoots(environment)).flatMap(({ path }) => resolveRealPath(path) ?? []);
  const allBackups = listBackups(environment);
  const matching = allBackups.filter(
    ({ destination }) =>
      queryPaths.includes(destination) ||
      (basename(destination).replace(/\.md$/i, "") === query && roots.some((root) => isInside(destination, root))),
  );
  const isLinkToMatch = (backup: Backup): boolean =>
    matching.some(({ destination }) => destination === resolveParentLinks(resolveBackupContent(backup)));
  const backups = allBackups.filter(
    (item) => item.at === matching[0]?.at && (matching.includes(item) || isLinkToMatch(item)),
  );
  if (backups.length === 0) {
    throw new SkilltrustError("no-backup", `there is no backup of ${query}`, {
      hint: "install, update and remove make one of whatever they replace. For a skill in another project, give its path.",
    });
  }
  return { backups, scanned: await scanBackups(environment, backups, options) };
}

/** Without `planId`, the latest plan that has not been rolled back. */
export async function preparePlanRollback(
  environment: Environment,
  planId: string | undefined,
  options: InstallScanOptions,
): Promise<PreparedRollback> {
  const { id, changes } = findAppliedPlan(environment, planId);
  const backups = changes.flatMap(({ destination, backupDirectory }) => {
    const backup = backupDirectory === undefined ? [] : readBackup(backupDirectory);
    if (backup) return backup;
    throw new SkilltrustError("no-backup", `the backup of ${destination} is no longer in ${backupDirectory}`, {
      hint: "Nothing was changed. To roll back the plan's other skills: skilltrust rollback <skill>",
    });
  });
  const present = changes.filter(({ destination }) => pathExists(destination));
  const plan = {
    id,
    additions: present.flatMap(({ destination, backupDirectory }) => (backupDirectory ? [] : destination)),
    changed: present.flatMap(({ destination, hash }) =>
      readContentIfPresent(destination)?.hash === hash ? [] : destination,
    ),
  };
  return { backups, plan, scanned: await scanBackups(environment, backups, options) };
}

function scanBackups(
  environment: Environment,
  backups: readonly Backup[],
  options: InstallScanOptions,
): Promise<PreparedRollback["scanned"]> {
  const incoming = backups.flatMap((backup) => {
    const displayPath = resolveBackupContent(backup);
    const content = readContentIfPresent(displayPath);
    if (!content) return [];
    // A policy allows a source only for bytes that are known to have been fetched from it.
    const source = backup.sourceHash === content.hash ? backup.source : undefined;
    return { backup, content, source, destination: backup.destination, displayPath };
  });
  return scanIncoming(environment, incoming, options);
}

/** Undefined unless one of the backups is blocked. An untrusted backup may be restored, and stays untrusted. */
export function findRollbackRefusal(
  environment: Environment,
  { scanned }: PreparedRollback,
  options: RecordOptions,
): InstallRefusal | undefined {
  for (const skill of scanned) {
    const obstacle = checkIncoming(skill);
    if (obstacle?.code !== "blocked") continue;
    const forgetArgument = readDirectoryBlocks(environment, options)(skill.backup.destination);
    return { report: obstacle.cause, why: obstacle.cause.reason, isOverridable: true, forgetArgument };
  }
  return undefined;
}

/** The target of a backed-up link is relative to its original directory. */
function resolveBackupContent({ path, destination }: Backup): string {
  return isLink(path) ? resolve(dirname(destination), readlinkSync(path)) : path;
}

/** Copies the backups to their destinations, removes what a plan added, and backs up what was there, in one transaction. */
export async function applyRollback(
  environment: Environment,
  { backups, scanned, plan }: PreparedRollback,
  options: RecordOptions,
): Promise<OperationResult[]> {
  const findSource = readProvenance(environment, options);
  const createRemoval = (destination: string): FileOperation & { replacedHash?: SkillHash | null } => {
    const replacedHash = readContentIfPresent(destination)?.hash;
    return { destination, replacedHash, replacedSource: findSource(destination, replacedHash) };
  };
  const hashesByBackup = new Map(scanned.map(({ backup, result }) => [backup, result.hash]));
  const changes = [
    ...backups.map((backup) => ({
      ...createRemoval(backup.destination),
      copySource: backup.path,
      source: backup.source,
      hash: backup.sourceHash ?? hashesByBackup.get(backup),
      isUnverified: backup.sourceHash === undefined,
    })),
    ...(plan?.additions ?? []).map(createRemoval),
  ];

  const operations = await runTransaction(environment, changes, {
    plan: plan && { id: plan.id, action: "roll-back" },
    provenance: {
      ...options,
      changes,
      recordDecisions: (entries) => recordVerdicts(entries, flattenResults(scanned), new Date()),
    },
  });
  const trusted = scanned.map(({ result }) => result).filter(({ report }) => report.trusted);
  await saveTrustedVersions(environment.dataDir, trusted).catch(() => undefined);
  return operations;
}
