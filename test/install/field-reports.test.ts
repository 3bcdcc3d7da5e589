/** Faults that users of other installers reported. */
import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readSkill } from "../../src/storage/read-skill.ts";
import { readRecord } from "../../src/trust-store.ts";
import { HARMFUL_BODY, skillText } from "../support/sandbox.ts";
import { createCliSandbox, parseSuggestedCommand } from "./in-process.ts";
import { createRepository, linkTo, writeTree } from "./support.ts";

const NOTES = "~/.claude/skills/notes";
const listFiles = (sandbox) =>
  readSkill({ kind: "skill", realPath: sandbox.path(NOTES) }).files.map(({ path }) => path);
const readText = (sandbox, file) => readFileSync(sandbox.path(`${NOTES}/${file}`), "utf8");

async function installNotes(files = {}) {
  const sandbox = createCliSandbox();
  const repo = createRepository(sandbox, "pack", { "notes/SKILL.md": skillText("notes", "First."), ...files });
  await sandbox.planAndConfirm("install", repo.url, "--skill", "notes");
  return { sandbox, repo };
}

describe("a skill that moved inside its repository", () => {
  test("is updated from the one path with its name, which becomes its source", async () => {
    const { sandbox, repo } = await installNotes();
    repo.commit({ notes: null, "writing/jottings/SKILL.md": skillText("notes", "Second.") });
    expect((await sandbox.runCli("update", "--check")).text).toContain("moved to writing/jottings");
    const { planned } = await sandbox.planAndConfirm("update", "notes");
    expect(planned.skills[0].notes).toEqual(["moved in the source from notes to writing/jottings"]);
    expect(await sandbox.listSkills()).toMatchObject([{ trusted: true, source: { path: "writing/jottings" } }]);
    expect(readText(sandbox, "SKILL.md")).toContain("Second.");
  });

  test("is not guessed among different skills of its name", async () => {
    const { sandbox, repo } = await installNotes();
    repo.commit({ notes: null, "a/notes/SKILL.md": skillText("notes", "A."), "b/notes/SKILL.md": skillText("notes") });
    const { error } = await sandbox.runCli("update", "notes");
    expect([error.code, error.message]).toEqual(["ambiguous-skill", expect.stringContaining("a/notes, b/notes")]);
  });
});

