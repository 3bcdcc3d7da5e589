import { existsSync, readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { listBackups } from "../../src/install/backups.ts";
import { readProvenance } from "../../src/install/provenance.ts";
import { resolveSkill } from "../../src/load/names.ts";
import { restoreVersion } from "../../src/review/restore.ts";
import { STORED_FILES } from "../../src/storage/formats.ts";
import { readSkill } from "../../src/storage/read-skill.ts";
import { readRecord } from "../../src/trust-store.ts";
import { skillText } from "../support/sandbox.ts";
import { createCliSandbox } from "./in-process.ts";
import { createRepository, PRELOAD_KILL_AT, saveState } from "./support.ts";

const NOTES = "~/.claude/skills/notes";

/** A sandbox and a repository with two versions of one skill, tagged `v1` and `v2`. */
function createFixture() {
  const sandbox = createCliSandbox();
  const repo = createRepository(sandbox, "notes", { "SKILL.md": skillText("notes", "v1") });
  repo.git("tag", "v1");
  const commits = { v1: repo.first, v2: repo.commit({ "SKILL.md": skillText("notes", "v2") }) };
  repo.git("tag", "v2");
  const getSource = (ref) => ({ url: repo.url, ref, commit: commits[ref] });
  const readVersion = (directory = sandbox.path(NOTES)) =>
    existsSync(directory) ? /v\d/.exec(readFileSync(`${directory}/SKILL.md`, "utf8"))[0] : "absent";
  /** The source by destination, which `update` reads, and the record's sources, which `--from-record` reads. */
  const readSources = () => ({
    installed: readProvenance(sandbox.environment, {})(sandbox.path(NOTES), undefined),
    recorded: [...readRecord(sandbox.environment.recordFile).values()].flatMap(({ source }) => source ?? []),
  });
  return { sandbox, url: repo.url, getSource, readVersion, readSources };
}

/** Each sets up the state before the command, and returns the command's arguments. */
const SETUPS = {
  install: async (sandbox, url) => ["install", "--confirm", (await sandbox.createPlan("install", `${url}#v1`)).confirm],
  async update(sandbox, url) {
    await sandbox.planAndConfirm("install", `${url}#v1`);
    return ["update", "--confirm", (await sandbox.createPlan("update", "notes", "--ref", "v2")).confirm];
  },
  async rollback(sandbox, url) {
    await sandbox.runCli(...(await SETUPS.update(sandbox, url)));
    return ["rollback", "notes", "--yes"];
  },
  async remove(sandbox, url) {
    await sandbox.planAndConfirm("install", `${url}#v1`);
    return ["remove", "notes", "--yes"];
  },
};

test.each([
  ["install", ["absent", "v1"]],
  ["update", ["v1", "v2"]],
  ["rollback", ["v2", "v1"]],
  ["remove", ["v1", "absent"]],
])(
  "after %s is killed at any step, the stored sources are those of the version that stays",
  async (command, expectedVersions) => {
    const { sandbox, url, getSource, readVersion, readSources } = createFixture();
    const args = await SETUPS[command](sandbox, url);
    const restoreState = saveState(sandbox);
    const versions = new Set();
    for (let step = 1; ; step++) {
      restoreState();
      const { signal, exitCode } = await sandbox.run(args, { env: { ...PRELOAD_KILL_AT, STOP_AT: step } });
      await sandbox.runCli("list");
      const version = readVersion();
      const installed = version === "absent" ? undefined : getSource(version);
      expect(readSources(), `step ${step}`).toEqual({ installed, recorded: installed ? [installed] : [] });
      for (const { path, source } of listBackups(sandbox.environment))
        expect(source).toEqual(getSource(readVersion(path)));
      if (signal !== "SIGKILL") {
        expect(exitCode).toBe(0);
        break;
      }
      versions.add(version);
    }
    expect([...versions]).toEqual(expectedVersions);
  },
);

/** Kills the command at the first step after which `isReached(journal)` holds. */
async function killWhen(sandbox, args, isReached) {
  const restoreState = saveState(sandbox);
  for (let step = 1; !isReached(STORED_FILES.installJournal(sandbox.environment).read()); step++) {
    restoreState();
    expect((await sandbox.run(args, { env: { ...PRELOAD_KILL_AT, STOP_AT: step } })).signal).toBe("SIGKILL");
  }
}

const isCommitted = (journal) => journal?.provenance !== undefined && !journal.swapping;

test("a recovery that is itself killed at any step still stores the source", async () => {
  const { sandbox, url, getSource, readSources } = createFixture();
  await killWhen(sandbox, await SETUPS.update(sandbox, url), isCommitted);
  const restoreState = saveState(sandbox);
  for (let step = 1, signal = "SIGKILL"; signal === "SIGKILL"; step++) {
    restoreState();
    ({ signal } = await sandbox.run(["list"], { env: { ...PRELOAD_KILL_AT, STOP_AT: step } }));
    await sandbox.runCli("list");
    expect(readSources(), `step ${step}`).toEqual({ installed: getSource("v2"), recorded: [getSource("v2")] });
  }
});

test("a skill that is edited after a killed install has its source", async () => {
  const { sandbox, url, getSource, readVersion, readSources } = createFixture();
  await killWhen(sandbox, await SETUPS.install(sandbox, url), (journal) => journal?.swapping && readVersion() === "v1");
  sandbox.write({ [`${NOTES}/mine.md`]: "Mine.\n" });
  await sandbox.runCli("list");
  expect([readVersion(), readSources()]).toEqual(["v1", { installed: getSource("v1"), recorded: [getSource("v1")] }]);
});

test("recovery does not recreate a record that was deleted after the kill", async () => {
  const { sandbox, url, getSource, readSources } = createFixture();
  const record = sandbox.path("~/team/record.json");
  const { confirm } = await sandbox.createPlan("install", `${url}#v1`, "--record", record);
  await killWhen(sandbox, ["install", "--confirm", confirm], isCommitted);
  rmSync(record);
  await sandbox.runCli("list");
  expect([existsSync(record), readSources().installed]).toEqual([false, getSource("v1")]);
});

test("a rollback of a restore by review retains the source", async () => {
  const { sandbox, url, getSource, readSources } = createFixture();
  await sandbox.planAndConfirm("install", `${url}#v1`);
  const location = await resolveSkill(sandbox.environment, "notes");
  const trusted = readSkill(location);
  sandbox.write({ [`${NOTES}/mine.md`]: "Mine.\n" });
  await restoreVersion(sandbox.environment, location, trusted);
  expect((await sandbox.runCli("rollback", "notes", "--yes")).exitCode).toBe(0);
  expect(readSources().installed).toEqual(getSource("v1"));
});
