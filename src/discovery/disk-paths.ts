/** Path queries for discovery. Unlike those of `storage/paths.ts`, they keep names that are not valid UTF-8. */
import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { encodeDiskPath } from "../storage/disk-path.ts";
import { DISK } from "../storage/disk-tree.ts";
import { getErrorCode, isNotFoundError } from "../util/errors.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { compareCodePoints } from "../util/text.ts";

/**
 * The paths on disk that `path` may stand for. The working directory, arguments and variables reach Node with U+FFFD
 * in place of bytes that are not valid UTF-8. A path without U+FFFD is returned as it is, whether or not it exists.
 */
export function listMatchingPaths(path: string): string[] {
  if (!path.includes("\uFFFD")) return [path];
  const name = basename(path);
  return listMatchingPaths(dirname(path)).flatMap((parent) => {
    if (!name.includes("\uFFFD")) return join(parent, name);
    const entries = ignoreErrors(() => DISK.listDirectory(parent)) ?? [];
    return entries.flatMap((entry) => (String(encodeDiskPath(entry.name)) === name ? join(parent, entry.name) : []));
  });
}

export function existsOnDisk(path: string): boolean {
  return listMatchingPaths(path).some((each) => existsSync(encodeDiskPath(each)));
}

/** Undefined when `path` does not exist, or is a broken link or a link loop. */
export function resolveDiskPath(path: string): string | undefined {
  try {
    return DISK.resolvePath(path);
  } catch (error) {
    if (isNotFoundError(error) || getErrorCode(error) === "ELOOP") return undefined;
    throw error;
  }
}

/** The sorted paths of the subdirectories of `directory`, including links to directories. Empty if it does not exist. */
export function listSubdirectories(directory: string): string[] {
  return listMatchingPaths(directory)
    .filter(isDirectory)
    .flatMap((each) => DISK.listDirectory(each).map(({ name }) => join(each, name)))
    .filter(isDirectory)
    .sort(compareCodePoints);
}

/** Follows links. False when access is denied: an agent that runs as this user cannot reach `path` either. */
export function isDirectory(path: string): boolean {
  return ignoreErrors(() => statSync(encodeDiskPath(path), { throwIfNoEntry: false }))?.isDirectory() ?? false;
}
