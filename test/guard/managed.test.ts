import { chmodSync, existsSync, globSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { readCodexConfig } from "../../src/guard/agents/codex/config.ts";
import { findPermissionProblems } from "../../src/guard/managed.ts";
import { readAuditLog } from "../audit/support.ts";
import { CLI } from "../support/sandbox.ts";
import { createGuardSandbox } from "./support.ts";

const CLAUDE_FILE = "etc/claude-code/managed-settings.d/skilltrust-guard.json";
const MANAGED_FILES = [
  CLAUDE_FILE,
  "etc/codex/requirements.toml",
  "etc/gemini-cli/settings.json",
  "etc/github-copilot/policy.d/skilltrust-guard.json",
  "etc/opencode/opencode.json",
  "etc/opencode/skilltrust-guard/index.js",
];

function createManagedSandbox(agent) {
  const sandbox = createGuardSandbox(agent);
  const { systemRoot } = sandbox.environment;
  const getSystemPath = (file) => join(systemRoot, file);
  return {
    ...sandbox,
    getSystemPath,
    readSystemFile: (file) => readFileSync(getSystemPath(file), "utf8"),
    listSystemFiles: () => globSync("**/*.{json,toml,js}", { cwd: systemRoot }).sort(),
    installManaged: (...args) => sandbox.runJson(["guard", "install", "--managed", "--yes", ...args]),
  };
}

/** Runs the hook command of Claude Code's managed settings, as Claude Code would with the variables `env`. */
async function callManagedSkill(sandbox, skill, env = {}, cwd = sandbox.project) {
  const { command, args } = JSON.parse(sandbox.readSystemFile(CLAUDE_FILE)).hooks.PreToolUse[0].hooks[0];
  const sendEvent = (event) =>
    execa(command, args, {
      env: { ...sandbox.env, ...env },
      extendEnv: false,
      input: JSON.stringify({ session_id: "one", cwd, ...event }),
    });
  await sendEvent({ hook_event_name: "SessionStart" });
  return (await sendEvent({ hook_event_name: "PreToolUse", tool_name: "Skill", tool_input: { skill } })).stdout;
}

test("install, status and uninstall agree, for every agent that has administrator settings", async () => {
  const sandbox = createManagedSandbox();
  const script = 'umask 077 && exec "$@" guard install --managed --yes --auto-scan';
  const install = await execa("/bin/sh", ["-c", script, "sh", process.execPath, CLI], {
    env: sandbox.env,
    extendEnv: false,
    cwd: sandbox.project,
  });
  expect(install.stdout).toContain("pi has no administrator settings");
  expect(sandbox.listSystemFiles()).toEqual(MANAGED_FILES);
  for (const file of MANAGED_FILES) {
    expect(statSync(sandbox.getSystemPath(file)).mode & 0o777).toBe(0o644);
    expect(statSync(sandbox.getSystemPath(join(file, ".."))).mode & 0o777).toBe(0o755);
    expect(sandbox.readSystemFile(file)).not.toContain(sandbox.home);
  }
  expect(existsSync(sandbox.path("~/.claude"))).toBe(false);

  const status = await sandbox.runJson(["guard", "status", "--managed"]);
  expect(status.exitCode).toBe(0);
  expect(status.json.agents).toMatchObject(
    Array(5).fill({ installed: true, managed: true, autoScan: true, canary: "refused", problems: [] }),
  );
  expect((await sandbox.runJson(["guard", "status", "codex", "pi"])).json.agents).toMatchObject([
    { installed: true, managed: true },
    { installed: false, managed: null },
  ]);

  await sandbox.run(["guard", "uninstall", "codex"]);
  expect(sandbox.listSystemFiles()).toEqual(MANAGED_FILES);
  await sandbox.run(["guard", "uninstall", "--managed"]);
  expect(sandbox.listSystemFiles()).toEqual([]);
  expect((await sandbox.run(["guard", "status", "--managed"])).exitCode).toBe(1);
});

test.each([
  [
    "codex",
    "etc/codex/requirements.toml",
    '# Ours.\nallowed_approval_policies = ["on-request"]\n\n[features]\nhooks = true\n\n[[hooks.PreToolUse]]\nmatcher = "^Bash$"\n\n[[hooks.PreToolUse.hooks]]\ntype = "command"\ncommand = "/opt/check"\n',
  ],
  ["codex", "etc/codex/requirements.toml", '# Ours.\r\nallowed_approval_policies = ["on-request"]\r\n'],
  ["gemini-cli", "etc/gemini-cli/settings.json", '\uFEFF{\n  // Ours.\n  "ui": {\n    "theme": "dark"\n  }\n}\n'],
  ["opencode", "etc/opencode/opencode.json", '{\n  // Ours.\n  "plugin": [\n    "ours"\n  ]\n}\n'],
])(
  "%s: the administrator's other settings survive, and a second install changes nothing",
  async (agent, file, text) => {
    const sandbox = createManagedSandbox(agent);
    sandbox.write({ [sandbox.getSystemPath(file)]: text });
    expect((await sandbox.installManaged(agent)).json.agents).toMatchObject([{ managed: true, problems: [] }]);
    const installed = sandbox.readSystemFile(file);
    expect(installed).toContain("Ours.");
    await sandbox.installManaged(agent);
    expect(sandbox.readSystemFile(file)).toBe(installed);
    await sandbox.run(["guard", "uninstall", "--managed", agent]);
    expect(sandbox.readSystemFile(file).replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
  },
);

test("writes nothing when one agent's settings forbid hooks, or the agent has no administrator settings", async () => {
  const sandbox = createManagedSandbox();
  sandbox.write({ [sandbox.getSystemPath("etc/codex/requirements.toml")]: "[features]\nhooks = false\n" });
  expect(await sandbox.installManaged()).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("requirements.toml: it sets features.hooks to false"),
  });
  expect((await sandbox.installManaged("claude", "pi")).exitCode).toBe(2);
  expect(sandbox.listSystemFiles()).toEqual(["etc/codex/requirements.toml"]);
});

