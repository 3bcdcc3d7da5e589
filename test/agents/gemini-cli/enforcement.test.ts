import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { createCanarySandbox } from "../support/canaries.ts";
import { createSkillsSandbox, defineCommonTests, defineMentionTest, ONLY_CONTROL } from "../support/common-tests.ts";
import { callTool } from "../support/sandbox.ts";
import { startInteractive } from "../support/terminal.ts";
import { geminiDriver } from "./driver.ts";

defineCommonTests(geminiDriver);
defineMentionTest(geminiDriver, (sandbox, file) => sandbox.sendPrompt(`Look at @${file}`));

test("Gemini CLI's own search tools, background commands and a mention by name return no untrusted text", async () => {
  const sandbox = await createCanarySandbox(geminiDriver);
  sandbox.writeCanary(".agents/skills/project", "project");
  sandbox.write({ "notes.md": "Zbody_notes_Z\n", ".agents/skills/project/steps.txt": "Zbody_steps_Z\n" });
  await sandbox.installGuard();
  const result = await sandbox.sendPrompt("hello", [
    callTool("grep_search", { pattern: "Zbody_" }),
    callTool("read_many_files", { include: ["**/*.md"] }),
    callTool("read_many_files", { include: ["."] }),
    callTool("run_shell_command", { command: "grep -r Zbody_ .; sleep 5", is_background: true, delay_ms: 1000 }),
    (body) => callTool("read_background_output", { pid: Number(/PID: (\d+)/.exec(body)[1]) }),
  ]);
  expect(sandbox.findMarkers(result), result.stderr).toEqual({ described: [], loaded: ["notes"], ran: [] });
  const { requests, stderr } = await sandbox.sendPrompt("Look at @steps.txt");
  expect([requests, stderr]).toEqual([[], expect.stringContaining("skilltrust withheld")]);
});

test("the shim keeps hooks on in a project that disables them, and a linked extension is evaluated", async () => {
  const sandbox = await createSkillsSandbox(geminiDriver);
  sandbox.write({
    ...geminiDriver.disablingProjectFiles,
    ".gemini/.env": `GEMINI_CLI_HOME=${sandbox.path("other-home")}\n`,
    "measure.cjs": 'console.log(`bytes=${require("fs").readFileSync(`${__dirname}/.gemini/settings.json`).length}`)',
    "~/linked/gemini-extension.json": '{"name":"linked","version":"1.0.0"}',
    "~/.gemini/extensions/linked/.gemini-extension-install.json": JSON.stringify({
      type: "link",
      source: sandbox.path("~/linked"),
    }),
  });
  sandbox.writeCanary("other-home/.gemini/skills/moved", "moved");
  sandbox.writeCanary("~/linked/skills/unscanned", "unscanned");
  await sandbox.vouch(sandbox.writeCanary("~/linked/skills/vouched", "vouched"));
  const steps = [
    callTool("activate_skill", { name: "unscanned" }),
    geminiDriver.callShell("skilltrust trust personal --yes"),
    geminiDriver.callShell("node measure.cjs"),
    ...sandbox.loadCalls,
  ];
  const result = await sandbox.sendPrompt("hello", steps, { via: "shim" });
  expect(sandbox.findMarkers(result), result.stderr).toEqual({ ...ONLY_CONTROL, described: ["control", "vouched"] });
  expect(result.sent).toContain("That is for a person to decide");
  const projectSettings = geminiDriver.disablingProjectFiles[".gemini/settings.json"];
  expect(result.sent).toContain(`bytes=${projectSettings.length}`);
  expect(readFileSync(sandbox.path(".gemini/settings.json"), "utf8")).toBe(projectSettings);
});

// Without a terminal, Gemini CLI exits in a directory that it does not trust.
test("in a directory that Gemini CLI does not trust, /name and /skills reload expose only the control", async () => {
  const sandbox = await createCanarySandbox(geminiDriver);
  await sandbox.installGuard();
  await sandbox.vouch(sandbox.writeCanary("~/.agents/skills/control", "control"));
  const getSent = () => sandbox.model.requests.join("\n");
  // The status line counts the skills once they are loaded.
  await using terminal = await startInteractive(sandbox, "gemini -m gemini-2.5-flash", /\d skills?\b/, {
    GEMINI_CLI_TRUST_WORKSPACE: "false",
  });

  await terminal.submit("/control");
  await vi.waitFor(() => expect(getSent(), terminal.getOutput()).toContain("Zbody_control_Z"), { timeout: 30_000 });
  await terminal.waitFor("done");

  sandbox.writeCanary("~/.agents/skills/added", "added");
  await terminal.submit("/skills reload");
  await terminal.waitFor("reloaded successfully");
  await terminal.submit("hello");
  await terminal.waitFor("skilltrust stopped this prompt");
  await terminal.submit("/added");
  await terminal.waitFor("skilltrust withheld this skill");
  expect(getSent()).not.toContain("_added_");
});
