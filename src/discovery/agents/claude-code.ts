/** Claude Code. Its plugin cache keeps superseded versions for 14 days, so only the registry says which are installed. */
import { existsSync, readdirSync } from "node:fs";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import * as z from "zod/mini";
import type { Plugin, SkillLocation } from "../../skill/location.ts";
import { readJsonFile } from "../../storage/json-file.ts";
import { isInside } from "../../storage/paths.ts";
import { readFileIfPresent } from "../../storage/read-file.ts";
import { ignoreErrors } from "../../util/ignore-errors.ts";
import type { Agent, AgentContext, ConfiguredRoot, InstalledPlugin, PluginLayout } from "../agent.ts";
import { existsOnDisk, listMatchingPaths, listSubdirectories, resolveDiskPath } from "../disk-paths.ts";
import { expandPathTemplate, splitVariable } from "../path-templates.ts";
import {
  createPluginLocations,
  getDeclaredLayout,
  manifestSchema,
  readPluginManifest,
  tryListPlugins,
  type PluginManifest,
} from "../plugins.ts";

export const CLAUDE_CODE: Agent = {
  id: "claude-code",
  project: [".claude/skills", ".claude/commands"],
  user: ["$CLAUDE_CONFIG_DIR/skills", "$CLAUDE_CONFIG_DIR/commands"],
  system: [
    "etc/claude-code/.claude/skills",
    "Library/Application Support/ClaudeCode/.claude/skills",
    "Program Files/ClaudeCode/.claude/skills",
  ],
  nested: [".claude/skills"],
  loose: { ".claude/commands": "all", "$CLAUDE_CONFIG_DIR/commands": "all" },
  listRoots: listMainCheckoutRoots,
  listPlugins,
};

const MANIFEST_DIRECTORY = ".claude-plugin";

const installSchema = z.object({
  installPath: z.string(),
  projectPath: z.optional(z.string()),
  gitCommitSha: z.optional(z.string()),
});
const registrySchema = z.object({ plugins: z.record(z.string(), z.union([z.array(installSchema), installSchema])) });
const marketplacesSchema = z.record(
  z.string(),
  z.object({
    source: z.object({ source: z.string(), repo: z.optional(z.unknown()), url: z.optional(z.unknown()) }),
    installLocation: z.string(),
  }),
);
const catalogueSchema = z.object({ plugins: z.array(manifestSchema) });

/** A linked worktree that has no skills directory loads the main checkout's. */
function listMainCheckoutRoots({ repository }: AgentContext): ConfiguredRoot[] {
  if (repository === undefined) return [];
  const gitFile = join(repository, ".git");
  if (existsSync(join(gitFile, "HEAD")) || existsSync(join(repository, ".claude", "skills"))) return [];
  const text = String(ignoreErrors(() => readFileIfPresent(gitFile, 4096))).trim();
  const gitDirectory = /^gitdir: (.+)[\\/]worktrees[\\/][^\\/]+$/.exec(text)?.[1];
  if (gitDirectory === undefined) return [];
  return [{ path: join(dirname(resolve(repository, gitDirectory)), ".claude", "skills"), scope: "project" }];
}

function listPlugins({ environment }: AgentContext): InstalledPlugin[] {
  const { cwd, dataDir } = environment;
  const pluginsDirectory = expandPathTemplate("$CLAUDE_CODE_PLUGIN_CACHE_DIR", environment);
  const syncedDirectory = join(pluginsDirectory, "synced");
  const listPaths = (variable: string): string[] =>
    splitVariable(environment, variable, delimiter).flatMap((path) => listMatchingPaths(resolve(cwd, path)));
  // The guard adds its own plugin to CLAUDE_CODE_PLUGIN_DIRS, which every command that the agent runs inherits.
  const isGuardPlugin = ({ name, root }: Plugin): boolean =>
    name === "skilltrust-guard" && isInside(root, resolveDiskPath(dataDir) ?? dataDir);
  return [
    ...[pluginsDirectory, ...listPaths("CLAUDE_CODE_PLUGIN_SEED_DIR")].flatMap((directory) =>
      tryListPlugins(join(directory, "cache"), () => readPluginRegistry(directory, cwd)),
    ),
    ...tryListPlugins(syncedDirectory, () => listSyncedPlugins(syncedDirectory)),
    ...listPaths("CLAUDE_CODE_PLUGIN_DIRS")
      .flatMap((directory) => tryListPlugins(directory, () => listInlinePlugins(directory)))
      .filter((plugin) => !isGuardPlugin(plugin)),
  ];
}

