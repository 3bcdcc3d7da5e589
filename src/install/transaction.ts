/**
 * Installs skills atomically. Each is staged outside every skills directory, hashed again, and then renamed to its
 * destination, so an agent sees a whole version or nothing. A journal is written first: after an error or a kill,
 * `replayJournal` reads it and restores the old versions. Sources change only after the commit, and also from the
 * journal, so they always describe the versions that stay.
 */
import { randomBytes } from "node:crypto";
import { mkdirSync, renameSync, rmdirSync, statSync } from "node:fs";
import { chmod, mkdir, writeFile } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { getRecordFile, type RecordOptions } from "../load/records.ts";
import type { SkillContent } from "../skill/content.ts";
import { copyVerbatim, pathExists } from "../storage/copy.ts";
import { logDecisions } from "../storage/decision-log.ts";
import { STORED_DIRECTORIES } from "../storage/directories.ts";
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES } from "../storage/formats.ts";
import { withLock } from "../storage/lock.ts";
import { isInside, listAncestors, resolveRealPath } from "../storage/paths.ts";
import { readSkill } from "../storage/read-skill.ts";
import { updateRecord } from "../trust-store.ts";
import type { Entries, Source } from "../trust/entry.ts";
import { getErrorMessage, SkilltrustError } from "../util/errors.ts";
import { getBackupContentPath, type BackupNote } from "./backups.ts";
import {
  computeCopyDigest,
  getReplacedPath,
  getStagedPath,
  replayJournal,
  writeJournal,
  type Journal,
  type Move,
} from "./journal.ts";
import { readInstalls, type ProvenanceUpdate } from "./provenance.ts";

/** With neither `content` nor `copySource`, the destination is only moved to a backup. */
export interface FileOperation {
  /** Absolute: a skill's directory, or a command's file. A link there is replaced, never written through. */
  readonly destination: string;
  readonly content?: SkillContent;
  /** The files of `content` that come from the destination. They retain their permissions. */
  readonly localFiles?: readonly string[];
  /** A path to copy verbatim, such as a backup. */
  readonly copySource?: string;
  /** The source of the replaced version, to store with its backup. */
  readonly replacedSource?: Source;
}

export interface OperationResult {
  readonly destination: string;
  /** Where the previous version now is, if there was one. */
  readonly backup?: string;
}

export interface TransactionOptions {
  /** Runs under the lock, once everything is staged. If it throws, nothing has changed. */
  readonly before?: () => void;
  /** The plan that this transaction applies or rolls back. */
  readonly plan?: Journal["plan"];
  readonly provenance?: RecordOptions & {
    readonly changes: ProvenanceUpdate["changes"];
    /** Edits the record after every rename. If it throws, or the record cannot be written, the old versions are restored. */
    readonly recordDecisions?: (entries: Entries) => void;
  };
}

export async function replaceSkill(
  environment: Environment,
  content: SkillContent,
  destination: string,
): Promise<OperationResult> {
  const [result = { destination }] = await runTransaction(environment, [{ destination, content }]);
  return result;
}

export async function runTransaction(
  environment: Environment,
  operations: readonly FileOperation[],
  { before, provenance, plan }: TransactionOptions = {},
): Promise<OperationResult[]> {
  for (const { content } of operations) {
    const obstacle = content && findWriteObstacle(content);
    if (obstacle) throw new SkilltrustError("not-placeable", `the skill cannot be written out: ${obstacle}`);
  }
  const record = getRecordFile(environment, provenance);
  const update = provenance && {
    record: record.file,
    // The journal's schema rejects any other property.
    changes: provenance.changes.map(({ destination, replacedHash, hash, source, isUnverified }) => ({
      destination,
      replacedHash,
      hash,
      source,
      isUnverified,
    })),
  };
  return withLock(STORED_FILES.installJournal(environment).path, async () => {
    await replayJournal(environment, { afterKill: true });
    const at = new Date().toISOString();
    let moves: Move[];
    try {
      const installs = readInstalls(environment);
      const jobs = operations.map((operation) => {
        const installed = installs[operation.destination];
        const sourceHash = isDeepStrictEqual(installed?.source, operation.replacedSource)
          ? installed?.hash || undefined
          : undefined;
        return { operation, move: createMove(environment, operation, { at, sourceHash }) };
      });
      moves = jobs.map(({ move }) => move);
      await writeJournal(environment, { swapping: false, moves });
      for (const { operation, move } of jobs) await stageOperation(operation, getStagedPath(move));
      before?.();
      await writeJournal(environment, { swapping: true, moves, provenance: update });
      for (const move of moves) applyMove(move);
      if (provenance) await updateRecord(record, (entries) => provenance.recordDecisions?.(entries));
      // This write is the commit.
      await writeJournal(environment, { swapping: false, moves, provenance: update, plan });
    } catch (cause) {
      await replayJournal(environment);
      if (cause instanceof SkilltrustError) throw cause;
      throw new SkilltrustError("write-failed", `could not install the skill: ${getErrorMessage(cause)}`, {
        hint: "Every skill is as it was. Check the free space and the directory's permissions, then try again.",
        cause,
      });
    }
    logOperations(operations, update?.changes ?? []);
    // The transaction has committed. If the rest fails, the journal remains and the next command completes it.
    await replayJournal(environment).catch(() => undefined);
    return moves.map((move) => ({
      destination: move.note.destination,
      backup: [getBackupContentPath(move.backupFolder), getReplacedPath(move)].find(pathExists),
    }));
  });
}

