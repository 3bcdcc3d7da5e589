import { join } from "node:path";
import type { Environment } from "../../../storage/environment.ts";
import { getAgentPath } from "../../agent-profile.ts";
import type { Probe } from "../../setup/agent-setup.ts";
import { formatPosixCommand } from "../../setup/hook-groups.ts";
import { readSettings } from "../../setup/settings-text.ts";
import { readCodexConfig } from "./config.ts";
import { getSystemFile, profile } from "./profile.ts";

/** These files outrank the probe's config, and no flag skips them. The error keeps `guard status` from running the probe. */
export function assertNoManagedProvider(environment: Environment): void {
  for (const name of ["managed_config.toml", "requirements.toml"]) {
    const file = getSystemFile(environment, name);
    if ("model_provider" in readSettings(file, readCodexConfig))
      throw new Error(`${file} sets model_provider, so Codex cannot be tested against a mock model.`);
  }
}

export const probe: Probe = {
  configure: ({ environment, modelUrl }) => ({
    variables: { MOCK_KEY: "mock" },
    files: {
      [getAgentPath(environment, profile, "config.toml")]: [
        `model = "mock"\nmodel_provider = "mock"\ncheck_for_update_on_startup = false\n`,
        `[analytics]\nenabled = false\n`,
        `[features]\nomit_skill_descriptions = false\nplugins = false\napps = false\n`,
        `[model_providers.mock]\nname = "mock"\nbase_url = "${modelUrl}/v1"\nwire_api = "responses"\nenv_key = "MOCK_KEY"\n`,
      ].join("\n"),
    },
  }),
  // Codex's own sandbox needs kernel features that a container may lack, and only the mock model issues commands.
  createArguments: (prompt) => ["exec", "--skip-git-repo-check", "--sandbox", "danger-full-access", prompt],
  createLoadCalls: (_name, directory) => [
    { tool: "exec_command", input: { cmd: `cat ${formatPosixCommand([join(directory, "SKILL.md")])}` } },
  ],
};
