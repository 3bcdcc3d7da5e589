/**
 * Runs inside Gemini CLI, through NODE_OPTIONS, when a project's settings would disable the guard. Only files that root
 * owns outrank those settings, so this substitutes a copy for the file. Writes go to the copy too, since Gemini CLI saves
 * a setting by rewriting the whole file from what it read.
 */
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join, sep } from "node:path";

export interface SettingsRedirect {
  /** The project's `.gemini` directory. */
  readonly directory: string;
  readonly copy: string;
}

declare const PINNED: SettingsRedirect;

/** `--worktree` checks the same settings out again, beneath `.gemini/worktrees`. */
function redirectPath<Path>(path: Path): Path | string {
  if (typeof path !== "string") return path;
  const isInWorktree =
    path.startsWith(join(PINNED.directory, "worktrees", sep)) && path.endsWith(join(sep, ".gemini", "settings.json"));
  return isInWorktree || path === join(PINNED.directory, "settings.json") ? PINNED.copy : path;
}

// The commands that Gemini CLI runs inherit NODE_OPTIONS, and must see the project's own file.
if (/gemini/i.test(`${process.execPath} ${process.argv[1]}`)) {
  for (const [name, pathIndex] of Object.entries({ readFileSync: 0, writeFileSync: 0, renameSync: 1 })) {
    const original = Reflect.get(fs, name) as (...args: unknown[]) => unknown;
    Reflect.set(fs, name, (...args: unknown[]) => original(...args.with(pathIndex, redirectPath(args[pathIndex]))));
  }
  syncBuiltinESMExports();
}