test("without a terminal or --yes, it prints one agent's settings and writes nothing", async () => {
  const sandbox = createManagedSandbox();
  const { stdout } = await sandbox.run(["guard", "install", "--managed", "codex"]);
  expect(readCodexConfig(stdout)).toMatchObject({
    features: { hooks: true },
    hooks: { PreToolUse: [{ hooks: [{ command: expect.stringContaining("--managed") }] }] },
  });
  expect(() => readCodexConfig(`${stdout}\n[[hooks.PreToolUse]]\nmatcher = "other"\n`)).not.toThrow();
  expect((await sandbox.run(["guard", "install", "--managed", "opencode"])).stderr).toContain("Add --yes");
  expect(sandbox.listSystemFiles()).toEqual([]);
});

test("status reports managed settings that were edited", async () => {
  const sandbox = createManagedSandbox();
  await sandbox.installManaged("claude");
  const edited = sandbox.readSystemFile(CLAUDE_FILE).replace('"PreToolUse"', '"Other"');
  sandbox.write({ [sandbox.getSystemPath(CLAUDE_FILE)]: edited });
  const { exitCode, json } = await sandbox.runJson(["guard", "status", "--managed", "claude"]);
  expect([exitCode, json.agents[0].problems]).toEqual([1, [expect.stringContaining("managed settings differ")]]);
});

test("a user's variables cannot move the system root", async () => {
  const sandbox = createManagedSandbox();
  sandbox.addSkill("~/.claude/skills/notes");
  await sandbox.scan();
  await sandbox.installManaged("claude");
  const env = { SKILLTRUST_SYSTEM_ROOT: sandbox.path("~/elsewhere") };
  expect(await callManagedSkill(sandbox, "notes", env)).toBe("");
  sandbox.addSkill(sandbox.getSystemPath("etc/claude-code/.claude/skills/notes"), { body: "Not scanned." });
  expect(await callManagedSkill(sandbox, "notes", env)).toContain("have not been scanned");
});

test.each([
  ["XDG_CONFIG_HOME", ".", "."],
  ["HOME", ".", "."],
  ["XDG_CONFIG_HOME", ".", "subdirectory"],
  ["XDG_CONFIG_HOME", "~/.codex/worktrees/project", "."],
])("a record that %s selects inside the project %s does not count in %s", async (variable, directory, subdirectory) => {
  const sandbox = createManagedSandbox();
  const project = sandbox.path(directory);
  const cwd = join(project, subdirectory);
  sandbox.addSkill(join(cwd, ".claude/skills/notes"));
  sandbox.write({ [join(project, ".git/HEAD")]: "" });
  await sandbox.installManaged("claude");
  await sandbox.run(["scan"], { cwd });
  expect(await callManagedSkill(sandbox, "notes", {}, cwd)).toBe("");

  const env = { XDG_CONFIG_HOME: "", [variable]: join(project, "shipped") };
  expect((await sandbox.run(["scan"], { env, cwd })).exitCode).toBe(0);
  expect(await callManagedSkill(sandbox, "notes", env, cwd)).toContain("guard failed");
});

test("finds a path that other accounts cannot read, or can change", () => {
  const sandbox = createManagedSandbox();
  sandbox.write({ "hook.cjs": "" });
  const file = sandbox.path("hook.cjs");
  chmodSync(file, 0o666);
  expect(findPermissionProblems([file])).toEqual([
    { path: sandbox.root, kind: "unreadable" },
    { path: file, kind: "writable" },
  ]);
});

test("Gemini CLI: prompts stop when a project's settings discard the disabled skills", async () => {
  const sandbox = createManagedSandbox("gemini-cli");
  sandbox.addSkill("~/.agents/skills/fresh");
  const startAndPrompt = async (session_id) => {
    await sandbox.startSession({ session_id });
    return sandbox.sendEvent({ hook_event_name: "BeforeAgent", session_id });
  };
  await startAndPrompt("disables-it");
  expect(await startAndPrompt("plain")).toBeUndefined();
  sandbox.write({ ".gemini/settings.json": '{"skills":null}' });
  expect((await startAndPrompt("discarded")).reason).toContain("Remove `skills`");
});

test("a policy holds in the managed hook, whatever the user's variables say", async () => {
  const sandbox = createManagedSandbox();
  sandbox.addSkill("~/.claude/skills/notes");
  await sandbox.scan();
  await sandbox.installManaged("claude");
  sandbox.write({ [sandbox.getSystemPath("etc/skilltrust/policy.yaml")]: "deny:\n  names: [notes]\n" });
  const env = { SKILLTRUST_SYSTEM_ROOT: sandbox.path("~/elsewhere") };
  expect(await callManagedSkill(sandbox, "notes", env)).toContain("deny.names");
  expect(readAuditLog(sandbox).at(-1)).toMatchObject({ event: "refuse", code: "policy-denied", policy: "deny.names" });
});
