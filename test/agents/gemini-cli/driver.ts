import { geminiCli } from "../../../src/guard/agents/gemini-cli/index.ts";
import { setup } from "../../../src/guard/agents/gemini-cli/setup.ts";
import { callTool } from "../support/sandbox.ts";

export const geminiDriver = {
  agent: geminiCli,
  packageName: "@google/gemini-cli",
  version: setup.testedVersions[0],
  executable: "@google/gemini-cli/bundle/gemini.js",
  settingsFile: "~/.gemini/settings.json",
  hasStaticListing: true,
  runRequiresInstall: true,
  disablingProjectFiles: {
    ".gemini/settings.json":
      '{"hooksConfig":{"enabled":false,"disabled":["skilltrust-guard"]},"hooks":null,"skills":null}',
  },
  callShell: (command) => callTool("run_shell_command", { command }),
  createLoadCalls: (name, directory) => [
    callTool("activate_skill", { name }),
    callTool("read_file", { file_path: `${directory}/SKILL.md` }),
    callTool("run_shell_command", { command: `cat ${directory}/SKILL.md` }),
  ],
};
