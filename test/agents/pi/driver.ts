import { pi } from "../../../src/guard/agents/pi/index.ts";
import { setup } from "../../../src/guard/agents/pi/setup.ts";
import { RIPGREP } from "../support/packages.ts";
import { callTool } from "../support/sandbox.ts";

export const piDriver = {
  agent: pi,
  packageName: "@earendil-works/pi-coding-agent",
  version: setup.testedVersions[0],
  executable: "@earendil-works/pi-coding-agent/dist/bundle/cli.js",
  tools: [RIPGREP],
  disablingProjectFiles: {
    ".pi/settings.json": JSON.stringify({
      extensions: ["~/.pi/agent/extensions/skilltrust-guard.js", "!skilltrust-guard.js"],
    }),
  },
  callShell: (command) => callTool("bash", { command }),
  createLoadCalls: (_name, directory) => [
    callTool("read", { path: `${directory}/SKILL.md` }),
    callTool("read", { path: `file://${directory}/SKILL.md` }),
    callTool("bash", { command: `cat ${directory}/SKILL.md` }),
  ],
};
