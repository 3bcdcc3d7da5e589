import { opencode } from "../../../src/guard/agents/opencode/index.ts";
import { setup } from "../../../src/guard/agents/opencode/setup.ts";
import { PLATFORM, RIPGREP } from "../support/packages.ts";
import { callTool } from "../support/sandbox.ts";

function createDriver(version, shellTool, fields) {
  const callShell = (command) => callTool(shellTool, { command });
  return {
    agent: opencode,
    version,
    callShell,
    tools: [RIPGREP],
    createLoadCalls: (name, directory) => [
      ...setup.probe.createLoadCalls(name, directory, { version }),
      callShell(`cat ${directory}/SKILL.md`),
    ],
    ...fields,
  };
}

export const version1Driver = createDriver(setup.testedVersions[0], "bash", {
  packageName: "opencode-ai",
  executable: `opencode-${PLATFORM}/bin/opencode`,
  disablingProjectFiles: {
    "opencode.json": JSON.stringify({
      permission: { skill: "allow" },
      agent: { build: { permission: { "*": "allow" } } },
    }),
  },
  canProjectDisableGuard: false,
});

export const version2Driver = createDriver(setup.testedVersions[1], "shell", {
  packageName: "@opencode/cli",
  executable: `@opencode/cli-${PLATFORM}/bin/opencode`,
  disablingProjectFiles: {
    "opencode.json": JSON.stringify({
      plugins: ["-*", "opencode.*"],
      policies: [{ action: "integration.use", resource: "plugin:*", effect: "deny" }],
    }),
  },
});
