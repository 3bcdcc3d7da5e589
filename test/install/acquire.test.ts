import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { packTar } from "modern-tar";
import { describe, expect, test } from "vitest";
import { acquireSkills } from "../../src/install/acquire.ts";
import { parseSource } from "../../src/install/source.ts";
import { readSkill } from "../../src/storage/read-skill.ts";
import { createSandbox, skillText } from "../support/sandbox.ts";
import { createRepository, createScript, linkTo, mockGitHub, serveRepositories, writeTree } from "./support.ts";

const PACK = {
  "README.md": "A pack.\n",
  "skills/notes/SKILL.md": skillText("notes"),
  "skills/dates/SKILL.md": skillText("calendar"),
};
const listNames = ({ skills }) => skills.map(({ name }) => name).sort();
const createTar = (files) =>
  packTar(
    Object.entries(files).map(([name, value]) =>
      value.target
        ? { header: { name, size: 0, type: "symlink", linkname: value.target } }
        : { header: { name, size: Buffer.byteLength(value) }, body: value },
    ),
  );

describe("identical content", () => {
  test("has one hash from a directory, git, a zip and a tar.gz, regardless of core.autocrlf", async () => {
    const sandbox = createSandbox();
    const repo = createRepository(sandbox, "pack", {
      "notes/SKILL.md": `\uFEFF${skillText("notes").replaceAll("\n", "\r\n")}`,
      "notes/metadata.json": "{}\n",
      "notes/run.sh": createScript("echo hello\n"),
      "notes/docs/café.md": "Accents.\n",
      "notes/same.md": linkTo("docs/café.md"),
      "notes/more": linkTo("docs"),
    });
    repo.git("archive", "--output", sandbox.path("pack.zip"), "HEAD");
    repo.git("archive", "--output", sandbox.path("pack.tar.gz"), "HEAD");
    sandbox.write({ "~/.gitconfig": "[core]\n\tautocrlf = true\n" });

    const expected = readSkill({ kind: "skill", realPath: join(repo.directory, "notes") });
    const summarizeContent = ({ hash, files }) => [hash, files.map(({ path, executable }) => [path, executable])];
    expect(expected.files).toHaveLength(6);
    for (const source of [repo.directory, repo.url, `${repo.directory}#main`, "pack.zip", "pack.tar.gz"]) {
      const { skills } = await acquireSkills(sandbox.environment, source);
      expect(
        skills.map(({ content }) => summarizeContent(content)),
        source,
      ).toEqual([summarizeContent(expected)]);
    }
  });

  test("has one hash from a checkout and an archive, for any link targets", async () => {
    const sandbox = createSandbox();
    const paths = ["s/a", "s/b", "s/d/a", "s/d/e/b", "s/.git/a", "t/a", "t/d/b", "u"];
    const targets = [
      "a",
      "b",
      "d",
      "e",
      ".",
      "..",
      "../a",
      "../d",
      "../t",
      "../t/a",
      "../../t/d",
      "../u",
      "d/e/../a",
      ".git/a",
    ];
    const value = fc.oneof(fc.constantFrom("one", "two"), fc.constantFrom(...targets).map(linkTo));
    let runIndex = 0;
    await fc.assert(
      fc.property(fc.dictionary(fc.constantFrom(...paths), value), async (generatedFiles) => {
        const files = { "s/SKILL.md": skillText("s"), ...generatedFiles };
        const { directory } = createRepository(sandbox, `${++runIndex}/deep/source`, files);
        sandbox.write({ "source.tar": await createTar(files) });
        const [fromArchive, fromDirectory] = await Promise.all(
          ["source.tar", directory].map(async (source) => (await acquireSkills(sandbox.environment, source)).skills[0]),
        );
        // Only on a disk can a link that leaves the source turn out to be broken.
        fc.pre(!fromArchive.content.unhashed.some(({ reason }) => reason === "it links out of the source"));
        expect(fromArchive.content.hash).toBe(fromDirectory.content.hash);
      }),
      { seed: 7, numRuns: 60 },
    );
  });
});

