import { createHash } from "node:crypto";
import { chmodSync, cpSync, mkdirSync, rmSync, symlinkSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createContent } from "../../src/skill/memory-tree.ts";
import { readSkill } from "../../src/storage/read-skill.ts";
import { sha256 } from "../../src/storage/sha256.ts";
import { portableSha256 } from "../../src/util/sha256.ts";
import { compareCodePoints } from "../../src/util/text.ts";
import { createSandbox } from "../support/sandbox.ts";

const read = (realPath) => readSkill({ kind: "skill", realPath });
const computeHash = (files) => createContent(files, sha256).hash;
const posixOnly = test.skipIf(process.platform === "win32");
const seeded = { seed: 20270102, numRuns: 60 };

const fileName = fc.stringMatching(/^[a-z0-9 .é日-]{0,5}[a-z]$/).map((name) => `f${name}`);
const filePath = fc
  .tuple(fc.constantFrom("", "d/", "d/e/", ".hidden/", "node_modules/x/"), fileName)
  .map((parts) => parts.join(""));
const fileMap = fc.dictionary(filePath, fc.uint8Array({ maxLength: 40 }), { minKeys: 1, maxKeys: 6 });

describe("the hash", () => {
  test("is the digest of the documented manifest, which stored records depend on", () => {
    const hex = (data) => createHash("sha256").update(data).digest("hex");
    const manifest = `skilltrust 1 skill\0file ${hex("a")} SKILL.md\0file ${hex("b")} z/é.txt\0`;
    expect(computeHash({ "z/e\u0301.txt": "b", "SKILL.md": "a" })).toBe(`sha256:${hex(manifest)}`);
  });

  test("is the same on disk, in memory, in any order, and with the portable digest", async () => {
    const sandbox = createSandbox();
    await fc.assert(
      fc.property(fileMap, (files) => {
        rmSync(sandbox.path("s"), { recursive: true, force: true });
        sandbox.write(Object.fromEntries(Object.entries(files).map(([path, data]) => [`s/${path}`, data])));
        const reversed = Object.fromEntries(Object.entries(files).reverse());
        expect(computeHash(files)).toMatch(/^sha256:[0-9a-f]{64}$/);
        expect(read(sandbox.path("s")).hash).toBe(computeHash(files));
        expect(createContent(reversed, portableSha256).hash).toBe(computeHash(files));
      }),
      seeded,
    );
  });

  test("changes with any edit, addition, removal or rename", async () => {
    await fc.assert(
      fc.property(fileMap, (files) => {
        const [[path, bytes], ...others] = Object.entries(files);
        const rest = Object.fromEntries(others);
        const variants = [
          files,
          { ...files, [path]: Uint8Array.of(...bytes, 0) },
          { ...files, extra: "" },
          rest,
          { ...rest, [`${path}2`]: bytes },
        ];
        expect(new Set(variants.map(computeHash)).size).toBe(variants.length);
      }),
      seeded,
    );
  });

  test("cannot be kept by moving bytes between a name and a content", () => {
    expect(computeHash({ a: "bc" })).not.toBe(computeHash({ ab: "c" }));
    expect(computeHash({ a: "", b: "" })).not.toBe(computeHash({ [`a\nfile ${sha256("")} b`]: "" }));
  });

  test("sorts by code point, as UTF-8 bytes do", async () => {
    const text = fc.string({ unit: fc.constantFrom("a", "\uFF5E", "😀", "😁", "/", "é") });
    await fc.assert(
      fc.property(text, text, (a, b) => {
        expect(Math.sign(compareCodePoints(a, b))).toBe(Buffer.compare(Buffer.from(a), Buffer.from(b)));
      }),
      { ...seeded, numRuns: 300 },
    );
  });

  test("leaves out modes, times, the top-level .git and real .DS_Store files, and nothing else", () => {
    const sandbox = createSandbox();
    const directory = sandbox.addSkill("s");
    const { hash } = read(directory);
    chmodSync(join(directory, "SKILL.md"), 0o755);
    utimesSync(join(directory, "SKILL.md"), 1, 1);
    sandbox.write({ "s/.git/HEAD": "ref", "s/sub/.DS_Store": Buffer.from("\0\0\0\x01Bud1 finder") });
    expect(read(directory).hash).toBe(hash);
    for (const file of [".DS_Store", "sub/.git/HEAD", ".env", "node_modules/x.js", "__pycache__/x.pyc"]) {
      sandbox.write({ [`s/${file}`]: "text" });
      expect(read(directory).hash, file).not.toBe(hash);
      rmSync(join(directory, file));
    }
  });

  test("is null when paths collide once case or accents are folded", () => {
    expect(computeHash({ "run.sh": "a", "RUN.sh": "b" })).toBeNull();
    expect(computeHash({ é: "a", "e\u0301": "b" })).toBeNull();
  });

  test("refuses an in-memory path that climbs out", () => {
    expect(() => computeHash({ "../x": "" })).toThrow(/not a plain relative path/);
  });

  test("covers a file that is too large to hold", () => {
    const directory = createSandbox().addSkill("s", { files: { big: "a" } });
    truncateSync(join(directory, "big"), 17 * 2 ** 20);
    const before = read(directory);
    expect(before.files.find(({ path }) => path === "big")).not.toHaveProperty("bytes");
    writeFileSync(join(directory, "big"), "b", { flag: "r+" });
    expect(
      [before.hash, read(directory).hash].filter((hash, index, all) => hash && all.indexOf(hash) === index),
    ).toHaveLength(2);
  });
});

