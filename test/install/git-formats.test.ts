import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { listLfsPointers } from "../../src/skill/git-lfs.ts";
import { createContent } from "../../src/skill/memory-tree.ts";
import { sha256 } from "../../src/storage/sha256.ts";
import { skillText } from "../support/sandbox.ts";
import { createCliSandbox, parseSuggestedCommand } from "./in-process.ts";
import { createRepository, serveRepositories } from "./support.ts";

describe("a SHA-256 repository", () => {
  test.each([0, 2])(
    "is audited, installed, updated and installed from the record, over protocol version %d",
    async (version) => {
      const sandbox = createCliSandbox();
      sandbox.write({ "~/.gitconfig": `[protocol]\nversion = ${version}\n` });
      const repo = createRepository(sandbox, "notes", { "SKILL.md": skillText("notes") }, "sha256");
      const { url } = await serveRepositories(sandbox, { filter: version === 2 });
      const { text } = await sandbox.runCli("audit", `${url}/notes`);
      const { skills } = await sandbox.planAndConfirm(...parseSuggestedCommand(text, "install"));
      expect([skills[0].source.commit, repo.first.length]).toEqual([repo.first, 64]);

      const commit = repo.commit({ "more.md": "More.\n" });
      await sandbox.planAndConfirm("update", "notes");
      expect(readFileSync(sandbox.path("~/.claude/skills/notes/more.md"), "utf8")).toBe("More.\n");
      expect((await sandbox.createPlan("install", "--from-record", "--project")).skills[0].source.commit).toBe(commit);
    },
  );

  test("reports a missing ref, and not the object format", async () => {
    const sandbox = createCliSandbox();
    const repo = createRepository(sandbox, "notes", { "SKILL.md": skillText("notes") }, "sha256");
    expect((await sandbox.runCli("audit", `${repo.url}#absent`)).error.message).toContain("remote ref absent");
  });

  test("is not assumed when it is the user's default format", async () => {
    const sandbox = createCliSandbox();
    const repo = createRepository(sandbox, "notes", { "SKILL.md": skillText("notes") });
    sandbox.write({ "~/.gitconfig": "[init]\ndefaultObjectFormat = sha256\n" });
    expect((await sandbox.runCli("audit", repo.url)).exitCode).toBe(0);
  });
});

describe("a Git LFS pointer", () => {
  const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${sha256("echo hello\n")}\nsize 11\n`;

  test.each([
    ["the current format", POINTER, 1],
    ["CRLF and a byte-order mark", `\uFEFF${POINTER.replaceAll("\n", "\r\n")}`, 1],
    ["the pre-release version URL", POINTER.replace("git-lfs", "hawser"), 1],
    ["an extension line", POINTER.replace("oid", `ext-0-foo sha256:${sha256("")}\noid`), 1],
    ["a document that quotes a pointer", `# Pointers\n\n${POINTER}`, 0],
    ["a version line alone", "version https://git-lfs.github.com/spec/v1\n", 0],
  ])("detection: %s", (_, text, pointerCount) => {
    expect(listLfsPointers(createContent({ file: text }, sha256))).toHaveLength(pointerCount);
  });

  test.each(["run.sh", "logo.png", "SKILL.md"])(
    "in %s is INCOMPLETE from every kind of source, and no vouch installs it",
    async (file) => {
      const sandbox = createCliSandbox();
      const repo = createRepository(sandbox, "pack", {
        "notes/SKILL.md": skillText("notes"),
        [`notes/${file}`]: POINTER,
      });
      repo.git("archive", "--output", sandbox.path("pack.zip"), "HEAD");
      for (const source of [repo.url, "pack.zip", repo.directory]) {
        expect(await sandbox.runCli("audit", source, "--json"), source).toMatchObject({
          exitCode: 1,
          json: {
            skills: [
              {
                verdict: "INCOMPLETE",
                unscanned: expect.arrayContaining([{ file, reason: expect.stringContaining("Git LFS") }]),
              },
            ],
          },
        });
      }
      expect((await sandbox.runCli("scan", repo.directory)).exitCode).toBe(1);
      expect((await sandbox.runCli("trust", repo.url, "--yes")).exitCode).toBe(0);
      expect((await sandbox.runCli("audit", repo.url)).text).not.toContain("skilltrust install");
      for (const source of [repo.url, "pack.zip", repo.directory]) {
        expect(await sandbox.runCli("install", source, "--json"), source).toMatchObject({
          exitCode: 1,
          json: { planId: null, refused: [{ why: expect.stringContaining("Clone the repository with Git LFS") }] },
        });
      }
    },
  );

  test("in a new version stops an update", async () => {
    const sandbox = createCliSandbox();
    const repo = createRepository(sandbox, "notes", { "SKILL.md": skillText("notes") });
    await sandbox.planAndConfirm("install", repo.url);
    repo.commit({ "data.csv": POINTER });
    expect(await sandbox.runCli("update", "notes", "--json")).toMatchObject({ exitCode: 1, json: { planId: null } });
    expect(existsSync(sandbox.path("~/.claude/skills/notes/data.csv"))).toBe(false);
  });
});
