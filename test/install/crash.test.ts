import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { listBackups } from "../../src/install/backups.ts";
import { readSkill } from "../../src/storage/read-skill.ts";
import { createCliSandbox } from "./in-process.ts";
import { PRELOAD_KILL_AT, saveState } from "./support.ts";

const NAMES = ["a", "b"];

const readHash = (realPath) => (existsSync(realPath) ? readSkill({ kind: "skill", realPath }).hash : undefined);
const listTree = (directory) => readdirSync(directory, { recursive: true }).map((path) => join(directory, path));

/** Plans an update of two skills. `reset` restores the state before its confirmation. */
async function stageUpdate(sandbox) {
  for (const name of NAMES) sandbox.addSkill(`pack/${name}`, { body: "First." });
  await sandbox.planAndConfirm("install", "pack", "--all");
  const hashes = () => NAMES.map((name) => readHash(sandbox.path(`~/.claude/skills/${name}`)));
  const old = hashes();
  for (const name of NAMES) sandbox.addSkill(`pack/${name}`, { body: "Second.", files: { "more.md": "More.\n" } });
  const { confirm, skills } = await sandbox.createPlan("update", "--all");
  const reset = saveState(sandbox);
  const run = (env) => sandbox.run(["update", "--confirm", confirm], { env: { ...PRELOAD_KILL_AT, ...env } });
  return { old, next: skills.map(({ hash }) => hash), hashes, reset, run, confirm };
}

test("after a kill at any step, agents see only whole versions, and the next run finds all old or all new", async () => {
  const sandbox = createCliSandbox();
  const { old, next, hashes, reset, run, confirm } = await stageUpdate(sandbox);
  const outcomes = new Set();
  for (let step = 1; ; step++) {
    reset();
    const { signal, exitCode } = await run({ STOP_AT: step });
    if (signal !== "SIGKILL") {
      expect([exitCode, hashes(), step > 15]).toEqual([0, next, true]);
      break;
    }
    for (const [index, hash] of hashes().entries()) expect([old[index], next[index], undefined]).toContain(hash);
    expect(
      listTree(sandbox.path("~/.claude")).filter((path) => statSync(path).isFile() && !/skills\/[ab]\//.test(path)),
    ).toEqual([]);

    await sandbox.runCli("list");
    expect([old, next], `step ${step}`).toContainEqual(hashes());
    expect((await sandbox.listSkills()).map(({ trusted }) => trusted)).toEqual([true, true]);
    outcomes.add(hashes()[0]);
    if (hashes()[0] === old[0]) await sandbox.runCli("update", "--confirm", confirm);
    expect([
      hashes(),
      listBackups(sandbox.environment)
        .map(({ path }) => readHash(path))
        .sort(),
    ]).toEqual([next, old.toSorted()]);
  }
  expect(outcomes.size).toBe(2);
});

test("an error at any step leaves the old versions, unless the install is reported as done", async () => {
  const sandbox = createCliSandbox();
  const { old, next, hashes, reset, run } = await stageUpdate(sandbox);
  for (let step = 1, stopped = true; stopped; step++) {
    reset();
    const { exitCode, stderr } = await run({ STOP_AT: step, STOP_WITH: "ENOSPC" });
    stopped = stderr.includes("(stopped)");
    expect(hashes(), `step ${step}: ${stderr}`).toEqual(exitCode === 0 ? next : old);
    expect((await sandbox.listSkills()).map(({ trusted }) => trusted)).toEqual([true, true]);
  }
});

test("recovery keeps an edit that was made after the kill", async () => {
  const sandbox = createCliSandbox();
  const { old, next, hashes, reset, run } = await stageUpdate(sandbox);
  for (let step = 8; hashes()[0] !== next[0]; step++) {
    reset();
    await run({ STOP_AT: step });
  }
  sandbox.write({ "~/.claude/skills/a/mine.md": "Mine.\n" });
  await sandbox.runCli("list");
  expect(readFileSync(sandbox.path("~/.claude/skills/a/mine.md"), "utf8")).toBe("Mine.\n");
  expect(listBackups(sandbox.environment).map(({ path }) => readHash(path))).toEqual([old[0]]);
});

test.runIf(existsSync("/dev/shm"))("works when the data directory is on another file system", async () => {
  const sandbox = createCliSandbox();
  sandbox.environment.dataDir = mkdtempSync("/dev/shm/skilltrust-test-");
  onTestFinished(() => rmSync(sandbox.environment.dataDir, { recursive: true }));
  const { old, next, hashes, confirm } = await stageUpdate(sandbox);
  await sandbox.runCli("update", "--confirm", confirm);
  expect([hashes(), readdirSync(sandbox.path("~/.claude"))]).toEqual([next, ["skills"]]);
  await sandbox.runCli("rollback", "a", "--yes");
  expect(hashes()).toEqual([old[0], next[1]]);
});
