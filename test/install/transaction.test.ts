import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listBackups } from "../../src/install/backups.ts";
import { replaceSkill, runTransaction } from "../../src/install/transaction.ts";
import { assembleContent } from "../../src/skill/manifest.ts";
import { createContent } from "../../src/skill/memory-tree.ts";
import { readSkill } from "../../src/storage/read-skill.ts";
import { sha256 } from "../../src/storage/sha256.ts";
import { createSandbox, skillText } from "../support/sandbox.ts";
import { linkTo, writeTree } from "./support.ts";

const NEW = createContent({ "SKILL.md": skillText("notes", "New."), "docs/a.md": "A.\n" }, sha256);
const readHash = (realPath) => readSkill({ kind: "skill", realPath }).hash;

test("replaces a skill, and backs up every file of the old one", async () => {
  const sandbox = createSandbox();
  const directory = sandbox.addSkill("~/.claude/skills/notes", { files: { ".git/HEAD": "mine" } });
  const { backup } = await replaceSkill(sandbox.environment, NEW, directory);
  expect(readHash(directory)).toBe(NEW.hash);
  expect(readFileSync(join(backup, ".git/HEAD"), "utf8")).toBe("mine");
  expect(listBackups(sandbox.environment)).toMatchObject([{ destination: directory, path: backup }]);
  expect(readdirSync(sandbox.path("~/.claude/skills"))).toEqual(["notes"]);
  expect(readdirSync(sandbox.environment.dataDir)).toEqual(["backups"]);
});

test("replaces a link, and leaves its target alone", async () => {
  const sandbox = createSandbox();
  const target = sandbox.addSkill("elsewhere/notes");
  const before = readHash(target);
  const link = join(writeTree(sandbox.path("~/.claude/skills"), { notes: linkTo(target) }), "notes");
  await replaceSkill(sandbox.environment, NEW, link);
  expect([lstatSync(link).isDirectory(), readHash(target)]).toEqual([true, before]);
});

test("installs a command's single file", async () => {
  const sandbox = createSandbox();
  const file = sandbox.path("~/.claude/commands/ship.md");
  await replaceSkill(sandbox.environment, createContent({ "ship.md": "Ship it.\n" }, sha256, "command"), file);
  expect(readFileSync(file, "utf8")).toBe("Ship it.\n");
});

test("restores every old version when the last step fails", async () => {
  const sandbox = createSandbox();
  const directory = sandbox.addSkill("~/.claude/skills/notes");
  const before = readHash(directory);
  const operations = [directory, sandbox.path("~/.claude/skills/other")].map((destination) => ({
    destination,
    content: NEW,
  }));
  const recordDecisions = () => {
    throw new Error("disk full");
  };
  await expect(
    runTransaction(sandbox.environment, operations, { provenance: { changes: [], recordDecisions } }),
  ).rejects.toThrow("disk full");
  expect([readHash(directory), readdirSync(sandbox.path("~/.claude/skills"))]).toEqual([before, ["notes"]]);
  expect(readdirSync(sandbox.environment.dataDir)).toEqual([]);
});

test.each([
  ["bad-path", { path: "../../../../out", bytes: new Uint8Array() }],
  ["not-placeable", { path: "key", outside: true }],
  ["skill-changed", { path: "other", bytes: new Uint8Array([1]) }],
])("writes nothing for %s", async (code, file) => {
  const sandbox = createSandbox();
  const content = assembleContent("skill", [...NEW.files, { sha256: sha256(""), size: 0, ...file }], [], sha256);
  await expect(
    replaceSkill(sandbox.environment, content, sandbox.path("~/.claude/skills/notes")),
  ).rejects.toMatchObject({ code });
  expect(readdirSync(sandbox.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())).toEqual(
    [],
  );
});
