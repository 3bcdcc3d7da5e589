/** Claude Code merges each file of `managed-settings.d` over `managed-settings.json`, so the guard has its own file. */
import { join } from "node:path";
import { NO_BYTECODE_VARIABLES, type ManagedSetup } from "../../setup/agent-setup.ts";
import { getSystemDirectory } from "../../setup/system-directory.ts";
import { createHookGroups } from "./hook-settings.ts";

/** bundle.json defines it. */
const MARKETPLACE = "skilltrust-managed";
const DIRECTORIES = {
  linux: "etc/claude-code",
  darwin: "Library/Application Support/ClaudeCode",
  win32: "Program Files/ClaudeCode",
};

export const managed: ManagedSetup = {
  gaps: ["--bare, which runs no hooks"],
  listEdits({ environment, commands, dist }) {
    // With managed settings, a plugin's prompt and skill events fire only if it comes from a local managed marketplace.
    const settings = {
      disableAllHooks: false,
      hooks: createHookGroups(commands),
      extraKnownMarketplaces: { [MARKETPLACE]: { source: { source: "directory", path: join(dist, "hook") } } },
      enabledPlugins: { [`skilltrust-guard@${MARKETPLACE}`]: true },
      env: { SKILLTRUST_GUARD: JSON.stringify(commands), ...NO_BYTECODE_VARIABLES },
    };
    return [
      {
        file: join(getSystemDirectory(environment, DIRECTORIES), "managed-settings.d", "skilltrust-guard.json"),
        add: () => `${JSON.stringify(settings, null, 2)}\n`,
        remove: () => "",
      },
    ];
  },
};
