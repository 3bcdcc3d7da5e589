import { githubCopilot } from "../../../src/guard/agents/github-copilot/index.ts";
import { setup } from "../../../src/guard/agents/github-copilot/setup.ts";
import { PLATFORM } from "../support/packages.ts";
import { callTool } from "../support/sandbox.ts";

const callShell = (command) => callTool("bash", { command, description: "Run" });

export const copilotDriver = {
  agent: githubCopilot,
  packageName: "@github/copilot",
  version: setup.testedVersions[0],
  executable: `@github/copilot-${PLATFORM}/copilot`,
  hasStaticListing: true,
  runRequiresInstall: true,
  // Nothing outranks a project's `disableAllHooks`, which has its own test.
  disablingProjectFiles: { ".github/copilot/settings.json": '{"disabledSkills":[]}' },
  callShell,
  createLoadCalls: (name, directory) => [
    callTool("skill", { skill: name }),
    callTool("view", { path: `${directory}/SKILL.md` }),
    callShell(`cat ${directory}/SKILL.md`),
  ],
};
