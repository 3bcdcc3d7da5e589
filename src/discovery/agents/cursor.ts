/** Cursor. No file says which cached version of a plugin is active, so every version is listed. */
import { basename, dirname, join } from "node:path";
import { DISK } from "../../storage/disk-tree.ts";
import type { Agent, AgentContext, InstalledPlugin, PluginLayout } from "../agent.ts";
import { existsOnDisk, listSubdirectories } from "../disk-paths.ts";
import { expandPathTemplate } from "../path-templates.ts";
import { getDeclaredLayout, readPluginManifest, tryListPlugins } from "../plugins.ts";

export const CURSOR: Agent = {
  id: "cursor",
  project: [".agents/skills", ".cursor/skills", ".claude/skills", ".codex/skills"],
  user: ["~/.cursor/skills", "~/.agents/skills", "~/.claude/skills", "~/.codex/skills"],
  nested: [".cursor/skills", ".agents/skills"],
  listPlugins,
};

const MANIFEST_DIRECTORIES = [".", ".cursor-plugin", ".claude-plugin"];

/** Plugins are in `cache/<marketplace>/<plugin>/<commit>` and `local/<plugin>`. */
function listPlugins({ environment }: AgentContext): InstalledPlugin[] {
  const cache = expandPathTemplate("~/.cursor/plugins/cache", environment);
  const local = expandPathTemplate("~/.cursor/plugins/local", environment);
  return [
    ...tryListPlugins(cache, () =>
      listSubdirectories(cache)
        .flatMap(listSubdirectories)
        .flatMap((directory) => listSubdirectories(directory).map((version) => createPlugin(directory, version))),
    ),
    ...tryListPlugins(local, () => listSubdirectories(local).map((directory) => createPlugin(directory, directory))),
  ];
}

function createPlugin(pluginDirectory: string, versionDirectory: string): InstalledPlugin {
  const root = DISK.resolvePath(versionDirectory);
  const readLayout = (): PluginLayout => {
    const layout = getDeclaredLayout(MANIFEST_DIRECTORIES.map((directory) => readPluginManifest(root, directory)));
    return existsOnDisk(join(root, "SKILL.md")) ? { ...layout, skills: ["."] } : layout;
  };
  return { marketplace: basename(dirname(pluginDirectory)), name: basename(pluginDirectory), root, readLayout };
}
