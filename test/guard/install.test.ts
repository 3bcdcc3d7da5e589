import { chmodSync, existsSync, lstatSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import * as fc from "fast-check";
import { parse } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { readCodexConfig } from "../../src/guard/agents/codex/config.ts";
import { getAgent } from "../../src/guard/agents/registry.ts";
import { prepareLaunch } from "../../src/guard/launch.ts";
import { createPin } from "../../src/guard/pin.ts";
import { createInstallation } from "../../src/guard/setup/pinned-copy.ts";
import { BROAD_TOOLS, ROOT } from "../support/sandbox.ts";
import { createGuardSandbox, DIST } from "./support.ts";

const SETTINGS = "~/.claude/settings.json";

describe("settings", () => {
  const userSettings =
    '{\n    // Mine.\n    "model": "x",\n    "hooks": { "PreToolUse": [{ "hooks": [{ "type": "command", "command": "mine" }] }] }\n}';

  test.each([
    ["comments and other hooks", userSettings],
    ["a byte-order mark, CRLF and tabs", '\uFEFF{\r\n\t"model": "é",\r\n\t"env": {}\r\n}\r\n'],
    ["one line, and a trailing comma", '{"env":{"CLAUDE_CODE_PLUGIN_DIRS":"/mine","PYTHONPYCACHEPREFIX":"/py"},}'],
    ["nothing", "{}"],
  ])("with %s are kept, by an install that can be repeated and undone", async (_what, before) => {
    const sandbox = createGuardSandbox();
    sandbox.write({ [SETTINGS]: before });
    await sandbox.install({ autoScan: true });
    const once = sandbox.readText(SETTINGS);
    for (const kept of before.match(/\/\/ Mine\.|"mine"|\/mine"|"\/py"|é|^\uFEFF/g) ?? []) expect(once).toContain(kept);
    await sandbox.install();
    expect(sandbox.readText(SETTINGS)).toBe(once);
    expect(await sandbox.getStatus()).toMatchObject({ problems: [], autoScan: true, canary: "refused" });
    await sandbox.install({ autoScan: false });
    expect(sandbox.readText(SETTINGS)).not.toContain("auto-scan");
    await sandbox.uninstall();
    expect(sandbox.readText(SETTINGS)).toBe(before);
    expect(existsSync(sandbox.pin)).toBe(false);
  });

  test("keep what the person changed after installing, even inside the guard's own groups", async () => {
    const sandbox = createGuardSandbox();
    await sandbox.install();
    const settings = JSON.parse(sandbox.readText(SETTINGS));
    settings.hooks.SessionStart[0].hooks.push({ type: "command", command: "mine" });
    sandbox.write({ [SETTINGS]: JSON.stringify({ ...settings, model: "y" }) });
    await sandbox.uninstall();
    expect(JSON.parse(sandbox.readText(SETTINGS))).toEqual({
      model: "y",
      hooks: { SessionStart: [{ hooks: [{ type: "command", command: "mine" }] }] },
    });
  });

  test("of any shape lose nothing to adding and removing", async () => {
    const { agent, environment } = createGuardSandbox();
    const [edit] = (await agent.loadSetup()).listEdits(
      createInstallation(environment, agent, DIST, createPin(environment, false)),
    );
    const groups = fc.array(fc.record({ hooks: fc.array(fc.record({ command: fc.string() })) }), {
      minLength: 1,
      maxLength: 3,
    });
    const settings = fc.record(
      {
        other: fc.jsonValue({ maxDepth: 1 }),
        hooks: fc.dictionary(fc.constantFrom("Stop", "PreToolUse", "SessionStart"), groups, { minKeys: 1 }),
      },
      { requiredKeys: [] },
    );
    await fc.assert(
      fc.property(settings, fc.constantFrom(0, 2, "\t"), (value, indent) => {
        const text = JSON.stringify(value, null, indent);
        const added = edit.add(text);
        expect(edit.add(added)).toBe(added);
        expect(JSON.parse(edit.remove(added))).toEqual(JSON.parse(text));
      }),
      { seed: 5, numRuns: 60 },
    );
  });

  test.each([
    ['{\n"model": ', "not JSON, at line 2"],
    ["[]", "top level is not an object"],
    ['{"hooks":{"PreToolUse":{}}}', "hooks.PreToolUse is not a list"],
    ['{"hooks":{},"hooks":{}}', "twice"],
    [Buffer.from('\uFEFF{"a":1}', "utf16le"), "utf-8"],
  ])("that cannot be edited are left alone: %s", async (before, why) => {
    const sandbox = createGuardSandbox();
    sandbox.write({ [SETTINGS]: before });
    await expect(sandbox.install()).rejects.toMatchObject({
      code: "settings-unreadable",
      message: expect.stringContaining(why),
    });
    expect(readFileSync(sandbox.path(SETTINGS))).toEqual(Buffer.from(before));
  });

  test("that are a private file behind a link stay so", async () => {
    const sandbox = createGuardSandbox();
    sandbox.write({ "~/dotfiles/claude.json": "{}", "~/.claude/other": "" });
    chmodSync(sandbox.path("~/dotfiles/claude.json"), 0o600);
    symlinkSync(sandbox.path("~/dotfiles/claude.json"), sandbox.path(SETTINGS));
    await sandbox.install();
    expect(lstatSync(sandbox.path(SETTINGS)).isSymbolicLink()).toBe(true);
    expect(statSync(sandbox.path(SETTINGS)).mode & 0o777).toBe(0o600);
  });

  test.each([
    ["claude-code", [SETTINGS]],
    ["gemini-cli", ["~/.gemini/settings.json", "~/.gemini/extensions/skilltrust-guard"]],
    ["codex", ["~/.codex/hooks.json", "~/.codex/config.toml"]],
    ["opencode", ["~/.config/opencode/plugins"]],
  ])("that %s lacked are gone again after uninstalling", async (agent, files) => {
    const sandbox = createGuardSandbox(agent);
    sandbox.addSkill("~/.agents/skills/fresh");
    await sandbox.install();
    expect(files.filter((file) => !existsSync(sandbox.path(file)))).toEqual([]);
    expect((await sandbox.getStatus()).canary).toBe("refused");
    await sandbox.uninstall();
    expect(files.filter((file) => existsSync(sandbox.path(file)))).toEqual([]);
  });
});

test("status names what is wrong, and installing again repairs the guard's own part", async () => {
  const sandbox = createGuardSandbox();
  const getProblems = async () => (await sandbox.getStatus()).problems.join("\n");
  expect(await sandbox.getStatus()).toMatchObject({ installed: false, working: false });
  await sandbox.install();
  sandbox.write({ [sandbox.pin.replace("pin.json", "hook/hook.cjs")]: "" });
  expect(await getProblems()).toContain("did not refuse a canary");
  await sandbox.install();
  sandbox.write({ [SETTINGS]: sandbox.readText(SETTINGS).replace('"block"', '"ignore"') });
  expect(await getProblems()).toContain("settings differ");
  sandbox.write({ [sandbox.pin]: "" });
  expect(await getProblems()).toContain("pin.json");
  rmSync(sandbox.pin);
  await sandbox.install();
  expect(await getProblems()).toBe("");
  sandbox.write({ ".claude/settings.local.json": '{"disableAllHooks":true}' });
  expect(await getProblems()).toContain(`${sandbox.path(".claude/settings.local.json")} disables the guard`);
});

test("Codex's config still takes the entries that its manual says to paste in", async () => {
  const sandbox = createGuardSandbox("codex");
  sandbox.write({ "~/.codex/config.toml": 'model = "x"\n' });
  for (const name of ["one", "two"]) sandbox.addSkill(`~/.agents/skills/${name}`);
  await sandbox.install();
  const pasted =
    '\n[[skills.config]]\npath = "/theirs"\nenabled = false\n\n[shell_environment_policy]\ninherit = "core"\n';
  sandbox.write({ "~/.codex/config.toml": sandbox.readText("~/.codex/config.toml") + pasted });
  await sandbox.uninstall();
  expect(readCodexConfig(sandbox.readText("~/.codex/config.toml"))).toEqual(readCodexConfig(`model = "x"\n${pasted}`));
});

test("a version that lets skills through when a hook fails is refused", async () => {
  const sandbox = createGuardSandbox();
  sandbox.addProgram("claude", "console.log('2.1.99 (Claude Code)')");
  await expect(sandbox.install()).rejects.toMatchObject({ code: "agent-too-old" });
});

describe("the commands", () => {
  test("install scans, shows the change, waits for a yes, and writes a hook that works by itself", async () => {
    const sandbox = createGuardSandbox();
    sandbox.write({ [SETTINGS]: '{\n  "apiKeyHelper": "PRIVATE",\n  "model": "x"\n}\n' });
    sandbox.addSkill("~/.claude/skills/notes");
    sandbox.addSkill("~/.claude/skills/broad", { frontmatter: BROAD_TOOLS });
    const asked = await sandbox.run(["guard", "install"]);
    expect(asked.exitCode).toBe(2);
    expect(asked.stdout).toMatch(/\+ +"PreToolUse"[\s\S]*will withhold 1:\n {2}broad/);
    expect(asked.stdout).not.toContain("PRIVATE");
    expect(sandbox.readText(SETTINGS)).not.toContain("hooks");

    const done = await sandbox.run(["guard", "install", "--yes"]);
    expect([done.exitCode, done.stdout]).toEqual([0, expect.stringContaining("--auto-scan")]);
    const { command, args } = parse(sandbox.readText(SETTINGS)).hooks.PreToolUse[0].hooks[0];
    const runHook = (input) =>
      execa(command, args, { input, env: { HOME: sandbox.root }, extendEnv: false, reject: false });
    const sendEvent = (fields) => runHook(JSON.stringify({ session_id: "s", cwd: sandbox.project, ...fields }));
    await sendEvent({ hook_event_name: "SessionStart" });
    const loadSkill = (skill) =>
      sendEvent({ hook_event_name: "PreToolUse", tool_name: "Skill", tool_input: { skill } });
    expect(await loadSkill("notes")).toMatchObject({ exitCode: 0, stdout: "" });
    expect((await loadSkill("broad")).stdout).toContain('"permissionDecision":"deny"');
    expect(await runHook("{")).toMatchObject({ exitCode: 2, stdout: "" });
    expect((await sandbox.run(["guard", "status"])).stdout).toMatch(/not verified[\s\S]*Not covered[\s\S]*best effort/);
  });

  test("Cursor, which runs each hook's command without its args, gets JSON that decides nothing", async () => {
    const sandbox = createGuardSandbox();
    symlinkSync(process.execPath, join(sandbox.env.PATH, "node"));
    await sandbox.install({ autoScan: true });
    const listHooks = (file) =>
      Object.values(parse(sandbox.readText(file)).hooks).flatMap((groups) => groups.flatMap(({ hooks }) => hooks));
    const hooks = [...listHooks(SETTINGS), ...listHooks(join(ROOT, "plugin/hooks/hooks.json"))];
    const payload = { hook_event_name: "preToolUse", cursor_version: "2.5.0", cwd: "", tool_name: "Shell" };
    const env = { ...sandbox.env, CLAUDE_PLUGIN_ROOT: join(ROOT, "plugin") };
    const options = { input: `\uFEFF${JSON.stringify(payload)}`, env, extendEnv: false };
    for (const command of new Set(hooks.map((hook) => hook.command)))
      expect((await execa("/bin/sh", ["-c", command], options)).stdout, command).toBe("{}");
    expect(await sandbox.sendEvent(payload)).toEqual({});
  });

  test("--managed prints settings that name no account's directories, and changes nothing", async () => {
    const sandbox = createGuardSandbox();
    const { stdout } = await sandbox.run(["guard", "install", "--managed"]);
    expect(JSON.parse(stdout)).toMatchObject({
      disableAllHooks: false,
      hooks: { PreToolUse: [{ hooks: [{ onFailure: "block" }] }] },
    });
    expect(stdout).not.toContain(sandbox.home);
    expect(existsSync(sandbox.path(SETTINGS))).toBe(false);
  });

  test("run passes arguments and the exit code through, and leaves no settings behind", async () => {
    const sandbox = createGuardSandbox();
    sandbox.addSkill(".claude/skills/fresh");
    sandbox.addProgram(
      "claude",
      "console.log(JSON.stringify([process.argv.slice(3), require(process.argv[3])])); process.exit(7)",
    );
    const { exitCode, stdout } = await sandbox.run(["run", "claude", "-p", "a b", "--help"]);
    const [[file, ...args], settings] = JSON.parse(stdout);
    expect([exitCode, args]).toEqual([7, ["-p", "a b", "--help"]]);
    expect(settings).toMatchObject({ disableAllHooks: false, skillOverrides: { fresh: "off" } });
    expect([file, sandbox.path(SETTINGS)].filter(existsSync)).toEqual([]);
  });

  test("run refuses what would leave the agent unguarded", async () => {
    const { environment, run } = createGuardSandbox();
    await expect(prepareLaunch(environment, getAgent("claude-code"), ["--bare"], DIST)).rejects.toMatchObject({
      code: "guard-undone",
    });
    await expect(prepareLaunch(environment, getAgent("gemini-cli"), [], DIST)).rejects.toMatchObject({
      code: "guard-missing",
    });
    await expect(prepareLaunch(environment, getAgent("codex"), [], DIST)).rejects.toMatchObject({
      code: "guard-broken",
    });
    expect(await run(["run", "cursor"])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("quarantine") });
    expect(await run(["run", "opencode"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("could not start opencode"),
    });
  });
});
