import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { getErrorCode, isNotFoundError } from "../util/errors.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";

/** True for the directory itself too. Both must be absolute and normalised. */
export function isInside(path: string, directory: string): boolean {
  return path === directory || path.startsWith(directory.endsWith(sep) ? directory : directory + sep);
}

/** With `/` separators on every system, and `.` for the directory itself. */
export function getRelativePath(from: string, to: string): string {
  return isAbsolute(to) ? relative(from, to).replaceAll(sep, "/") || "." : to;
}

/** Undefined when nothing is there, or when links lead nowhere. */
export function resolveRealPath(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (isNotFoundError(error) || getErrorCode(error) === "ELOOP") return undefined;
    throw error;
  }
}

/** As `resolveRealPath`, but undefined for any error: an agent that runs as this user cannot follow the path either. */
export function tryResolveRealPath(path: string): string | undefined {
  return ignoreErrors(() => realpathSync.native(path));
}

/** The directory and each of its parents, nearest first. */
export function listAncestors(directory: string): string[] {
  const parent = dirname(directory);
  return parent === directory ? [directory] : [directory, ...listAncestors(parent)];
}

export function findRepositoryRoot(directory: string): string | undefined {
  return listAncestors(directory).find((ancestor) => existsSync(join(ancestor, ".git")));
}
