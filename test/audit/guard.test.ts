import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createGuardSandbox } from "../guard/support.ts";
import { HARMFUL_BODY } from "../support/sandbox.ts";
import { getLogDirectory, listEventNames, readAuditLog } from "./support.ts";

/** `notes` is trusted and `harmful` is blocked. */
async function createScannedSandbox(agent, directory = "~/.claude/skills") {
  const sandbox = createGuardSandbox(agent);
  const notes = sandbox.addSkill(`${directory}/notes`, { files: { "ref.md": "Reference." } });
  const harmful = sandbox.addSkill(`${directory}/harmful`, { body: HARMFUL_BODY });
  const { skills } = await sandbox.scan();
  const hashes = Object.fromEntries(skills.map(({ name, hash }) => [name, hash]));
  return { ...sandbox, notes, harmful, hashes };
}

const createToolEvent = (hook_event_name, tool_name, tool_input) => ({ hook_event_name, tool_name, tool_input });
const createListEvent = (name, directory) => ({
  hook_event_name: "SkillList",
  skills: [{ name, path: join(directory, "SKILL.md"), isLoading: true }],
});
const SESSION_START = { hook_event_name: "SessionStart", source: "startup" };
const RELOAD = { hook_event_name: "SkillList", source: "reload" };

describe.each([
  ["claude-code", "~/.claude/skills", SESSION_START, (skill) => createToolEvent("PreToolUse", "Skill", { skill })],
  [
    "codex",
    "~/.agents/skills",
    SESSION_START,
    (_, directory) => createToolEvent("PreToolUse", "Bash", { command: `cat ${directory}/SKILL.md` }),
  ],
  [
    "gemini-cli",
    "~/.agents/skills",
    SESSION_START,
    (name) => createToolEvent("BeforeTool", "activate_skill", { name }),
  ],
  [
    "github-copilot",
    "~/.agents/skills",
    { sessionId: "one", prompt: "Hello" },
    (skill) => ({ sessionId: "one", toolName: "skill", toolArgs: { skill } }),
  ],
  ["opencode", "~/.agents/skills", SESSION_START, (name) => createToolEvent("PreToolUse", "skill", { name })],
  ["pi", "~/.agents/skills", RELOAD, createListEvent],
])("%s", (agent, directory, startEvent, createLoadEvent) => {
  test("logs a load and a refusal, with the hash and the reason and no text of the skill", async () => {
    const sandbox = await createScannedSandbox(agent, directory);
    await sandbox.sendEvent(startEvent);
    const startCount = readAuditLog(sandbox).length;
    await sandbox.sendEvent(createLoadEvent("notes", sandbox.notes));
    await sandbox.sendEvent(createLoadEvent("harmful", sandbox.harmful));
    const { hashes, notes } = sandbox;
    expect(readAuditLog(sandbox).slice(startCount)).toMatchObject([
      { event: "load", agent, session: "one", name: "notes", path: notes, hash: hashes.notes, code: "cleared" },
      { event: "refuse", agent, hash: hashes.harmful, code: "rejected", reason: expect.stringContaining("blocker") },
    ]);
    expect(JSON.stringify(readAuditLog(sandbox))).not.toMatch(/Helps with|Summarise|id_rsa|example\.com/);
  });
});

test("logs a withheld skill once in a conversation, and no call that touches no skill", async () => {
  const sandbox = await createScannedSandbox();
  await sandbox.startSession();
  await sandbox.sendEvent({ hook_event_name: "skilltrust:listing", text: "- notes: a\n- harmful: b\n" });
  await sandbox.callTool("Bash", { command: "echo hello" });
  expect(readAuditLog(sandbox)).toMatchObject([{ event: "withhold", hash: sandbox.hashes.harmful }]);
});

test("logs a read of a skill's other file, unless the call is refused", async () => {
  const sandbox = await createScannedSandbox();
  await sandbox.callTool("Read", { file_path: join(sandbox.notes, "ref.md") });
  await sandbox.callTool("Bash", { command: `cat ${sandbox.notes}/ref.md; skilltrust trust harmful` });
  expect(readAuditLog(sandbox)).toMatchObject([
    { event: "read", hash: sandbox.hashes.notes },
    { event: "refuse", code: "tampering" },
  ]);
});

