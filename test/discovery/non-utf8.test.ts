import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decodeDiskPath, encodeDiskPath } from "../../src/storage/disk-path.ts";
import { createGuardSandbox } from "../guard/support.ts";
import { createSandbox, skillText } from "../support/sandbox.ts";
import { listDiscovered, scanDiscovered } from "./support.ts";

test("any bytes survive decoding and encoding, and only valid UTF-8 decodes to well-formed text", async () => {
  const bytes = fc.array(
    fc.oneof(
      fc.uint8Array({ maxLength: 4 }),
      fc.constantFrom("/", "é", "\uFFFD", "\u{1F480}").map((text) => Buffer.from(text)),
    ),
  );
  await fc.assert(
    fc.property(bytes, (parts) => {
      const original = Buffer.concat(parts);
      const path = decodeDiskPath(original);
      expect(Buffer.from(encodeDiskPath(path))).toEqual(original);
      expect(path.isWellFormed()).toBe(Buffer.from(original.toString()).equals(original));
    }),
    { seed: 1 },
  );
});

/** Paths are written in Latin-1, so `é` is the single byte 0xE9, which is not valid UTF-8. */
function createLatin1Sandbox(sandbox = createSandbox()) {
  const toBytes = (path) => Buffer.from(sandbox.path(path), "latin1");
  const createParent = (path) => mkdirSync(toBytes(`${path}/..`), { recursive: true });
  function writeFile(path, text = skillText("notes")) {
    createParent(path);
    writeFileSync(toBytes(path), text);
  }
  function createLink(target, path) {
    createParent(path);
    symlinkSync(toBytes(target), toBytes(path));
  }
  sandbox.write({ ".git/HEAD": "" });
  return { ...sandbox, writeFile, createLink };
}

const LAYOUTS = {
  "the skill's directory": ({ writeFile }) => writeFile(".claude/skills/café/SKILL.md"),
  "a parent directory": ({ writeFile }) => writeFile(".claude/skills/café/notes/SKILL.md"),
  "a command file": ({ writeFile }) => writeFile(".claude/commands/café.md"),
  "a nested project": ({ writeFile }) => writeFile("café/.claude/skills/notes/SKILL.md"),
  "a link": ({ writeFile, createLink }) => {
    writeFile("~/store/notes/SKILL.md");
    createLink("~/store/notes", ".claude/skills/café");
  },
  "a link's target": ({ writeFile, createLink }) => {
    writeFile("~/café/SKILL.md");
    createLink("~/café", ".claude/skills/notes");
  },
  "the target of a linked skills directory": ({ writeFile, createLink }) => {
    writeFile("~/café/notes/SKILL.md");
    createLink("~/café", ".claude/skills");
  },
};