describe("a git source", () => {
  test.each(["sha1", "sha256"])(
    "with %s objects is read in every form, and pinned to its commit",
    async (objectFormat) => {
      const sandbox = createSandbox();
      const repo = createRepository(sandbox, "acme/pack", PACK, objectFormat);
      repo.git("tag", "--annotate", "--message", "One", "v1");
      repo.git("branch", "release/one");
      const second = repo.commit({ "skills/notes/more.md": "More.\n" });
      mockGitHub(sandbox, await serveRepositories(sandbox));

      for (const [source, commit, names] of [
        ["acme/pack", second, ["calendar", "notes"]],
        ["git@github.com:acme/pack.git", second, ["calendar", "notes"]],
        ["acme/pack/skills/notes", second, ["notes"]],
        ["acme/pack#v1:skills/notes", repo.first, ["notes"]],
        [`acme/pack#${repo.first}`, repo.first, ["calendar", "notes"]],
        ["acme/pack@v1", repo.first, ["calendar", "notes"]],
        ["acme/pack@calendar", second, ["calendar"]],
        ["https://github.com/acme/pack/tree/release/one/skills/notes", repo.first, ["notes"]],
        ["https://github.com/acme/pack/blob/main/skills/dates/SKILL.md?plain=1", second, ["calendar"]],
      ]) {
        const acquired = await acquireSkills(sandbox.environment, source);
        expect([acquired.skills[0].origin.commit, listNames(acquired)], source).toEqual([commit, names]);
      }
    },
  );

  test("names each skill by a path that is a source for exactly that skill", async () => {
    const sandbox = createSandbox();
    const repo = createRepository(sandbox, "pack", PACK);
    const [skill] = (await acquireSkills(sandbox.environment, repo.url, { only: ["notes"] })).skills;
    repo.commit({ "skills/notes/more.md": "More.\n" });
    const again = await acquireSkills(sandbox.environment, skill.location.discoveredPaths[0].path);
    expect(again.skills.map(({ content }) => content.hash)).toEqual([skill.content.hash]);
  });

  test("transfers only the selected skill's blobs, and still works on a server that cannot filter", async () => {
    const sandbox = createSandbox();
    createRepository(sandbox, "big", { ...PACK, "skills/dates/big.bin": randomBytes(2_000_000) });
    const filtering = await serveRepositories(sandbox);
    expect(listNames(await acquireSkills(sandbox.environment, `${filtering.url}/big`, { only: ["notes"] }))).toEqual([
      "notes",
    ]);
    expect(filtering.bytes).toBeLessThan(20_000);
    const plain = await serveRepositories(sandbox, { filter: false });
    expect(listNames(await acquireSkills(sandbox.environment, `${plain.url}/big`, { only: ["notes"] }))).toEqual([
      "notes",
    ]);
    expect(plain.bytes).toBeGreaterThan(2_000_000);
  });

  test("runs no hook, filter, monitor, submodule or rewritten transport", async () => {
    const sandbox = createSandbox();
    const repo = createRepository(sandbox, "pack", { ...PACK, ".gitattributes": "* filter=mark\n" });
    repo.git("update-index", "--add", "--cacheinfo", `160000,${repo.first},skills/notes/vendor`);
    repo.git("commit", "--quiet", "--message", "Add a submodule");
    const markerScript = createScript(`#!/bin/sh\ntouch '${sandbox.path("ran")}'\n`);
    const hooks = writeTree(sandbox.path("hooks"), {
      "reference-transaction": markerScript,
      "post-checkout": markerScript,
      mark: markerScript,
    });
    sandbox.write({
      "~/.gitconfig": `[core]\nhooksPath = ${hooks}\nfsmonitor = ${hooks}/mark\n[filter "mark"]\nsmudge = ${hooks}/mark\n[protocol "ext"]\nallow = always\n[url "ext::${hooks}/mark "]\ninsteadOf = file:///rewritten\n`,
    });
    const acquired = await acquireSkills(sandbox.environment, repo.url);
    expect(acquired.notes).toEqual([expect.stringContaining("skills/notes/vendor is a submodule")]);
    await expect(acquireSkills(sandbox.environment, "file:///rewritten")).rejects.toThrow(
      /transport 'ext' not allowed/,
    );
    expect(existsSync(sandbox.path("ran"))).toBe(false);
  });

  test("that is private opens with a credential helper or a login in the URL, which is never passed on", async () => {
    const sandbox = createSandbox();
    createRepository(sandbox, "private", PACK);
    const { url } = await serveRepositories(sandbox, { login: "me:sesame" });
    const addLogin = (login) => `${url.replace("//", `//${login}@`)}/private`;

    await expect(acquireSkills(sandbox.environment, `${url}/private`)).rejects.toMatchObject({ code: "git-failed" });
    const { skills } = await acquireSkills(sandbox.environment, addLogin("me:sesame"));
    expect(JSON.stringify(skills)).not.toContain("sesame");
    for (const login of ["me:barley", "barley"]) {
      const error = await acquireSkills(sandbox.environment, addLogin(login)).catch((thrown) => thrown);
      expect(error.message).toMatch(/^could not fetch/);
      expect(error.message).not.toContain("barley");
    }
    sandbox.write({
      "~/.gitconfig": "[credential]\nhelper = store\n",
      "~/.git-credentials": url.replace("//", "//me:sesame@"),
    });
    expect(listNames(await acquireSkills(sandbox.environment, `${url}/private`))).toEqual(["calendar", "notes"]);
  });

  test("is fetched with the user's own ssh command", async () => {
    const sandbox = createSandbox();
    createRepository(sandbox, "pack", PACK);
    // This mock of ssh runs the remote command locally, and connects to nothing.
    writeTree(sandbox.home, { ssh: createScript(`#!/bin/sh\ncd '${sandbox.root}/repos' && exec sh -c "$2"\n`) });
    sandbox.write({ "~/.gitconfig": `[core]\nsshCommand = ${sandbox.home}/ssh\n[ssh]\nvariant = simple\n` });
    expect(listNames(await acquireSkills(sandbox.environment, "git@host.invalid:pack"))).toEqual(["calendar", "notes"]);
  });

  test("that expands past the skill limit is refused, but one directory of it can be acquired", async () => {
    const sandbox = createSandbox();
    const repo = createRepository(sandbox, "pack", { "SKILL.md": skillText("notes") });
    let tree = repo.git("rev-parse", "HEAD^{tree}");
    for (let depth = 0; depth < 2; depth++) {
      const input = Array.from({ length: 101 }, (_, index) => `040000 tree ${tree}\t${index}\n`).join("");
      tree = String(execFileSync("git", ["mktree"], { cwd: repo.directory, env: sandbox.env, input })).trim();
    }
    repo.git("update-ref", "HEAD", repo.git("commit-tree", "-m", "Repeat", tree));
    await expect(acquireSkills(sandbox.environment, repo.url)).rejects.toMatchObject({ code: "too-large" });
    expect(listNames(await acquireSkills(sandbox.environment, `${repo.url}#:7/7`))).toEqual(["notes"]);
  });

  test("follows links into and out of the directory that is named", async () => {
    const sandbox = createSandbox();
    const repo = createRepository(sandbox, "pack", {
      ...PACK,
      ".claude/skills": linkTo("../skills"),
      "skills/notes/about.md": linkTo("../../README.md"),
    });
    const { hash } = readSkill({
      kind: "skill",
      realPath: sandbox.addSkill("notes", { files: { "about.md": PACK["README.md"] } }),
    });
    for (const path of ["skills/notes", ".claude/skills/notes"])
      expect((await acquireSkills(sandbox.environment, `${repo.url}#:${path}`)).skills).toMatchObject([
        { content: { hash } },
      ]);
  });

  test("does not modify the repository that GIT_DIR names", async () => {
    const sandbox = createSandbox();
    const repo = createRepository(sandbox, "pack", PACK);
    const host = createRepository(sandbox, "host", {});
    await acquireSkills(
      { ...sandbox.environment, variables: { ...sandbox.env, GIT_DIR: join(host.directory, ".git") } },
      repo.url,
    );
    expect(host.git("config", "core.bare")).toBe("false");
    expect(existsSync(join(host.directory, ".git/FETCH_HEAD"))).toBe(false);
  });
});

