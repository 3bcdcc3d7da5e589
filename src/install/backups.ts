/** Backups of replaced and removed skills. They are in the data directory, which no agent searches, and are never deleted. */
import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { movePath, pathExists } from "../storage/copy.ts";
import { STORED_DIRECTORIES } from "../storage/directories.ts";
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES, type Stored } from "../storage/formats.ts";

export type BackupNote = Stored<"backupNote">;

export interface Backup extends BackupNote {
  /** The directory, file or link, exactly as it was. */
  readonly path: string;
}

export const getBackupContentPath = (backupDirectory: string): string => join(backupDirectory, "kept");

/** Moves `sourcePath` into a backup. It is idempotent, so recovery can repeat it. */
export async function saveBackup(sourcePath: string, backupDirectory: string, note: BackupNote): Promise<void> {
  const contentPath = getBackupContentPath(backupDirectory);
  if (pathExists(contentPath)) return;
  // A skill may hold its owner's secrets.
  mkdirSync(backupDirectory, { recursive: true, mode: 0o700 });
  await STORED_FILES.backupNote(backupDirectory).write(note);
  try {
    movePath(sourcePath, contentPath);
  } catch (error) {
    // Once the backup is complete, a source that cannot be deleted loses nothing.
    if (!pathExists(contentPath)) throw error;
  }
}

/** Undefined when the directory holds no backup. */
export function readBackup(backupDirectory: string): Backup | undefined {
  const path = getBackupContentPath(backupDirectory);
  const note = pathExists(path) ? STORED_FILES.backupNote(backupDirectory).read() : undefined;
  return note && { ...note, path };
}

/** Sorted newest first. */
export function listBackups(environment: Environment): Backup[] {
  const backupsDirectory = STORED_DIRECTORIES.backups(environment);
  const directories = pathExists(backupsDirectory)
    ? readdirSync(backupsDirectory, { withFileTypes: true }).filter((entry) => entry.isDirectory())
    : [];
  return directories
    .flatMap(({ name }) => readBackup(join(backupsDirectory, name)) ?? [])
    .sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
}
