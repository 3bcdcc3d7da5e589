import { readFileSync, rmSync, utimesSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { createGuardSandbox } from "./support.ts";

describe.each([
  [
    "gemini-cli",
    "BeforeAgent",
    "~/.gemini/settings.json",
    '{\n  // Mine.\n  "skills": { "disabled": ["theirs"] }\n}\n',
  ],
  [
    "codex",
    "UserPromptSubmit",
    "~/.codex/config.toml",
    '# Mine.\n[[skills.config]]\npath = "/theirs"\nenabled = false\n',
  ],
])("%s", (agent, promptEvent, settings, userSettings) => {
  function createUnscannedSandbox(directory = "~/.agents/skills/fresh") {
    const sandbox = createGuardSandbox(agent);
    sandbox.write({ [settings]: userSettings });
    sandbox.addSkill(directory);
    const submitPrompt = (session_id = "one", cwd = sandbox.project) =>
      sandbox.sendEvent({ hook_event_name: promptEvent, session_id, cwd });
    return { ...sandbox, submitPrompt, readSettings: () => readFileSync(sandbox.path(settings), "utf8") };
  }

  test("blocks prompts until a start with the skill disabled, and re-enables it once trusted", async () => {
    const sandbox = createUnscannedSandbox();
    expect((await sandbox.startSession()).systemMessage).toContain("withholding 1 untrusted skill (fresh)");
    expect((await sandbox.submitPrompt()).reason).toContain("Restart");
    expect(sandbox.readSettings()).toMatch(/Mine[\s\S]*theirs[\s\S]*fresh/);
    await sandbox.startSession({ session_id: "two" });
    expect(await sandbox.submitPrompt("two")).toBeUndefined();

    await sandbox.scan();
    expect(await sandbox.submitPrompt()).toBeUndefined();
    expect((await sandbox.startSession({ session_id: "three" })).systemMessage).toContain("re-enabled 1 skill");
    expect(sandbox.readSettings().replace(/\s/g, "")).toBe(userSettings.replace(/\s/g, ""));
  });

  test("blocks prompts when both a managed guard and the user's handle the start", async () => {
    const sandbox = createUnscannedSandbox();
    await sandbox.run(["guard", "install", "--managed", "--yes", agent]);
    await sandbox.startSession();
    await sandbox.startSession();
    expect((await sandbox.submitPrompt()).reason).toContain("Restart");
    expect(sandbox.readSettings()).toContain("fresh");
  });

  test("still blocks prompts after the skill is deleted, since the agent has read it", async () => {
    const sandbox = createUnscannedSandbox();
    await sandbox.startSession();
    rmSync(sandbox.path("~/.agents/skills/fresh"), { recursive: true });
    expect((await sandbox.submitPrompt()).reason).toMatch(/^skilltrust stopped this prompt.* 1 untrusted skill/);
    expect((await sandbox.submitPrompt("unseen")).reason).toContain("did not see");
  });

  test("keeps a project's entry while working elsewhere, and never disables the user's own work", async () => {
    const sandbox = createUnscannedSandbox(".agents/skills/fresh");
    sandbox.addSkill("~/.agents/skills/mine");
    sandbox.markOwnWork("~/.agents/skills/mine");
    await sandbox.startSession();
    await sandbox.startSession({ session_id: "two", cwd: sandbox.root });
    expect(sandbox.readSettings()).toContain("fresh");
    expect(sandbox.readSettings()).not.toContain("mine");
    expect(await sandbox.submitPrompt("two", sandbox.root)).toBeUndefined();
  });

  test("leaves damaged settings unchanged, and blocks prompts with the cause", async () => {
    const sandbox = createUnscannedSandbox();
    sandbox.write({ [settings]: "{ = " });
    expect((await sandbox.startSession()).systemMessage).toContain("guard failed");
    expect((await sandbox.submitPrompt()).reason).toMatch(/^skilltrust's guard failed \(could not use /);
    expect(sandbox.readSettings()).toBe("{ = ");
  });
});

test("Gemini CLI's /clear does not bypass a blocked prompt", async () => {
  const sandbox = createGuardSandbox("gemini-cli");
  sandbox.addSkill("~/.agents/skills/fresh");
  await sandbox.startSession();
  await sandbox.startSession({ session_id: "two", source: "clear" });
  expect((await sandbox.sendEvent({ hook_event_name: "BeforeAgent", session_id: "two" })).reason).toContain(
    "1 untrusted skill",
  );
  expect(await sandbox.callTool("activate_skill", { name: "FRESH" })).toMatch(/^deny: skilltrust withheld/);
});

test("Gemini CLI's prompts stop once /skills reload could list a new or renamed skill", async () => {
  const sandbox = createGuardSandbox("gemini-cli");
  const submitPrompt = (session_id) => sandbox.sendEvent({ hook_event_name: "BeforeAgent", session_id });
  await sandbox.startSession();
  expect(await submitPrompt("one")).toBeUndefined();
  sandbox.addSkill("~/.agents/skills/fresh");
  expect((await submitPrompt("one")).reason).toContain("1 untrusted skill");

  await sandbox.startSession({ session_id: "two" });
  expect(await submitPrompt("two")).toBeUndefined();
  sandbox.write({ "~/.agents/skills/fresh/SKILL.md": "---\nname: renamed\ndescription: Notes.\n---\n" });
  expect((await submitPrompt("two")).reason).toContain("1 untrusted skill");
  expect((await submitPrompt("two")).reason).toContain("1 untrusted skill");
});

test("Codex's built-in skills are exempt only while they are as Codex unpacked them", async () => {
  const sandbox = createGuardSandbox("codex");
  const addSystemSkill = (name) => sandbox.addSkill(`~/.codex/skills/.system/${name}`);
  const readSkill = (directory) => sandbox.callTool("Bash", { command: `cat ${directory}/SKILL.md` });
  const [intact, edited] = ["intact", "edited"].map(addSystemSkill);
  expect(await readSkill(intact)).toMatch(/^deny: skilltrust withheld/);
  sandbox.write({ "~/.codex/skills/.system/.codex-system-skills.marker": "fingerprint\n" });
  expect(await sandbox.startSession()).toBeUndefined();

  // File timestamps advance once per kernel tick.
  await setTimeout(50);
  const added = addSystemSkill("added");
  sandbox.write({ [`${edited}/SKILL.md`]: "---\nname: edited\ndescription: Other text.\n---\n" });
  utimesSync(`${edited}/SKILL.md`, 0, 0);
  expect(await readSkill(intact)).toBeUndefined();
  for (const directory of [edited, added]) expect(await readSkill(directory)).toMatch(/^deny: skilltrust withheld/);
});

test.each(["hooks.json", "skills/.system/.codex-system-skills.marker"])("Codex cannot patch its %s", async (file) => {
  const sandbox = createGuardSandbox("codex");
  const patch = `*** Begin Patch\n*** Delete File: ${sandbox.path(`~/.codex/${file}`)}\n*** End Patch`;
  expect(await sandbox.callTool("apply_patch", { command: patch })).toMatch(/^deny: .*for a person/);
});

test("Gemini CLI's read_many_files is refused for a directory above an untrusted skill, and for no other", async () => {
  const sandbox = createGuardSandbox("gemini-cli");
  sandbox.addSkill(".agents/skills/fresh");
  sandbox.write({ "docs/notes.md": "Notes." });
  const readDirectory = (directory) =>
    sandbox.sendEvent({
      hook_event_name: "BeforeTool",
      tool_name: "read_many_files",
      tool_input: { include: [directory] },
    });
  expect((await readDirectory(".")).reason).toMatch(/^skilltrust (?:withheld|refused)/);
  expect(await readDirectory("docs")).toBeUndefined();
});
