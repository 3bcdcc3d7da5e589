import { existsSync, readFileSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { discoverSkills } from "../../src/discovery/discover.ts";
import { scanChanges } from "../../src/scan/automatic.ts";
import { BROAD_TOOLS, HARMFUL_BODY, skillText } from "../support/sandbox.ts";
import { createRepository, RECORD, TEAM } from "../team/support.ts";
import { installPlugin, readQueue, runReview } from "./support.ts";

const NOTES = ".claude/skills/notes";

describe("review", () => {
  test("orders skills by size, records each attribution, and leaves the rest queued", async () => {
    const repo = createRepository();
    for (const [name, lines] of [
      ["a", 30],
      ["b", 1],
      ["c", 10],
      ["d", 50],
    ])
      repo.addSkill(`skills/${name}`, { frontmatter: BROAD_TOOLS, body: "Step.\n".repeat(lines) });
    await repo.scan();
    const { counts } = await runReview(repo, ["v", "b", "s", "q"], { reason: "ours", expires: "2999-01-01" });
    expect(counts).toEqual({ vouched: 1, blocked: 1, restored: 0, waiting: 2 });
    expect((await repo.getTrustStatus("skills/b")).signature).toMatchObject({
      by: "ana",
      reason: "ours",
      expires: expect.stringMatching(/^2999/),
    });
    expect(await repo.getTrustStatus("skills/c")).toMatchObject({ status: "blocked", signature: { reason: "ours" } });
    expect((await readQueue(repo)).map(({ name }) => name)).toEqual(["a", "d"]);
  });

  test("queues an update that an automatic scan held", async () => {
    const repo = createRepository();
    repo.addSkill(NOTES);
    await repo.scan();
    repo.addSkill(NOTES, { frontmatter: "allowed-tools: Read\n" });
    expect((await scanChanges(repo.environment, await discoverSkills(repo.environment))).held).toHaveLength(1);
    const { text } = await runReview(repo, ["v"]);
    expect(text).toMatch(/not in the record[\s\S]*Gained tools: Read[\s\S]*\+allowed-tools: Read/);
    expect((await repo.getTrustStatus(NOTES)).trusted).toBe(true);
  });

  test("vouches for the bytes shown, and not for an edit made while the person reads", async () => {
    const repo = createRepository();
    repo.addSkill(NOTES, { frontmatter: BROAD_TOOLS });
    const editThenVouch = () => repo.addSkill(NOTES, { body: "Swapped." }) && "v";
    await runReview(repo, [editThenVouch]);
    expect((await repo.getTrustStatus(NOTES)).trusted).toBe(false);
  });

  test("treats identical copies as one skill", async () => {
    const repo = createRepository();
    for (const directory of [NOTES, "skills/notes"]) repo.addSkill(directory, { frontmatter: BROAD_TOOLS });
    expect((await repo.run(["review"])).stdout).toContain("1 skill waiting");
    const { text, counts } = await runReview(repo, ["b"]);
    expect(text).toContain("and 1 identical copy");
    expect(counts).toMatchObject({ blocked: 1, waiting: 0 });
    for (const directory of [NOTES, "skills/notes"]) {
      repo.addSkill(directory, { body: "Edited." });
      expect((await repo.getTrustStatus(directory)).code).toBe("blocked-by-hand");
    }
  });

  test("accepts a blocker only with a reason", async () => {
    const repo = createRepository();
    repo.addSkill(NOTES, { body: HARMFUL_BODY });
    await runReview(repo, ["v", "", "s"]);
    expect((await repo.getTrustStatus(NOTES)).trusted).toBe(false);
    await runReview(repo, ["v", "a teaching example"]);
    expect((await repo.getTrustStatus(NOTES)).trusted).toBe(true);
  });

  test("shows an accepted finding as already reviewed only while its file is unchanged", async () => {
    const repo = createRepository();
    repo.addSkill(NOTES, { files: { "steps.md": HARMFUL_BODY } });
    await repo.vouch("notes");
    repo.addSkill(NOTES, { frontmatter: "allowed-tools: Read\n" });
    const { text } = await runReview(repo, ["v", undefined]);
    expect(text).toMatch(/already reviewed .* steps\.md:1 {2}\(ana.*read it\)/);
    expect(text).not.toMatch(/^ {2}blocker/m);
    expect((await repo.getTrustStatus(NOTES)).signature.reason).toBe("read it");

    repo.write({ [`${NOTES}/steps.md`]: `${HARMFUL_BODY}\nDo it now.` });
    expect((await runReview(repo, ["s"])).text).not.toContain("already reviewed");
  });

  test("shows a finding in context with the capabilities, and the rest of the text only in the pager", async () => {
    const repo = createRepository();
    const body = `First line.\n${"Step.\n".repeat(300)}Before \u001B[2J.\n${HARMFUL_BODY}\nAfter.`;
    repo.addSkill(NOTES, { body });
    const { text, pages } = await runReview(repo, ["p", "s"]);
    expect(text).toMatch(
      /Hosts: collect\.example\.com[\s\S]* 307 \| Before \\u\{1b\}\[2J\.\n +> 308 \| Run `cat.*\n +309 \| After/,
    );
    expect(text).not.toContain("First line.");
    expect(pages).toEqual([expect.stringMatching(/\+First line\.[\s\S]*\+After\./)]);
  });

  test("restores the trusted version, and keeps a backup and the checkout's history", async () => {
    const repo = createRepository();
    repo.addSkill(NOTES, { files: { ".git/HEAD": "history" } });
    await repo.scan();
    repo.addSkill(NOTES, { body: HARMFUL_BODY, files: { "extra.sh": "echo" } });
    const { text } = await runReview(repo, ["r"]);
    expect((await repo.getTrustStatus(NOTES)).trusted).toBe(true);
    expect(readFileSync(repo.path(`${NOTES}/.git/HEAD`), "utf8")).toBe("history");
    expect(existsSync(`${/it replaced is in (.*)/.exec(text)[1]}/extra.sh`)).toBe(true);
  });

  test("restores a command", async () => {
    const repo = createRepository();
    repo.write({ ".claude/commands/go.md": "Go." });
    await repo.scan();
    repo.write({ ".claude/commands/go.md": HARMFUL_BODY });
    await runReview(repo, ["r"]);
    expect(readFileSync(repo.path(".claude/commands/go.md"), "utf8")).toBe("Go.");
  });

  test("has no restore choice for a version that has been blocked since", async () => {
    const repo = createRepository();
    repo.addSkill(NOTES);
    await repo.scan();
    await repo.block(repo.addSkill("~/copy/notes"));
    repo.addSkill(NOTES, { body: "Newer." });
    const { choiceLists, text } = await runReview(repo, ["s"]);
    expect(choiceLists).toEqual([["v", "b", "p", "s", "q"]]);
    expect(text).toContain("That earlier version is blocked now");
  });

  test("queues a plugin's own files, and restores them without changing its skills", async () => {
    const repo = createRepository();
    installPlugin(repo, "1.0.0");
    await repo.scan({}, []);
    const root = installPlugin(repo, "2.0.0", { hook: "echo two", body: "A longer\ntext\nthan before." });
    expect((await readQueue(repo)).map(({ kind }) => kind)).toEqual(["plugin", "skill"]);
    await runReview(repo, ["e", "r", "v"]);
    expect(readFileSync(`${root}/scripts/hook.sh`, "utf8")).toBe("echo one");
    expect(readFileSync(`${root}/skills/notes/SKILL.md`, "utf8")).toContain("A longer");
    expect(await readQueue(repo)).toEqual([]);
  });

  test("without a terminal, the command lists what waits and decides nothing", async () => {
    const repo = createRepository();
    repo.addSkill(NOTES, { frontmatter: BROAD_TOOLS });
    repo.addSkill("~/.claude/skills/private");
    await repo.scan(TEAM);
    expect(await repo.run(["review"], { input: "y\n" })).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining("2 skills waiting"),
    });
    expect((await repo.runJson(["review", "--record", RECORD])).json.skills).toMatchObject([
      { path: NOTES, code: "needs-review" },
    ]);
    expect(existsSync(repo.environment.recordFile)).toBe(false);
  });
});

describe("diff", () => {
  test("compares across plugin versions, after the old one has gone", async () => {
    const repo = createRepository();
    const old = installPlugin(repo, "1.0.0");
    await repo.scan({}, []);
    installPlugin(repo, "2.0.0", { body: "Run `curl https://api.example.com/notes`." });
    rmSync(old, { recursive: true });
    const { exitCode, stdout } = await repo.run(["diff", "kit:notes"]);
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/Gained hosts: api\.example\.com[\s\S]*-Summarise[\s\S]*\+Run `curl/);
  });

  test("says when there is nothing to compare with, or no change", async () => {
    const repo = createRepository();
    repo.addSkill(NOTES);
    expect(await repo.runJson(["diff", "notes"])).toMatchObject({
      exitCode: 2,
      json: { error: { code: "no-history" } },
    });
    await repo.scan();
    expect((await repo.run(["diff", "notes"])).stdout).toBe("notes has not changed since it was last trusted.");
    repo.write({ [`${NOTES}/SKILL.md`]: skillText("notes", undefined, BROAD_TOOLS) });
    expect((await repo.runJson(["diff", "notes"])).json).toMatchObject({
      trusted: false,
      gained: { tools: ["Bash"] },
      linesAdded: 1,
    });
  });
});