describe("links", () => {
  posixOnly("inside the skill hash as the files that they stand for", () => {
    const sandbox = createSandbox();
    const directory = sandbox.addSkill("s", { files: { "docs/a.md": "a" } });
    symlinkSync("docs", join(directory, "more"));
    symlinkSync("docs/a.md", join(directory, "b.md"));
    const copy = sandbox.addSkill("copy/s", { files: { "docs/a.md": "a", "more/a.md": "a", "b.md": "a" } });
    expect(read(directory).hash).toBe(read(copy).hash);
  });

  posixOnly.each(["../secrets/key", "../secrets", ".git/key"])(
    "to %s are hashed with their target, which is never held or named",
    (target) => {
      const sandbox = createSandbox();
      const directory = sandbox.addSkill("s");
      sandbox.write({ "secrets/key": "one", "s/.git/key": "one" });
      symlinkSync(target, join(directory, "ref"));
      const before = read(directory);
      expect(before.files.map(({ path, outside, bytes }) => [path, outside, bytes === undefined])).toEqual([
        ["SKILL.md", undefined, false],
        ["ref", true, true],
      ]);
      sandbox.write({ "secrets/key": "two", "s/.git/key": "two" });
      expect(read(directory).hash).toMatch(/^sha256:/);
      expect(read(directory).hash).not.toBe(before.hash);
    },
  );

  posixOnly("out of the skill hash differently from a copy of their target", () => {
    const sandbox = createSandbox();
    const directory = sandbox.addSkill("s");
    sandbox.write({ other: "x" });
    symlinkSync("../other", join(directory, "ref"));
    expect(read(directory).hash).not.toBe(read(sandbox.addSkill("copy/s", { files: { ref: "x" } })).hash);
  });
});

describe("one unreadable skill", () => {
  const faults = {
    "not a regular file": (directory) => execaSync("mkfifo", [join(directory, "pipe")]),
    "is not a regular file": (directory) => symlinkSync("/dev/zero", join(directory, "zero")),
    "link loop": (directory) => symlinkSync("loop", join(directory, "loop")),
    "a link loop": (directory) => symlinkSync("..", join(directory, "up")),
    "broken link": (directory) => symlinkSync("nowhere", join(directory, "gone")),
    "too large to hash": (directory) =>
      execaSync("dd", ["if=/dev/null", `of=${directory}/huge`, "bs=1", `seek=${2 ** 31}`]),
    "directories deep": (directory) => mkdirSync(join(directory, "d/".repeat(200)), { recursive: true }),
    "more than 20,000 files": (directory) => {
      for (let index = 0; index <= 20_000; index++) writeFileSync(join(directory, `f${index}`), "");
    },
    frontmatter: (directory) => {
      const levels = [..."bcdefghi"].map((key, index) => `${key}: &${key} [${Array(9).fill(`*${"abcdefgh"[index]}`)}]`);
      writeFileSync(join(directory, "SKILL.md"), `---\nname: bad\na: &a [x,x,x]\n${levels.join("\n")}\n---\nHello.\n`);
    },
  };

  posixOnly.each(Object.keys(faults))("is INCOMPLETE (%s), and the others get their verdicts", async (cause) => {
    const sandbox = createSandbox();
    faults[cause](sandbox.addSkill("pack/bad"));
    sandbox.addSkill("pack/good");
    const { json, exitCode } = await sandbox.runJson(["scan", "pack"]);
    expect(json.skills.map(({ verdict }) => verdict)).toEqual(["INCOMPLETE", "NO-BLOCKER-FOUND"]);
    expect(json.skills[0].unscanned[0].reason).toContain(cause);
    expect(exitCode).toBe(1);
  });

  posixOnly("is INCOMPLETE when a file or the directory is not readable", async () => {
    const sandbox = createSandbox();
    chmodSync(join(sandbox.addSkill("pack/file", { files: { "a.md": "a" } }), "a.md"), 0);
    chmodSync(sandbox.addSkill("pack/folder"), 0);
    // Root reads anything, so the scan runs as nobody, from a copy that nobody can reach.
    cpSync(new URL("../../dist/cli", import.meta.url), join(sandbox.root, "cli"), { recursive: true });
    chmodSync(sandbox.root, 0o755);
    const drop = "if (process.getuid() === 0) process.setuid(65534); require(process.argv[1])";
    const args = ["-e", drop, join(sandbox.root, "cli/skilltrust.cjs"), "scan", "pack", "--no-record", "--json"];
    const { stdout } = execaSync(process.execPath, args, {
      cwd: sandbox.project,
      env: sandbox.env,
      extendEnv: false,
      reject: false,
    });
    chmodSync(sandbox.path("pack/folder"), 0o755);
    expect(JSON.parse(stdout).skills.map(({ hash, unscanned }) => [hash, unscanned[0].reason])).toEqual(
      Array(2).fill([null, "it could not be read: permission denied"]),
    );
  });
});
