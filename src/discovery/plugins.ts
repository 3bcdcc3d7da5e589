/** Turns any agent's plugins into locations. A plugin that cannot be read becomes an untrusted unit. */
import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import * as z from "zod/mini";
import type { Plugin, SkillLocation } from "../skill/location.ts";
import { readJsonFile } from "../storage/json-file.ts";
import { getRelativePath, isInside } from "../storage/paths.ts";
import { getErrorMessage } from "../util/errors.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import type { InstalledPlugin, PluginLayout } from "./agent.ts";
import { resolveDiskPath } from "./disk-paths.ts";
import { findSkills, type FoundSkill } from "./find-skills.ts";
import { createUnreadContent, rejectNonUtf8Path } from "./unread.ts";

const pathListSchema = z.union([z.string(), z.array(z.string())]);
const pathsSchema = z.catch(z.optional(z.union([pathListSchema, z.object({ paths: pathListSchema })])), undefined);

/** A `plugin.json`, or a plugin's entry in a `marketplace.json`. */
export const manifestSchema = z.object({
  name: z.optional(z.string()),
  source: z.optional(z.unknown()),
  skills: pathsSchema,
  commands: pathsSchema,
  hooks: z.optional(z.unknown()),
  mcpServers: z.optional(z.unknown()),
});

export type PluginManifest = z.infer<typeof manifestSchema>;

/** Undefined when the manifest is missing or invalid. The files that it would declare then stay in the plugin's unit. */
export function readPluginManifest(root: string, directory: string): PluginManifest | undefined {
  return ignoreErrors(() => readJsonFile(join(root, directory, "plugin.json"), manifestSchema));
}

/** The default `skills` and `commands` directories, and the paths that `manifests` declare. */
export function getDeclaredLayout(manifests: readonly (PluginManifest | undefined)[]): PluginLayout {
  const listPaths = (key: "skills" | "commands"): string[] => [
    key,
    ...manifests.flatMap((manifest) => {
      const declared = manifest?.[key] ?? [];
      return typeof declared === "string" || Array.isArray(declared) ? declared : declared.paths;
    }),
  ];
  return { skills: listPaths("skills"), commands: listPaths("commands") };
}

/**
 * The result of `listPlugins`. If it throws, the agent may still load any plugin in `directory`, so the result is one
 * unread plugin with that root.
 */
export function tryListPlugins(directory: string, listPlugins: () => InstalledPlugin[]): InstalledPlugin[] {
  try {
    return listPlugins();
  } catch (error) {
    const readLayout = (): never => {
      throw error;
    };
    const root = ignoreErrors(() => resolveDiskPath(directory)) ?? directory;
    return [{ marketplace: "unread", name: "plugins", root, readLayout }];
  }
}

/** One unit for the plugin's other files, followed by its skills and commands, which need that unit. */
export function createPluginLocations({ readLayout, ...plugin }: InstalledPlugin, agentId: string): SkillLocation[] {
  const { root } = plugin;
  try {
    const { skills, commands, stateFiles = [] } = readLayout();
    const resolveInside = (paths: readonly string[]): string[] =>
      [...new Set(paths.map((path) => resolve(root, path)))].filter((path) => isInside(path, root));
    const members = [
      ...resolveInside(skills).flatMap((path) => findSkills(path)),
      ...resolveInside(commands).flatMap((path) => findSkills(path, { loose: "all" })),
    ];
    const excluded = [...members.map(({ path }) => getRelativePath(root, path).normalize("NFC")), ...stateFiles];
    return assembleLocations(plugin, agentId, { excluded }, members, stateFiles);
  } catch (error) {
    const content = createUnreadContent("plugin", getErrorMessage(error));
    return assembleLocations(plugin, agentId, { content }, ignoreErrors(() => findSkills(root)) ?? [], []);
  }
}

/** The unit of a plugin that is not installed, if `root` is one that ships hooks or MCP servers. */
export function createUninstalledUnit(root: string): SkillLocation | undefined {
  const manifest = readPluginManifest(root, ".claude-plugin");
  const realPath = resolveDiskPath(root);
  const manifestPaths = manifest ? ["hooks/hooks.json", ".mcp.json"] : ["hooks/hooks.json"];
  const isDeclared = manifest?.hooks !== undefined || manifest?.mcpServers !== undefined;
  if (realPath === undefined || !(isDeclared || manifestPaths.some((path) => existsSync(join(root, path)))))
    return undefined;
  const name = manifest?.name ?? basename(realPath);
  const readLayout = (): PluginLayout => getDeclaredLayout([manifest]);
  const [unit] = createPluginLocations({ marketplace: "local", name, root: realPath, readLayout }, "");
  return (
    unit && {
      ...unit,
      identity: `path:${realPath}`,
      plugin: undefined,
      discoveredPaths: [{ scope: "named", agents: [], path: root, name }],
    }
  );
}

function assembleLocations(
  plugin: Plugin,
  agentId: string,
  unitFields: Pick<SkillLocation, "excluded" | "content">,
  members: readonly FoundSkill[],
  stateFiles: readonly string[],
): SkillLocation[] {
  const { marketplace, root } = plugin;
  const identity = `plugin:${marketplace}/${plugin.name}`;
  const source = { scope: "plugin", agents: [agentId] } as const;
  const unit = rejectNonUtf8Path({
    kind: "plugin",
    realPath: root,
    identity,
    discoveredPaths: [{ ...source, path: root, name: `${plugin.name}@${marketplace}` }],
    plugin,
    ...unitFields,
  });
  const memberLocations = members.map(({ kind, path, realPath, name }) => {
    // The name of the root directory is a version number.
    const stableName = path === root ? plugin.name : name;
    return rejectNonUtf8Path({
      kind,
      realPath,
      identity: unitFields.content ? `path:${realPath}` : `${identity}/${stableName}`,
      discoveredPaths: [{ ...source, path, name: stableName }],
      plugin,
      needs: unit,
      ...(path === root && { excluded: stateFiles }),
    });
  });
  return [unit, ...memberLocations];
}