function logOperations(operations: readonly FileOperation[], changes: ProvenanceUpdate["changes"]): void {
  const changesByDestination = new Map(changes.map((change) => [change.destination, change]));
  logDecisions(
    operations.map(({ destination, content, copySource }) => {
      const change = changesByDestination.get(destination);
      const isInstall = content !== undefined || copySource !== undefined;
      return {
        event: isInstall ? "install" : "remove",
        path: destination,
        name: basename(destination),
        hash: (isInstall ? (content?.hash ?? change?.hash) : change?.replacedHash) ?? null,
        source: change?.source?.url,
        reason: null,
      };
    }),
  );
}

/** Completes or undoes the transaction of a killed process. Call it before reading what is installed. */
export async function recoverTransaction(environment: Environment): Promise<void> {
  if (pathExists(STORED_FILES.installJournal(environment).path))
    await withLock(STORED_FILES.installJournal(environment).path, () =>
      replayJournal(environment, { afterKill: true }),
    );
}

/** Returns why `content` cannot be written to disk with the same hash, or undefined. */
export function findWriteObstacle({ files, unhashed: [unhashedFile] }: SkillContent): string | undefined {
  if (unhashedFile) return `${unhashedFile.file}: ${unhashedFile.reason}`;
  const unreadFile = files.find(({ bytes }) => !bytes);
  if (!unreadFile) return undefined;
  return `${unreadFile.path} ${unreadFile.outside ? "links out of the skill, and its target is never copied" : "exceeds the file size limit"}`;
}

function createMove(
  environment: Environment,
  { destination, content, copySource, replacedSource }: FileOperation,
  { at, sourceHash }: Pick<BackupNote, "at" | "sourceHash">,
): Move {
  const id = `${at.replace(/\W/g, "").slice(0, 15)}-${randomBytes(4).toString("hex")}`;
  return {
    work: chooseWorkDirectory(environment, destination, `.skilltrust-${id}`),
    backupFolder: join(STORED_DIRECTORIES.backups(environment), `${id}-${basename(destination)}`),
    note: { format: 1, destination, at, source: replacedSource, sourceHash },
    fills: content !== undefined || copySource !== undefined,
    hash: copySource === undefined ? content?.hash : computeCopyDigest(copySource),
  };
}

/** A rename cannot cross file systems, and some agents search every directory beneath their skills directory, hidden ones too. */
function chooseWorkDirectory({ dataDir }: Environment, destination: string, name: string): string {
  mkdirSync(dirname(destination), { recursive: true });
  const parent = resolveRealPath(dirname(destination)) ?? dirname(destination);
  const skillsDirectory =
    listAncestors(parent).find((directory) => /^(?:skills?|commands)$/.test(basename(directory))) ?? parent;
  const directory = [dataDir, dirname(skillsDirectory)].find((candidate) =>
    canRename(join(candidate, name), join(parent, name)),
  );
  if (directory !== undefined) return join(directory, name);
  throw new SkilltrustError("write-failed", `nothing can be renamed into ${parent}`, {
    hint: "Check its permissions. If it is a mount point, set XDG_DATA_HOME to a directory on the same mount, or mount its parent.",
  });
}

// Two bind mounts of one disk have the same device number, so only a real rename can detect them.
function canRename(from: string, to: string): boolean {
  try {
    mkdirSync(from);
    renameSync(from, to);
    rmdirSync(to);
    return true;
  } catch {
    if (pathExists(from)) rmdirSync(from);
    return false;
  }
}

async function stageOperation(operation: FileOperation, staged: string): Promise<void> {
  const { destination, content, localFiles = [], copySource } = operation;
  await mkdir(dirname(dirname(staged)), { mode: 0o700 });
  await mkdir(dirname(staged));
  if (copySource !== undefined) copyVerbatim(copySource, staged);
  if (!content) return;
  for (const { path, bytes = "", executable } of content.files) {
    const file = content.kind === "command" ? staged : join(staged, path);
    if (!isInside(file, staged)) throw new SkilltrustError("bad-path", `${path} leads out of the skill`);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, bytes, { flag: "wx", mode: executable ? 0o755 : 0o644 });
  }
  for (const path of localFiles) await copyPermissions(destination, staged, path);
  if (readSkill({ kind: content.kind, realPath: staged }).hash !== content.hash) {
    throw new SkilltrustError("skill-changed", "the files that were written do not hash as the skill did", {
      hint: "Every skill is as it was. This file system may not preserve the skill's file names.",
    });
  }
}

/** A local file can hold secrets, which its mode or that of a parent directory protects. */
async function copyPermissions(fromRoot: string, toRoot: string, path: string): Promise<void> {
  for (const target of listAncestors(join(toRoot, path)).filter((ancestor) => isInside(ancestor, toRoot))) {
    // `path` is in NFC. Where the disk spells it otherwise, only the owner gets access.
    const mode = statSync(join(fromRoot, relative(toRoot, target)), { throwIfNoEntry: false })?.mode ?? 0o600;
    // A directory must stay writable, to be renamed or deleted.
    await chmod(target, (mode & 0o777) | (statSync(target).isDirectory() ? 0o700 : 0));
  }
}

function applyMove(move: Move): void {
  const { destination } = move.note;
  if (pathExists(destination)) renameSync(destination, getReplacedPath(move));
  if (move.fills) renameSync(getStagedPath(move), destination);
}
