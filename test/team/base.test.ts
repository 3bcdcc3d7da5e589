import { existsSync, readFileSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BROAD_TOOLS, HARMFUL_BODY } from "../support/sandbox.ts";
import { createRepository, RECORD, TEAM } from "./support.ts";

const NOTES = ".claude/skills/notes";
const listChanges = async (repo) =>
  (await repo.verify({ base: "main" })).base.changes.map(({ decision, change, widens }) => [decision, change, widens]);

describe("verify --base", () => {
  test("lists the vouches and acceptances that were added, and no clears or older decisions", async () => {
    const repo = createRepository();
    repo.addSkill("skills/old", { frontmatter: BROAD_TOOLS });
    await repo.vouch("old", TEAM);
    repo.commit();
    repo.addSkill(NOTES, { body: HARMFUL_BODY });
    repo.addSkill("skills/plain");
    await repo.scan(TEAM);
    await repo.vouch("notes", TEAM);
    const { passed, base } = await repo.verify({ base: "main" });
    const widening = base.changes.filter(({ widens }) => widens);
    expect(passed).toBe(true);
    expect(new Set(widening.map(({ decision }) => decision))).toEqual(new Set(["vouch", "acceptance"]));
    expect(base.changes.every(({ paths }) => paths[0] === NOTES)).toBe(true);
  });

  test("lists a block that was removed or given an expiry, and a vouch that was extended", async () => {
    const repo = createRepository();
    repo.addSkill(NOTES);
    await repo.vouch("notes", { ...TEAM, expires: "1d" });
    await repo.block("notes", TEAM);
    repo.commit();
    repo.editRecord((entry) => {
      if (entry.vouch) Object.assign(entry, { block: undefined, vouch: { ...entry.vouch, expires: undefined } });
      else entry.block.expires = "2020-01-01T00:00:00.000Z";
    });
    expect((await listChanges(repo)).sort()).toEqual([
      ["block", "changed", true],
      ["block", "removed", true],
      ["vouch", "changed", true],
    ]);
    rmSync(repo.path(RECORD));
    expect(await listChanges(repo)).toContainEqual(["block", "removed", true]);
  });

  test("lists another engine's blocker that was deleted, which no fresh scan would find", async () => {
    const repo = createRepository();
    repo.addSkill(NOTES);
    await repo.scan(TEAM);
    repo.editRecord(({ scans }) => (scans.yara = { verdict: "REJECT", at: scans.builtin.at, blockers: ["yara:1"] }));
    repo.commit();
    repo.editRecord(({ scans }) => delete scans.yara);
    expect(await listChanges(repo)).toEqual([["verdict", "removed", true]]);
  });

  test("names the real skill, and escapes the record's text for the terminal, Markdown and workflow commands", async () => {
    const repo = createRepository();
    repo.commit();
    repo.addSkill(NOTES, { frontmatter: BROAD_TOOLS });
    await repo.vouch("notes", { ...TEAM, reason: "\x1B[2J`<!-- %0A\n::error::x" });
    repo.editRecord((entry) => (entry.name = "harmless"));
    const summary = repo.path("~/summary.md");
    const { stdout } = await repo.run(["verify", "--base", "main", "--github"], {
      env: { GITHUB_STEP_SUMMARY: summary },
    });
    const [, token] = /^::stop-commands::(.+)\n/.exec(stdout);
    expect(stdout).not.toMatch(/\x1B|^::error|harmless/m);
    expect(stdout.split(`\n::${token}::\n`)[1]).toMatch(
      /^::warning file=\.agents[^\n]*vouch added: \.claude[^\n]*%250A[^\n]*$/,
    );
    expect(readFileSync(summary, "utf8")).toMatch(/^- `` vouch added: \.claude\/skills\/notes.*<!--.* ``$/m);
  });

  test("says when a vouch is for bytes that are not here", async () => {
    const repo = createRepository();
    repo.commit();
    await repo.vouch(repo.addSkill("~/later"), TEAM);
    expect((await repo.run(["verify", "--base", "main"])).stdout).toContain(
      "vouch added: no skill here (listed as later)",
    );
  });

  test("names the author of the commit that made each change, and marks --by as unverified", async () => {
    const repo = createRepository();
    const commitAs = (name) => {
      repo.git("add", "-A");
      repo.git("commit", "-qm", "Change", `--author=${name} <${name}@example.com>`);
    };
    const vouchFor = (name) => repo.vouch(repo.addSkill(`skills/${name}`), { ...TEAM, by: "security" });
    await repo.block(repo.addSkill("skills/lifted"), TEAM);
    repo.commit();
    repo.git("switch", "-qc", "side");
    repo.write({ "side.txt": "" });
    repo.commit();
    repo.git("switch", "-qc", "topic", "main");
    await vouchFor("first");
    await vouchFor("edited");
    commitAs("ana");
    repo.editRecord((entry) => delete entry.block);
    commitAs("bo");
    repo.git("merge", "-q", "--no-commit", "side");
    await vouchFor("merged");
    commitAs("cy");
    await vouchFor("edited");

    const { changes } = (await repo.verify({ base: "main" })).base;
    expect(Object.fromEntries(changes.map(({ name, commit }) => [name, commit?.author]))).toEqual({
      first: "ana <ana@example.com>",
      lifted: "bo <bo@example.com>",
      merged: "cy <cy@example.com>",
      edited: undefined,
    });
    expect((await repo.run(["verify", "--base", "main"])).stdout).toMatch(
      /vouch added: skills\/first; \S+; unsigned; commit \w{7} by ana <ana@example\.com>; by security \(unverified\)/,
    );
  });

  test("lets a pull request repair a damaged record", async () => {
    const repo = createRepository();
    repo.write({ [RECORD]: "<<<<<<< HEAD" });
    repo.commit();
    rmSync(repo.path(RECORD));
    expect(await repo.verify({ base: "main" })).toMatchObject({
      passed: true,
      warnings: [expect.stringContaining("At main")],
    });
  });

  test.each(["typo", "--output=written", "^main", "main..main", "main:.agents", "", "$(touch written)"])(
    "refuses the ref %j",
    async (base) => {
      const repo = createRepository();
      repo.commit();
      await expect(repo.verify({ base })).rejects.toMatchObject({ code: "unknown-ref" });
      expect(existsSync(repo.path("written"))).toBe(false);
    },
  );

  test("runs no program that git's config names, and is not misled by a replaced object", async () => {
    const repo = createRepository();
    repo.addSkill(NOTES, { frontmatter: BROAD_TOOLS });
    repo.write({ ".gitattributes": "* filter=x diff=x\n" });
    repo.commit();
    repo.git("switch", "-qc", "topic");
    await repo.vouch("notes", TEAM);
    repo.commit();
    repo.git("replace", "main", "topic");
    for (const key of ["core.fsmonitor", "core.pager", "filter.x.clean", "filter.x.smudge", "diff.x.textconv"])
      repo.git("config", key, "touch ran; cat");
    repo.git("config", "diff.external", "touch ran; cat");
    const { base } = await repo.verify({ base: "main", tracked: true });
    expect(base.changes).toHaveLength(1);
    expect(existsSync(repo.path("ran"))).toBe(false);
  });
});
