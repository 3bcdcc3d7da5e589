import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BROAD_TOOLS, HARMFUL_BODY, skillText } from "../support/sandbox.ts";
import { createRepository, RECORD, TEAM } from "./support.ts";

const NOTES = ".claude/skills/notes";
const getCodes = ({ skills }) => Object.fromEntries(skills.map(({ path, code }) => [path, code]));

describe("verify", () => {
  test("passes a repository with no skills and no record, whatever the user has installed", async () => {
    const repo = createRepository();
    repo.addSkill("~/.claude/skills/mine", { body: HARMFUL_BODY });
    expect(await repo.run(["verify"])).toMatchObject({ exitCode: 0, stdout: "Verified: there are no skills here." });
  });

  test("passes what the record trusts, and fails an edit or a new skill until it is recorded", async () => {
    const repo = createRepository();
    repo.addSkill(NOTES);
    await repo.scan(TEAM);
    expect((await repo.verify()).passed).toBe(true);
    repo.addSkill(NOTES, { body: "Be brief." });
    repo.addSkill("skills/new");
    // The user's own record is ignored.
    await repo.scan();
    const { exitCode, stdout } = await repo.run(["verify"]);
    expect(exitCode).toBe(1);
    expect(stdout).toContain(`skilltrust scan ${NOTES} --record ${RECORD}`);
    expect(stdout).toContain("does not trust 2 skills");
  });

  test("needs a vouch for a caution, and one that has not expired", async () => {
    const repo = createRepository();
    repo.addSkill(NOTES, { frontmatter: BROAD_TOOLS });
    await repo.scan(TEAM);
    expect((await repo.verify()).passed).toBe(false);
    await repo.vouch("notes", TEAM);
    expect((await repo.verify()).passed).toBe(true);
    repo.editRecord((entry) => (entry.vouch.expires = "2020-01-01T00:00:00.000Z"));
    expect((await repo.verify()).passed).toBe(false);
  });

  test.each([
    ["a caution", { frontmatter: BROAD_TOOLS }, "needs-review"],
    ["a blocker", { body: HARMFUL_BODY }, "rejected"],
  ])("finds %s behind a committed clear with a newer rules version", async (_, skill, code) => {
    const repo = createRepository();
    repo.addSkill(NOTES, skill);
    await repo.scan(TEAM);
    repo.editRecord(({ scans }) => (scans.builtin = { verdict: "NO-BLOCKER-FOUND", rules: 999, at: scans.builtin.at }));
    expect(getCodes(await repo.verify())).toEqual({ [NOTES]: code });
  });

  test("finds a blocker that was deleted from a vouched entry", async () => {
    const repo = createRepository();
    repo.addSkill(NOTES, { body: HARMFUL_BODY });
    await repo.vouch("notes", TEAM);
    expect((await repo.verify()).passed).toBe(true);
    repo.editRecord((entry) => Object.assign(entry, { scans: undefined, accepted: undefined }));
    expect(getCodes(await repo.verify())).toEqual({ [NOTES]: "rejected" });
  });

  test("does not repeat the clear of an engine that did not run", async () => {
    const repo = createRepository();
    repo.addSkill(NOTES);
    await repo.scan(TEAM);
    repo.editRecord(({ scans }) => (scans.yara = scans.builtin));
    expect((await repo.verify()).skills[0].reason).toBe("cleared by builtin: no known pattern matched");
  });

  test("writes nothing", async () => {
    const repo = createRepository();
    repo.addSkill(NOTES);
    repo.commit();
    await repo.run(["verify"]);
    expect(repo.git("status", "--porcelain")).toBe("");
    expect([".config", ".cache", ".local"].filter((name) => existsSync(join(repo.home, name)))).toEqual([]);
  });

  test("follows a block into another clone, through an edit", async () => {
    const [repo, clone] = [createRepository(), createRepository()];
    repo.addSkill(NOTES);
    await repo.block("notes", TEAM);
    cpSync(repo.path(".agents"), clone.path(".agents"), { recursive: true });
    clone.addSkill(NOTES, { body: "Edited." });
    await clone.scan(TEAM);
    expect(getCodes(await clone.verify())).toEqual({ [NOTES]: "blocked-by-hand" });
  });
});

