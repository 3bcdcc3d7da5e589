/** GitHub Copilot. The CLI keeps its own state in `config.json` and the user's in `settings.json`, in one schema. */
import { join, resolve } from "node:path";
import * as z from "zod/mini";
import type { Plugin } from "../../skill/location.ts";
import type { Environment } from "../../storage/environment.ts";
import { ignoreErrors } from "../../util/ignore-errors.ts";
import type { Agent, AgentContext, ConfiguredRoot, InstalledPlugin, PluginLayout } from "../agent.ts";
import { existsOnDisk, resolveDiskPath } from "../disk-paths.ts";
import { expandPathTemplate, expandTilde, splitVariable } from "../path-templates.ts";
import {
  getDeclaredLayout,
  manifestSchema,
  readPluginManifest,
  tryListPlugins,
  type PluginManifest,
} from "../plugins.ts";
import { readSettingsFile, tryListRoots } from "../settings-file.ts";

export const GITHUB_COPILOT: Agent = {
  id: "github-copilot",
  project: [".agents/skills", ".github/skills", ".claude/skills", ".claude/commands"],
  user: ["$COPILOT_HOME/skills", "~/.claude/skills", "~/.agents/skills"],
  loose: { ".claude/commands": "top" },
  searchesAllAncestors: "outside-repository",
  listRoots,
  listPlugins,
};

const USER_SETTINGS = ["$COPILOT_HOME/config.json", "$COPILOT_HOME/settings.json"];
const PROJECT_SETTINGS = [".claude", ".github/copilot"].flatMap((directory) => [
  `${directory}/settings.json`,
  `${directory}/settings.local.json`,
]);
const MANIFEST_DIRECTORIES = [".", ".plugin", ".github/plugin", ".claude-plugin"];

const directoriesSchema = z.optional(z.array(z.string()));
const installsSchema = z.optional(
  z.array(z.object({ name: z.string(), marketplace: z.optional(z.string()), cache_path: z.optional(z.string()) })),
);
const registrySchema = z.object({ installedPlugins: installsSchema, installed_plugins: installsSchema });
const settingsSchema = z.object({
  skillDirectories: directoriesSchema,
  skill_directories: directoriesSchema,
  enabledPlugins: z.optional(z.record(z.string(), z.unknown())),
  extraKnownMarketplaces: z.optional(
    z.record(z.string(), z.object({ source: z.object({ source: z.string(), path: z.optional(z.string()) }) })),
  ),
});
const catalogueSchema = z.object({
  metadata: z.optional(z.object({ pluginRoot: z.optional(z.string()) })),
  plugins: z.array(manifestSchema),
});

function listSettingsFiles({ environment, projectDirectories }: AgentContext): ConfiguredRoot[] {
  return [
    ...USER_SETTINGS.map((template) => ({ path: expandPathTemplate(template, environment), scope: "user" as const })),
    ...projectDirectories.flatMap((directory) =>
      PROJECT_SETTINGS.map((file) => ({ path: join(directory, file), scope: "project" as const })),
    ),
  ];
}

function listRoots(context: AgentContext): ConfiguredRoot[] {
  const { environment } = context;
  const createRoot = (path: string): ConfiguredRoot => ({
    path: resolve(environment.cwd, expandTilde(path.trim(), environment)),
    scope: "user",
  });
  return [
    ...splitVariable(environment, "COPILOT_SKILLS_DIRS", ",").map(createRoot),
    ...listSettingsFiles(context).flatMap(({ path, scope }) =>
      tryListRoots(path, scope, () => {
        const settings = readSettingsFile(path, settingsSchema);
        // A project's settings can add plugins, and not skill directories.
        if (scope !== "user") return [];
        return [...(settings?.skillDirectories ?? []), ...(settings?.skill_directories ?? [])].map(createRoot);
      }),
    ),
  ];
}

function listPlugins(context: AgentContext): InstalledPlugin[] {
  const cache = expandPathTemplate("$COPILOT_HOME/installed-plugins", context.environment);
  return [...tryListPlugins(cache, () => listCachedPlugins(context.environment, cache)), ...listLocalPlugins(context)];
}

function listCachedPlugins(environment: Environment, cache: string): InstalledPlugin[] {
  const registry = readSettingsFile(expandPathTemplate("$COPILOT_HOME/config.json", environment), registrySchema);
  return [...(registry?.installedPlugins ?? []), ...(registry?.installed_plugins ?? [])].flatMap((install) => {
    const marketplace = install.marketplace || "_direct";
    const root = resolveDiskPath(install.cache_path ?? join(cache, marketplace, install.name));
    return root === undefined ? [] : createPlugin({ marketplace, name: install.name, root });
  });
}

/** A plugin from a local marketplace is loaded from its source directory, and appears only in `enabledPlugins`. */
function listLocalPlugins(context: AgentContext): InstalledPlugin[] {
  const { environment, repository = environment.cwd } = context;
  // `listRoots` reports a settings file that cannot be read.
  const allSettings = listSettingsFiles(context).flatMap(
    ({ path }) => ignoreErrors(() => readSettingsFile(path, settingsSchema)) ?? [],
  );
  const pluginIds = new Set(allSettings.flatMap(({ enabledPlugins = {} }) => Object.keys(enabledPlugins)));
  return allSettings
    .flatMap(({ extraKnownMarketplaces = {} }) => Object.entries(extraKnownMarketplaces))
    .flatMap(([marketplace, { source }]) => {
      if (source.source !== "directory" || source.path === undefined) return [];
      const directory = resolve(repository, expandTilde(source.path, environment));
      return tryListPlugins(directory, () => listMarketplacePlugins(marketplace, directory, pluginIds));
    });
}

function listMarketplacePlugins(marketplace: string, directory: string, ids: ReadonlySet<string>): InstalledPlugin[] {
  return MANIFEST_DIRECTORIES.flatMap((manifestDirectory) => {
    const catalogue = readSettingsFile(join(directory, manifestDirectory, "marketplace.json"), catalogueSchema);
    return (catalogue?.plugins ?? []).flatMap((entry) => {
      const { name = "", source } = entry;
      if (typeof source !== "string" || !ids.has(`${name}@${marketplace}`)) return [];
      return [...new Set([".", catalogue?.metadata?.pluginRoot ?? "."])]
        .flatMap((base) => resolveDiskPath(resolve(directory, base, source)) ?? [])
        .map((root) => createPlugin({ marketplace, name, root }, entry));
    });
  });
}

function createPlugin(plugin: Plugin, marketplaceEntry?: PluginManifest): InstalledPlugin {
  const readLayout = (): PluginLayout => {
    const manifests = MANIFEST_DIRECTORIES.map((directory) => readPluginManifest(plugin.root, directory));
    const layout = getDeclaredLayout([...manifests, marketplaceEntry]);
    return existsOnDisk(join(plugin.root, "SKILL.md")) ? { ...layout, skills: ["."] } : layout;
  };
  return { ...plugin, readLayout };
}
