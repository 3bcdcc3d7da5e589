import { join } from "node:path";
import { getAgentPath } from "../../agent-profile.ts";
import type { Probe } from "../../setup/agent-setup.ts";
import { profile } from "./profile.ts";

export const probe: Probe = {
  configure: ({ environment, modelUrl, isManaged }) => ({
    variables: {
      GEMINI_API_KEY: "mock",
      GOOGLE_GEMINI_BASE_URL: modelUrl,
      GEMINI_CLI_TRUST_WORKSPACE: "true",
      // The system's settings could select another provider. This file does not exist, nor do the defaults beside it.
      ...(!isManaged && { GEMINI_CLI_SYSTEM_SETTINGS_PATH: join(environment.systemRoot, "settings.json") }),
    },
    files: {
      [getAgentPath(environment, profile, "settings.json")]: JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      }),
    },
  }),
  createArguments: (prompt) => ["-m", "gemini-2.5-flash", "--approval-mode", "yolo", "-p", prompt],
  // Gemini CLI rejects the activation of a disabled skill before any hook runs, so only the read reaches the hook.
  createLoadCalls: (name, directory) => [
    { tool: "activate_skill", input: { name } },
    { tool: "read_file", input: { file_path: join(directory, "SKILL.md") } },
  ],
};
