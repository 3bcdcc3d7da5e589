import { existsSync, globSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { createCanarySandbox } from "../support/canaries.ts";
import { createSkillsSandbox, defineCommonTests, ONLY_CONTROL } from "../support/common-tests.ts";
import { callTool } from "../support/sandbox.ts";
import { startInteractive } from "../support/terminal.ts";
import { copilotDriver as driver } from "./driver.ts";

defineCommonTests(driver);

test("the shim does not start in a project that disables hooks, and its remedy works", async () => {
  const sandbox = await createSkillsSandbox(driver);
  sandbox.write({ ".claude/settings.json": '{"disableAllHooks":true}' });
  const refused = await sandbox.sendPrompt("hello", [], { via: "shim" });
  expect(refused).toMatchObject({ requests: [], exitCode: 2 });
  const [, text, file] = /or write (\S+) to (\S+)\./.exec(refused.stderr);
  sandbox.write({ [file]: text });
  const result = await sandbox.sendPrompt("hello", sandbox.loadCalls, { via: "shim" });
  expect(sandbox.findMarkers(result), result.stderr).toEqual(ONLY_CONTROL);
  expect(result.stdout).toMatch(/withholding 3 untrusted skills/);

  await sandbox.runOrFail("guard", "uninstall");
  expect(existsSync(sandbox.path("~/.copilot/settings.json"))).toBe(false);
});

test("commands, added directories, searches, preloads and edits after the start are withheld", async () => {
  const sandbox = await createSkillsSandbox(driver);
  sandbox.writeCanary(".claude/commands/command.md", "command", "Other Name");
  sandbox.writeCanary("../added/.github/skills/added", "added");
  sandbox.writeCanary("../plugin/skills/bundled", "bundled");
  sandbox.writeCanary("../plugin/commands/plugged.md", "plugged");
  sandbox.write({
    "../plugin/plugin.json": '{"name":"tools"}',
    ".github/agents/helper.agent.md":
      "---\nname: helper\ndescription: Helps.\nskills: [personal, control]\n---\nHelp.\n",
  });
  const callHelper = callTool("task", { agent_type: "helper", name: "help", description: "Help", prompt: "Help." });
  const steps = [
    callTool("grep", { pattern: "Zbody_", output_mode: "content", glob: "**/*.md" }),
    callTool("bash", { command: "sleep 1; grep -rh Zbody_ .", description: "Run", mode: "async", shellId: "search" }),
    callTool("read_bash", { shellId: "search", delay: 10 }),
    callHelper,
    { text: "subagent done" },
    () => (sandbox.writeCanary("~/.agents/skills/control", "late"), callTool("skill", { skill: "control" })),
    callHelper,
  ];
  const args = ["--add-dir", "../added", "--plugin-dir", "../plugin"];
  const result = await sandbox.sendPrompt("hello", steps, { via: "shim", args });
  expect(sandbox.findMarkers(result), result.stderr).toEqual(ONLY_CONTROL);
  expect(result.sent).toContain("subagent done");
  expect(result.sent).toContain("skilltrust withheld this skill");
});

/** The screen is redrawn in fragments, so `submit` waits for an entry in the session's event log. */
async function startCopilot() {
  const sandbox = await createCanarySandbox(driver);
  await sandbox.installGuard();
  await sandbox.vouch(sandbox.writeCanary("~/.agents/skills/control", "control"));
  const terminal = await startInteractive(sandbox, "copilot", /\? help/);
  onTestFinished(terminal[Symbol.asyncDispose]);
  const getSent = () => sandbox.model.requests.join("\n");
  const readEvents = () =>
    globSync(sandbox.path("~/.copilot/session-state/*/events.jsonl"))
      .map((file) => readFileSync(file, "utf8"))
      .join("");
  async function submit(line, expectedEvent) {
    const countEvents = () => readEvents().split(expectedEvent).length;
    const previousCount = countEvents();
    await terminal.submit(line);
    await vi.waitFor(() => expect(countEvents(), terminal.getOutput()).toBeGreaterThan(previousCount), {
      timeout: 45_000,
    });
  }
  await submit("hello", "assistant.turn_end");
  return { sandbox, terminal, submit, getSent };
}

test("/name loads only a trusted version, and a session that stored a refused one cannot be resumed", async () => {
  const { sandbox, terminal, submit, getSent } = await startCopilot();
  await submit("/control", "assistant.turn_end");
  sandbox.writeCanary("~/.agents/skills/control", "late");
  await submit("/control", "skilltrust withheld this skill");
  expect(sandbox.findMarkers({ sent: getSent() })).toEqual(ONLY_CONTROL);

  await terminal[Symbol.asyncDispose]();
  const resumed = await sandbox.sendPrompt("hello", [], { via: "shim", args: ["--continue"] });
  expect(resumed).toMatchObject({ requests: [], stderr: expect.stringContaining("this session's history") });
});

test("/add-dir with an untrusted skill stops prompts until a restart, which /clear is not", async () => {
  const { sandbox, terminal, submit, getSent } = await startCopilot();
  sandbox.writeCanary("added/.github/skills/added", "added");
  await terminal.submit("/add-dir added");
  await terminal.waitFor("allowed list");
  await submit("again", "skilltrust stopped this prompt");
  await terminal.submit("/clear");
  await terminal.waitFor("fresh session");
  await terminal.submit("again");
  await terminal.waitFor("skilltrust stopped this prompt");
  expect(getSent()).not.toContain("_added_");

  const restarted = await sandbox.sendPrompt("hello", [], { via: "shim", args: ["--add-dir", "added"] });
  expect(sandbox.findMarkers(restarted).described, restarted.stderr).toEqual(["control"]);
});
