import { claudeCode } from "../../../src/guard/agents/claude-code/index.ts";
import { setup } from "../../../src/guard/agents/claude-code/setup.ts";
import { PLATFORM } from "../support/packages.ts";

export const claudeDriver = {
  agent: claudeCode,
  packageName: "@anthropic-ai/claude-code",
  version: setup.testedVersions[0],
  executable: `@anthropic-ai/claude-code-${PLATFORM}/claude`,
  extraArguments: ["--allowedTools", "Edit,Write,Bash,Agent"],
};
