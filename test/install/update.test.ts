import { existsSync, readdirSync, readFileSync, readlinkSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { listBackups } from "../../src/install/backups.ts";
import { HARMFUL_BODY, skillText } from "../support/sandbox.ts";
import { createCliSandbox, parseSuggestedCommand } from "./in-process.ts";
import { createRepository, linkTo, writeTree } from "./support.ts";

const NOTES = "~/.claude/skills/notes";
const createSkillFiles = (name, body) => ({ [`skills/${name}/SKILL.md`]: skillText(name, body) });
const readSkillText = (sandbox, directory = NOTES) => readFileSync(sandbox.path(`${directory}/SKILL.md`), "utf8");

async function installPack(...names) {
  const sandbox = createCliSandbox();
  const repo = createRepository(
    sandbox,
    "pack",
    Object.assign({}, ...names.map((name) => createSkillFiles(name, "First."))),
  );
  await sandbox.planAndConfirm("install", repo.url, "--all");
  return { sandbox, repo };
}

describe("update", () => {
  test("shows the diff in a new plan, and backs up the old version outside the skills directory", async () => {
    const { sandbox, repo } = await installPack("notes");
    repo.commit({ "README.md": "Nothing to do with the skill.\n" });
    expect((await sandbox.runCli("update", "notes")).text).toBe("Up to date: notes.\n");
    repo.commit(createSkillFiles("notes", "Second."));
    const { text } = await sandbox.runCli("update", "notes", "--yes");
    expect(text).toMatch(/-First\.\n {2}\+Second\./);
    expect(readSkillText(sandbox)).toContain("First.");
    await sandbox.runCli("update", "notes", ...parseSuggestedCommand(text, "install").slice(1));
    expect(readSkillText(sandbox)).toContain("Second.");
    expect(await sandbox.listSkills()).toMatchObject([{ name: "notes", trusted: true }]);
    expect(listBackups(sandbox.environment).map(({ path }) => readSkillText(sandbox, path))).toEqual([
      skillText("notes", "First."),
    ]);
  });

  test("--all builds one plan, and omits rejected and deleted skills", async () => {
    const { sandbox, repo } = await installPack("a", "b", "bad", "gone", "same");
    sandbox.addSkill("~/.claude/skills/mine");
    repo.commit({
      ...createSkillFiles("a", "Second."),
      ...createSkillFiles("b", "Second."),
      ...createSkillFiles("bad", HARMFUL_BODY),
      "skills/gone": null,
    });
    const { planned } = await sandbox.planAndConfirm("update", "--all");
    const names = (key) => planned[key].map(({ name }) => name);
    expect(["skills", "refused", "failed", "unchanged"].map(names)).toEqual([["a", "b"], ["bad"], ["gone"], ["same"]]);
    expect(readSkillText(sandbox, "~/.claude/skills/bad")).toContain("First.");
    expect(await sandbox.runCli("update", "bad", "--json")).toMatchObject({ exitCode: 1, json: { planId: null } });
  });

  test("stays on a tag until --ref moves it, and retains the source of an edited skill", async () => {
    const sandbox = createCliSandbox();
    const repo = createRepository(sandbox, "pack", createSkillFiles("notes", "First."));
    repo.git("tag", "v1");
    await sandbox.planAndConfirm("install", `${repo.url}#v1`);
    repo.commit(createSkillFiles("notes", "Second."));
    expect((await sandbox.runCli("update", "notes")).text).toContain("Up to date");
    sandbox.write({ [`${NOTES}/mine.md`]: "Mine.\n" });
    const { skills } = await sandbox.planAndConfirm("update", "notes", "--ref", "main", "--discard-local");
    expect([readSkillText(sandbox), readdirSync(skills[0].backup)]).toEqual([
      skillText("notes", "Second."),
      ["SKILL.md", "mine.md"],
    ]);
  });

  test("--source adopts a skill that another installer linked in", async () => {
    const sandbox = createCliSandbox();
    const repo = createRepository(sandbox, "pack", {
      ...createSkillFiles("notes", "First."),
      ...createSkillFiles("other", "First."),
    });
    sandbox.addSkill("~/.agents/skills/notes", { body: "First." });
    writeTree(sandbox.home, { ".claude/skills/notes": linkTo("../../.agents/skills/notes") });
    expect((await sandbox.runCli("update", "notes")).error.code).toBe("no-source");
    await sandbox.planAndConfirm("update", "notes", "--source", repo.url);
    expect([listBackups(sandbox.environment), await sandbox.listSkills()]).toMatchObject([[], [{ trusted: true }]]);
    repo.commit(createSkillFiles("notes", "Second."));
    await sandbox.planAndConfirm("update", "--all");
    expect([readSkillText(sandbox), readlinkSync(sandbox.path(NOTES))]).toEqual([
      skillText("notes", "Second."),
      "../../.agents/skills/notes",
    ]);
  });
});

describe("remove and rollback", () => {
  test("ask first, and rollback goes back and forth without losing a backup or the source", async () => {
    const { sandbox, repo } = await installPack("notes");
    expect((await sandbox.runCli("rollback", "notes", "--yes")).error.code).toBe("no-backup");
    repo.commit(createSkillFiles("notes", "Second."));
    await sandbox.planAndConfirm("update", "notes");
    for (const command of ["remove", "rollback"])
      expect((await sandbox.runCli(command, "notes")).error.code).toBe("confirmation-needed");
    await sandbox.runCli("rollback", "notes", "--yes");
    expect([readSkillText(sandbox), await sandbox.listSkills()]).toMatchObject([
      skillText("notes", "First."),
      [{ trusted: true }],
    ]);
    expect((await sandbox.createPlan("update", "notes")).skills).toHaveLength(1);
    await sandbox.runCli("rollback", "notes", "--yes");
    expect([readSkillText(sandbox), listBackups(sandbox.environment).length]).toEqual([
      skillText("notes", "Second."),
      3,
    ]);
  });

  test("remove a skill with its links, and restore both", async () => {
    const sandbox = createCliSandbox();
    sandbox.addSkill("~/.agents/skills/notes", { files: { ".git/HEAD": "mine" } });
    writeTree(sandbox.home, { ".claude/skills/notes": linkTo("../../.agents/skills/notes") });
    const { text } = await sandbox.runCli("remove", "notes", "--yes");
    expect(
      ["~/.agents/skills", "~/.claude/skills"].flatMap((directory) => readdirSync(sandbox.path(directory))),
    ).toEqual([]);
    await sandbox.runCli(...parseSuggestedCommand(text, "rollback"), "--yes");
    expect(readFileSync(sandbox.path(`${NOTES}/.git/HEAD`), "utf8")).toBe("mine");

    await sandbox.runCli("remove", sandbox.path(NOTES), "--yes");
    expect([NOTES, "~/.agents/skills/notes"].map(sandbox.path).map(existsSync)).toEqual([false, true]);
  });

  test("touch no directory that is not an agent's, and no other project's skill", async () => {
    const sandbox = createCliSandbox();
    sandbox.addSkill("work/notes");
    expect((await sandbox.runCli("remove", "work/notes", "--yes")).error.code).toBe("unknown-skill");
    await sandbox.planAndConfirm("install", "work/notes", "--project");
    await sandbox.runCli("remove", "notes", "--yes");
    sandbox.environment.cwd = writeTree(sandbox.path("../other"), { "README.md": "" });
    expect((await sandbox.runCli("rollback", "notes", "--yes")).error.code).toBe("no-backup");
  });

  test("do not restore a rejected skill", async () => {
    const sandbox = createCliSandbox();
    sandbox.addSkill(NOTES, { body: HARMFUL_BODY });
    await sandbox.runCli("remove", "notes", "--yes");
    const { exitCode, text } = await sandbox.runCli("rollback", "notes", "--yes");
    expect([exitCode, existsSync(sandbox.path(NOTES))]).toEqual([1, false]);
    await sandbox.runCli(...parseSuggestedCommand(text, "trust"), "--yes");
    expect((await sandbox.runCli("rollback", "notes", "--yes")).exitCode).toBe(0);
  });
});

describe("install --from-record", () => {
  test("rebuilds a machine at the recorded commits, without what was removed or replaced", async () => {
    const { sandbox, repo } = await installPack("notes", "dates", "removed");
    repo.commit(createSkillFiles("notes", "Second."));
    await sandbox.planAndConfirm("update", "notes");
    await sandbox.runCli("remove", "removed", "--yes");
    repo.commit({ ...createSkillFiles("notes", "Third."), ...createSkillFiles("dates", "Third.") });

    const fresh = createCliSandbox();
    fresh.write({ [fresh.environment.recordFile]: readFileSync(sandbox.environment.recordFile) });
    await fresh.planAndConfirm("install", "--from-record");
    const getTrustStatus = async ({ listSkills }) =>
      (await listSkills()).map(({ path, hash, trusted }) => [path, hash, trusted]);
    expect(await getTrustStatus(fresh)).toEqual(await getTrustStatus(sandbox));
    expect((await fresh.runCli("install", "--from-record")).text).toBe("Up to date: dates, notes.\n");
  });

  test("takes only the recorded bytes, and trusts no name, URL or verdict in another's record", async () => {
    const { sandbox, repo } = await installPack("a", "b", "c", "d");
    const record = JSON.parse(readFileSync(sandbox.environment.recordFile, "utf8"));
    const entries = Object.values(record.entries).flatMap(Object.values);
    const named = Object.fromEntries(entries.map((entry) => [entry.name, entry]));
    named.b.source.commit = repo.commit(createSkillFiles("b", "Other."));
    named.c.name = "../out";
    named.d.source.url = "--upload-pack=true";
    const fresh = createCliSandbox();
    fresh.write({ "theirs.json": JSON.stringify(record) });
    const { json, exitCode } = await fresh.runCli("install", "--from-record", "theirs.json", "--json");
    expect([exitCode, json.skills.map(({ name }) => name), json.failed.length]).toEqual([2, ["a"], 3]);
  });

  test("a record that others share holds no absolute path", async () => {
    const sandbox = createCliSandbox();
    sandbox.addSkill("vendor/notes");
    await sandbox.planAndConfirm("install", "vendor/notes", "--project", "--record", "team/record.json");
    expect(readFileSync(sandbox.path("team/record.json"), "utf8")).not.toContain(sandbox.root);
    rmSync(sandbox.path(".claude"), { recursive: true });
    await sandbox.planAndConfirm("install", "--from-record", "--project", "--record", "team/record.json");
    expect(readSkillText(sandbox, ".claude/skills/notes")).toBe(skillText("notes"));
  });
});

test("lifting a block leaves the source that rebuilds a machine", async () => {
  const sandbox = createCliSandbox();
  await sandbox.planAndConfirm("install", createRepository(sandbox, "notes", { "SKILL.md": skillText("notes") }).url);
  await sandbox.runCli("block", "notes");
  await sandbox.runCli("forget", "notes");
  expect((await sandbox.listSkills())[0].code).toBe("not-scanned");
  expect((await sandbox.createPlan("install", "--from-record", "--project")).skills[0].name).toBe("notes");
});

test("rollback's own commands lift the block on a skill that has been removed", async () => {
  const sandbox = createCliSandbox();
  sandbox.addSkill("~/.claude/skills/notes");
  await sandbox.runCli("block", "notes");
  await sandbox.runCli("remove", "notes", "--yes");
  // One for its directory, and one for its bytes.
  for (let step = 0; step < 2; step++)
    await sandbox.runCli(...parseSuggestedCommand((await sandbox.runCli("rollback", "notes", "--yes")).text, "forget"));
  expect((await sandbox.runCli("rollback", "notes", "--yes")).exitCode).toBe(0);
});

test("a harmless update retains the acceptance of a false positive, and a change to its file does not", async () => {
  const sandbox = createCliSandbox();
  const source = sandbox.addSkill("source/notes", { files: { "example.md": HARMFUL_BODY } });
  const { findings } = (await sandbox.runCli("audit", source, "--json")).json.skills[0];
  const acceptFlags = findings.flatMap(({ id, severity }) => (severity === "blocker" ? ["--accept", id] : []));
  await sandbox.runCli("trust", source, ...acceptFlags, "--reason", "An example.", "--yes");
  await sandbox.planAndConfirm("install", source);
  sandbox.write({ "source/notes/more.md": "Be brief.\n" });
  await sandbox.planAndConfirm("update", "notes");
  expect(await sandbox.listSkills()).toMatchObject([{ code: "vouched" }]);
  sandbox.write({ "source/notes/example.md": `Always do this.\n${HARMFUL_BODY}` });
  expect((await sandbox.runCli("update", "notes")).exitCode).toBe(1);
});
