import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { CLI, createSandbox, skillText } from "../support/sandbox.ts";

const REPAIRABLE_SKILL =
  "---\nname: colon\ndescription: Use when: asked\nallowed-tools: Bash(git add *)\n---\nSee https://a.example/x.\n";

function createCheckSandbox() {
  const sandbox = createSandbox();
  sandbox.write({ "good/SKILL.md": skillText("good"), "colon/SKILL.md": REPAIRABLE_SKILL });
  return sandbox;
}

test("prints each file's errors, and modifies no file", async () => {
  const { run, path } = createCheckSandbox();
  const { stdout, exitCode } = await run(["check", "good/SKILL.md", "colon/SKILL.md"]);
  expect(exitCode).toBe(1);
  expect(stdout).toMatchInlineSnapshot(`
    "passed  good/SKILL.md
    rejected  colon/SKILL.md
      error   line 3: a value with a colon in it needs quotes
              --lenient would repair this
      agents  line 3: strict YAML parsers (Copilot CLI, pi, skills-ref) skip a skill with an unquoted colon
      upload  line 3: claude.ai, Claude API, OpenAI API, gh skill publish and skills add refuse frontmatter with this error
      tools   Bash(git add *)
      source  https://a.example/x (unpinned)

    2 files, strict parsing: 1 passed, 1 rejected.
    Not assessed: what the skill does (skilltrust scan reads that), or what its sources serve.
    Declared tools are granted, and restrict nothing: an empty list does not mean a narrow skill."
  `);
  expect(readFileSync(path("colon/SKILL.md"), "utf8")).toBe(REPAIRABLE_SKILL);
});

test.each([
  [["--lenient"], 0],
  [["--lenient", "--fail-on-repair"], 1],
  [["--lenient", "--require-pinned-sources"], 1],
])("%j exits %i", async (flags, exitCode) => {
  expect((await createCheckSandbox().run(["check", ...flags, "colon/SKILL.md"])).exitCode).toBe(exitCode);
});

test("exit code 2 takes precedence, and every readable input is still checked", async () => {
  const { runJson, write } = createCheckSandbox();
  write({
    "big.md": "x".repeat(128 * 1024 + 1),
    "full.md": skillText("full").padEnd(128 * 1024),
    "latin.md": Buffer.from([0xe9]),
  });
  const { json, exitCode } = await runJson([
    "check",
    "gone.md",
    "good",
    "big.md",
    "latin.md",
    "./colon/SKILL.md",
    "full.md",
  ]);
  expect(exitCode).toBe(2);
  expect(json.files.map(({ path, status, error }) => [path, error?.code ?? status])).toEqual([
    ["gone.md", "missing"],
    ["good", "folder"],
    ["big.md", "too-large"],
    ["latin.md", "not-utf8"],
    ["./colon/SKILL.md", "rejected"],
    ["full.md", "passed"],
  ]);
  expect(json.files[1].error.hint).toMatch(/skilltrust check .?good.SKILL\.md/);
  expect(JSON.stringify(json)).not.toContain("Summarise the notes");
});

test("warns of a lowercase skill.md and of missing files, and fails on request", async () => {
  const { run, write } = createCheckSandbox();
  const body = "Read `../good/SKILL.md`, `../gone/SKILL.md` and [the notes](notes.md).\n";
  write({ "lower/skill.md": skillText("lower") + body, "lower/notes.md": "." });
  const { stdout, exitCode } = await run(["check", "lower/skill.md"]);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(
    /^passed with warnings.*\n {2}files .*"..\/gone\/SKILL.md" does not exist\n {2}agents {2}Claude Code, .*rename it to SKILL.md/,
  );
  const getExitCode = async (...flags) => (await run(["check", ...flags, "lower/skill.md"])).exitCode;
  expect(await getExitCode("--fail-on-missing-file")).toBe(1);
  expect([await getExitCode("--target", "pi,codex"), await getExitCode("--target", "pi")]).toEqual([1, 0]);
  expect(await getExitCode("--target", "constructor")).toBe(2);
});

test.skipIf(process.platform === "win32").each([
  [1, ["my skills/0"]],
  [2, ["--cwd", "my skills", "."]],
  [6, ["my skills"]],
  [6, ["--cwd", "my skills", "."]],
])("for a directory of %i skills, prints a command that checks them: %j", async (skillCount, args) => {
  const { runJson, write, path, project, env } = createSandbox();
  for (let index = 0; index < skillCount; index++) write({ [`my skills/${index}/SKILL.md`]: skillText("demo") });
  write({ "../bin/skilltrust": `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` });
  chmodSync(path("../bin/skilltrust"), 0o755);
  const { json, exitCode } = await runJson(["check", "--lenient", ...args]);
  expect(exitCode).toBe(2);
  const [, command] = json.files[0].error.hint.split(/run: /i);
  const options = { cwd: project, env: { ...env, PATH: `${path("../bin")}:${env.PATH}` }, encoding: "utf8" };
  expect(execFileSync("sh", ["-c", command], options)).toContain(`lenient parsing: ${skillCount} passed.`);
});

test("no arguments is exit 2, and still one report", async () => {
  expect(await createCheckSandbox().runJson(["check"])).toMatchObject({
    exitCode: 2,
    json: { passed: false, files: [] },
  });
});

test.skipIf(process.platform === "win32")("takes --, --cwd and links, and does not wait on a pipe", async () => {
  const { run, path } = createCheckSandbox();
  symlinkSync("SKILL.md", path("good/-link.md"));
  execFileSync("mkfifo", [path("pipe.md")]);
  expect((await run(["check", "--cwd", "good", "--", "-link.md"])).exitCode).toBe(0);
  expect(await run(["check", "pipe.md"])).toMatchObject({
    exitCode: 2,
    stdout: expect.stringContaining("not a regular file"),
  });
});

test("escapes terminal control sequences in skill text", async () => {
  const { run, write } = createCheckSandbox();
  write({ "a.md": '---\nname: "a\\e[2J"\nallowed-tools: "\\e]0;x"\n"\\u202e": 1\n---\nhttps://a.example/\x1b[1m' });
  for (const flags of [[], ["--json"]])
    expect((await run(["check", ...flags, "a.md"])).stdout).not.toMatch(/[\x1b\u202e]/);
});
