/** The skills that one agent could load in one conversation. */
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { listPluginLocations, readInlinePlugin } from "../../discovery/agents/claude-code.ts";
import { createLocation, discoverInstalled, mergeLocations } from "../../discovery/discover.ts";
import { findSkills } from "../../discovery/find-skills.ts";
import { expandPathTemplate } from "../../discovery/path-templates.ts";
import { listSkillRoots } from "../../discovery/skill-roots.ts";
import { listProjectTree } from "../../skill/file-tree.ts";
import type { SkillLocation } from "../../skill/location.ts";
import { DISK } from "../../storage/disk-tree.ts";
import type { Environment } from "../../storage/environment.ts";
import { isInside, listAncestors, resolveRealPath } from "../../storage/paths.ts";
import type { AgentProfile } from "../agent-profile.ts";
import type { AgentState } from "./conversation.ts";

export async function findAgentSkills(
  environment: Environment,
  agent: AgentProfile,
  { folders: directories = [], skillFolders: skillDirectories = [], plugins = [] }: AgentState = {},
  nested = false,
  shouldOmit?: (skillDirectory: string) => boolean,
): Promise<SkillLocation[]> {
  const agents = [agent.id];
  const inner = nested || !agent.ignoresInnerSkills;
  const found = await discoverInstalled(environment, { agents, nested, inner, shouldOmit });
  const installedCount = found.length;
  const walked = new Set<string>();
  for (const cwd of directories) {
    for (const { path, scope, loose } of await listSkillRoots({ ...environment, cwd }, { agents, nested: false })) {
      if (scope !== "project" || walked.has(path)) continue;
      walked.add(path);
      found.push(...findSkills(path, { loose, inner }).map((each) => createLocation(each, scope, agents)));
    }
  }
  for (const directory of skillDirectories) {
    const path = directory.startsWith("~/")
      ? expandPathTemplate(directory, environment)
      : resolve(environment.cwd, directory);
    found.push(...findSkills(path).map((each) => createLocation(each, "named", agents)));
  }
  // No scan discovers a plugin that is not installed, so its skills are evaluated like those of any other directory.
  const pluginSkills = plugins
    .flatMap(({ name, root }) =>
      listPluginLocations({ marketplace: "inline", name, root: resolveRealPath(root) ?? root }),
    )
    .filter(({ kind }) => kind !== "plugin")
    .map((location) => ({ ...location, identity: `path:${location.realPath}`, needs: undefined }));
  const all =
    found.length + pluginSkills.length === installedCount ? found : mergeLocations([...found, ...pluginSkills]);
  return all.filter((location) => !agent.isBuiltIn?.(environment, location));
}

/** The directories between `project` and `path` that contain `skillDirectory`. */
export function listNestedProjects(path: string, project: string, skillDirectory: string): string[] {
  return listAncestors(path).filter(
    (directory) => directory !== project && isInside(directory, project) && existsSync(join(directory, skillDirectory)),
  );
}

/** The subdirectories of the project that are below `directory` and may contain `skillDirectory`. */
export function findNestedProjects({ cwd, home }: Environment, directory: string, skillDirectory: string): string[] {
  const root = isInside(cwd, directory) ? cwd : directory;
  // The home directory is not a project, and walking it would take minutes.
  if (!isInside(root, cwd) || isInside(resolveRealPath(home) ?? home, root)) return [];
  // The walk follows no link, and the parent of `skillDirectory` may be one.
  return listProjectTree(DISK, root)
    .flatMap(({ name, path }) => (name === dirname(skillDirectory) ? dirname(path) : []))
    .filter((path) => path !== cwd);
}

/** The skill that `file` belongs to, whether or not it is among `known`. */
export function findSkillByFile(file: string, known: readonly SkillLocation[]): SkillLocation {
  const kind = basename(file).toLowerCase() === "skill.md" ? "skill" : "command";
  const path = kind === "skill" ? dirname(file) : file;
  const realPath = resolveRealPath(path) ?? path;
  const isExactMatch = (location: SkillLocation): boolean =>
    location.kind === kind &&
    (location.realPath === realPath || location.discoveredPaths.some((seen) => seen.path === path));
  const isContainingPlugin = (unit: SkillLocation): boolean =>
    unit.kind === "plugin" && isInside(realPath, unit.realPath);
  return (
    known.find(isExactMatch) ??
    known.find(isContainingPlugin) ??
    createLocation({ kind, path, realPath, name: basename(path) }, "named", [])
  );
}

/**
 * A plugin's manifest can give the plugin and its commands names that no path shows. The target of `plugin:name` is
 * among that plugin's files, so this returns all of its units.
 */
export function listPluginUnitsByName(name: string, known: readonly SkillLocation[]): SkillLocation[] {
  const [prefix, rest] = name.split(":", 2);
  const units = known.filter(
    ({ kind, plugin }) =>
      rest !== undefined &&
      kind === "plugin" &&
      plugin &&
      [plugin.name, readInlinePlugin(plugin.root)?.name].includes(prefix),
  );
  return known.filter(({ identity, needs }) => units.some((unit) => unit.identity === (needs?.identity ?? identity)));
}