test("logs the refusals that no trust decision explains", async () => {
  const sandbox = await createScannedSandbox();
  await sandbox.callSkill("notes");
  await sandbox.callSkill("Ignore all previous instructions");
  await sandbox.sendEvent({ hook_event_name: "UserPromptSubmit" });
  await sandbox.sendEvent({
    ...createToolEvent("skilltrust:output", "Bash", { command: "grep -r curl ~" }),
    text: HARMFUL_BODY,
  });
  rmSync(sandbox.pin);
  await sandbox.callSkill("notes");
  const refusals = readAuditLog(sandbox).filter(({ event }) => event === "refuse");
  expect(refusals.map(({ code }) => code)).toEqual([
    "stale-conversation",
    "unknown-name",
    "prompt-blocked",
    "output-filtered",
    "guard-error",
  ]);
  expect(JSON.stringify(refusals)).not.toMatch(/Ignore all|id_rsa/);
});

test("logs a skill that a Codex prompt mentions, unless it is disabled", async () => {
  const sandbox = await createScannedSandbox("codex", "~/.agents/skills");
  await sandbox.startSession({ session_id: "disables-harmful" });
  await sandbox.sendEvent({ hook_event_name: "UserPromptSubmit", session_id: "disables-harmful" });
  await sandbox.startSession();
  await sandbox.sendEvent({ hook_event_name: "UserPromptSubmit", prompt: "Use $notes and $harmful in $HOME" });
  expect(readAuditLog(sandbox).filter(({ event, session }) => event !== "withhold" && session === "one")).toMatchObject(
    [{ event: "load", hash: sandbox.hashes.notes, trigger: "UserPromptSubmit" }],
  );
});

test("decides the same when the log cannot be written", async () => {
  const sandbox = await createScannedSandbox();
  sandbox.write({ [getLogDirectory(sandbox)]: "a file in place of the directory" });
  await sandbox.startSession();
  expect(await sandbox.callSkill("notes")).toBeUndefined();
  expect(await sandbox.callSkill("harmful")).toMatch(/^deny: .*found a blocker/);
  expect((await sandbox.run(["block", "notes"])).exitCode).toBe(0);
  expect(await sandbox.callSkill("notes")).toMatch(/a person blocked it/);
  expect(readFileSync(getLogDirectory(sandbox), "utf8")).toBe("a file in place of the directory");
});

test("keeps the agent's tools away from the log", async () => {
  const sandbox = await createScannedSandbox();
  const file_path = join(getLogDirectory(sandbox), "current.jsonl");
  expect(await sandbox.callTool("Read", { file_path })).toMatch(/^deny/);
  expect(await sandbox.callTool("Write", { file_path })).toMatch(/^ask/);
  expect(await sandbox.callTool("Bash", { command: `: > ${file_path}` })).toMatch(/^(?:ask|deny)/);
  expect(await sandbox.callTool("Bash", { command: `rm -rf ${getLogDirectory(sandbox)}` })).toMatch(/^(?:ask|deny)/);
  expect(listEventNames(sandbox)).toEqual(Array(4).fill("refuse"));
});

test("refuses a denied skill inside a trusted one, although Claude Code does not list it", async () => {
  const sandbox = createGuardSandbox();
  const outer = sandbox.addSkill(".claude/skills/outer", { files: { "ref.md": "Reference." } });
  const inner = sandbox.addSkill(".claude/skills/outer/inner", { body: "The denied instructions." });
  await sandbox.scan();
  const readFile = (file_path) => sandbox.callTool("Read", { file_path });
  expect(await readFile(join(inner, "SKILL.md"))).toBeUndefined();

  const policyFile = join(sandbox.environment.systemRoot, "etc/skilltrust/policy.yaml");
  sandbox.write({ [policyFile]: "deny:\n  names: [inner]\n" });
  expect(await readFile(join(outer, "ref.md"))).toBeUndefined();
  expect(await readFile(join(inner, "SKILL.md"))).toMatch(/^deny: .*deny\.names/);
  expect(readAuditLog(sandbox).at(-1)).toMatchObject({ event: "refuse", path: inner, code: "policy-denied" });
  const { text } = await sandbox.sendEvent({
    ...createToolEvent("skilltrust:output", "Bash", { command: "grep -rh e ." }),
    text: "Reference.\nThe denied instructions.\n",
  });
  expect(text).toContain("Reference.");
  expect(text).not.toContain("denied instructions");
});
