/** The journal of a transaction, and its replay, which completes a committed transaction and undoes any other. */
import { readlinkSync, renameSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { listTree } from "../skill/file-tree.ts";
import { pathExists } from "../storage/copy.ts";
import { DISK } from "../storage/disk-tree.ts";
import { encodeDiskPath } from "../storage/disk-path.ts";
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES, type Stored } from "../storage/formats.ts";
import { readSkill } from "../storage/read-skill.ts";
import { sha256 } from "../storage/sha256.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { getBackupContentPath, saveBackup } from "./backups.ts";
import { saveProvenance } from "./provenance.ts";

export type Journal = Stored<"installJournal">;
export type Move = Journal["moves"][number];

const COPY_DIGEST_PREFIX = "copy:";

export const getStagedPath = ({ work, note }: Move): string => join(work, "new", basename(note.destination));
export const getReplacedPath = ({ work }: Move): string => join(work, "old");

/** Every step is idempotent, so a kill during recovery is recoverable too. */
export async function replayJournal(environment: Environment, { afterKill = false } = {}): Promise<void> {
  const journal = STORED_FILES.installJournal(environment).read();
  if (!journal) return;
  let { provenance } = journal;
  if (journal.swapping) {
    for (const move of journal.moves) undoMove(move, afterKill);
    // `undoMove` leaves a version that has been edited, so that version's source is still stored.
    const installedPaths = new Set(journal.moves.filter(isInstalled).map(({ note }) => note.destination));
    const changes = provenance?.changes.filter(({ destination }) => installedPaths.has(destination)) ?? [];
    provenance = provenance && changes.length > 0 ? { ...provenance, changes } : undefined;
    await writeJournal(environment, { swapping: false, moves: journal.moves, provenance });
  }
  for (const move of journal.moves) {
    if (pathExists(getReplacedPath(move))) await saveBackup(getReplacedPath(move), move.backupFolder, move.note);
    // The work directory is no longer needed, so a failure to delete it must not prevent later installs.
    await rm(move.work, { recursive: true, force: true }).catch(() => undefined);
  }
  if (provenance) await saveProvenance(environment, provenance);
  if (!journal.swapping) await saveAppliedPlan(environment, journal);
  rmSync(STORED_FILES.installJournal(environment).path);
}

async function saveAppliedPlan(environment: Environment, { plan, moves }: Journal): Promise<void> {
  if (!plan) return;
  const file = STORED_FILES.appliedPlan(environment, plan.id);
  if (plan.action === "roll-back") return rmSync(file.path, { force: true });
  const changes = moves.map(({ note: { destination }, hash, backupFolder }) => ({
    destination,
    hash,
    backupDirectory: pathExists(getBackupContentPath(backupFolder)) ? backupFolder : undefined,
  }));
  if (moves[0]) await file.write({ format: 1, at: moves[0].note.at, changes });
}

/** Identifies a verbatim copy. A skill's hash cannot: a copy may be a link, have no hash, or hold `.git` and relative links. */
export function computeCopyDigest(root: string): string {
  const rootKind = DISK.getKind(root);
  const entries = [{ path: root, kind: rootKind }, ...(rootKind === "directory" ? listTree(DISK, root) : [])];
  const lines = entries.map(({ path, kind }) => {
    const digest = kind === "file" ? DISK.openFile(path, (file) => file.computeDigest()) : undefined;
    return JSON.stringify([path.slice(root.length), kind === "link" ? readlinkSync(encodeDiskPath(path)) : digest]);
  });
  return COPY_DIGEST_PREFIX + sha256(lines.sort().join("\n"));
}

function isUnmodified({ hash, note: { destination } }: Move): boolean {
  if (hash?.startsWith(COPY_DIGEST_PREFIX)) return ignoreErrors(() => computeCopyDigest(destination)) === hash;
  return !pathExists(join(destination, ".git")) && readSkill({ kind: "skill", realPath: destination }).hash === hash;
}

/** Whether the staged version is at the destination. */
function isInstalled(move: Move): boolean {
  return move.fills && !pathExists(getStagedPath(move)) && pathExists(move.note.destination);
}

function undoMove(move: Move, afterKill: boolean): void {
  const { destination } = move.note;
  if (!pathExists(move.work)) return;

  // Days may have passed since a kill. A version that someone has edited since stays, and the old one is backed up.
  if (isInstalled(move) && (!afterKill || isUnmodified(move))) renameSync(destination, getStagedPath(move));
  if (pathExists(getReplacedPath(move)) && !pathExists(destination)) renameSync(getReplacedPath(move), destination);
}

export function writeJournal(environment: Environment, journal: Omit<Journal, "format">): Promise<void> {
  return STORED_FILES.installJournal(environment).write({ format: 1, ...journal });
}