describe("a file that the user added", () => {
  const UPDATE = { "notes/SKILL.md": skillText("notes", "Second."), "notes/old.md": null };

  test.each([
    ["its stored manifest", () => undefined],
    ["the installed commit", (sandbox) => rmSync(`${sandbox.environment.dataDir}/manifests`, { recursive: true })],
  ])("is told from a file that the source deleted by %s, and survives two updates", async (_, prepare) => {
    const { sandbox, repo } = await installNotes({ "notes/old.md": "Old.\n" });
    prepare(sandbox);
    sandbox.write({ [`${NOTES}/templates/own.md`]: "Mine.\n", [`${NOTES}/__pycache__/a.pyc`]: "stale" });
    repo.commit(UPDATE);
    expect((await sandbox.runCli("update", "notes")).text).toContain("keeps local files: templates/own.md\n");
    const { planned } = await sandbox.planAndConfirm("update", "notes");
    expect(planned.planText).toContain('  local "templates/own.md"\n');
    expect((await sandbox.runCli("update", "notes")).text).toBe("Up to date: notes.\n");
    repo.commit({ "notes/new.md": "New.\n" });
    await sandbox.planAndConfirm("update", "--all");
    expect(listFiles(sandbox)).toEqual(["SKILL.md", "new.md", "templates/own.md"]);
    expect(await sandbox.listSkills()).toMatchObject([{ trusted: true }]);
  });

  test("is kept for a directory source, and is not attributed to the source", async () => {
    const sandbox = createCliSandbox();
    await sandbox.planAndConfirm("install", sandbox.addSkill("notes", { files: { "old.md": "Old.\n" } }));
    sandbox.write({ [`${NOTES}/own.md`]: "Mine.\n" });
    writeTree(sandbox.project, UPDATE);
    await sandbox.planAndConfirm("update", "notes");
    expect(listFiles(sandbox)).toEqual(["SKILL.md", "own.md"]);
    const attributed = [...readRecord(sandbox.environment.recordFile)].filter(([, { source }]) => source);
    expect(attributed.map(([hash]) => hash)).toEqual([
      readSkill({ kind: "skill", realPath: sandbox.path("notes") }).hash,
    ]);
  });

  test("is named as replaced when the source takes its path, as an edited file is", async () => {
    const { sandbox, repo } = await installNotes();
    sandbox.write({ [`${NOTES}/docs`]: "Mine.\n", [`${NOTES}/SKILL.md`]: skillText("notes", "Edited.") });
    repo.commit({ "notes/Docs/a.md": "Theirs.\n" });
    const { skills } = await sandbox.planAndConfirm("update", "notes").then(({ planned }) => planned);
    expect(skills[0].notes).toEqual(["replaces your local changes, which stay in the backup: SKILL.md, docs"]);
    expect(listFiles(sandbox)).toEqual(["Docs/a.md", "SKILL.md"]);
  });

  test.each([
    ["is harmful", { "own.md": HARMFUL_BODY }],
    ["cannot be copied", { "own.md": linkTo(import.meta.filename) }],
    ["cannot be read", { "own.md": linkTo("missing.md") }],
  ])("and that %s stops the update, until --discard-local", async (_, files) => {
    const { sandbox, repo } = await installNotes();
    writeTree(sandbox.path(NOTES), files);
    repo.commit(UPDATE);
    const { exitCode, text } = await sandbox.runCli("update", "notes");
    expect([exitCode, text]).toEqual([1, expect.stringContaining("add --discard-local")]);
    const { skills } = await sandbox.planAndConfirm("update", "notes", "--discard-local");
    expect([listFiles(sandbox), readdirSync(skills[0].backup)]).toEqual([["SKILL.md"], ["SKILL.md", "own.md"]]);
  });

  test("retains its permissions, and those of its directories", async () => {
    const { sandbox, repo } = await installNotes();
    sandbox.write({ [`${NOTES}/private/token.txt`]: "Mine.\n" });
    const modes = { "": 0o750, private: 0o700, "private/token.txt": 0o600 };
    for (const [path, mode] of Object.entries(modes)) chmodSync(sandbox.path(`${NOTES}/${path}`), mode);
    repo.commit(UPDATE);
    await sandbox.planAndConfirm("update", "notes");
    expect(Object.keys(modes).map((path) => lstatSync(sandbox.path(`${NOTES}/${path}`)).mode & 0o777)).toEqual(
      Object.values(modes),
    );
  });

  test("and then edits before confirming cancels the plan", async () => {
    const { sandbox, repo } = await installNotes();
    sandbox.write({ [`${NOTES}/own.md`]: "Mine.\n" });
    repo.commit(UPDATE);
    const { confirm } = await sandbox.createPlan("update", "notes");
    sandbox.write({ [`${NOTES}/own.md`]: "Newer.\n" });
    expect((await sandbox.runCli("update", "--confirm", confirm)).exitCode).toBe(1);
    expect(readText(sandbox, "own.md")).toBe("Newer.\n");
  });
});

test("update --all leaves an edit when the source has not changed, and a named update restores it", async () => {
  const { sandbox } = await installNotes();
  sandbox.write({ [`${NOTES}/SKILL.md`]: skillText("notes", "Edited.") });
  expect((await sandbox.runCli("update", "--all")).text).toBe("Up to date: notes.\n");
  await sandbox.planAndConfirm("update", "notes");
  expect(readText(sandbox, "SKILL.md")).toContain("First.");
});

describe("a skill that needs a sibling", () => {
  const PACK = {
    "skills/notes/SKILL.md": skillText("notes", "Read ../base/SKILL.md. Then `import '../components/Button'`."),
    "skills/notes/docs/more.md": "See [the index](../SKILL.md).\n",
    "skills/base/SKILL.md": skillText("base"),
  };
  const listNotes = async (sandbox, ...args) =>
    (await sandbox.createPlan("install", ...args)).skills.flatMap(({ notes }) => notes);

  test("offers it, unless it is in the plan or installed", async () => {
    const sandbox = createCliSandbox();
    const { url } = createRepository(sandbox, "pack", PACK);
    expect(await listNotes(sandbox, url, "--skill", "notes")).toEqual([
      "needs ../base, which is not installed. To install it too: --skill base",
    ]);
    expect(await listNotes(sandbox, url, "--all")).toEqual([]);
    const [note] = await listNotes(sandbox, `${url}#:skills/notes`);
    await sandbox.planAndConfirm(...parseSuggestedCommand(note, "install"));
    expect(await listNotes(sandbox, url, "--skill", "notes")).toEqual([]);
  });

  test("says that it is missing from the source", async () => {
    const sandbox = createCliSandbox();
    const { url } = createRepository(sandbox, "pack", { ...PACK, "skills/base/SKILL.md": null });
    expect(await listNotes(sandbox, url)).toEqual([
      "needs ../base, which is not installed, and is missing from the source",
    ]);
  });
});

