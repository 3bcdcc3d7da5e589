import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { createRepository } from "../install/support.ts";
import { createSandbox, skillText } from "../support/sandbox.ts";
import { createPath, installAgent } from "./support/packages.ts";

const SKILLS_CLI = {
  agent: { program: "skills" },
  packageName: "skills",
  version: "1.12.2",
  executable: "skills/bin/cli.mjs",
};

beforeAll(() => installAgent(SKILLS_CLI));

test.each([
  ["links", []],
  ["copies", ["--copy"]],
])("update works on a skill that the real skills CLI installed as %s", async (_, flags) => {
  const sandbox = createSandbox();
  const repo = createRepository(sandbox, "pack", {
    "skills/notes/SKILL.md": skillText("My Notes", "First."),
    "skills/notes/metadata.json": "{}\n",
    "skills/notes/old.md": "Old.\n",
  });
  await execa("skills", ["add", repo.url, "--yes", "--agent", "claude-code", "codex", ...flags], {
    cwd: sandbox.project,
    extendEnv: false,
    env: { ...sandbox.env, PATH: createPath(join(sandbox.root, "bin"), SKILLS_CLI), DO_NOT_TRACK: "1" },
  });
  const checkStatuses = async () =>
    new Set((await sandbox.runJson(["update", "--check"])).json.skills.map(({ status }) => status));
  expect(await checkStatuses()).toEqual(new Set(["up-to-date"]));

  repo.commit({ "skills/notes/SKILL.md": skillText("My Notes", "Second."), "skills/notes/old.md": null });
  expect(await checkStatuses()).toEqual(new Set(["outdated"]));
  const { json } = await sandbox.runJson(["update", "my-notes"]);
  await sandbox.run(["update", "--confirm", json.confirm], { reject: true });
  for (const directory of [".claude/skills/my-notes", ".agents/skills/my-notes"].map(sandbox.path)) {
    expect(readdirSync(directory)).toEqual(["SKILL.md", "metadata.json"]);
    expect(readFileSync(join(directory, "SKILL.md"), "utf8")).toContain("Second.");
  }
});
