import * as fc from "fast-check";
import { expect, test } from "vitest";
import { discoverInstalled } from "../../src/discovery/discover.ts";
import { createSourceFinder } from "../../src/discovery/provenance.ts";
import { createClaimReader } from "../../src/discovery/source-claims.ts";
import { createSandbox } from "../support/sandbox.ts";
import { formatGhSkillText, formatLockFile } from "./other-installers.ts";

const COMMIT = "a".repeat(40);
const ENTRY = { source: "acme/pack", sourceType: "github", skillPath: "skills/notes/SKILL.md" };
const USER_LOCK = "~/.agents/.skill-lock.json";

async function readClaims(sandbox) {
  const [location] = await discoverInstalled(sandbox.environment);
  return createClaimReader(sandbox.environment)(location);
}

test.each([
  ["notes", "notes"],
  ["My Notes", "my-notes"],
  ["pack:notes (v2)", "pack-notes-v2"],
  ["Заметки дня", "заметки-дня"],
])("the lock entry %s describes the directory %s", async (key, directoryName) => {
  const sandbox = createSandbox();
  sandbox.addSkill(`.agents/skills/${directoryName}`);
  sandbox.write({ "skills-lock.json": formatLockFile({ broken: 1, [key]: { ...ENTRY, ref: "v1", commit: COMMIT } }) });
  expect(await readClaims(sandbox)).toEqual([
    { from: "skills-lock", url: "https://github.com/acme/pack", ref: "v1", commit: COMMIT, path: "skills/notes" },
  ]);
});

test.each([
  [{ source: "git@github.com:acme/pack.git" }, () => ({ url: "git@github.com:acme/pack.git" })],
  [{ sourceUrl: "https://token@example.com/pack.git" }, () => ({ url: "https://example.com/pack.git" })],
  [{ source: "./pack", sourceType: "local" }, (sandbox) => ({ url: sandbox.path("pack") })],
  [{ source: "example.com", sourceType: "well-known" }, () => ({ url: "example.com", unsupportedType: "well-known" })],
])("reads the source of %j", async (fields, getExpected) => {
  const sandbox = createSandbox();
  sandbox.addSkill(".agents/skills/notes");
  sandbox.write({ "skills-lock.json": formatLockFile({ notes: { ...ENTRY, ...fields } }) });
  expect(await readClaims(sandbox)).toMatchObject([getExpected(sandbox)]);
});

test.each([
  ["LF", (text) => text],
  ["CRLF and a byte-order mark", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
])("reads the frontmatter of gh skill, with %s", async (_, convert) => {
  const sandbox = createSandbox();
  const text = formatGhSkillText("notes", "Body.\n", { "github-ref": "refs/tags/1.0", "github-pinned": '"1.0"' });
  sandbox.write({ ".agents/skills/notes/SKILL.md": convert(text) });
  expect(await readClaims(sandbox)).toEqual([
    {
      from: "gh-skill",
      url: "https://github.com/acme/pack",
      ref: "refs/tags/1.0",
      path: "skills/notes",
      tree: "b".repeat(40),
      pinned: true,
    },
  ]);
});

test.each([
  ["in the body", "---\nname: notes\n---\nmetadata:\n    github-repo: https://github.com/acme/pack\n"],
  ["in the description", "---\nname: notes\ndescription: |\n    github-repo: https://github.com/acme/pack\n---\n"],
  ["for another host", formatGhSkillText("notes", "", { "github-repo": "https://example.com/acme/pack" })],
])("a repository %s is not a claim", async (_, text) => {
  const sandbox = createSandbox();
  sandbox.write({ ".agents/skills/notes/SKILL.md": text });
  expect(await readClaims(sandbox)).toEqual([]);
});

test("a skill's frontmatter does not hide the lock file's claim", async () => {
  const sandbox = createSandbox();
  sandbox.write({
    "~/.agents/skills/notes/SKILL.md": formatGhSkillText("notes", ""),
    [USER_LOCK]: formatLockFile({ notes: { ...ENTRY, source: "other/pack", updatedAt: "2027-01-08T15:49:14.228Z" } }),
  });
  expect((await readClaims(sandbox)).map(({ url }) => url)).toEqual([
    "https://github.com/other/pack",
    "https://github.com/acme/pack",
  ]);
});

test("the entry that gh skill writes for a project install does not describe a user's skill of that name", async () => {
  const sandbox = createSandbox();
  sandbox.addSkill("~/.agents/skills/notes");
  const entry = { ...ENTRY, skillFolderHash: COMMIT, updatedAt: "2027-01-08T15:49:14Z", pinnedRef: "v1" };
  sandbox.write({ [USER_LOCK]: formatLockFile({ notes: entry }) });
  expect(await readClaims(sandbox)).toEqual([]);
});

test.each([
  ["git+https://token@example.com/a/b", "git+https://example.com/a/b"],
  ['"https://me:token@example.com/a/b"', "https://example.com/a/b"],
  ["ssh://git:token@example.com/a/b", "ssh://example.com/a/b"],
  ["ssh://git@example.com/a/b", "ssh://git@example.com/a/b"],
])("a checkout's origin %s is listed as %s", async (origin, expectedUrl) => {
  const sandbox = createSandbox();
  sandbox.addSkill(".agents/skills/notes");
  sandbox.write({ ".git/HEAD": `${COMMIT}\n`, ".git/config": `[remote "origin"]\n\turl = ${origin}\n` });
  const [location] = await discoverInstalled(sandbox.environment);
  expect(createSourceFinder(sandbox.environment)(location, []).url).toBe(expectedUrl);
});

test("no lock entry or metadata makes the reader throw or return a URL that is not text", async () => {
  const sandbox = createSandbox();
  sandbox.addSkill(".agents/skills/notes");
  const [location] = await discoverInstalled(sandbox.environment);
  const keys = fc.constantFrom("source", "sourceType", "sourceUrl", "ref", "skillPath", "updatedAt");
  const property = fc.property(fc.dictionary(keys, fc.jsonValue()), fc.string({ unit: "binary" }), (fields, value) => {
    sandbox.write({
      "skills-lock.json": formatLockFile({ notes: { ...ENTRY, ...fields } }),
      ".agents/skills/notes/SKILL.md": formatGhSkillText("notes", "", { "github-path": value }),
    });
    for (const { url } of createClaimReader(sandbox.environment)(location)) expect(url).toBeTypeOf("string");
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});
