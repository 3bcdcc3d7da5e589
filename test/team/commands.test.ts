import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { readRecord } from "../../src/trust-store.ts";
import { BROAD_TOOLS } from "../support/sandbox.ts";
import { createRepository, RECORD, TEAM } from "./support.ts";

test("a finding id from a repository's record stays one word of text in a suggested command", async () => {
  const repo = createRepository();
  repo.addSkill("skills/notes");
  await repo.scan(TEAM);
  repo.editRecord((entry) => {
    entry.scans.yara = { verdict: "REJECT", at: entry.scans.builtin.at, blockers: ["x; echo \x1B[2J"] };
  });
  const { stdout } = await repo.run(["trust", "skills/notes", "--record", RECORD, "--yes"]);
  expect(stdout).toContain("--accept 'x; echo \\u{1b}[2J' --reason");
});

test("a shared record's block holds with --no-record, and a missing one is exit 2 with nothing recorded", async () => {
  const repo = createRepository();
  repo.addSkill("skills/notes");
  await repo.block("skills/notes", { record: "../org.json" });
  const blocked = await repo.runJson(["scan", "skills", "--no-record", "--shared", "../org.json"]);
  expect([blocked.exitCode, blocked.json.skills[0].code]).toEqual([1, "blocked-by-hand"]);
  for (const command of ["scan", "audit"]) {
    const missing = await repo.runJson([command, "skills", "--shared", "../typo.json"]);
    expect([missing.exitCode, missing.json.error.code]).toEqual([2, "record-damaged"]);
  }
  expect(existsSync(repo.environment.recordFile)).toBe(false);
});

test("with the repository's record, a name means its skill and not the user's", async () => {
  const repo = createRepository();
  repo.addSkill("tools/deploy", { frontmatter: BROAD_TOOLS });
  repo.addSkill("~/.claude/skills/deploy");
  repo.addSkill("~/.claude/skills/personal");
  await repo.run(["trust", "deploy", "--record", RECORD, "--yes"]);
  const { json } = await repo.runJson(["list", "--record", RECORD]);
  expect(json.skills.map(({ path, code }) => [path, code])).toEqual([["tools/deploy", "vouched"]]);
  expect((await repo.runJson(["block", "personal", "--record", RECORD])).json.name).toBe("personal");
});

test("refuses a record that nothing would read: one with no name, or a second one in a subdirectory", async () => {
  const repo = createRepository();
  repo.addSkill("tools/deploy");
  await repo.scan(TEAM);
  const { exitCode, stderr } = await repo.run(["block", "./deploy", "--record", RECORD], { cwd: repo.path("tools") });
  expect([exitCode, existsSync(repo.path("tools/.agents"))]).toEqual([2, false]);
  expect(stderr).toContain(`--record ../${RECORD}`);
  expect((await repo.run(["scan", "tools", "--record", ""])).exitCode).toBe(2);
});

test("suggested commands keep the paths and the record", async () => {
  const repo = createRepository();
  repo.addSkill("vendor/notes");
  for (const command of ["list", "review"]) {
    const { stdout } = await repo.run([command, "vendor", "--record", "ours.json"]);
    expect(stdout).toMatch(/skilltrust scan \.\/vendor --record ours\.json$/m);
  }
});

test("forget says when another record still blocks the skill, and its command lifts that block", async () => {
  const repo = createRepository();
  repo.addSkill("vendor/notes");
  await repo.block("vendor/notes", { record: "../org.json" });
  const { stdout } = await repo.run(["forget", "vendor/notes", "--shared", "../org.json"]);
  expect(stdout).toContain("still blocked by the shared record");
  await repo.run(stdout.split("skilltrust forget ").at(-1).split(" ").toSpliced(0, 0, "forget"));
  expect(readRecord(repo.path("../org.json")).size).toBe(0);
});