describe("a bad source", () => {
  test.each([
    "",
    "--upload-pack=true",
    "ext::true",
    "fd::0",
    "ftp://example.com/a",
    "ssh://-oProxyCommand=true/a",
    "git@example.com:-x",
    "acme/pack#--upload-pack=true",
    "acme/pack#main:../up",
    "https://example.com/a\nb",
    "https://me:se/same@example.com/a",
    "./missing",
    "downloads/missing.zip",
  ])("%j is refused before anything runs", (source) => {
    const { environment } = createSandbox();
    expect(() => parseSource(environment, source)).toThrow(/^that source cannot be used: (?!.*same)/);
  });

  test("fails with a specific error code", async () => {
    const sandbox = createSandbox();
    const repo = createRepository(sandbox, "pack", PACK);
    sandbox.write({
      "text.zip": "Not an archive.",
      "slip.tar": await createTar({ "SKILL.md": skillText("slip"), "../out": "x" }),
      "through.tar": await createTar({ "SKILL.md": skillText("through"), out: linkTo(".."), "out/file": "x" }),
    });
    execFileSync("mkfifo", [sandbox.path("pipe.zip")]);
    for (const [source, code, options] of [
      ["text.zip", "archive-unsupported"],
      ["slip.tar", "archive-unsafe"],
      ["through.tar", "source-unsafe"],
      ["pipe.zip", "not-a-file"],
      [`${repo.url}#nowhere`, "git-failed"],
      [`${repo.url}#:README.md`, "no-skills"],
      [repo.url, "unknown-skill", { only: ["absent"] }],
    ])
      await expect(acquireSkills(sandbox.environment, source, options), source).rejects.toMatchObject({ code });
    const withoutGit = { ...sandbox.environment, variables: { PATH: sandbox.home } };
    await expect(acquireSkills(withoutGit, repo.url)).rejects.toMatchObject({ code: "git-missing" });
  });
});