function readPluginRegistry(directory: string, cwd: string): InstalledPlugin[] {
  const registry = readJsonFile(join(directory, "installed_plugins.json"), registrySchema);
  if (!registry) return [];
  const marketplaces = readKnownMarketplaces(directory);
  return Object.entries(registry.plugins).flatMap(([id, installs]) => {
    const [name = id, marketplace = ""] = id.split(/@(?=[^@]*$)/);
    const known = marketplaces[marketplace];
    const findEntry = (): PluginManifest | undefined =>
      known && readCatalogue(known.installLocation)?.find((entry) => entry.name === name);
    const listInstalls = (entry: PluginManifest | undefined, sourceRoot?: string): InstalledPlugin[] =>
      [installs].flat().flatMap(({ installPath, projectPath, gitCommitSha }) => {
        const root = sourceRoot ?? resolveDiskPath(installPath);
        const applies = projectPath === undefined || isInside(cwd, resolveDiskPath(projectPath) ?? projectPath);
        return root && applies ? createPlugin({ marketplace, name, root, commit: gitCommitSha }, entry) : [];
      });
    if (known?.source.source !== "directory") return listInstalls(ignoreErrors(findEntry));
    // A plugin from a local marketplace is loaded from its source directory, not from the installed copy.
    return tryListPlugins(known.installLocation, () => {
      const entry = findEntry();
      return listInstalls(entry, entry && resolveSourceDirectory(known.installLocation, entry));
    });
  });
}

export function readKnownMarketplaces(pluginsDirectory: string): z.infer<typeof marketplacesSchema> {
  return readJsonFile(join(pluginsDirectory, "known_marketplaces.json"), marketplacesSchema) ?? {};
}

export function readCatalogue(marketplaceDirectory: string): PluginManifest[] | undefined {
  return readJsonFile(join(marketplaceDirectory, MANIFEST_DIRECTORY, "marketplace.json"), catalogueSchema)?.plugins;
}

/** Undefined when `source` is not a path, or does not exist. */
export function resolveSourceDirectory(marketplaceDirectory: string, { source }: PluginManifest): string | undefined {
  return typeof source === "string" ? resolveDiskPath(resolve(marketplaceDirectory, source)) : undefined;
}

/** Plugins from a claude.ai account are in `<account>/<plugin>`, with a suffix `~g<generation>` after an update. */
function listSyncedPlugins(directory: string): InstalledPlugin[] {
  return listSubdirectories(directory)
    .flatMap(listSubdirectories)
    .filter((path) => !basename(path).startsWith("."))
    .flatMap((path) => readPluginDirectory(path, "synced", basename(path).replace(/~g\d+$/, "")) ?? []);
}

/** A directory that is not a plugin itself loads each subdirectory that has a manifest. */
function listInlinePlugins(directory: string): InstalledPlugin[] {
  const hasManifest = (path: string): boolean => existsOnDisk(join(path, MANIFEST_DIRECTORY, "plugin.json"));
  const children = hasManifest(directory) ? [] : listSubdirectories(directory).filter(hasManifest);
  const isPlugin =
    children.length === 0 || ["skills", "commands", "SKILL.md"].some((name) => existsOnDisk(join(directory, name)));
  return [...(isPlugin ? [directory] : []), ...children].flatMap((path) => readInlinePlugin(path) ?? []);
}

/** A plugin that is loaded directly from `directory`, as by `claude --plugin-dir`. */
export function readInlinePlugin(directory: string): InstalledPlugin | undefined {
  return readPluginDirectory(directory, "inline");
}

function readPluginDirectory(path: string, marketplace: string, defaultName?: string): InstalledPlugin | undefined {
  const root = resolveDiskPath(path);
  if (root === undefined) return undefined;
  const name = readPluginManifest(root, MANIFEST_DIRECTORY)?.name ?? defaultName ?? basename(root);
  return createPlugin({ marketplace, name, root });
}

/** The locations of a Claude Code plugin. Its entry in a marketplace may declare more skills and commands. */
export function listPluginLocations(plugin: Plugin, marketplaceEntry?: PluginManifest): SkillLocation[] {
  return createPluginLocations(createPlugin(plugin, marketplaceEntry), CLAUDE_CODE.id);
}

function createPlugin(plugin: Plugin, marketplaceEntry?: PluginManifest): InstalledPlugin {
  const { root } = plugin;
  const readLayout = (): PluginLayout => {
    const { skills, commands } = getDeclaredLayout([readPluginManifest(root, MANIFEST_DIRECTORY), marketplaceEntry]);
    return {
      skills: existsOnDisk(join(root, "SKILL.md")) ? ["."] : skills,
      commands,
      stateFiles: findStateFiles(root),
    };
  };
  return { ...plugin, readLayout };
}

const IN_USE_NAME = /^\d+(?:\.tmp\.[\w.]{1,32})?$/;
const IN_USE_CONTENT = /^(?:\{"pid":\d{1,10}(?:,"procStart\w{0,8}":"[\w :.+-]{1,40}"){0,2}\})?$/;

/**
 * Claude Code records inside a cached plugin which processes use it and when it was superseded, which would change its
 * hash at every start. These files are excluded only while they match the expected format, so they cannot hide text.
 */
function findStateFiles(root: string): string[] {
  const matchesContent = (file: string, pattern: RegExp): boolean =>
    pattern.test(String(readFileIfPresent(file, 256) ?? ""));
  const validators: Record<string, (path: string) => boolean> = {
    ".in_use": (path) =>
      readdirSync(path).every((name) => IN_USE_NAME.test(name) && matchesContent(join(path, name), IN_USE_CONTENT)),
    ".orphaned_at": (path) => matchesContent(path, /^\d{1,16}$/),
  };
  return Object.keys(validators).filter((name) => ignoreErrors(() => validators[name]?.(join(root, name))));
}
