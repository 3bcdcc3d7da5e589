import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { initTeam } from "../../src/team/init.ts";
import { BROAD_TOOLS, ROOT, skillText } from "../support/sandbox.ts";
import { createRepository, RECORD } from "./support.ts";

const WORKFLOW = ".github/workflows/skilltrust.yml";
const HOSTED = `acme/skilltrust@${"a".repeat(40)}`;
const runInit = (repo, options = {}) =>
  initTeam(repo.environment, { packageDirectory: ROOT, action: HOSTED, ...options });
const readText = (repo, path) => readFileSync(repo.path(path), "utf8");

describe("team init", () => {
  test("sets up a repository whose clone verifies itself, with CRLF checkouts and nothing installed", async () => {
    const repo = createRepository();
    repo.addSkill(".claude/skills/notes");
    repo.addSkill("odd [name]/my skill");
    repo.addSkill(".agents/skills/deploy", { frontmatter: BROAD_TOOLS });
    const { exitCode, stdout } = await repo.run(["team", "init", "--owner", "@acme/security"]);
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/These still need a person:\n {2}CAUTION {2}\.agents\/skills\/deploy[^\n]*\nTo go/);
    expect(readText(repo, ".github/CODEOWNERS")).toContain(`/${RECORD} @acme/security\n`);
    expect(readText(repo, RECORD)).not.toContain(repo.root);
    await repo.vouch("deploy", { record: RECORD });
    repo.commit();

    repo.git("clone", "-q", "-c", "core.autocrlf=true", ".", "../clone");
    const { uses } = parse(readText(repo, WORKFLOW)).jobs.verify.steps.at(-1);
    const options = { cwd: repo.path("../clone"), env: repo.env, extendEnv: false };
    expect((await execa(process.execPath, [`${uses}/cli/skilltrust.cjs`, "verify"], options)).stdout).toContain(
      "3 skills",
    );
    expect(existsSync(repo.path(`../clone/${uses}/action.yml`))).toBe(true);
  });

  test("overwrites nothing, and changes nothing the second time", async () => {
    const repo = createRepository();
    repo.addSkill("skills/notes");
    const record = '{"format": 1, "entries": {}}';
    repo.write({
      [RECORD]: record,
      [WORKFLOW]: "mine",
      CODEOWNERS: "* @acme/all # everyone",
      ".gitattributes": "*.sh eol=lf\r\n",
    });
    const { waiting } = await runInit(repo);
    expect(waiting.map(({ path }) => path)).toEqual(["skills/notes"]);
    expect([readText(repo, RECORD), readText(repo, WORKFLOW)]).toEqual([record, "mine"]);
    // A new file in .github would hide this one, and a new owner would displace the present one.
    expect(existsSync(repo.path(".github/CODEOWNERS"))).toBe(false);
    expect(readText(repo, "CODEOWNERS")).toMatch(
      /^\* @acme\/all # everyone\n\n#.*\n\/\.agents\/skills\.trust\.json @acme\/all\n/,
    );
    expect(readText(repo, ".gitattributes")).toMatch(/^\*\.sh eol=lf\r\n(?:.*\r\n)+$/);
    expect((await runInit(repo)).files.map(({ outcome }) => outcome)).toEqual(["kept", "kept", "kept", "kept"]);
  });

  test("invents no owner, and takes the user's git email when there is one", async () => {
    const repo = createRepository();
    expect((await runInit(repo)).owners).toEqual([]);
    expect(readText(repo, ".github/CODEOWNERS")).not.toMatch(/^[^#\n]/m);
    repo.git("config", "user.email", "ana@example.com");
    await runInit(repo);
    expect(readText(repo, ".github/CODEOWNERS")).toContain(`\n/${RECORD} ana@example.com\n`);
    expect(await repo.verify()).toMatchObject({ passed: true, hasRecord: true });
  });

  test.each([
    ["*.png filter=lfs -text\n", true],
    ["# *.png filter=lfs\n", undefined],
  ])("with the attributes %j, the checkout's lfs input is %s", async (attributes, lfs) => {
    const repo = createRepository();
    repo.write({ ".gitattributes": attributes });
    await runInit(repo);
    expect(parse(readText(repo, WORKFLOW)).jobs.verify.steps[0].with.lfs).toBe(lfs);
  });

  test("runs a hosted copy only at a full commit", async () => {
    const repo = createRepository();
    await expect(runInit(repo, { action: "acme/skilltrust@main" })).rejects.toMatchObject({ code: "usage" });
    await expect(runInit(repo, { owner: ["@a\n* @b"] })).rejects.toMatchObject({ code: "usage" });
    await runInit(repo);
    expect(readText(repo, WORKFLOW)).toContain(`uses: ${HOSTED}`);
    expect(existsSync(repo.path(".github/actions"))).toBe(false);
  });

  test.each([".gitattributes", ".github", "CODEOWNERS"])("does not write through the link %s", async (link) => {
    const repo = createRepository();
    repo.write({ "~/.profile": "mine" });
    symlinkSync(repo.path("~/.profile"), repo.path(link));
    await expect(runInit(repo)).rejects.toMatchObject({ code: "linked-file" });
    expect([readText(repo, "~/.profile"), existsSync(repo.path(RECORD))]).toEqual(["mine", false]);
  });

  test("refuses a repository that is itself a skill, whose hash the record would keep changing", async () => {
    const repo = createRepository();
    repo.write({ "SKILL.md": skillText("root") });
    await expect(runInit(repo)).rejects.toMatchObject({ code: "record-in-skill" });
  });
});

test.each([".agents/", "*.json"])("init and verify say when git ignores the record (%s)", async (pattern) => {
  const repo = createRepository();
  repo.write({ ".gitignore": `${pattern}\n` });
  expect((await runInit(repo)).warnings).toEqual([expect.stringContaining(`git add --force ${RECORD}`)]);
  expect((await repo.verify()).warnings).toHaveLength(1);
  repo.git("add", "--force", RECORD);
  expect((await repo.verify()).warnings).toEqual([]);
});
