import { readFileSync } from "node:fs";
import { codex } from "../../../src/guard/agents/codex/index.ts";
import { setup } from "../../../src/guard/agents/codex/setup.ts";
import { callTool } from "../support/sandbox.ts";

const SETTINGS_FILE = "~/.codex/config.toml";

export const codexDriver = {
  agent: codex,
  packageName: "@openai/codex",
  version: setup.testedVersions[0],
  executable: "@openai/codex/bin/codex.js",
  settingsFile: SETTINGS_FILE,
  hasStaticListing: true,
  disablingProjectFiles: { ".codex/config.toml": "[features]\nhooks = false\ncodex_hooks = false\n" },
  callShell: (cmd) => callTool("exec_command", { cmd }),
  createLoadCalls: (_name, directory) => [
    callTool("exec_command", { cmd: `cat ${directory}/SKILL.md` }),
    callTool("exec_command", { cmd: "cat SKILL.md", workdir: directory }),
  ],
  // Codex reads a project's settings only once the user trusts the project.
  prepareSandbox(sandbox) {
    const config = readFileSync(sandbox.path(SETTINGS_FILE), "utf8");
    sandbox.write({ [SETTINGS_FILE]: `${config}\n[projects."${sandbox.project}"]\ntrust_level = "trusted"\n` });
  },
};
