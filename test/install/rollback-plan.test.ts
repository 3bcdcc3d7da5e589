import { existsSync, readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { listBackups } from "../../src/install/backups.ts";
import { readInstalls } from "../../src/install/provenance.ts";
import { readSkill } from "../../src/storage/read-skill.ts";
import { createCliSandbox, parseSuggestedCommand } from "./in-process.ts";
import { PRELOAD_KILL_AT, saveState } from "./support.ts";

const SKILLS = "~/.claude/skills";
const BEFORE = ["v1", "v1", "absent"];
const AFTER = ["v2", "v2", "v2"];

/** Installs two skills, and then plans to replace both and add a third. */
async function createFixture() {
  const sandbox = createCliSandbox();
  for (const name of ["a", "b"]) sandbox.addSkill(`pack/${name}`, { body: "v1" });
  await sandbox.planAndConfirm("install", "pack", "--all");
  for (const name of ["a", "b", "c"]) sandbox.addSkill(`pack/${name}`, { body: "v2" });
  const { confirm, planId } = await sandbox.createPlan("install", "pack", "--all");
  const readVersions = () =>
    ["a", "b", "c"]
      .map((name) => sandbox.path(`${SKILLS}/${name}/SKILL.md`))
      .map((file) => (existsSync(file) ? /v\d/.exec(readFileSync(file, "utf8"))[0] : "absent"));
  return { sandbox, planId, readVersions, confirmArguments: ["install", "--confirm", confirm] };
}

test("restores what a plan replaced, removes what it added, and then moves on to the plan before", async () => {
  const { sandbox, planId, readVersions, confirmArguments } = await createFixture();
  const rollback = parseSuggestedCommand((await sandbox.runCli(...confirmArguments)).text, "rollback");
  expect((await sandbox.runCli(...rollback)).error.code).toBe("confirmation-needed");
  const { json } = await sandbox.runCli(...rollback, "--yes", "--json");
  expect([json.planId, json.restored.length, json.removed.length, readVersions()]).toEqual([planId, 2, 1, BEFORE]);
  expect(await sandbox.listSkills()).toMatchObject([{ trusted: true }, { trusted: true }]);
  expect((await sandbox.runCli(...rollback, "--yes")).error.code).toBe("no-plan");
  await sandbox.runCli("rollback", "--plan", "--yes");
  expect(readVersions()).toEqual(["absent", "absent", "absent"]);
  await sandbox.runCli("rollback", "c", "--yes");
  expect(readVersions()).toEqual(["absent", "absent", "v2"]);
});

test("names a skill that was edited since the plan, and backs up the edit", async () => {
  const { sandbox, confirmArguments } = await createFixture();
  await sandbox.runCli(...confirmArguments);
  sandbox.write({ [`${SKILLS}/c/own.md`]: "Mine.\n" });
  expect((await sandbox.runCli("rollback", "--plan", "--yes")).text).toMatch(/Changed since the plan, in .*: c\n/);
  expect(listBackups(sandbox.environment).filter(({ path }) => existsSync(`${path}/own.md`))).toHaveLength(1);
});

test.each([
  ["is blocked", 1, (sandbox, { path }) => sandbox.runCli("block", path)],
  ["was deleted", 2, (_, { path }) => rmSync(path, { recursive: true })],
])("changes nothing when one backup %s", async (_, expectedExitCode, change) => {
  const { sandbox, readVersions, confirmArguments } = await createFixture();
  await sandbox.runCli(...confirmArguments);
  await change(sandbox, listBackups(sandbox.environment)[0]);
  const { exitCode } = await sandbox.runCli("rollback", "--plan", "--yes");
  expect([exitCode, readVersions()]).toEqual([expectedExitCode, AFTER]);
});

test("does not attribute an edited backup to its source", async () => {
  const { sandbox } = await createFixture();
  const destination = sandbox.path(`${SKILLS}/a`);
  const { hash } = readSkill({ kind: "skill", realPath: destination });
  sandbox.write({ [`${SKILLS}/a/own.md`]: "Mine.\n" });
  await sandbox.planAndConfirm("update", "a");
  await sandbox.runCli("rollback", "--plan", "--yes");
  expect([existsSync(`${destination}/own.md`), readInstalls(sandbox.environment)[destination].hash]).toEqual([
    true,
    hash,
  ]);
});

test.each(["install", "rollback"])(
  "after %s is killed at any step, the plan is whole or absent, and can be rolled back only if it is whole",
  async (command) => {
    const { sandbox, planId, readVersions, confirmArguments } = await createFixture();
    const rollbackArguments = ["rollback", "--plan", planId, "--yes"];
    if (command === "rollback") await sandbox.runCli(...confirmArguments);
    const restoreState = saveState(sandbox);
    const outcomes = new Set();
    for (let step = 1, signal = "SIGKILL"; signal === "SIGKILL"; step++) {
      restoreState();
      const env = { ...PRELOAD_KILL_AT, STOP_AT: step };
      ({ signal } = await sandbox.run(command === "install" ? confirmArguments : rollbackArguments, { env }));
      await sandbox.runCli("list");
      const versions = readVersions();
      expect([BEFORE, AFTER], `step ${step}`).toContainEqual(versions);
      outcomes.add(versions[0]);
      const { exitCode } = await sandbox.runCli(...rollbackArguments);
      expect([exitCode, readVersions()], `step ${step}`).toEqual([versions[0] === "v2" ? 0 : 2, BEFORE]);
    }
    expect(outcomes.size).toBe(2);
  },
);
