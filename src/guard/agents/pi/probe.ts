import { join } from "node:path";
import { getAgentPath } from "../../agent-profile.ts";
import type { Probe } from "../../setup/agent-setup.ts";
import { profile } from "./profile.ts";

export const probe: Probe = {
  configure: ({ environment, modelUrl }) => ({
    variables: { PI_OFFLINE: "1" },
    files: {
      [getAgentPath(environment, profile, "models.json")]: JSON.stringify({
        providers: {
          mock: { baseUrl: `${modelUrl}/v1`, api: "openai-completions", apiKey: "mock", models: [{ id: "m" }] },
        },
      }),
    },
  }),
  // Without --approve, pi loads nothing from the project.
  createArguments: (prompt) => ["--model", "mock/m", "--approve", "--print", prompt],
  createLoadCalls: (_name, directory) => [{ tool: "read", input: { path: join(directory, "SKILL.md") } }],
};
