import { createHash } from "node:crypto";
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readRecord } from "../../src/trust-store.ts";
import { BROAD_TOOLS, HARMFUL_BODY, skillText } from "../support/sandbox.ts";
import { createCliSandbox, parseSuggestedCommand } from "./in-process.ts";
import { createRepository, createScript, linkTo, serveRepositories, writeTree } from "./support.ts";

const SKILLS = "~/.claude/skills";
const sha256 = (data) => createHash("sha256").update(data).digest("hex");

describe("a plan", () => {
  test("names every input, has the ID of its text, and writes to no skills directory", async () => {
    const sandbox = createCliSandbox();
    const repo = createRepository(sandbox, "notes", { "SKILL.md": skillText("notes") });
    const { planId, planText, skills } = await sandbox.createPlan("install", repo.url);
    expect(planId).toBe(sha256(planText).slice(0, 16));
    expect(planText).toBe(`skilltrust plan 1
record "${sandbox.environment.recordFile}"
skill "notes"
  source "${repo.url}"
  commit ${repo.first}
  hash ${skills[0].hash}
  destination "${sandbox.path(`${SKILLS}/notes`)}"
  replaces nothing
  verdict NO-BLOCKER-FOUND
  trust cleared
  file ${sha256(skillText("notes"))} 644 "SKILL.md"
`);
    const again = await sandbox.runCli("install", repo.url, "--yes", "--verbose");
    expect(again.text).toContain(planText);
    expect(again.text).toContain(`"INSTALL ${planId}"`);
    expect((await sandbox.createPlan("install", repo.url, "--project")).planId).not.toBe(planId);
    expect(
      [sandbox.path("~/.claude"), sandbox.path(".claude"), sandbox.environment.recordFile].filter(existsSync),
    ).toEqual([]);
  });

  test("is confirmed by its exact line, once, and by nothing else", async () => {
    const sandbox = createCliSandbox();
    sandbox.addSkill("notes");
    sandbox.addSkill("other");
    const { confirm, planId } = await sandbox.createPlan("install", "notes");
    const nearMisses = [
      "",
      "yes",
      planId,
      confirm.toLowerCase(),
      `${confirm} please`,
      ` ${confirm}`,
      `${confirm}\n`,
      `INSTALL ${"0".repeat(16)}`,
    ];
    const others = [["other"], ["notes", "--project"], ["--as", "x"], ["--skill", "x"], ["--record", "r.json"]];
    for (const args of [
      ...nearMisses.map((line) => ["--confirm", line]),
      ...others.map((args) => [...args, "--confirm", confirm]),
    ]) {
      expect(await sandbox.runCli("install", ...args), args.join(" ")).toMatchObject({
        exitCode: 1,
        text: expect.stringContaining("Cancelled"),
      });
    }
    expect(await sandbox.listSkills()).toEqual([]);
    expect((await sandbox.runCli("install", "notes", "--confirm", confirm)).exitCode).toBe(0);
    await sandbox.runCli("remove", `${sandbox.home}/.claude/skills/notes`, "--yes");
    expect((await sandbox.runCli("install", "notes", "--confirm", confirm)).exitCode).toBe(1);
  });

  test("is confirmed at the prompt by its exact line, and dropped for anything else", async () => {
    const sandbox = createCliSandbox();
    sandbox.addSkill("notes");
    const { confirm } = await sandbox.createPlan("install", "notes");
    for (const keys of ["yes\n", `${confirm} \n`, ""]) {
      expect((await sandbox.runInTerminal(keys, "install", "notes", "--yes")).exitCode, keys).toBe(1);
      expect((await sandbox.runCli("install", "--confirm", confirm)).exitCode).toBe(1);
    }
    await sandbox.runInTerminal(`${confirm}\n`, "install", "notes");
    expect(await sandbox.listSkills()).toMatchObject([{ name: "notes", trusted: true }]);
  });

  test("from a dry run cannot be confirmed", async () => {
    const sandbox = createCliSandbox();
    sandbox.addSkill("notes");
    const { json, text } = await sandbox.runCli("install", "notes", "--dry-run", "--json");
    expect(text).not.toContain("INSTALL");
    expect((await sandbox.runCli("install", "notes", "--confirm", `INSTALL ${json.planId}`)).exitCode).toBe(1);
  });

  const getPlanFile = (sandbox, { planId }, name) => join(sandbox.environment.dataDir, "plans", planId, name);
  test.each([
    ["the source is edited", (sandbox) => sandbox.write({ "notes/more.md": "More.\n" })],
    ["the source is gone", (sandbox) => rmSync(sandbox.path("notes"), { recursive: true })],
    ["the destination is created", (sandbox) => sandbox.addSkill(`${SKILLS}/notes`, { body: "Mine." })],
    ["the skill is blocked", (sandbox) => sandbox.runCli("block", "./notes")],
    [
      "the stored snapshot is edited",
      (sandbox, plan) => {
        const file = getPlanFile(sandbox, plan, `history/${plan.skills[0].hash.slice(7)}`);
        sandbox.write({ [file]: readFileSync(file, "utf8").replace("Summarise", "Summarize") });
      },
    ],
    [
      "the stored destination is edited",
      (sandbox, plan) => {
        const file = getPlanFile(sandbox, plan, "plan.json");
        sandbox.write({ [file]: readFileSync(file, "utf8").replace("skills/notes", "skills/other") });
      },
    ],
  ])("is cancelled when %s", async (_, change) => {
    const sandbox = createCliSandbox();
    sandbox.addSkill("notes");
    const plan = await sandbox.createPlan("install", "notes");
    await change(sandbox, plan);
    const before = await sandbox.listSkills();
    const { json, exitCode } = await sandbox.runCli("install", "--confirm", plan.confirm, "--json");
    expect([exitCode, json.cancelled]).toEqual([1, expect.stringContaining("no longer holds")]);
    expect(await sandbox.listSkills()).toEqual(before);
  });

  test("installs the commit that it showed, though the branch has moved or the server is unavailable", async () => {
    const sandbox = createCliSandbox();
    const repo = createRepository(sandbox, "notes", { "SKILL.md": skillText("notes") });
    const { confirm, skills } = await sandbox.createPlan("install", repo.url);
    rmSync(repo.directory, { recursive: true });
    await sandbox.runCli("install", repo.url, "--confirm", confirm);
    expect(await sandbox.listSkills()).toMatchObject([{ hash: skills[0].hash, trusted: true }]);
  });
});

