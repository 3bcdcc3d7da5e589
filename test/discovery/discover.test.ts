import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { describe, expect, test } from "vitest";
import { AGENTS } from "../../src/discovery/agent-directories.ts";
import { discoverSkills } from "../../src/discovery/discover.ts";
import { expandPathTemplate } from "../../src/discovery/path-templates.ts";
import { resolveSkill } from "../../src/load/names.ts";
import { getRelativePath } from "../../src/storage/paths.ts";
import { createSandbox, HARMFUL_BODY, skillText } from "../support/sandbox.ts";
import { createLink, discoverRealPaths, listDiscovered, posixTest, scanDiscovered } from "./support.ts";

describe("with no path", () => {
  test("finds a skill in every directory of every agent, and none elsewhere", async () => {
    const sandbox = createSandbox();
    const directories = new Set(
      AGENTS.flatMap(({ project, user, system = [] }) => [
        ...project.map(sandbox.path),
        ...user.map((template) => expandPathTemplate(template, sandbox.environment)),
        ...system.map((path) => join(sandbox.environment.systemRoot, path)),
      ]),
    );
    for (const directory of [...directories, "docs", "~/Downloads"]) sandbox.addSkill(`${directory}/one`);
    expect(await discoverRealPaths(sandbox)).toEqual(
      [...directories].map((directory) => getRelativePath(sandbox.root, join(directory, "one"))).sort(),
    );
  });

  test("finds parents' and nested project skills within the repository, and legacy commands", async () => {
    const sandbox = createSandbox();
    sandbox.write({
      ".git/HEAD": "",
      "apps/web/src/x": "",
      ".claude/commands/frontend/component.md": "Make one.",
      "~/.pi/agent/skills/loose.md": "Hi.",
    });
    for (const directory of [
      ".claude/skills/top",
      "apps/api/.claude/skills/nested",
      "node_modules/x/.claude/skills/no",
      "../.cursor/skills/above",
    ])
      sandbox.addSkill(directory);
    const { skills } = await listDiscovered({ environment: { ...sandbox.environment, cwd: sandbox.path("apps/web") } });
    expect(skills.map(({ name }) => name).sort()).toEqual(["frontend:component", "loose", "nested", "top"]);
  });

  posixTest("finds a project that links itself in as a skill, without looping", async () => {
    const sandbox = createSandbox();
    sandbox.write({ "SKILL.md": skillText("self") });
    sandbox.addSkill("docs/unrelated");
    createLink(sandbox, ".", ".claude/skills/self");
    createLink(sandbox, "~/", ".claude/skills/no-skill");
    expect(await discoverRealPaths(sandbox)).toEqual(["project"]);
  });

  posixTest("finds linked skills next to a SKILL.md at the top of a skills directory", async () => {
    const sandbox = createSandbox();
    sandbox.write({ "~/.claude/skills/SKILL.md": skillText("stray") });
    createLink(sandbox, sandbox.addSkill("~/work/notes"), "~/.claude/skills/notes");
    expect(await discoverRealPaths(sandbox)).toEqual(["home/.claude/skills", "home/work/notes"]);
  });

  posixTest("finds nested skills behind a linked .claude, and beneath any name", async () => {
    const sandbox = createSandbox();
    sandbox.addSkill("config/skills/linked");
    createLink(sandbox, "config", "web/.claude");
    sandbox.addSkill("two\nlines/.cursor/skills/odd");
    expect(await discoverRealPaths(sandbox)).toEqual([
      "project/config/skills/linked",
      "project/two\nlines/.cursor/skills/odd",
    ]);
  });

  posixTest(
    "searches a subdirectory of the home directory and never the whole, even as a link or a repository",
    async () => {
      const sandbox = createSandbox();
      sandbox.write({ "~/.git/HEAD": "" });
      sandbox.addSkill("~/work/web/.claude/skills/nested");
      sandbox.addSkill("~/other/.claude/skills/unrelated");
      createLink(sandbox, "~/", "../home-link");
      const environment = { ...sandbox.environment, home: sandbox.path("../home-link") };
      expect(await discoverRealPaths(sandbox, [], { ...environment, cwd: sandbox.home })).toEqual([]);
      expect(await discoverRealPaths(sandbox, [], { ...environment, cwd: sandbox.path("~/work") })).toEqual([
        "home/work/web/.claude/skills/nested",
      ]);
    },
  );

  test("follows the variables that move an agent's directory", async () => {
    const sandbox = createSandbox();
    sandbox.addSkill("~/elsewhere/skills/moved");
    expect(
      await discoverRealPaths(sandbox, [], {
        ...sandbox.environment,
        variables: { CLAUDE_CONFIG_DIR: sandbox.path("~/elsewhere") },
      }),
    ).toEqual(["home/elsewhere/skills/moved"]);
  });

  test("gives a linked worktree the main checkout's skills", async () => {
    const sandbox = createSandbox();
    sandbox.addSkill("../main/.claude/skills/shared");
    sandbox.write({ ".git": `gitdir: ${sandbox.path("../main/.git/worktrees/project")}\n` });
    expect(await discoverRealPaths(sandbox)).toEqual(["main/.claude/skills/shared"]);
  });

  test("reports a name that two of one agent's skills share, and none that different agents' skills share", async () => {
    const sandbox = createSandbox();
    for (const directory of [
      "~/.claude/skills/deploy",
      ".claude/skills/deploy",
      ".roo/skills/notes",
      ".qwen/skills/notes",
    ])
      sandbox.addSkill(directory);
    expect((await listDiscovered(sandbox)).shadowing).toEqual([
      { name: "deploy", paths: ["../home/.claude/skills/deploy", ".claude/skills/deploy"] },
    ]);
    await expect(resolveSkill(sandbox.environment, "deploy")).rejects.toMatchObject({
      code: "ambiguous-skill",
      message: expect.stringContaining("../home/.claude/skills/deploy"),
    });
  });
});