describe("a link in a source", () => {
  const PACK = {
    "shared/style.md": "Be brief.\n",
    "notes/SKILL.md": skillText("notes"),
    "notes/style.md": linkTo("../shared/style.md"),
    "notes/shared": linkTo("../shared"),
  };

  test.each(["url", "directory"])("to a shared file is scanned and installed as a copy, from the %s", async (key) => {
    const sandbox = createCliSandbox();
    const repo = createRepository(sandbox, "pack", PACK);
    const { planned } = await sandbox.planAndConfirm("install", repo[key]);
    expect(planned.skills[0].notes).toContain(
      "style.md links to another part of the source, and is installed as a copy",
    );
    expect(listFiles(sandbox)).toEqual(["SKILL.md", "shared/style.md", "style.md"]);
    expect(lstatSync(sandbox.path(`${NOTES}/style.md`)).isFile()).toBe(true);
    repo.commit({ "shared/style.md": HARMFUL_BODY });
    const { json } = await sandbox.runCli("update", "notes", "--json");
    expect(json.refused).toMatchObject([{ verdict: "REJECT" }]);
    // The reported path names the bytes that would be installed.
    expect((await sandbox.runCli("audit", json.refused[0].path, "--json")).json.skills[0].hash).toBe(
      json.refused[0].hash,
    );
  });

  test.each([
    ["an untracked file", { "notes/key.md": linkTo("../.env") }],
    ["a directory with an untracked file", { "notes/keys": linkTo("../config"), "config/a.md": "A.\n" }],
    ["git's own files", { "notes/key.md": linkTo("../.git/config") }],
  ])("to %s of a checkout is refused", async (_, files) => {
    const sandbox = createCliSandbox();
    const { directory } = createRepository(sandbox, "pack", { "notes/SKILL.md": skillText("notes"), ...files });
    writeTree(directory, { ".env": "ZSECRETZ", "config/local.md": "ZSECRETZ" });
    const { exitCode, text } = await sandbox.runCli("install", directory, "--verbose");
    expect([exitCode, text]).toEqual([1, expect.stringContaining("links out of the skill")]);
    expect(text).not.toContain("ZSECRETZ");
  });

  test("to another file of a directory that is not a repository is refused", async () => {
    const sandbox = createCliSandbox();
    const { exitCode } = await sandbox.runCli("install", writeTree(sandbox.path("downloads"), PACK));
    expect([exitCode, existsSync(sandbox.path(NOTES))]).toEqual([1, false]);
  });

  test.each(["url", "directory"])("that is broken is left out and named, from the %s", async (key) => {
    const sandbox = createCliSandbox();
    const files = { "notes/SKILL.md": skillText("notes"), "notes/stray": linkTo("gone.md"), other: linkTo("gone") };
    const { planned } = await sandbox.planAndConfirm("install", createRepository(sandbox, "pack", files)[key]);
    expect(planned.skills[0].notes).toEqual(["stray is a broken link, and is left out"]);
    expect([readdirSync(sandbox.path(NOTES)), await sandbox.listSkills()]).toMatchObject([
      ["SKILL.md"],
      [{ trusted: true }],
    ]);
  });
});

test.each([
  ["skill.md", skillText("notes"), /Note: Claude Code, Codex, .*skip a skill whose file is named skill\.md/],
  ["SKILL.md", `\uFEFF${skillText("notes")}`, /Note: Codex .*skip a skill that starts with a byte-order mark/],
])("the plan names the agents that will not load this %s", async (fileName, text, expectedNote) => {
  const sandbox = createCliSandbox();
  sandbox.write({ [`notes/${fileName}`]: text });
  expect(await sandbox.runCli("install", "notes")).toMatchObject({
    exitCode: 0,
    text: expect.stringMatching(expectedNote),
  });
});
