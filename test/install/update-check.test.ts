/** `update --check`, and updates of skills that other installers put there. */
import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync, readlinkSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createCliSandbox } from "./in-process.ts";
import { formatGhSkillText, formatLockFile } from "./other-installers.ts";
import { createRepository, linkTo, mockGitHub, serveRepositories, writeTree } from "./support.ts";

const NOTES = "~/.agents/skills/notes";
const formatSourceText = (body, name = "notes") => `---\nname: ${name}\ndescription: Takes notes.\n---\n\n${body}\n`;
const readBody = (sandbox, directory = NOTES) => readFileSync(sandbox.path(`${directory}/SKILL.md`), "utf8");

async function checkStatuses(sandbox, ...args) {
  const { json, exitCode } = await sandbox.runCli("update", "--check", "--json", ...args);
  return [exitCode, Object.fromEntries(json.skills.map(({ name, status }) => [name, status]))];
}

async function createGitHubPack(files) {
  const sandbox = createCliSandbox();
  const repo = createRepository(sandbox, "acme/pack", { "skills/notes/old.md": "Old.\n", ...files });
  mockGitHub(sandbox, await serveRepositories(sandbox));
  return { sandbox, repo };
}

test("--check lists what is outdated, sets the exit code, and stores nothing", async () => {
  const sandbox = createCliSandbox();
  const files = ["a", "b", "gone"].map((name) => [`${name}/SKILL.md`, formatSourceText("First.", name)]);
  const repo = createRepository(sandbox, "pack", Object.fromEntries(files));
  await sandbox.planAndConfirm("install", repo.url, "--all", "--agent", "claude-code", "--agent", "codex");
  sandbox.addSkill("~/.claude/skills/mine");
  const expected = { a: "up-to-date", b: "up-to-date", gone: "up-to-date", mine: "no-source" };
  expect(await checkStatuses(sandbox)).toEqual([0, expected]);

  const commit = repo.commit({ "a/SKILL.md": formatSourceText("Second.", "a") });
  const listStoredFiles = () => readdirSync(sandbox.environment.dataDir, { recursive: true });
  const storedFiles = listStoredFiles();
  expect(await sandbox.runCli("update", "--check")).toMatchObject({
    exitCode: 1,
    text: `4 skills: 1 outdated, 2 up to date, 1 with no known source.
${repo.url}
  a  ${repo.first.slice(0, 7)} -> ${commit.slice(0, 7)}
To see the changes in a plan: skilltrust update --all
`,
  });
  expect(listStoredFiles()).toEqual(storedFiles);
  expect(await checkStatuses(sandbox, "b")).toEqual([0, { b: "up-to-date" }]);
  repo.commit({ gone: null });
  expect(await checkStatuses(sandbox)).toEqual([2, { ...expected, a: "outdated", gone: "failed" }]);
});

test.each(["sha1", "sha256"])("an update from a %s repository transfers only the changed files", async (format) => {
  const sandbox = createCliSandbox();
  const files = {
    "SKILL.md": formatSourceText("First."),
    "data.txt": randomBytes(30_000).toHex().replace(/.{60}/g, "$& "),
  };
  const repo = createRepository(sandbox, "notes", files, format);
  const served = await serveRepositories(sandbox);
  await sandbox.planAndConfirm("install", `${served.url}/notes`);
  const installBytes = served.bytes;
  repo.commit({ "SKILL.md": formatSourceText("Second.") });
  await sandbox.planAndConfirm("update", "notes");
  expect(served.bytes - installBytes).toBeLessThan(installBytes / 5);
  expect(readFileSync(sandbox.path("~/.claude/skills/notes/data.txt"), "utf8")).toBe(files["data.txt"]);
});

