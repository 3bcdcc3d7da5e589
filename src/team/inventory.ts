/** Finds a repository's skills, wherever they are in it, and none of the user's own. */
import { existsSync, lstatSync, readdirSync, type Dirent } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { AGENTS } from "../discovery/agent-directories.ts";
import { existsOnDisk, listMatchingPaths } from "../discovery/disk-paths.ts";
import { mergeLocations } from "../discovery/locations.ts";
import { discoverProjectTree } from "../discovery/project-tree.ts";
import { getTeamRecordPath, TEAM_RECORD } from "../load/team-record.ts";
import type { SkillLocation } from "../skill/location.ts";
import { formatDiskPath } from "../storage/disk-path.ts";
import type { Environment } from "../storage/environment.ts";
import { getRelativePath, isInside, listAncestors, resolveRealPath } from "../storage/paths.ts";
import { SkilltrustError } from "../util/errors.ts";
import { formatCount } from "../util/text.ts";
import { isGitRepository, listIgnoredPaths, readIndex, SUBMODULE_MODE, type IndexEntry } from "./git.ts";

export interface InventoryOptions {
  /** Only the skills beneath these. */
  readonly paths?: readonly string[];
  /** Only the skills that git tracks. */
  readonly tracked?: boolean;
}

export interface Inventory {
  readonly locations: SkillLocation[];
  /** Describes each broken link or absent submodule in an agent directory. Another checkout may have skills there. */
  readonly unreadablePaths: string[];
  readonly warnings: string[];
}

const RECORD_IGNORED = `Git ignores ${TEAM_RECORD}, so CI and the team will not get it. At the root, run: git add --force ${TEAM_RECORD}`;
const PROJECT_DIRECTORIES = [...new Set(AGENTS.flatMap(({ project }) => project))];

export async function buildInventory(
  environment: Environment,
  repository: string,
  { paths = [], tracked = false }: InventoryOptions = {},
): Promise<Inventory> {
  // Node cannot run git in such a directory, and would report every file in it as missing.
  const invalidPath = listMatchingPaths(repository).find((path) => !path.isWellFormed());
  if (invalidPath !== undefined) {
    throw new SkilltrustError("skills-unread", `the path ${formatDiskPath(invalidPath)} is not valid UTF-8`, {
      hint: "Rename the directory, or clone the repository somewhere else.",
    });
  }
  const searchRoots =
    paths.length > 0 ? paths.map((path) => resolveSearchRoot(repository, environment, path)) : [repository];
  const isInScope = (path: string): boolean => searchRoots.some((root) => isInside(path, root));
  const getRepositoryPath = (path: string): string => getRelativePath(repository, path);
  const isUnderAny = (directories: readonly string[], path: string): boolean =>
    directories.some((directory) => `/${getRepositoryPath(path).toLowerCase()}/`.includes(`/${directory}/`));

  const isGit = isGitRepository(repository);
  const [ignored, index] = await Promise.all([
    // Without git's ignore list, the search covers more paths, never fewer.
    isGit ? listIgnoredPaths(environment, repository).catch(() => []) : [],
    tracked || (isGit && existsSync(join(repository, ".gitmodules"))) ? readIndex(environment, repository) : [],
  ]);
  const skip = ignored.map((path) => join(repository, path));
  const isIncluded = tracked ? createTrackedFilter(repository, index) : () => true;

  // Agents load from their own directories whatever git ignores. Elsewhere, `node_modules` and the like are not the team's.
  const { directories, brokenLinks } = findAgentDirectories(repository);
  const agentDirectories = directories.filter(isInScope);
  const excludedPaths = new Set([...skip, ...agentDirectories]);
  const found = [...new Set([...agentDirectories, ...searchRoots])].flatMap((root) =>
    discoverProjectTree({ ...environment, cwd: repository }, AGENTS, root, {
      scope: "project",
      skip: isUnderAny(PROJECT_DIRECTORIES, root) ? undefined : excludedPaths,
    }),
  );
  const locations = mergeLocations(found.filter(({ discoveredPaths: [{ path }] }) => isIncluded(path)));

  const submodules = index
    .flatMap(({ mode, path }) => (mode === SUBMODULE_MODE ? join(repository, path) : []))
    .filter((path) => isInScope(path) && !existsSync(join(path, ".git")));
  const isAgentPath = (path: string): boolean =>
    isUnderAny(PROJECT_DIRECTORIES, path) ||
    PROJECT_DIRECTORIES.some((directory) => directory.startsWith(`${getRepositoryPath(path).toLowerCase()}/`));
  const describeSubmodule = (path: string): string => `the submodule ${getRepositoryPath(path)} is not checked out`;
  return {
    locations,
    unreadablePaths: [
      ...submodules.filter(isAgentPath).map(describeSubmodule),
      ...brokenLinks
        .filter((path) => isInScope(path) && isIncluded(path))
        .map((path) => `the link ${getRepositoryPath(path)} is broken`),
    ],
    warnings: [
      ...submodules.filter((path) => !isAgentPath(path)).map((path) => `Not searched: ${describeSubmodule(path)}.`),
      ...describeIgnored(listIgnoredInSkills(locations, skip).map(getRepositoryPath)),
      ...(skip.some((path) => isInside(getTeamRecordPath(repository), path)) ? [RECORD_IGNORED] : []),
    ],
  };
}

