import { getAgentPath } from "../../agent-profile.ts";
import type { Probe } from "../../setup/agent-setup.ts";
import { profile } from "./profile.ts";

export const probe: Probe = {
  configure: ({ environment, modelUrl }) => ({
    variables: {
      ANTHROPIC_BASE_URL: modelUrl,
      ANTHROPIC_API_KEY: "mock",
      // On macOS this also selects a keychain entry other than the user's.
      CLAUDE_CONFIG_DIR: getAgentPath(environment, profile),
      CLAUDE_CODE_TMPDIR: environment.variables["TMPDIR"] ?? environment.home,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      // Managed settings apply in any home directory. This makes Claude Code ignore a provider or key that they set.
      CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST: "1",
    },
    files: { [getAgentPath(environment, profile, "settings.json")]: "{}\n" },
  }),
  createArguments: (prompt) => ["-p", prompt, "--permission-mode", "default", "--allowedTools", "Skill,Read"],
  createLoadCalls: (skill) => [{ tool: "Skill", input: { skill } }],
};
