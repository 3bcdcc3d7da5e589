/**
 * The paths that `guard install` resolved, stored beside the hook's copy so that a project's environment cannot
 * redirect the hook.
 */
import { userInfo } from "node:os";
import { dirname, join, resolve } from "node:path";
import { DIRECTORY_VARIABLES } from "../discovery/path-templates.ts";
import { STORED_DIRECTORIES } from "../storage/directories.ts";
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES, type Stored } from "../storage/formats.ts";
import { findRepositoryRoot, getRelativePath, isInside, tryResolveRealPath } from "../storage/paths.ts";
import { sha256 } from "../storage/sha256.ts";
import { SkilltrustError } from "../util/errors.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { getAgentPath, type AgentProfile } from "./agent-profile.ts";

export type Pin = Stored<"guardPin">;

/** Passed to the hook instead of a pin file, since one set of managed settings serves every account. */
const MANAGED = "--managed";

/** `--managed`, or `--managed=<system root>` when that is not `/`. */
export function formatManagedArgument(systemRoot: string): string {
  return systemRoot === "/" ? MANAGED : `${MANAGED}=${systemRoot}`;
}

export function isManagedArgument(argument: string): boolean {
  return argument === MANAGED || argument.startsWith(`${MANAGED}=`);
}

/** Relative to the home directory, on each platform. */
const DEFAULT_PATH =
  /^(?:\.config|\.cache|\.local\/share|Library\/(?:Preferences|Caches|Application Support)|AppData\/(?:Roaming|Local))\/(?:agent|skilltrust)(?:\/|$)/;

/** Some agents apply a project's variables, which could select a record that the project ships. */
function findPathInProject({ cwd, home, recordFile, configFile, dataDir, cacheDir }: Environment): string | undefined {
  const resolvePath = (path: string): string => tryResolveRealPath(path) ?? path;
  // From the account database, since HOME is one of those variables.
  const accountHome = ignoreErrors(() => userInfo().homedir) ?? home;
  const projects = [cwd, findRepositoryRoot(cwd) ?? cwd]
    .map(resolvePath)
    .filter((project) => !isInside(resolvePath(accountHome), project));
  // A default path is in the project when the agent starts in the user's dotfiles.
  return [recordFile, configFile, dataDir, cacheDir]
    .filter((path) => !DEFAULT_PATH.test(getRelativePath(accountHome, path)))
    .find((path) => projects.some((project) => isInside(resolvePath(path), project)));
}

/** The account's own directories come from its variables, but the system root, and so the policy, never does. */
function resolveManagedEnvironment(argument: string, live: Environment): Environment {
  const path = findPathInProject(live);
  if (path !== undefined)
    throw new SkilltrustError("guard-undone", `HOME or an XDG variable selects ${path}, which is inside the project`);
  return { ...live, systemRoot: resolve(argument.slice(MANAGED.length + 1) || "/") };
}

/**
 * Contains the hook's copy and the pin. Each config directory has its own, since a user may have several profiles of an
 * agent.
 */
export function getCopyDirectory(environment: Environment, agent: AgentProfile): string {
  return join(
    STORED_DIRECTORIES.guard(environment),
    `${agent.id}-${sha256(getAgentPath(environment, agent)).slice(0, 8)}`,
  );
}

export function getPinFile(environment: Environment, agent: AgentProfile): string {
  return STORED_FILES.guardPin(getCopyDirectory(environment, agent)).path;
}

export function createPin(environment: Environment, autoScan: boolean): Pin {
  const { home, systemRoot, recordFile, configFile, cacheDir, dataDir, variables } = environment;
  return {
    format: 1,
    // Homebrew deletes a version's directory at each upgrade, and keeps this link to the current one.
    node: process.execPath.replace(/\/Cellar\/([^/]+)\/[^/]+\/bin\/node$/, "/opt/$1/bin/node"),
    autoScan,
    folders: { home, systemRoot, recordFile, configFile, cacheDir, dataDir },
    variables: Object.fromEntries(Object.keys(DIRECTORY_VARIABLES).map((name) => [name, variables[name] ?? ""])),
  };
}

/** Takes only the working directory, and the variables that select no directory, from `live`. */
export function readPinnedEnvironment(file: string, live: Environment): Environment {
  if (isManagedArgument(file)) return resolveManagedEnvironment(file, live);
  const pin = STORED_FILES.guardPin(dirname(file)).read();
  if (!pin) throw new SkilltrustError("guard-broken", `${file} is missing`);
  const variables = { ...live.variables, ...pin.variables };
  return { ...pin.folders, cwd: live.cwd, variables, unpinnedVariables: live.variables };
}
