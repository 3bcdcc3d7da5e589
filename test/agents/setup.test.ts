import { beforeAll, expect, test } from "vitest";
import { claudeDriver } from "./claude-code/driver.ts";
import { createAgentSandbox, installAgent } from "./support/sandbox.ts";

beforeAll(() => installAgent(claudeDriver));

test("setup tests the guard through the real agent", async () => {
  const sandbox = await createAgentSandbox(claudeDriver);
  sandbox.addSkill("~/.claude/skills/notes");
  const { stdout, exitCode } = await sandbox.run(["setup", "--yes"]);
  expect(stdout).toContain(`Claude Code ${claudeDriver.version}: guarded. In a test it loaded a trusted skill`);
  expect(exitCode).toBe(0);
});
