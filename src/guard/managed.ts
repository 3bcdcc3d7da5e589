/** The guard in an agent's administrator settings, which apply to every account and outrank a user's and a project's. */
import { chmodSync, existsSync, mkdirSync, rmdirSync, rmSync, statSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import type { Environment } from "../storage/environment.ts";
import { listAncestors, resolveRealPath } from "../storage/paths.ts";
import { writeAtomically } from "../storage/write.ts";
import { getErrorMessage, SkilltrustError } from "../util/errors.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import type { Agent } from "./agent.ts";
import { createPin } from "./pin.ts";
import type { FileEdit, Installation, ManagedSetup } from "./setup/agent-setup.ts";
import { isInstalled, listPendingChanges, type FileChange } from "./setup/installation.ts";
import { getManagedCommands } from "./setup/pinned-copy.ts";
import { readSettings } from "./setup/settings-text.ts";

export interface ManagedGuard {
  readonly setup: ManagedSetup;
  readonly installation: Installation;
  readonly installed: boolean;
  readonly autoScan: boolean;
}

/** Undefined for an agent that has no administrator settings. Without `autoScan`, it keeps the installed setting. */
export async function openManagedGuard(
  environment: Environment,
  agent: Agent,
  dist: string,
  autoScan?: boolean,
): Promise<ManagedGuard | undefined> {
  const { managed: setup } = await agent.loadSetup();
  if (!setup) return undefined;
  const createInstallation = (scans: boolean): Installation => ({
    environment,
    dist,
    commands: getManagedCommands(agent, dist, createPin(environment, scans)),
  });
  const plain = createInstallation(false);
  const installed = isInstalled(plain, setup);
  autoScan ??= installed && setup.listEdits(plain).some(({ file }) => hasAutoScan(readSettings(file, String)));
  return { setup, installed, autoScan, installation: createInstallation(autoScan) };
}

function hasAutoScan(text: string): boolean {
  return /guard\W{1,32}auto-scan\W{1,32}--\W/.test(text);
}

/** False under `SKILLTRUST_SYSTEM_ROOT`, whose files no agent reads. */
export function isRealSystemRoot({ systemRoot }: Environment): boolean {
  return parse(systemRoot).root === systemRoot;
}

/** The files that the managed hook runs. */
export function listProgramFiles({ environment, dist }: Installation): string[] {
  return [createPin(environment, false).node, join(dist, "hook", "hook.cjs")];
}

export interface PermissionProblem {
  readonly path: string;
  /** `unreadable`: by other accounts. `writable`: by an account other than root. */
  readonly kind: "unreadable" | "writable";
}

/** The first problem of each kind among `files` and their directories. Windows ACLs are not checked. */
export function findPermissionProblems(files: readonly string[]): PermissionProblem[] {
  if (process.platform === "win32") return [];
  const paths = files.flatMap((file) => listAncestors(resolveRealPath(file) ?? file)).filter(existsSync);
  const problems = paths.flatMap((path): PermissionProblem[] => {
    const stats = statSync(path);
    const requiredBits = stats.isDirectory() ? 0o001 : 0o004;
    // In a sticky directory, an account can replace only its own entries.
    const isShared = (stats.mode & 0o022) !== 0 && !(stats.isDirectory() && (stats.mode & 0o1000) !== 0);
    return [
      ...((stats.mode & requiredBits) === 0 ? [{ path, kind: "unreadable" } as const] : []),
      ...(stats.uid !== 0 || isShared ? [{ path, kind: "writable" } as const] : []),
    ];
  });
  return (["unreadable", "writable"] as const).flatMap((kind) => problems.find((each) => each.kind === kind) ?? []);
}

/** Changes nothing. It throws when the hook could not start in another account, since that would stop every prompt. */
export function planManagedInstall({ installation, setup }: ManagedGuard): FileChange[] {
  const problems = isRealSystemRoot(installation.environment)
    ? findPermissionProblems(listProgramFiles(installation))
    : [];
  const unreadable = problems.find(({ kind }) => kind === "unreadable");
  if (unreadable)
    throw new SkilltrustError("guard-broken", `other accounts cannot read ${unreadable.path}, which the hook needs`, {
      hint: "Install Node and skilltrust system-wide, such as under /usr/local, and run that copy.",
    });
  return listPendingChanges(installation, setup);
}

export function installManagedGuard({ installation, setup }: ManagedGuard): void {
  // The first edit enables the guard, so the files that it names are written before it.
  for (const { file, after } of listPendingChanges(installation, setup).toReversed()) writeSystemFile(file, after);
}

/** Returns the files that it changed. */
export function uninstallManagedGuard({ installation, setup }: ManagedGuard): string[] {
  const removeEdit = ({ file, remove }: FileEdit): string[] => {
    const [before, after] = readSettings(file, (text) => [text, remove(text)]);
    if (after === before) return [];
    writeSystemFile(file, /^\s*(?:\{\s*\}\s*)?$/.test(after) ? undefined : after);
    return [file];
  };
  return setup.listEdits(installation).flatMap(removeEdit);
}

/** Every account must be able to read a new file or directory, whatever the umask. Undefined `text` deletes the file. */
function writeSystemFile(file: string, text: string | undefined): void {
  try {
    if (text === undefined) {
      rmSync(file);
      return ignoreErrors(() => rmdirSync(dirname(file)));
    }
    for (const directory of listAncestors(dirname(file)).toReversed()) {
      if (existsSync(directory)) continue;
      mkdirSync(directory);
      chmodSync(directory, 0o755);
    }
    const isNew = !existsSync(file);
    writeAtomically(file, text);
    if (isNew) chmodSync(file, 0o644);
  } catch (cause) {
    const reason = getErrorMessage(cause instanceof SkilltrustError ? cause.cause : cause);
    throw new SkilltrustError("write-failed", `could not write ${file}: ${reason}`, {
      hint: "Managed settings need an administrator. Run the command again with sudo.",
      cause,
    });
  }
}
