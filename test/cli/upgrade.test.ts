import { appendFileSync, globSync, readFileSync, rmSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { RULES_VERSION } from "../../src/skill/rules-version.ts";
import { readRecord, updateRecord } from "../../src/trust-store.ts";
import { BROAD_TOOLS, createSandbox, HARMFUL_BODY } from "../support/sandbox.ts";

/** Makes every scan in the record a clear by the previous rules. */
function ageRecord(file) {
  return updateRecord({ file }, (entries) => {
    for (const { scans } of entries.values())
      scans.builtin = { verdict: "NO-BLOCKER-FOUND", rules: RULES_VERSION - 1, at: scans.builtin.at };
  });
}

async function listCodes(sandbox, ...paths) {
  const { json } = await sandbox.runJson(["list", ...paths]);
  return Object.fromEntries(json.skills.map(({ name, code }) => [name, code]));
}

test("a clear by older rules does not count, until the first command that writes scans those bytes again", async () => {
  const sandbox = createSandbox();
  sandbox.addSkill("~/.claude/skills/good");
  sandbox.addSkill("~/.claude/skills/bad", { body: HARMFUL_BODY });
  sandbox.addSkill("~/.claude/skills/edited");
  sandbox.addSkill("~/other-project/.claude/skills/elsewhere");
  await sandbox.run(["scan", sandbox.home]);
  await ageRecord(sandbox.environment.recordFile);
  appendFileSync(sandbox.path("~/.claude/skills/edited/SKILL.md"), "More.\n");
  sandbox.addSkill("unrelated");

  const aged = readFileSync(sandbox.environment.recordFile, "utf8");
  const { json } = await sandbox.runJson(["list", sandbox.path("~/.claude/skills/bad")]);
  expect(json.skills).toMatchObject([{ trusted: false, reason: expect.stringContaining("`skilltrust scan`") }]);
  await sandbox.run(["scan", "unrelated", "--no-record"]);
  await sandbox.run(["block", "./unrelated", "--record", "other.json"]);
  expect(readFileSync(sandbox.environment.recordFile, "utf8")).toBe(aged);

  const first = await sandbox.runJson(["block", "./unrelated"]);
  expect(first.stderr).toMatch(/scanned again\. Not trusted: 1\./);
  const expected = { good: "cleared", bad: "rejected", edited: "not-scanned", elsewhere: "cleared" };
  expect(await listCodes(sandbox, sandbox.home)).toEqual(expected);
  expect((await sandbox.run(["forget", "./unrelated"])).stderr).toBe("");
});

test("a vouch stands against a new caution, which list shows until the next vouch", async () => {
  const sandbox = createSandbox();
  sandbox.addSkill(".claude/skills/wide", { frontmatter: BROAD_TOOLS });
  await sandbox.run(["trust", "wide", "--yes"]);
  const [{ scans }] = readRecord(sandbox.environment.recordFile).values();
  const listSkill = async () => (await sandbox.runJson(["list"])).json.skills[0];
  expect((await listSkill()).newCautions).toEqual([]);

  await ageRecord(sandbox.environment.recordFile);
  await sandbox.run(["scan"]);
  expect(await listSkill()).toMatchObject({ code: "vouched", newCautions: scans.builtin.cautions });
  expect((await sandbox.run(["list"])).stdout).toContain("1 new caution since the vouch (permissions/");
  await sandbox.run(["trust", "wide", "--yes"]);
  expect((await listSkill()).newCautions).toEqual([]);
});

test("verify passes a committed clear by older rules only if the current rules clear the skill too", async () => {
  const sandbox = createSandbox();
  await execa("git", ["init", "--quiet"], { cwd: sandbox.project, env: sandbox.env, extendEnv: false });
  sandbox.addSkill(".claude/skills/good");
  sandbox.addSkill(".claude/skills/bad", { body: HARMFUL_BODY });
  await sandbox.run(["scan", "--record", ".agents/skills.trust.json"]);
  await ageRecord(sandbox.path(".agents/skills.trust.json"));
  const { json } = await sandbox.runJson(["verify"]);
  expect(json.skills.map(({ name, passed }) => [name, passed])).toEqual([
    ["bad", false],
    ["good", true],
  ]);
  rmSync(sandbox.path(".claude/skills/bad"), { recursive: true });
  expect((await sandbox.run(["verify"])).exitCode).toBe(0);
});

test("the first command that writes refreshes the guard's pinned copy", async () => {
  const sandbox = createSandbox();
  // No agent is on this PATH, so none is started.
  await sandbox.run(["guard", "install", "claude", "--yes"], { env: { PATH: sandbox.home } });
  const [hookFile] = globSync(`${sandbox.environment.dataDir}/guard/claude-code-*/hook/hook.cjs`);
  const current = readFileSync(hookFile, "utf8");
  sandbox.write({ [hookFile]: "// An older hook." });
  sandbox.addSkill("a");

  await sandbox.run(["list", "a"]);
  expect(readFileSync(hookFile, "utf8")).toBe("// An older hook.");
  expect((await sandbox.run(["scan", "a"])).stderr).toBe("Updated the guard for claude-code.");
  expect(readFileSync(hookFile, "utf8")).toBe(current);
  expect((await sandbox.run(["scan", "a"])).stderr).toBe("");
});
