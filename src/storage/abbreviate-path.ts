import { isAbsolute } from "node:path";
import type { Environment } from "./environment.ts";
import { getRelativePath, isInside } from "./paths.ts";

/** For display only: relative inside the project, from `~` elsewhere in the home directory, and otherwise unchanged. */
export function abbreviatePath({ cwd, home }: Environment, path: string): string {
  if (!isAbsolute(path)) return path;
  if (isInside(path, cwd) && !isInside(home, cwd)) return getRelativePath(cwd, path);
  return isInside(path, home) ? `~/${getRelativePath(home, path)}` : path;
}
