import * as fs from "node:fs";
import { execa } from "execa";
import { expect, test, vi } from "vitest";
import { listQuarantined, planQuarantine, quarantineSkill, restoreSkill } from "../../src/guard/quarantine.ts";
import { discoverInstalled } from "../../src/discovery/discover.ts";
import { createGuardSandbox } from "./support.ts";

vi.mock("node:fs", async (original) => {
  const real = await original();
  return { ...real, renameSync: vi.fn(real.renameSync) };
});

const createPlan = async ({ environment }) => planQuarantine(environment, await discoverInstalled(environment));

async function createLinkedSkillSandbox() {
  const sandbox = createGuardSandbox();
  sandbox.addSkill("~/.cursor/skills/notes");
  await sandbox.scan();
  const directory = sandbox.addSkill("~/.agents/skills/fresh", {
    files: { "run.sh": "", ".git/HEAD": "", "inner/SKILL.md": "" },
  });
  fs.chmodSync(`${directory}/run.sh`, 0o755);
  fs.symlinkSync("run.sh", `${directory}/link`);
  fs.symlinkSync("../../.agents/skills/fresh", sandbox.path("~/.cursor/skills/fresh"));
  const listTree = () =>
    ["~/.agents", "~/.cursor"]
      .map(sandbox.path)
      .flatMap((root) =>
        fs.readdirSync(root, { recursive: true, withFileTypes: true }).map(({ parentPath, name }) => {
          const stats = fs.lstatSync(`${parentPath}/${name}`);
          return `${parentPath}/${name} ${stats.mode} ${stats.isSymbolicLink() ? fs.readlinkSync(`${parentPath}/${name}`) : ""}`;
        }),
      )
      .sort();
  return { ...sandbox, listTree };
}

test.each(["one disk", "two disks"])(
  "a skill and its links are quarantined and restored unchanged, on %s",
  async (disks) => {
    const sandbox = await createLinkedSkillSandbox();
    const before = sandbox.listTree();
    const rename = fs.renameSync.getMockImplementation();
    fs.renameSync.mockImplementation((from, to) => {
      if (disks === "two disks" && from.includes("quarantine") !== to.includes("quarantine"))
        throw Object.assign(new Error("another disk"), { code: "EXDEV" });
      rename(from, to);
    });
    const { movable } = await createPlan(sandbox);
    expect(movable.map(({ name }) => name)).toEqual(["fresh"]);
    await quarantineSkill(sandbox.environment, movable[0]);
    expect(
      (await discoverInstalled(sandbox.environment)).map(({ discoveredPaths }) => discoveredPaths[0].name),
    ).toEqual(["notes"]);
    expect(await restoreSkill(sandbox.environment, listQuarantined(sandbox.environment)[0])).toBeUndefined();
    fs.renameSync.mockImplementation(rename);
    expect(sandbox.listTree()).toEqual(before);
    expect(listQuarantined(sandbox.environment)).toEqual([]);
  },
);

test("own work and tracked files stay, and a damaged record moves nothing", async () => {
  const sandbox = createGuardSandbox();
  for (const directory of [".cursor/skills/tracked", ".cursor/skills/loose", "~/.cursor/skills/mine"])
    sandbox.addSkill(directory);
  sandbox.markOwnWork("~/.cursor/skills/mine");
  for (const args of [["init"], ["add", ".cursor/skills/tracked"]])
    await execa("git", args, { cwd: sandbox.project, env: sandbox.env, extendEnv: false });
  const { movable, left } = await createPlan(sandbox);
  expect(movable.map(({ name }) => name)).toEqual(["loose"]);
  expect(left.map(({ name, why }) => `${name}: ${why}`)).toEqual([
    "mine: it is your own work",
    "tracked: git tracks it",
  ]);
  sandbox.write({ [sandbox.environment.recordFile]: "{" });
  await expect(createPlan(sandbox)).rejects.toMatchObject({ code: "record-damaged" });
});

test("the commands ask first, and restore overwrites nothing", async () => {
  const sandbox = await createLinkedSkillSandbox();
  const before = sandbox.listTree();
  expect((await sandbox.run(["quarantine"])).exitCode).toBe(2);
  expect(sandbox.listTree()).toEqual(before);
  expect((await sandbox.runJson(["quarantine", "fresh", "--yes"])).json).toMatchObject({
    moved: [{ name: "fresh" }],
    left: [],
  });

  const newer = sandbox.addSkill("~/.agents/skills/fresh", { body: "Newer." });
  expect(await sandbox.run(["restore", "fresh"])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("stays in quarantine"),
  });
  expect(fs.readFileSync(`${newer}/SKILL.md`, "utf8")).toContain("Newer.");
  fs.rmSync(newer, { recursive: true });
  expect((await sandbox.run(["restore"])).exitCode).toBe(0);
  expect(sandbox.listTree()).toEqual(before);
});
