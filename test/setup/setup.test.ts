import { existsSync, globSync, readFileSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { RULES_VERSION } from "../../src/skill/rules-version.ts";
import { updateRecord } from "../../src/trust-store.ts";
import { createModelSandbox } from "../scan/llm/support.ts";
import { BROAD_TOOLS, createSandbox, HARMFUL_BODY } from "../support/sandbox.ts";

/** Claude Code's config directory with three skills. No agent is on PATH, so none is started. */
function addSkills(sandbox) {
  Object.assign(sandbox.env, { PATH: sandbox.home, SHELL: "/bin/bash" });
  sandbox.addSkill("~/.claude/skills/good");
  sandbox.addSkill("~/.claude/skills/wide", { frontmatter: BROAD_TOOLS });
  sandbox.addSkill("~/.claude/skills/bad", { body: HARMFUL_BODY });
  return sandbox;
}

const listCodes = async (sandbox) =>
  Object.fromEntries((await sandbox.runJson(["list"])).json.skills.map(({ name, code }) => [name, code]));
const readHomeFile = (sandbox, file) => readFileSync(sandbox.path(`~/${file}`), "utf8");

describe("setup", () => {
  test("--yes installs the guard with automatic scans, vouches for nothing and turns no model on", async () => {
    const sandbox = addSkills(await createModelSandbox());
    const env = { OPENAI_API_KEY: "test-key", OPENAI_BASE_URL: sandbox.settings.url };
    const { json, exitCode } = await sandbox.runJson(["setup", "--yes"], { env });
    expect(exitCode).toBe(0);
    expect(json).toMatchObject({
      withheld: { count: 2, total: 3 },
      agents: [{ agent: "claude-code", installed: true, autoScan: true, canary: "refused", problems: [] }],
      modelReview: null,
    });
    expect(await listCodes(sandbox)).toEqual({ good: "cleared", wide: "needs-review", bad: "rejected" });
    expect([sandbox.requests, existsSync(sandbox.environment.configFile)]).toEqual([[], false]);
  });

  test("without a terminal or --yes, it records the scan and edits no settings", async () => {
    const sandbox = addSkills(createSandbox());
    expect(await sandbox.run(["setup"])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--yes") });
    expect(existsSync(sandbox.path("~/.claude/settings.json"))).toBe(false);
    expect((await listCodes(sandbox)).good).toBe("cleared");
  });

  test("a repeat needs no confirmation and changes no file", async () => {
    const sandbox = addSkills(createSandbox());
    await sandbox.run(["setup", "--yes"]);
    const readFiles = () =>
      [".claude/settings.json", ".bashrc", ".config/agent/skills.trust.json"].map((file) =>
        readHomeFile(sandbox, file),
      );
    const expected = readFiles();
    const { exitCode, stdout } = await sandbox.run(["setup"]);
    expect([exitCode, readFiles()]).toEqual([0, expected]);
    expect(stdout).not.toContain("Restart");
  });

  test("after an upgrade, it rescans with the new rules and updates the guard", async () => {
    const sandbox = addSkills(createSandbox());
    const otherProject = sandbox.addSkill("~/other-project/.claude/skills/elsewhere");
    await sandbox.run(["scan", otherProject]);
    await sandbox.run(["setup", "--yes"]);
    await updateRecord({ file: sandbox.environment.recordFile }, (entries) => {
      for (const { scans } of entries.values()) scans.builtin.rules = RULES_VERSION - 1;
    });
    const [hookFile] = globSync(`${sandbox.environment.dataDir}/guard/claude-code-*/hook/hook.cjs`);
    sandbox.write({ [hookFile]: "// An older hook." });
    expect((await sandbox.run([])).stdout).toMatch(/^0 of 3 .*guard is out of date.*Next: skilltrust setup/s);

    expect((await sandbox.run(["setup"])).exitCode).toBe(0);
    expect((await sandbox.run([])).stdout).toMatch(/^1 of 3 .*Claude Code: guarded/s);
    expect((await sandbox.runJson(["list", otherProject])).json.skills).toMatchObject([{ code: "cleared" }]);
  });

  test("--no-shim and --no-auto-scan leave the shell's startup file and automatic scans out", async () => {
    const sandbox = addSkills(createSandbox());
    const { json } = await sandbox.runJson(["setup", "--yes", "--no-shim", "--no-auto-scan"]);
    expect(json.agents).toMatchObject([{ installed: true, autoScan: false, shim: "missing" }]);
    expect(existsSync(sandbox.path("~/.bashrc"))).toBe(false);
  });

  test("one agent's damaged settings do not leave another agent unguarded", async () => {
    const sandbox = addSkills(createSandbox());
    sandbox.write({ "~/.gemini/settings.json": "{ damaged" });
    const { json, exitCode, stderr } = await sandbox.runJson(["setup", "--yes"]);
    expect([exitCode, json.agents]).toMatchObject([2, [{ agent: "claude-code", installed: true }]]);
    expect(stderr).toMatch(/Gemini CLI: .*settings\.json/);
    expect(readHomeFile(sandbox, ".gemini/settings.json")).toBe("{ damaged");
  });

  test("names an agent that has no guard, and exits 1 if it installed none", async () => {
    const sandbox = createSandbox();
    sandbox.addSkill("~/.cursor/skills/good");
    const { stdout, exitCode } = await sandbox.run(["setup", "--yes"], { env: { PATH: sandbox.home } });
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/No guard exists for cursor\..*skilltrust quarantine/);
  });

  test("--llm saves the provider beside the config's other keys, but only if every review succeeded", async () => {
    const sandbox = addSkills(await createModelSandbox());
    sandbox.write({ [sandbox.environment.configFile]: '{"scannerTimeoutSeconds": 5}' });
    const readConfig = () => JSON.parse(readFileSync(sandbox.environment.configFile, "utf8"));
    const { answer } = sandbox.model;
    sandbox.model.answer = () => ({ status: 401 });
    const failed = await sandbox.runJson(["setup", "--yes", ...sandbox.flags]);
    expect(failed).toMatchObject({ exitCode: 2, json: { modelReview: null, agents: [{ installed: true }] } });
    expect((await listCodes(sandbox)).good).toBe("cleared");

    sandbox.model.answer = answer;
    expect((await sandbox.run(["setup", "--yes", ...sandbox.flags])).exitCode).toBe(0);
    expect(readConfig()).toEqual({ scannerTimeoutSeconds: 5, llm: sandbox.settings });
    expect((await listCodes(sandbox)).good).toBe("cleared");
  });
});

describe("skilltrust without arguments", () => {
  test("shows what loads, what is withheld and why, the guards and the next command, and writes nothing", async () => {
    const sandbox = addSkills(createSandbox());
    const listFiles = () => globSync("**", { cwd: sandbox.home }).concat(globSync(".*/**", { cwd: sandbox.home }));
    const expectedFiles = listFiles();
    expect((await sandbox.run([])).stdout).toMatch(/3 are withheld.*Claude Code: not guarded.*Next: skilltrust setup/s);
    expect(listFiles()).toEqual(expectedFiles);

    await sandbox.run(["setup", "--yes"]);
    const { stdout, exitCode } = await sandbox.run([]);
    expect([exitCode, stdout.split("\n")]).toEqual([
      0,
      [
        "1 of 3 skills can load:",
        "  ~/.claude/skills 1",
        "",
        "2 are withheld:",
        "  bad: blocker exfiltration/credentials",
        "  wide: caution permissions/broad-tools",
        "",
        "Claude Code: guarded, automatic scans on",
        "Model review: off",
        "",
        "Next: skilltrust review  (all commands: skilltrust --help)",
      ],
    ]);
  });

  test("does not call an agent guarded if a project disables the hooks or the hook's copy is missing", async () => {
    const sandbox = addSkills(createSandbox());
    await sandbox.run(["setup", "--yes"]);
    sandbox.write({ ".claude/settings.json": '{"disableAllHooks": true}' });
    expect((await sandbox.run([])).stdout).toMatch(/guard is disabled here \(\.claude\/settings\.json .*guard status/s);
    rmSync(`${sandbox.environment.dataDir}/guard`, { recursive: true });
    expect((await sandbox.run([])).stdout).toMatch(/guard is not working.*Next: skilltrust setup/s);
  });

  test("exits 2 for a damaged record", async () => {
    const sandbox = addSkills(createSandbox());
    sandbox.write({ [sandbox.environment.recordFile]: "{" });
    expect(await sandbox.run([])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("skills.trust.json") });
  });
});
