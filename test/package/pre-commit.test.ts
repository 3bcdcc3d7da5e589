// Commits through the real pre-commit, which installs the committed tree from a package registry.
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { HARMFUL_BODY, ROOT } from "../support/sandbox.ts";
import { createRepository, registryEnv, TEAM } from "../team/support.ts";

const VERSION = "4.7.0";
const VENV = join(resolve(ROOT, process.env.SKILLTRUST_TOOLS_DIR || ".tools"), `pre-commit-${VERSION}`);
const PRE_COMMIT = join(VENV, "bin", "pre-commit");

beforeAll(async () => {
  if (existsSync(PRE_COMMIT)) return;
  await execa("python3", ["-m", "venv", VENV]);
  await execa(join(VENV, "bin", "pip"), ["install", "--quiet", `pre-commit==${VERSION}`]);
});

async function expectCommitsToBeVerified(source) {
  const repo = createRepository();
  const env = { ...(await registryEnv()), ...repo.env };
  const options = { cwd: repo.project, env, extendEnv: false, all: true };
  const commit = () =>
    execa("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-am", "Change"], {
      ...options,
      reject: false,
    });

  repo.addSkill("skills/notes");
  await repo.run(["team", "init"]);
  repo.write({ ".pre-commit-config.yaml": stringify({ repos: [source] }) });
  repo.git("add", "-A");
  await execa(PRE_COMMIT, ["install", "--install-hooks"], options);
  // A draft that git does not track is not part of the commit.
  repo.addSkill("skills/draft", { body: HARMFUL_BODY });
  expect(await commit()).toMatchObject({ exitCode: 0, all: expect.stringMatching(/skilltrust verify\.+Passed/) });

  repo.addSkill("skills/notes", { body: "Be brief." });
  expect(await commit()).toMatchObject({ exitCode: 1, all: expect.stringContaining("does not trust 1 skill") });
  await repo.scan(TEAM, ["skills/notes"]);
  const { exitCode, all } = await commit();
  expect(exitCode).toBe(0);
  return all;
}

test("the hooks install from a clone of skilltrust, and stop an unrecorded edit", { timeout: 600_000 }, async () => {
  const { stdout: rev } = await execa("git", ["rev-parse", "HEAD"], { cwd: ROOT });
  const output = await expectCommitsToBeVerified({
    repo: ROOT,
    rev,
    hooks: [{ id: "skilltrust-verify" }, { id: "skilltrust-check" }],
  });
  expect(output).toMatch(/skilltrust check\.+Passed/);
});

test("the local hook in docs/team.md runs the copy that team init made", async () => {
  const [, config] = /```yaml\n(repos:[^`]+)```/.exec(readFileSync(join(ROOT, "docs/team.md"), "utf8"));
  await expectCommitsToBeVerified(parse(config).repos[0]);
});
