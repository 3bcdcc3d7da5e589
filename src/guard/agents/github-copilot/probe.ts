import type { Probe } from "../../setup/agent-setup.ts";

export const probe: Probe = {
  configure: ({ modelUrl }) => ({
    variables: {
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      COPILOT_PROVIDER_BASE_URL: `${modelUrl}/v1`,
      COPILOT_MODEL: "mock",
      // Approves tools, and trusts the working directory.
      COPILOT_ALLOW_ALL: "true",
    },
    files: {},
  }),
  createArguments: (prompt) => ["--allow-all-paths", "--prompt", prompt],
  createLoadCalls: (name) => [{ tool: "skill", input: { skill: name } }],
};