function resolveSearchRoot(repository: string, { cwd }: Environment, input: string): string {
  const path = resolve(resolveRealPath(cwd) ?? cwd, input);
  if (!existsSync(path) || !isInside(path, repository)) {
    throw new SkilltrustError("usage", `${input} is not a path in this repository`);
  }
  // A file resolves to its directory, or the search would be empty.
  return lstatSync(path).isFile() ? dirname(path) : path;
}

/** Case-insensitive: CI runs on Linux, but on macOS an agent loads from `.claude/Commands` too. */
function findAgentDirectories(repository: string): { directories: string[]; brokenLinks: string[] } {
  const listings = new Map<string, Dirent[]>();
  const listEntries = (directory: string): Dirent[] => {
    const entries = listings.get(directory) ?? listIfDirectory(directory);
    listings.set(directory, entries);
    return entries;
  };
  const brokenLinks = new Set<string>();
  const listSubdirectories = (directory: string, name?: string): string[] =>
    listEntries(directory).flatMap((entry) => {
      if (entry.isFile() || (name !== undefined && entry.name.toUpperCase() !== name.toUpperCase())) return [];
      const path = join(directory, entry.name);
      if (entry.isSymbolicLink() && !existsOnDisk(path)) brokenLinks.add(path);
      return brokenLinks.has(path) ? [] : path;
    });
  const directories = PROJECT_DIRECTORIES.flatMap((directory) =>
    directory
      .split("/")
      .reduce((parents, name) => parents.flatMap((parent) => listSubdirectories(parent, name)), [repository]),
  ).filter((directory) => listEntries(directory).length > 0);
  for (const directory of directories) listSubdirectories(directory);
  return { directories, brokenLinks: [...brokenLinks] };
}

function listIfDirectory(path: string): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true });
  } catch {
    // The search of the whole repository reports a directory that cannot be read.
    return [];
  }
}

function createTrackedFilter(repository: string, index: readonly IndexEntry[]): (path: string) => boolean {
  const entries = new Set(index.map(({ path }) => join(repository, path).normalize("NFC")));
  const directories = new Set([...new Set([...entries].map(dirname))].flatMap(listAncestors));
  // Git tracks a link or a submodule, and not what lies beneath it.
  return (input) => {
    const path = input.normalize("NFC");
    return directories.has(path) || listAncestors(path).some((item) => entries.has(item));
  };
}

function listIgnoredInSkills(locations: readonly SkillLocation[], ignored: readonly string[]): string[] {
  const skills = new Set(locations.map(({ realPath }) => realPath));
  return ignored.filter(
    (path) => !path.endsWith(".DS_Store") && listAncestors(dirname(path)).some((directory) => skills.has(directory)),
  );
}

function describeIgnored(paths: readonly string[]): string[] {
  if (paths.length === 0) return [];
  return [
    `Git ignores ${formatCount(paths.length, "path")} inside skills, such as ${paths[0]}. A fresh clone lacks them, so its skills hash differently: delete or commit them.`,
  ];
}
