/** Compares an agent's files with what the guard expects in them. */
import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { STORED_DIRECTORIES } from "../../storage/directories.ts";
import type { Environment } from "../../storage/environment.ts";
import type { AgentProfile } from "../agent-profile.ts";
import type { AgentSetup, Installation } from "./agent-setup.ts";
import { readSettings } from "./settings-text.ts";

export interface FileChange {
  readonly file: string;
  readonly before: string;
  readonly after: string;
  readonly isGenerated: boolean;
}

export function isInstalled(installation: Installation, setup: Pick<AgentSetup, "listEdits">): boolean {
  const [edit] = setup.listEdits(installation);
  return edit !== undefined && readSettings(edit.file, (text) => edit.remove(text) !== text);
}

export function listPendingChanges(installation: Installation, setup: Pick<AgentSetup, "listEdits">): FileChange[] {
  return setup
    .listEdits(installation)
    .map(({ file, add, isGenerated = false }) =>
      readSettings(file, (before) => ({ file, before, after: add(before), isGenerated })),
    )
    .filter(({ before, after }) => before !== after);
}

/** The pinned copies of all of the agent's profiles, including those that only `skilltrust run` has used. */
export function listCopyDirectories(environment: Environment, { id }: AgentProfile): string[] {
  const root = STORED_DIRECTORIES.guard(environment);
  const pattern = new RegExp(`^${id}-[0-9a-f]{8}$`);
  return (existsSync(root) ? readdirSync(root) : [])
    .filter((name) => pattern.test(name))
    .map((name) => join(root, name));
}

/** Removes the agent's launch directories that were last changed before `maxModifiedTime`. */
export function removeLaunches(environment: Environment, { id }: AgentProfile, maxModifiedTime = Infinity): void {
  const prefix = STORED_DIRECTORIES.launch(environment, id, "");
  const root = dirname(prefix);
  for (const name of existsSync(root) ? readdirSync(root) : []) {
    const stats = name.startsWith(basename(prefix)) ? statSync(join(root, name), { throwIfNoEntry: false }) : undefined;
    if (stats && stats.mtimeMs < maxModifiedTime) rmSync(join(root, name), { recursive: true, force: true });
  }
}
