import { basename, dirname, resolve } from "node:path";
import type { SkillLocation } from "../skill/location.ts";
import { isSkillFileName } from "../skill/skill-file.ts";
import type { Environment } from "../storage/environment.ts";
import { isInside, listAncestors } from "../storage/paths.ts";
import { SkilltrustError } from "../util/errors.ts";
import { createContextFactory, loadAgents } from "./agent-context.ts";
import type { Agent, AgentContext, InstalledPlugin } from "./agent.ts";
import { existsOnDisk, isDirectory, listMatchingPaths, resolveDiskPath } from "./disk-paths.ts";
import { findSkills, type FoundSkill, type WalkOptions } from "./find-skills.ts";
import { createLocation, mergeLocations } from "./locations.ts";
import { createPluginLocations, createUninstalledUnit } from "./plugins.ts";
import { discoverProjectTree } from "./project-tree.ts";
import { collectSkillRoots, type RootOptions, type SkillRoot } from "./skill-roots.ts";
import { createUnreadLocation } from "./unread.ts";

export { createLocation, mergeLocations };

export type WalkObserver = Pick<WalkOptions, "onDirectory">;

/**
 * The skills beneath `paths`, or those of every agent when `paths` is empty. Throws for a path without a skill, since a
 * CI job must not pass on a mistyped path.
 */
export async function discoverSkills(
  environment: Environment,
  paths: readonly string[] = [],
  observer?: WalkObserver,
): Promise<SkillLocation[]> {
  if (paths.length === 0) return discoverInstalled(environment);
  const discoverPath = await createPathDiscoverer(environment, observer);
  return mergeLocations(
    paths.flatMap((path) => {
      const locations = discoverPath(path);
      if (locations.length > 0) return locations;
      const exists = existsOnDisk(resolve(environment.cwd, path));
      throw new SkilltrustError("no-skills", exists ? `no skill found in ${path}` : `${path} does not exist`, {
        hint: "Name a directory that holds a SKILL.md, or any directory above one. For an archive or a URL: skilltrust audit",
      });
    }),
  );
}

/** The skills at or beneath `paths`. The result may be empty. */
export async function discoverPaths(environment: Environment, paths: readonly string[]): Promise<SkillLocation[]> {
  return mergeLocations(paths.flatMap(await createPathDiscoverer(environment)));
}

/** The skills that agents on this machine would load in the working directory. */
export async function discoverInstalled(
  environment: Environment,
  options: RootOptions & Pick<WalkOptions, "inner" | "shouldOmit"> = {},
): Promise<SkillLocation[]> {
  const agents = await loadAgents(options.agents);
  const getContext = createContextFactory(environment);
  return mergeLocations([
    ...collectSkillRoots(agents, getContext, options).flatMap((root) =>
      discoverRoot(root, { inner: options.inner, shouldOmit: options.shouldOmit }),
    ),
    ...listPlugins(agents, getContext).flatMap(({ plugin, agentId }) => createPluginLocations(plugin, agentId)),
  ]);
}

/** The skills in one result of `listSkillRoots`, each with the agents that load it. */
export function discoverRoot(
  root: SkillRoot,
  options: Pick<WalkOptions, "inner" | "shouldOmit"> = {},
): SkillLocation[] {
  const { path, scope, agents, loose, looseByAgent, unreadReason } = root;
  if (unreadReason !== undefined) return [createUnreadLocation({ path, scope, agents }, unreadReason)];
  return findSkills(path, { ...options, loose }).map((found) => {
    if (found.kind === "skill") return createLocation(found, scope, agents);
    const depth = found.path === path || dirname(found.path) === path ? "top" : "nested";
    const loadingAgents = agents.filter((id) => [depth, "all"].includes(looseByAgent.get(id) ?? ""));
    return createLocation(found, scope, loadingAgents);
  });
}

/** Every agent's installed plugins. */
export async function listInstalledPlugins(environment: Environment): Promise<InstalledPlugin[]> {
  return listPlugins(await loadAgents(), createContextFactory(environment)).map(({ plugin }) => plugin);
}

function listPlugins(
  agents: readonly Agent[],
  getContext: (agent: Agent) => AgentContext,
): { plugin: InstalledPlugin; agentId: string }[] {
  return agents.flatMap((agent) =>
    (agent.listPlugins?.(getContext(agent)) ?? []).map((plugin) => ({ plugin, agentId: agent.id })),
  );
}

/** Plugin registries are read once, whatever the number of paths. */
async function createPathDiscoverer(
  environment: Environment,
  observer?: WalkObserver,
): Promise<(inputPath: string) => SkillLocation[]> {
  const agents = await loadAgents();
  const getContext = createContextFactory(environment);
  const plugins = listPlugins(agents, getContext);

  const isLoadedByAgent = (file: string): boolean =>
    collectSkillRoots(agents, getContext, { nested: false }).some(
      (root) => isInside(file, root.path) && findSkills(root.path, root).some(({ path }) => path === file),
    );
  const findLooseFile = (file: string): FoundSkill[] => {
    const isInCommands = listAncestors(dirname(file)).some((directory) => basename(directory) === "commands");
    const isLoose = isInCommands || basename(dirname(file)) === "skills" || isLoadedByAgent(file);
    return isLoose ? findSkills(file, { loose: "top" }) : [];
  };
  const discoverPath = (path: string): SkillLocation[] => {
    const realPath = resolveDiskPath(path);
    if (realPath === undefined) return [];
    const pluginRoots = new Set<string>();
    const onDirectory = (directory: string): void => {
      observer?.onDirectory?.(directory);
      if (basename(directory) === "hooks" || basename(directory) === ".claude-plugin")
        pluginRoots.add(dirname(directory));
    };
    const found = isDirectory(realPath)
      ? discoverProjectTree(environment, agents, path, { ...observer, onDirectory, scope: "named" })
      : findLooseFile(path).map((file) => createLocation(file, "named", []));
    // A skill in an installed plugin needs the plugin's unit, through whichever path it is named.
    const pluginLocations = plugins
      .filter(({ plugin: { root } }) => isInside(root, realPath) || isInside(realPath, root))
      .flatMap(({ plugin, agentId }) => createPluginLocations(plugin, agentId))
      .filter((location) => isInside(location.realPath, realPath));
    const isCovered = (root: string): boolean =>
      [...found.map((location) => location.realPath), ...plugins.map(({ plugin }) => plugin.root)].some((outer) =>
        isInside(root, outer),
      );
    const uninstalledUnits = [...pluginRoots]
      .flatMap((root) => createUninstalledUnit(root) ?? [])
      .filter((unit) => !isCovered(unit.realPath));
    return [...found, ...pluginLocations, ...uninstalledUnits];
  };
  return (inputPath) => {
    const path = resolve(environment.cwd, inputPath);
    return listMatchingPaths(isSkillFileName(basename(path)) ? dirname(path) : path).flatMap(discoverPath);
  };
}
