/** Codex. `config.toml` omits plugins installed through a ChatGPT account, so the plugin cache is the registry. */
import { basename, dirname } from "node:path";
import parseVersion from "semver/functions/parse.js";
import { DISK } from "../../storage/disk-tree.ts";
import { compareCodePoints } from "../../util/text.ts";
import type { Agent, AgentContext, InstalledPlugin, PluginLayout } from "../agent.ts";
import { listSubdirectories } from "../disk-paths.ts";
import { expandPathTemplate } from "../path-templates.ts";
import { getDeclaredLayout, readPluginManifest, tryListPlugins } from "../plugins.ts";

export const CODEX: Agent = {
  id: "codex",
  project: [".agents/skills", ".codex/skills"],
  user: ["~/.agents/skills", "$CODEX_HOME/skills"],
  system: ["etc/codex/skills"],
  listPlugins,
};

const MANIFEST_DIRECTORIES = [".", ".codex-plugin", ".claude-plugin", ".cursor-plugin"];
/** On installation Codex converts a plugin's commands to skills in this directory, and loads only those. */
const MIGRATED_COMMANDS = ".codex-plugin/migrated-command-skills";

/** The cache is laid out as `<marketplace>/<plugin>/<version>`. Hidden directories are for staging. */
function listPlugins({ environment }: AgentContext): InstalledPlugin[] {
  const cache = expandPathTemplate("$CODEX_HOME/plugins/cache", environment);
  const listVisible = (directory: string): string[] =>
    listSubdirectories(directory).filter((path) => !basename(path).startsWith("."));
  return tryListPlugins(cache, () =>
    listVisible(cache)
      .flatMap(listVisible)
      .flatMap((directory) => {
        const activeVersion = findActiveVersion(directory);
        if (activeVersion === undefined) return [];
        const root = DISK.resolvePath(activeVersion);
        const marketplace = basename(dirname(directory));
        return { marketplace, name: basename(directory), root, readLayout: () => readLayout(root) };
      }),
  );
}

/** The directory of the version `local` if there is one, otherwise of the highest. Codex ignores links here. */
function findActiveVersion(pluginDirectory: string): string | undefined {
  const versions = listSubdirectories(pluginDirectory)
    .filter((path) => /^[\w.+-]+$/.test(basename(path)) && DISK.getKind(path) === "directory")
    .sort((a, b) => compareVersions(basename(a), basename(b)));
  return versions.find((path) => basename(path) === "local") ?? versions.at(-1);
}

/** As semantic versions when both are, otherwise as text. Unlike `semver`, Codex accepts no `v` prefix. */
function compareVersions(left: string, right: string): number {
  const [a, b] = [left, right].map((version) => (version.startsWith("v") ? null : parseVersion(version)));
  return a && b ? a.compare(b) || a.compareBuild(b) : compareCodePoints(left, right);
}

function readLayout(root: string): PluginLayout {
  const { skills } = getDeclaredLayout(MANIFEST_DIRECTORIES.map((directory) => readPluginManifest(root, directory)));
  return { skills: [...skills, MIGRATED_COMMANDS], commands: [] };
}
