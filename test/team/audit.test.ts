import { describe, expect, test } from "vitest";
import { RULES_VERSION } from "../../src/skill/rules-version.ts";
import { createRepository } from "./support.ts";

const NOTES = ".agents/skills/notes";

describe("list --json for an auditor", () => {
  test("says who or what cleared a skill, with which rules, and in which record", async () => {
    const repo = createRepository();
    repo.addSkill(NOTES);
    expect((await repo.getTrustStatus(NOTES)).record).toBeNull();
    await repo.vouch("notes", { expires: "2999-01-01" });
    expect((await repo.runJson(["list"])).json.skills).toMatchObject([
      {
        signature: { by: "ana", reason: "read it", expires: "2999-01-01T00:00:00.000Z" },
        scans: { builtin: { verdict: "NO-BLOCKER-FOUND", rules: RULES_VERSION } },
        record: { kind: "user", file: repo.environment.recordFile },
      },
    ]);
  });

  test("gives a checkout's address and commit, without its login", async () => {
    const repo = createRepository();
    repo.addSkill(NOTES);
    repo.commit();
    repo.git("remote", "add", "upstream", "https://example.org/other.git");
    repo.git("remote", "add", "origin", "https://s3cret@example.com/acme/app.git");
    const source = {
      from: "git",
      url: "https://example.com/acme/app.git",
      commit: repo.git("rev-parse", "HEAD"),
      path: NOTES,
    };
    expect((await repo.getTrustStatus(NOTES)).source).toEqual({ ...source, ref: "main" });
    repo.git("pack-refs", "--all");
    expect((await repo.getTrustStatus(NOTES)).source).toEqual({ ...source, ref: "main" });
    repo.git("worktree", "add", "-q", "--detach", "../linked");
    expect((await repo.getTrustStatus(`../linked/${NOTES}`)).source).toEqual(source);
  });

  test("reads the lock files of npx skills, and survives a broken one", async () => {
    const repo = createRepository();
    const lock = (entry) => JSON.stringify({ version: 1, skills: { notes: { sourceType: "github", ...entry } } });
    repo.addSkill(NOTES);
    repo.addSkill(`~/${NOTES}`);
    repo.write({
      "skills-lock.json": lock({ source: "acme/skills", ref: "v1", skillPath: "skills/notes/SKILL.md" }),
      "~/.agents/.skill-lock.json": lock({ source: "acme/mine", sourceUrl: "https://example.com/mine.git" }),
    });
    expect((await repo.getTrustStatus(NOTES)).source).toEqual({
      from: "skills-lock",
      url: "https://github.com/acme/skills",
      ref: "v1",
      path: "skills/notes",
    });
    expect((await repo.getTrustStatus(repo.path(`~/${NOTES}`))).source.url).toBe("https://example.com/mine.git");
    repo.write({ "~/.agents/.skill-lock.json": "{" });
    expect((await repo.getTrustStatus(repo.path(`~/${NOTES}`))).source).toBeNull();
  });
});