describe("an install", () => {
  test("records a clear as a clear, with its source and the hash of the installed directory", async () => {
    const sandbox = createCliSandbox();
    const repo = createRepository(sandbox, "private", {
      "notes/SKILL.md": skillText("notes"),
      "notes/metadata.json": "{}\n",
      "notes/run.sh": createScript("echo hello\n"),
      "notes/inner/SKILL.md": skillText("inner"),
    });
    const { url } = await serveRepositories(sandbox, { login: "me:sesame" });
    const source = `${url.replace("//", "//me:sesame@")}/private`;
    const shown = await sandbox.runCli("install", source);
    const done = await sandbox.runCli(...parseSuggestedCommand(shown.text, "install"));

    const [notes, inner] = await sandbox.listSkills();
    expect([notes.code, inner.code]).toEqual(["cleared", "cleared"]);
    const entry = readRecord(sandbox.environment.recordFile).get(notes.hash);
    expect([entry.vouch, entry.source]).toEqual([
      undefined,
      { url: `${url}/private`, commit: repo.first, path: "notes" },
    ]);
    expect(statSync(sandbox.path(`${SKILLS}/notes/run.sh`)).mode & 0o100).toBe(0o100);
    const files = readdirSync(sandbox.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const written = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"));
    expect([shown.text, done.text, ...written].join()).not.toContain("sesame");
    expect((await sandbox.runCli("install", source)).text).toBe("Up to date: notes.\n");
  });

  test("vouches for a CAUTION that its plan showed", async () => {
    const sandbox = createCliSandbox();
    sandbox.addSkill("broad", { frontmatter: BROAD_TOOLS });
    const { text } = await sandbox.runCli("install", "broad", "--expires", "2999-01-01");
    expect(text).toMatch(/vouch for the CAUTION[\s\S]*caution {2}permissions\//);
    await sandbox.runCli(...parseSuggestedCommand(text, "install"), "--by", "ops");
    const [{ hash, code }] = await sandbox.listSkills();
    expect([code, readRecord(sandbox.environment.recordFile).get(hash).vouch]).toMatchObject([
      "vouched",
      { by: "ops", expires: "2999-01-01T00:00:00.000Z" },
    ]);
  });

  test("goes to the agents and the project that are named", async () => {
    const sandbox = createCliSandbox();
    sandbox.addSkill("source/notes");
    await sandbox.planAndConfirm("install", "source", "--agent", "codex", "--agent", "gemini", "--as", "jottings");
    await sandbox.planAndConfirm("install", "source", "--project");
    const directories = ["~/.agents/skills/jottings", "~/.gemini/skills/jottings", ".claude/skills/notes"];
    expect(directories.filter((directory) => !existsSync(sandbox.path(`${directory}/SKILL.md`)))).toEqual([]);
    expect((await sandbox.runCli("install", "source", "--agent", "nobody")).error.code).toBe("bad-destination");
  });

  test("of a pack needs a choice, and one rejected choice stops them all", async () => {
    const sandbox = createCliSandbox();
    for (const directory of ["pack/a", "pack/b", "pack/.claude/skills/b"]) sandbox.addSkill(directory);
    sandbox.addSkill("pack/c", { body: HARMFUL_BODY });
    expect((await sandbox.runCli("install", "pack")).text).toMatch(
      /3 skills:\n {2}--skill a\n {2}--skill b\n {2}--skill c$/,
    );
    expect(await sandbox.runCli("install", "pack", "--all", "--json")).toMatchObject({
      exitCode: 1,
      json: { planId: null },
    });
    expect(existsSync(join(sandbox.environment.dataDir, "plans"))).toBe(false);
    await sandbox.planAndConfirm("install", "pack", "--skill", "a", "--skill", "b");
    expect(readdirSync(sandbox.path(SKILLS))).toEqual(["a", "b"]);
    sandbox.addSkill("pack/.claude/skills/b", { body: "Another." });
    expect((await sandbox.runCli("install", "pack", "--skill", "b")).error.code).toBe("ambiguous-skill");
  });

  test("stops at a block, on the bytes or on the directory, and says how to lift it", async () => {
    const sandbox = createCliSandbox();
    const repo = createRepository(sandbox, "notes", { "SKILL.md": skillText("notes") });
    await sandbox.planAndConfirm("install", repo.url);
    await sandbox.runCli("block", "notes");
    expect((await sandbox.runCli("install", repo.url, "--project")).exitCode).toBe(1);
    await sandbox.runCli("remove", "notes", "--yes");
    repo.commit({ "more.md": "More.\n" });
    const { exitCode, text } = await sandbox.runCli("install", repo.url);
    expect(exitCode).toBe(1);
    await sandbox.runCli(...parseSuggestedCommand(text, "forget"));
    await sandbox.planAndConfirm("install", repo.url);
  });

  test("changes nothing when the record is damaged", async () => {
    const sandbox = createCliSandbox();
    sandbox.addSkill("notes");
    const { confirm } = await sandbox.createPlan("install", "notes");
    sandbox.write({ [sandbox.environment.recordFile]: "" });
    appendFileSync(sandbox.environment.recordFile, "{");
    expect((await sandbox.runCli("install", "--confirm", confirm)).error.code).toBe("record-damaged");
    expect(existsSync(sandbox.path(`${SKILLS}/notes`))).toBe(false);
  });
});

describe("path traversal", () => {
  test.each([
    ["a link out of the source", { "key.md": linkTo("../../../secret.md") }, /links out of the s/],
    ["an absolute link", { "key.md": linkTo(import.meta.filename) }, /links out of the s/],
    ["a device's name", { "docs/aux.md": "x" }, /Windows cannot/],
    ["a backslash", { "..\\x.md": "x" }, /Windows cannot/],
    ["a stream", { "a.md:b": "x" }, /Windows cannot/],
    ["a trailing dot", { "docs./a.md": "x" }, /Windows cannot/],
    ["directories that differ in case", { "docs/a.md": "x", "Docs/b.md": "x" }, /differ only in case/],
    ["a name that Windows reserves", { "SKILL.md": skillText("con") }, /Windows cannot/],
    ["a name that Claude Code reserves", { "SKILL.md": skillText("synced") }, /reserves that name/],
  ])("%s is refused", async (_, files, expectedMessage) => {
    const sandbox = createCliSandbox();
    writeTree(sandbox.root, { "secret.md": "ZSECRETZ" });
    const inSkill = Object.entries({ "SKILL.md": skillText("notes"), ...files }).map(([path, data]) => [
      `notes/${path}`,
      data,
    ]);
    const repo = createRepository(sandbox, "pack", { "secret.md": "ZSECRETZ", ...Object.fromEntries(inSkill) });
    for (const source of [repo.directory, repo.url]) {
      const { exitCode, text } = await sandbox.runCli("install", source);
      expect([exitCode, text], source).toEqual([1, expect.stringMatching(expectedMessage)]);
      expect(text).not.toMatch(/ZSECRETZ|INSTALL/);
    }
  });

  test("a directory that links to someone's private skill is refused", async () => {
    const sandbox = createCliSandbox();
    const secret = sandbox.addSkill("~/private/notes");
    writeTree(sandbox.project, {
      "directory/notes": linkTo(secret),
      "file/SKILL.md": linkTo(join(secret, "SKILL.md")),
    });
    for (const source of ["directory", "file"])
      expect((await sandbox.runCli("install", source)).text).toContain("Refused: it links out of the source");
    await sandbox.planAndConfirm("install", "directory/notes");
  });

  test("a name that is a path is not used", async () => {
    const sandbox = createCliSandbox();
    sandbox.write({ "notes/SKILL.md": skillText("../../out") });
    expect((await sandbox.createPlan("install", "notes")).skills[0].destination).toBe(sandbox.path(`${SKILLS}/notes`));
    for (const name of ["../out", "..", ".", ""])
      expect((await sandbox.runCli("install", "notes", "--as", name)).error.code).toBe("bad-name");
  });

  test("a project's skills directory that links out of it is refused", async () => {
    const sandbox = createCliSandbox();
    sandbox.addSkill("notes");
    writeTree(sandbox.project, { ".claude": linkTo(sandbox.home) });
    expect((await sandbox.runCli("install", "notes", "--project")).error.code).toBe("bad-destination");
  });
});

test("a plan expires after a week", async () => {
  const sandbox = createCliSandbox();
  const { planId, confirm } = await sandbox.createPlan("install", sandbox.addSkill("notes"));
  const shown = new Date(Date.now() - 8 * 24 * 60 * 60 * 1000);
  utimesSync(join(sandbox.environment.dataDir, "plans", planId), shown, shown);
  expect((await sandbox.runCli("install", "--confirm", confirm, "--json")).json.cancelled).toContain("over a week old");
});

test("block takes the source that audit shows, and its own command lifts the block", async () => {
  const sandbox = createCliSandbox();
  const repo = createRepository(sandbox, "pack", { "notes/SKILL.md": skillText("notes") });
  const [{ path }] = (await sandbox.runCli("audit", repo.url, "--json")).json.skills;
  const { text } = await sandbox.runCli("block", path);
  expect((await sandbox.runCli("install", repo.url)).exitCode).toBe(1);
  await sandbox.runCli(...parseSuggestedCommand(text, "forget"));
  expect(readRecord(sandbox.environment.recordFile).size).toBe(0);
});