describe("with paths", () => {
  test("finds every skill beneath them: hidden, nested, or with special characters", async () => {
    const sandbox = createSandbox();
    const directories = ["pack/.vendor/a", "pack/b", "pack/b/inner", "pack/node_modules/c", "pack/技能 [x]"];
    for (const directory of [...directories, "pack/.git/no"]) sandbox.addSkill(directory);
    sandbox.write({ "pack/lower/skill.md": "Hi." });
    expect(await discoverRealPaths(sandbox, ["pack", "pack/b/SKILL.md"])).toEqual(
      [...directories, "pack/lower"].map((directory) => `project/${directory}`).sort(),
    );
  });

  test.each(["empty", "missing", "empty/README.md"])(
    "%s is exit 2, even with another path that contains a skill",
    async (path) => {
      const sandbox = createSandbox();
      sandbox.write({ "empty/README.md": "Hi." });
      expect(await sandbox.runJson(["scan", sandbox.addSkill("a"), path])).toMatchObject({
        exitCode: 2,
        json: { error: { code: "no-skills" } },
      });
    },
  );

  posixTest("lists a linked skill once, and terminates on a link cycle", async () => {
    const sandbox = createSandbox();
    sandbox.addSkill("pack/real");
    sandbox.addSkill("outside/far");
    createLink(sandbox, "pack/real", "pack/alias");
    createLink(sandbox, "pack/real/SKILL.md", "pack/stub/SKILL.md");
    createLink(sandbox, "outside", "pack/more");
    createLink(sandbox, "pack", "outside/back");
    createLink(sandbox, "..", "pack/up");
    createLink(sandbox, "nowhere", "pack/broken");
    const locations = await discoverSkills(sandbox.environment, ["pack"]);
    expect(locations.map(({ discoveredPaths }) => discoveredPaths.map(({ name }) => name))).toEqual([
      ["real", "alias", "stub"],
      ["far"],
    ]);
  });

  posixTest("scans the files beside a linked SKILL.md", async () => {
    const sandbox = createSandbox();
    sandbox.addSkill("real");
    createLink(sandbox, "real/SKILL.md", "pack/stub/SKILL.md");
    sandbox.write({ "pack/stub/notes.md": HARMFUL_BODY });
    expect((await scanDiscovered(sandbox, ["pack"])).skills).toMatchObject([
      { verdict: "REJECT", findings: expect.arrayContaining([expect.objectContaining({ file: "notes.md" })]) },
    ]);
  });

  posixTest("does not skip a skill whose SKILL.md is a FIFO, or whose name contains a newline", async () => {
    const sandbox = createSandbox();
    sandbox.addSkill("pack/a\nb");
    mkdirSync(sandbox.path("pack/pipe"));
    execaSync("mkfifo", [sandbox.path("pack/pipe/SKILL.md")]);
    expect((await listDiscovered(sandbox, ["pack"])).skills.map(({ hash }) => hash === null)).toEqual([false, true]);
  });

  test("scans every body, whatever the frontmatter", async () => {
    const sandbox = createSandbox();
    const frontmatters = {
      nameless: "---\ndescription: x\n---\n",
      broken: "---\nname: [\n---\n",
      mapping: "---\ndescription: {a: b}\n---\n",
      colon: "---\ndescription: Use when: asked\n---\n",
      none: "",
    };
    for (const [name, frontmatter] of Object.entries(frontmatters))
      sandbox.write({
        [`pack/${name}/SKILL.md`]: frontmatter + HARMFUL_BODY,
        [`pack/${name}-ok/SKILL.md`]: `${frontmatter}Say hello.`,
      });
    const { skills } = await scanDiscovered(sandbox, ["pack"]);
    expect(skills.map(({ verdict }) => verdict)).toEqual(Array(5).fill(["REJECT", "NO-BLOCKER-FOUND"]).flat());
  });

  test("reads the same name behind a byte-order mark, CRLF or UTF-16", async () => {
    const sandbox = createSandbox();
    const text = `\uFEFF${skillText("notes").replaceAll("\n", "\r\n")}`;
    sandbox.write({ "pack/a/SKILL.md": text, "pack/b/SKILL.md": Buffer.from(text, "utf16le") });
    expect((await listDiscovered(sandbox, ["pack"])).skills.map(({ name }) => name)).toEqual(["notes", "notes"]);
  });
});
