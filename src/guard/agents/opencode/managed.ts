/** Version 1 loads a managed plugin only if the config names it. In version 2, managed policies outrank all others. */
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { NO_BYTECODE_VARIABLES, type ManagedSetup } from "../../setup/agent-setup.ts";
import { renderClientPlugin } from "../../setup/client-plugin.ts";
import { replaceJsonItems } from "../../setup/settings-text.ts";
import { getSystemDirectory } from "../../setup/system-directory.ts";
import { PLUGIN_ID, profile } from "./profile.ts";

const DIRECTORIES = {
  linux: "etc/opencode",
  darwin: "Library/Application Support/opencode",
  win32: "ProgramData/opencode",
};

const isOwned = (item: unknown): boolean => JSON.stringify(item).includes(PLUGIN_ID);

function setGuardItems(text: string, plugins: readonly string[], policies: readonly object[]): string {
  return replaceJsonItems(replaceJsonItems(text, ["plugin"], isOwned, plugins), ["policies"], isOwned, policies);
}

export const managed: ManagedSetup = {
  gaps: ["--pure and OPENCODE_PURE, OPENCODE_TEST_MANAGED_CONFIG_DIR in version 1, and a project's own plugin code"],
  listEdits(installation) {
    const directory = getSystemDirectory(installation.environment, DIRECTORIES);
    const pluginDirectory = join(directory, PLUGIN_ID);
    const policy = { action: "integration.use", resource: `plugin:${pluginDirectory}`, effect: "allow" };
    return [
      {
        file: join(directory, "opencode.json"),
        add: (text) => setGuardItems(text, [pathToFileURL(pluginDirectory).href], [policy]),
        remove: (text) => setGuardItems(text, [], []),
      },
      {
        file: join(pluginDirectory, "index.js"),
        add: () => renderClientPlugin(installation, profile, NO_BYTECODE_VARIABLES),
        remove: () => "",
        isGenerated: true,
      },
    ];
  },
};
