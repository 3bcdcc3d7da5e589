/** Searches a directory that may contain projects at any depth, for `scan <path>` and `verify`. */
import { basename, dirname, join, sep } from "node:path";
import type { TreeEntry } from "../skill/file-tree.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { isInside } from "../storage/paths.ts";
import type { Agent, ConfiguredRoot } from "./agent.ts";
import { combineDepths, findSkills, type LooseDepth, type WalkOptions } from "./find-skills.ts";
import { createLocation } from "./locations.ts";
import { createUnreadLocation } from "./unread.ts";

export interface ProjectTreeOptions extends Pick<WalkOptions, "skip" | "onDirectory"> {
  readonly scope: "named" | "project";
}

/**
 * Every skill at or beneath `directory`: each directory with a SKILL.md, and what an agent would load there through a
 * project's loose Markdown files or settings. Settings that cannot be read are returned as unread locations.
 */
export function discoverProjectTree(
  environment: Environment,
  agents: readonly Agent[],
  directory: string,
  { scope, ...walkOptions }: ProjectTreeOptions,
): SkillLocation[] {
  const looseDirectories = getLooseDirectories(agents);
  const agentsBySettingsName = new Map(
    agents.flatMap((agent) => (agent.projectSettings ?? []).map((name) => [name, agent] as const)),
  );
  const roots: ConfiguredRoot[] = [];
  const addConfiguredRoots = (agent: Agent, cwd: string): void => {
    const context = { environment: { ...environment, cwd }, repository: undefined, projectDirectories: [cwd] };
    const configured = agent.listRoots?.(context) ?? [];
    roots.push(...configured.filter((root) => root.scope === "project" && isInside(root.path, directory)));
  };
  const onEntries = (path: string, entries: readonly TreeEntry[]): void => {
    // In any case: CI runs on Linux, and on macOS an agent also loads from `.claude/Commands`.
    const loose = looseDirectories.get(`${basename(dirname(path))}/${basename(path)}`.toLowerCase());
    if (loose) roots.push({ path, scope, loose });
    for (const { name } of entries) {
      const agent = agentsBySettingsName.get(name);
      if (agent) addConfiguredRoots(agent, path);
    }
  };

  const isInLooseDirectory = looseDirectories
    .entries()
    .some(([name, depth]) => depth !== "top" && directory.toLowerCase().includes(join(sep, name, sep)));
  const found = findSkills(directory, { ...walkOptions, onEntries, loose: isInLooseDirectory ? "all" : undefined });
  if (environment.cwd !== directory)
    for (const agent of new Set(agentsBySettingsName.values())) addConfiguredRoots(agent, environment.cwd);
  return [
    ...found.map((each) => createLocation(each, scope, [])),
    ...roots.flatMap(({ path, loose, unreadReason }) =>
      unreadReason === undefined
        ? findSkills(path, { loose, inner: false }).map((each) => createLocation(each, scope, []))
        : createUnreadLocation({ path, scope, agents: [] }, unreadReason),
    ),
  ];
}

/** By project directory, such as `.claude/commands`: the depth at which any agent loads loose Markdown files there. */
function getLooseDirectories(agents: readonly Agent[]): Map<string, LooseDepth | undefined> {
  const depths = new Map<string, LooseDepth | undefined>();
  for (const { project, loose } of agents)
    for (const name of project) if (loose?.[name]) depths.set(name, combineDepths(depths.get(name), loose[name]));
  return depths;
}
