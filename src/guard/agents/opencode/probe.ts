import { basename, join } from "node:path";
import { getAgentPath } from "../../agent-profile.ts";
import type { Probe } from "../../setup/agent-setup.ts";
import { isVersion1, profile } from "./profile.ts";

/** Version 1 runs npm in a config directory that lacks these files, which takes seconds even offline. */
function createInstalledPackage(directory: string): Record<string, string> {
  const lock = { packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } } };
  return {
    [join(directory, "node_modules", ".keep")]: "",
    [join(directory, "package-lock.json")]: JSON.stringify(lock),
  };
}

export const probe: Probe = {
  configure: ({ environment, modelUrl }) => ({
    // Without npm_config_offline, opencode waits over a minute for a plugin package that the guard does not need.
    variables: { OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_AUTOUPDATE: "1", npm_config_offline: "true" },
    files: {
      ...createInstalledPackage(getAgentPath(environment, profile)),
      [getAgentPath(environment, profile, "opencode.json")]: JSON.stringify({
        model: "mock/m",
        permission: { external_directory: "allow" },
        provider: {
          mock: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${modelUrl}/v1`, apiKey: "mock" },
            models: { m: {} },
          },
        },
      }),
    },
  }),
  // Without --standalone, version 2 leaves a background service running.
  createArguments: (prompt, { version }) => ["run", ...(isVersion1(version) ? [] : ["--standalone"]), prompt],
  // The skill tool fails when `rg` is not on PATH, and the read does not.
  createLoadCalls: (name, directory, { version }) => [
    { tool: "skill", input: isVersion1(version) ? { name } : { id: basename(directory) } },
    { tool: "read", input: { [isVersion1(version) ? "filePath" : "path"]: join(directory, "SKILL.md") } },
  ],
};