describe("the inventory", () => {
  test("finds skills in unusual directories, from any directory", async () => {
    const repo = createRepository();
    const directories = ["docs/.hidden/a", "node_modules/b", ".claude/skills/ignored", "vendor/clone/c"];
    for (const directory of [...directories, "build/untracked"]) repo.addSkill(directory);
    repo.write({
      ".gitignore": "node_modules\nbuild\n.claude/skills/ignored\n",
      ".claude/Commands/go.md": "Go.",
      ".pi/skills/loose.md": "Go.",
      "lower/skill.md": skillText("lower"),
    });
    repo.git("add", "-f", "node_modules");
    repo.git("init", "-q", "vendor/clone");
    repo.environment.cwd = repo.path("docs");
    const found = (await repo.verify()).skills.map(({ path }) => join("docs", path).replaceAll("\\", "/"));
    expect(found.sort()).toEqual([...directories, ".claude/Commands/go.md", ".pi/skills/loose.md", "lower"].sort());
  });

  test("follows a committed link into an ignored directory", async () => {
    const repo = createRepository();
    repo.addSkill("node_modules/x/skills/a");
    repo.write({ ".gitignore": "node_modules\n", "app/.claude/keep": "" });
    symlinkSync("../../node_modules/x/skills", repo.path("app/.claude/skills"));
    expect(Object.keys(getCodes(await repo.verify()))).toEqual(["app/.claude/skills/a"]);
  });

  test("ignores the record of a repository inside it", async () => {
    const repo = createRepository();
    repo.addSkill("inner/skills/a");
    repo.git("init", "-q", "inner");
    await repo.scan({ record: `inner/${RECORD}` });
    expect((await repo.verify()).passed).toBe(false);
  });

  test("is limited to the given paths, or to tracked files", async () => {
    const repo = createRepository();
    repo.addSkill(NOTES);
    repo.commit();
    repo.addSkill("drafts/a");
    expect(Object.keys(getCodes(await repo.verify({ tracked: true })))).toEqual([NOTES]);
    expect(Object.keys(getCodes(await repo.verify({ paths: ["drafts/a/SKILL.md"] })))).toEqual(["drafts/a"]);
    await expect(repo.verify({ paths: ["draft"] })).rejects.toMatchObject({ code: "usage" });
  });

  test.each([".claude", ".claude/skills", NOTES])("fails while %s is a broken link", async (link) => {
    const repo = createRepository();
    mkdirSync(join(repo.path(link), ".."), { recursive: true });
    symlinkSync("not-installed-yet", repo.path(link));
    await expect(repo.verify()).rejects.toMatchObject({ code: "skills-unread" });
  });

  test("fails while a submodule in an agent directory is not checked out", async () => {
    const repo = createRepository();
    repo.write({ ".gitmodules": "" });
    const addSubmodule = (path) => repo.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},${path}`);
    addSubmodule("vendor/lib");
    expect((await repo.verify()).warnings).toEqual(["Not searched: the submodule vendor/lib is not checked out."]);
    addSubmodule(NOTES);
    await expect(repo.verify()).rejects.toMatchObject({ code: "skills-unread" });
  });

  test("warns of ignored files that a clone will lack", async () => {
    const repo = createRepository();
    repo.addSkill(NOTES, { files: { "cache.tmp": "x" } });
    repo.write({ ".gitignore": "*.tmp\n" });
    expect((await repo.verify()).warnings).toEqual([expect.stringContaining(`${NOTES}/cache.tmp`)]);
  });

  test("scan puts only the repository's skills into its record", async () => {
    const repo = createRepository();
    repo.addSkill("~/.claude/skills/private-plans");
    repo.addSkill("docs/a");
    await repo.run(["scan", "--record", RECORD]);
    expect(readFileSync(repo.path(RECORD), "utf8")).not.toContain("private-plans");
    expect((await repo.verify()).passed).toBe(true);
  });
});

describe("a record that cannot be used", () => {
  test.each([
    ["damaged", "{", "record-damaged"],
    ["newer", '{"format": 99}', "record-newer"],
  ])("is %s", async (_, text, code) => {
    const repo = createRepository();
    repo.write({ [RECORD]: text });
    expect(await repo.runJson(["verify"])).toMatchObject({ exitCode: 2, json: { error: { code } } });
  });

  test("is huge", async () => {
    const repo = createRepository();
    repo.write({ [RECORD]: "" });
    truncateSync(repo.path(RECORD), 17 * 1024 * 1024);
    await expect(repo.verify()).rejects.toThrow(/larger than/);
  });

  test.each([RECORD, ".agents"])("is behind the link %s, and is not written through it", async (link) => {
    const repo = createRepository();
    repo.addSkill(NOTES);
    await repo.scan(TEAM);
    renameSync(repo.path(link), repo.path("unowned"));
    symlinkSync(repo.path("unowned"), repo.path(link));
    await expect(repo.verify()).rejects.toMatchObject({ code: "linked-file" });
    await expect(repo.vouch("notes", TEAM)).rejects.toMatchObject({ code: "linked-file" });
  });

  test("is not one that was only saved with a byte-order mark and CRLF", async () => {
    const repo = createRepository();
    repo.addSkill(NOTES);
    await repo.scan(TEAM);
    repo.write({ [RECORD]: `\uFEFF${readFileSync(repo.path(RECORD), "utf8").replaceAll("\n", "\r\n")}` });
    expect((await repo.verify()).passed).toBe(true);
  });
});

describe("--shared", () => {
  test("a block there overrides the repository's vouch", async () => {
    const repo = createRepository();
    repo.addSkill(NOTES);
    await repo.vouch("notes", TEAM);
    await repo.block(repo.addSkill("~/elsewhere/notes"), { record: "../org.json" });
    const { exitCode, json } = await repo.runJson(["verify", "--shared", "../org.json"]);
    expect([exitCode, getCodes(json)]).toEqual([1, { [NOTES]: "blocked-by-hand" }]);
  });

  test("must exist, and be outside the repository's tracked files", async () => {
    const repo = createRepository();
    await expect(repo.verify({ shared: "../typo.json" })).rejects.toThrow(/does not exist/);
    repo.addSkill(NOTES);
    await repo.block("notes", { record: "org/record.json" });
    await expect(repo.verify({ shared: "org/record.json" })).rejects.toMatchObject({ code: "shared-inside" });
    repo.git("init", "-q", "org");
    expect(getCodes(await repo.verify({ shared: "org/record.json" }))).toEqual({ [NOTES]: "blocked-by-hand" });
  });
});