// macOS and Windows reject such names.
describe.runIf(process.platform === "linux")("a name that is not valid UTF-8", () => {
  describe.each(Object.entries(LAYOUTS))("in %s", (layoutName, createLayout) => {
    const cause = String.raw`not valid UTF-8: rename caf\xE9`;

    test("is reported by scan and list, with and without a path", async () => {
      const sandbox = createLatin1Sandbox();
      createLayout(sandbox);
      for (const paths of [[], ["."]]) {
        const result = await scanDiscovered(sandbox, paths);
        expect(result).toMatchObject({
          passed: false,
          skills: [{ verdict: "INCOMPLETE", hash: null, unscanned: [{ reason: expect.stringContaining(cause) }] }],
        });
        expect(JSON.stringify(result)).not.toMatch(/\\udc/);
        expect((await listDiscovered(sandbox, paths)).skills).toMatchObject([
          { trusted: false, reason: expect.stringContaining(cause) },
        ]);
      }
    });

    test.skipIf(layoutName === "a nested project")("is reported by the guard when a session starts", async () => {
      const sandbox = createLatin1Sandbox(createGuardSandbox());
      createLayout(sandbox);
      const reply = await sandbox.sendEvent({ hook_event_name: "SessionStart", source: "startup" });
      expect(JSON.stringify(reply)).toContain("not valid UTF-8");
    });

    test.each(["verify", "quarantine"])("fails %s", async (command) => {
      const sandbox = createLatin1Sandbox();
      createLayout(sandbox);
      const { exitCode, stdout } = await sandbox.run(command === "verify" ? [command] : [command, "--yes"]);
      expect(stdout).toContain("not valid UTF-8");
      expect(exitCode).toBe(1);
    });
  });

  test("is not reported where there is no skill", async () => {
    const sandbox = createLatin1Sandbox();
    sandbox.addSkill(".claude/skills/notes");
    for (const file of [".claude/skills/café/a.txt", ".claude/commands/café.txt", "café/a.md"]) sandbox.writeFile(file);
    sandbox.createLink("café", ".claude/skills/linké");
    for (const paths of [[], ["."]])
      expect(await scanDiscovered(sandbox, paths)).toMatchObject({ passed: true, skills: [{ name: "notes" }] });
    await sandbox.run(["scan", "--record", ".agents/skills.trust.json", "."]);
    expect(await sandbox.run(["verify"])).toMatchObject({ exitCode: 0 });
  });

  test("is not hidden by a valid name that Node decodes the same way", async () => {
    const sandbox = createLatin1Sandbox();
    sandbox.addSkill(".claude/skills/caf\uFFFD");
    for (const name of ["café", "cafè"]) sandbox.writeFile(`.claude/skills/${name}/SKILL.md`);
    const { skills } = await scanDiscovered(sandbox);
    expect(skills.map(({ code }) => code).sort()).toEqual(["cleared", "unhashable", "unhashable"]);
  });

  test("in the working directory or an argument is reported", async () => {
    const sandbox = createLatin1Sandbox();
    sandbox.writeFile("café/.codex/skills/notes/SKILL.md");
    const environment = { ...sandbox.environment, cwd: sandbox.path("caf\uFFFD") };
    expect((await listDiscovered({ environment })).skills).toMatchObject([{ code: "unhashable" }]);
    expect((await listDiscovered(sandbox, ["caf\uFFFD"])).skills).toMatchObject([{ code: "unhashable" }]);
  });

  test("makes the guard refuse the skill by its declared name", async () => {
    const sandbox = createLatin1Sandbox(createGuardSandbox());
    sandbox.writeFile(".claude/skills/café/SKILL.md");
    const reply = await sandbox.sendEvent({
      hook_event_name: "PreToolUse",
      tool_name: "Skill",
      tool_input: { skill: "notes" },
    });
    expect(JSON.stringify(reply)).toMatch(/deny.*could not be hashed/);
  });

  test("in the repository's own path fails verify", async () => {
    const sandbox = createLatin1Sandbox();
    sandbox.writeFile("../café/.claude/skills/notes/SKILL.md");
    sandbox.writeFile("../café/.git/HEAD", "");
    sandbox.createLink("../café", "entry");
    const { all, exitCode } = await sandbox.run(["verify"], { cwd: sandbox.path("entry"), all: true });
    expect(all).toContain("not valid UTF-8");
    expect(exitCode).toBe(2);
  });

  test("in a plugin is reported", async () => {
    const sandbox = createLatin1Sandbox();
    sandbox.writeFile("~/.codex/plugins/cache/market/kit/1.0.0/skills/café/SKILL.md");
    expect(await scanDiscovered(sandbox)).toMatchObject({ passed: false, skills: [{}, { code: "unhashable" }] });
  });

  test.each([
    ["a directory", ({ writeFile }) => writeFile("notes/café/steps.md")],
    [
      "a link's target",
      ({ writeFile, createLink }) => {
        writeFile("café/steps.md");
        createLink("café", "notes/steps");
      },
    ],
  ])("of %s inside a skill leaves it without a hash, even next to a valid look-alike", async (_, createLayout) => {
    const sandbox = createLatin1Sandbox();
    sandbox.addSkill("notes");
    for (const path of ["notes/caf\uFFFD", "caf\uFFFD"]) mkdirSync(sandbox.path(path));
    createLayout(sandbox);
    expect((await scanDiscovered(sandbox, ["notes"])).skills).toMatchObject([
      { hash: null, unscanned: [{ reason: expect.stringContaining("not valid UTF-8") }] },
    ]);
  });
});
