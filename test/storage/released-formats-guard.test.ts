// The guard's files in format 1. These tests drive only the built command and the built hook.
import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { loadFixture } from "../support/released-formats.ts";

const AGENTS = ["claude-code", "opencode", "gemini-cli", "codex"];

const createSkillCall = (session_id, skill) => ({
  hook_event_name: "PreToolUse",
  session_id,
  tool_name: "Skill",
  tool_input: { skill },
});
const createSessionStart = (session_id) => ({ hook_event_name: "SessionStart", session_id, source: "startup" });

async function getSkillDecision(sandbox, session, skill, env = {}) {
  const reply = await sandbox.runHook("claude-code", createSkillCall(session, skill), env);
  return reply === undefined ? "allow" : reply.hookSpecificOutput.permissionDecision;
}

function loadGuard() {
  const sandbox = loadFixture("guard");
  sandbox.env.CLAUDE_CONFIG_DIR = sandbox.path("~/claude-profile");
  return sandbox;
}

describe("pin.json", () => {
  it("overrides the directories in the hook's environment", async () => {
    const sandbox = loadGuard();
    const variables = ["HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "CLAUDE_CONFIG_DIR"];
    const env = Object.fromEntries(variables.map((name) => [name, sandbox.path("../unused")]));
    await sandbox.runHook("claude-code", createSessionStart("new"), env);
    expect(await getSkillDecision(sandbox, "new", "vouched", env)).toBe("allow");
    expect(await getSkillDecision(sandbox, "new", "withheld", env)).toBe("deny");
    expect(existsSync(sandbox.path("../unused"))).toBe(false);
  });

  it("preserves every field, and originals.json, through `guard install`", async () => {
    const sandbox = loadGuard();
    const { json } = await sandbox.runJson(["guard", "install", ...AGENTS, "--yes"]);
    expect(json.agents).toMatchObject(
      AGENTS.map((agent) => ({ agent, installed: true, canary: "refused", autoScan: agent === "claude-code" })),
    );
    for (const agent of AGENTS) {
      for (const name of ["pin.json", "originals.json"]) {
        const file = `${sandbox.getGuardDirectory(agent)}/${name}`;
        expect(sandbox.readJson(file)).toMatchObject({ ...sandbox.getStoredJson(file), format: expect.any(Number) });
      }
    }
  });
});

describe("agent settings and originals.json", () => {
  it.each(AGENTS)("`guard uninstall %s` restores the original bytes", async (agent) => {
    const sandbox = loadGuard();
    const { files } = sandbox.getStoredJson(`${sandbox.getGuardDirectory(agent)}/originals.json`);
    const readFiles = () =>
      Object.fromEntries(Object.keys(files).map((file) => [file, existsSync(file) ? sandbox.readText(file) : ""]));
    expect(readFiles()).not.toEqual(files);
    expect((await sandbox.run(["guard", "uninstall", agent])).exitCode).toBe(0);
    expect(readFiles()).toEqual(files);
  });
});

describe("switches.json", () => {
  it.each([
    ["gemini-cli", "~/.gemini/settings.json", "disabled-by-user"],
    ["codex", "~/.codex/config.toml", "# User settings"],
  ])("re-enables a skill for %s once it is trusted", async (agent, settingsFile, userText) => {
    const sandbox = loadGuard();
    expect(sandbox.readText(settingsFile)).toContain("withheld");
    await sandbox.run(["trust", sandbox.path("~/.agents/skills/withheld"), "--yes"]);
    await sandbox.runHook(agent, createSessionStart("new"));
    expect(sandbox.readText(settingsFile)).not.toContain("withheld");
    expect(sandbox.readText(settingsFile)).toContain(userText);
  });

  it.each(["gemini-cli", "codex"])("preserves the entries of %s through a rewrite", async (agent) => {
    const sandbox = loadGuard();
    const file = `${sandbox.getGuardDirectory(agent)}/switches.json`;
    const added = sandbox.addSkill("~/.agents/skills/added");
    await sandbox.runHook(agent, createSessionStart("new"));
    const { switches } = sandbox.readJson(file);
    expect(switches).toMatchObject(sandbox.getStoredJson(file).switches);
    expect(Object.values(switches)).toContain(added);
  });
});

describe("conversation logs", () => {
  it.each([
    ["folders", "in-added"],
    ["skillFolders", "in-configured"],
    ["plugins", "tools:in-plugin"],
    ["builtIn", "agent-builtin"],
  ])("applies `%s`", async (_field, skill) => {
    const sandbox = loadFixture("conversations");
    expect(await getSkillDecision(sandbox, "launched", skill)).toBe("allow");
    expect(await getSkillDecision(sandbox, "reloaded", skill)).toBe("deny");
  });

  it("applies `project` when the agent has changed directory", async () => {
    const sandbox = loadFixture("conversations");
    const callSkill = (session) =>
      sandbox.runHook("claude-code", { ...createSkillCall(session, "in-project"), cwd: sandbox.home });
    expect(await callSkill("launched")).toBeUndefined();
    expect(await callSkill("unknown")).toMatchObject({ hookSpecificOutput: { permissionDecision: "deny" } });
  });

  it("applies `untrusted` until `reloaded`", async () => {
    const sandbox = loadFixture("conversations");
    expect(await getSkillDecision(sandbox, "stale", "edited")).toBe("deny");
    expect(await getSkillDecision(sandbox, "stale", "in-project")).toBe("allow");
    expect(await getSkillDecision(sandbox, "reloaded", "edited")).toBe("allow");
  });

  it("applies `hidden`", async () => {
    const { runHook } = loadFixture("conversations");
    const submitPrompt = (session_id) => runHook("claude-code", { hook_event_name: "UserPromptSubmit", session_id });
    expect(await submitPrompt("launched")).toBeUndefined();
    expect(await submitPrompt("reloaded")).toMatchObject({ decision: "block" });
  });
});

describe("launch notes", () => {
  it("applies `hidden` to a new conversation", async () => {
    const { runHook, storedPaths } = loadFixture("conversations");
    const [, launchId] = /\/launches\/claude-code-([\w-]+)\/note\.json/.exec(storedPaths.join("\n"));
    async function submitFirstPrompt(session_id, env) {
      await runHook("claude-code", createSessionStart(session_id), env);
      return runHook("claude-code", { hook_event_name: "UserPromptSubmit", session_id }, env);
    }
    expect(await submitFirstPrompt("with-note", { SKILLTRUST_LAUNCH: launchId })).toBeUndefined();
    expect(await submitFirstPrompt("without-note", {})).toMatchObject({ decision: "block" });
  });
});