describe("a skill that the skills CLI installed", () => {
  async function createInstall(lockFile, directories = [NOTES]) {
    const text = formatSourceText("First.");
    const { sandbox, repo } = await createGitHubPack({
      "skills/notes/SKILL.md": text,
      "skills/notes/metadata.json": "{}",
    });
    for (const directory of directories) writeTree(sandbox.path(directory), { "SKILL.md": text, "old.md": "Old.\n" });
    const entry = { source: "acme/pack", sourceType: "github", skillPath: "skills/notes/SKILL.md", commit: repo.first };
    sandbox.write({ [lockFile]: formatLockFile({ Notes: entry }) });
    const publish = () =>
      repo.commit({ "skills/notes/SKILL.md": formatSourceText("Second."), "skills/notes/old.md": null });
    return { sandbox, repo, publish };
  }

  test("is up to date without the files that it omits, then updates behind its links, and rolls back", async () => {
    const { sandbox, repo, publish } = await createInstall("~/.agents/.skill-lock.json");
    writeTree(sandbox.home, { ".claude/skills/notes": linkTo("../../.agents/skills/notes") });
    sandbox.write({ [`${NOTES}/own.md`]: "Mine.\n" });
    repo.commit({ "README.md": "Unrelated.\n" });
    expect((await sandbox.runCli("update", "--all")).text).toBe("Up to date: notes.\n");
    publish();
    expect(await checkStatuses(sandbox)).toEqual([1, { notes: "outdated" }]);
    await sandbox.planAndConfirm("update", "notes");
    expect(readdirSync(sandbox.path(NOTES))).toEqual(["SKILL.md", "metadata.json", "own.md"]);
    expect(readlinkSync(sandbox.path("~/.claude/skills/notes"))).toBe("../../.agents/skills/notes");
    expect(await checkStatuses(sandbox)).toEqual([0, { notes: "up-to-date" }]);
    await sandbox.runCli("rollback", "--plan", "--yes");
    expect([readBody(sandbox), await checkStatuses(sandbox)]).toEqual([
      formatSourceText("First."),
      [1, { notes: "outdated" }],
    ]);
  });

  test("as a copy for each of a project's agents is one skill", async () => {
    const directories = [".agents/skills/notes", ".claude/skills/notes"];
    const { sandbox, publish } = await createInstall("skills-lock.json", directories);
    publish();
    expect((await sandbox.runCli("update", "notes")).text).toContain("(1 skill, 2 files)");
    await sandbox.planAndConfirm("update", "notes");
    for (const directory of directories) expect(readBody(sandbox, directory)).toContain("Second.");
  });

  test("with no recorded version keeps every file that the source lacks, and says so", async () => {
    const { sandbox, repo, publish } = await createInstall("skills-lock.json", [".agents/skills/notes"]);
    sandbox.write({ "skills-lock.json": formatLockFile({ notes: { source: repo.directory, sourceType: "local" } }) });
    publish();
    const { skills } = await sandbox.createPlan("update", "notes");
    expect(skills[0].notes).toContain("keeps files that are local, or that the source has deleted: old.md");
  });

  test.each([
    [{ source: "example.com", sourceType: "well-known" }, "no-source"],
    [{ source: "--upload-pack=true", sourceType: "git" }, "bad-source"],
  ])("from %j is not fetched", async (entry, expectedCode) => {
    const sandbox = createCliSandbox();
    sandbox.addSkill(".agents/skills/notes");
    sandbox.write({ "skills-lock.json": formatLockFile({ notes: entry }) });
    expect((await sandbox.runCli("update", "notes")).error.code).toBe(expectedCode);
  });
});

describe("a skill that gh skill installed", () => {
  async function createInstall(metadata) {
    const { sandbox, repo } = await createGitHubPack({ "skills/notes/SKILL.md": formatSourceText("First.") });
    repo.git("tag", "v1.2.0");
    const tree = repo.git("rev-parse", "HEAD:skills/notes");
    writeTree(sandbox.path(NOTES), {
      "SKILL.md": formatGhSkillText("notes", "First.\n", { "github-tree-sha": tree, ...metadata }),
      "old.md": "Old.\n",
    });
    const publish = (body) =>
      repo.commit({ "skills/notes/SKILL.md": formatSourceText(body), "skills/notes/old.md": null });
    return { sandbox, repo, publish };
  }

  test("is up to date despite its metadata, and then follows its branch", async () => {
    const { sandbox, publish } = await createInstall();
    expect(await checkStatuses(sandbox)).toEqual([0, { notes: "up-to-date" }]);
    sandbox.write({ [`${NOTES}/own.md`]: "Mine.\n" });
    publish("Second.");
    const { json } = await sandbox.runCli("update", "--check", "--json");
    expect(json.skills).toMatchObject([
      { status: "outdated", source: { from: "gh-skill" }, localFiles: ["own.md"], editedFiles: [] },
    ]);
    await sandbox.planAndConfirm("update", "--all");
    expect([readBody(sandbox), readdirSync(sandbox.path(NOTES))]).toEqual([
      formatSourceText("Second."),
      ["SKILL.md", "own.md"],
    ]);
  });

  test("from a release follows the highest version tag, update after update", async () => {
    const { sandbox, repo, publish } = await createInstall({ "github-ref": "refs/tags/v1.2.0" });
    for (const tag of ["v1.9.0", "v1.10.0"]) {
      publish(tag);
      repo.git("tag", "--annotate", "--message", tag, tag);
      repo.git("tag", "--force", "v2.0.0-beta.1", publish("Unreleased."));
      await sandbox.planAndConfirm("update", "notes");
      expect(readBody(sandbox)).toContain(tag);
    }
  });

  test("with --pin stays until --ref moves it", async () => {
    const { sandbox, publish } = await createInstall({ "github-pinned": "main" });
    publish("Second.");
    expect(await checkStatuses(sandbox)).toEqual([0, { notes: "pinned" }]);
    expect((await sandbox.runCli("update", "notes")).text).toContain("Pinned by gh skill");
    await sandbox.planAndConfirm("update", "notes", "--ref", "main");
    expect(existsSync(sandbox.path(`${NOTES}/old.md`))).toBe(false);
  });

  test("from a local directory updates from it, and never searches a directory that is not a skill", async () => {
    const sandbox = createCliSandbox();
    const source = writeTree(sandbox.path("source/notes"), { "SKILL.md": formatSourceText("Second.") });
    sandbox.write({ [`${NOTES}/SKILL.md`]: `---\nmetadata:\n    local-path: ${source}\nname: notes\n---\nFirst.\n` });
    expect((await sandbox.createPlan("update", "notes")).skills[0].source).toEqual({ url: source });
    rmSync(`${source}/SKILL.md`);
    sandbox.addSkill("source/notes/private/notes");
    expect(await checkStatuses(sandbox)).toEqual([0, { notes: "no-source" }]);
  });
});
