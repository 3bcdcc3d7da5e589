import { cpSync, lstatSync, readlinkSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { getErrorCode } from "../util/errors.ts";

/** True for a broken link too. */
export function pathExists(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** Copies a file, a directory or a link as it is. It throws for what it cannot copy, such as a FIFO, and never drops it. */
export function copyVerbatim(from: string, to: string): void {
  // cpSync fails for a link whose target has gone, as it has when the skill was moved first.
  if (lstatSync(from).isSymbolicLink()) return symlinkSync(readlinkSync(from), to);
  const filter = (path: string): boolean => {
    const stats = lstatSync(path);
    if (stats.isFile() || stats.isDirectory() || stats.isSymbolicLink()) return true;
    throw new Error("it holds something that cannot be copied");
  };
  cpSync(from, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true, filter });
}

/** Moves a file, a directory or a link. Across file systems, `to` appears only once the copy is complete. */
export function movePath(from: string, to: string): void {
  try {
    return renameSync(from, to);
  } catch (error) {
    if (getErrorCode(error) !== "EXDEV") throw error;
  }
  const temporaryPath = `${to}.skilltrust-partial`;
  // An earlier run may have been killed during the copy.
  rmSync(temporaryPath, { recursive: true, force: true });
  try {
    copyVerbatim(from, temporaryPath);
    renameSync(temporaryPath, to);
  } finally {
    rmSync(temporaryPath, { recursive: true, force: true });
  }
  rmSync(from, { recursive: true });
}
