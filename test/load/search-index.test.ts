import { mkdirSync, readdirSync, statSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { discoverPaths } from "../../src/discovery/discover.ts";
import { readIndexEntries } from "../../src/load/search-index.ts";
import { createSandbox } from "../support/sandbox.ts";

const createSkillFile = (description) => `---\nname: a\ndescription: ${description}\n---\n`;
const readIndexedTerms = async ({ environment }) =>
  readIndexEntries(await discoverPaths(environment, ["skills"]), environment.cacheDir, "skills").map(
    ({ profile }) => profile.about,
  );

it("detects an edit that preserves the file's size and mtime", async () => {
  const sandbox = createSandbox();
  const write = (description) => {
    sandbox.write({ "skills/a/SKILL.md": createSkillFile(description) });
    utimesSync(sandbox.path("skills/a/SKILL.md"), 1000, 1000);
    return statSync(sandbox.path("skills/a/SKILL.md")).ctimeMs;
  };
  const before = write("pdf");
  expect(await readIndexedTerms(sandbox)).toEqual(["pdf"]);
  while (write("sql") === before);
  expect(await readIndexedTerms(sandbox)).toEqual(["sql"]);
});

it("gives the same answer from a damaged cache", async () => {
  const sandbox = createSandbox();
  sandbox.write({ "skills/a/SKILL.md": createSkillFile("pdf") });
  await readIndexedTerms(sandbox);
  const directory = join(sandbox.environment.cacheDir, "search");
  const [file] = await vi.waitFor(() => readdirSync(directory));
  writeFileSync(join(directory, file), '["seal", "[1]"]');
  expect(await readIndexedTerms(sandbox)).toEqual(["pdf"]);
});

it("does not index a file that SKILL.md links out to", async () => {
  const sandbox = createSandbox();
  sandbox.write({ "~/notes.txt": "private diary" });
  mkdirSync(sandbox.path("skills/a"), { recursive: true });
  symlinkSync(sandbox.path("~/notes.txt"), sandbox.path("skills/a/SKILL.md"));
  expect(await readIndexedTerms(sandbox)).toEqual([""]);
});
