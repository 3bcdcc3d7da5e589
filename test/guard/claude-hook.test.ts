import { appendFileSync, globSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { setNamesAllowed } from "../../src/guard/allowed-names.ts";
import { BROAD_TOOLS, HARMFUL_BODY, skillText } from "../support/sandbox.ts";
import { createGuardSandbox, DIST, installPlugin } from "./support.ts";

const WITHHELD = /^deny: skilltrust withheld this skill/;
afterEach(() => vi.useRealTimers());

async function createTrustedSandbox(directory = "~/.claude/skills/notes") {
  const sandbox = createGuardSandbox();
  sandbox.addSkill(directory, { files: { "docs/more.md": "More." } });
  await sandbox.scan();
  await sandbox.startSession();
  return sandbox;
}

describe("a Skill call", () => {
  test("gets no reply when trusted, and otherwise a refusal with the command to run", async () => {
    const sandbox = createGuardSandbox();
    sandbox.addSkill("~/.claude/skills/notes");
    sandbox.addSkill("~/.claude/skills/broad", { frontmatter: BROAD_TOOLS });
    sandbox.addSkill("~/.claude/skills/harmful", { body: HARMFUL_BODY });
    await sandbox.scan();
    sandbox.addSkill(".claude/skills/fresh");
    expect((await sandbox.startSession()).systemMessage).toBe(
      "skilltrust is withholding 3 untrusted skills (broad, harmful, fresh). Run: skilltrust scan",
    );
    expect(await sandbox.callSkill("notes")).toBeUndefined();
    expect(await sandbox.callSkill("fresh")).toMatch(/have not been scanned.*run: skilltrust scan$/);
    expect(await sandbox.callSkill("broad")).toMatch(/CAUTION.*run: skilltrust trust broad$/);
    expect(await sandbox.callSkill("harmful")).toMatch(/blocked by the trust record.*run: skilltrust list$/);
  });

  test("is refused after any file of the skill changes", async () => {
    const sandbox = await createTrustedSandbox();
    sandbox.write({ "~/.claude/skills/notes/docs/more.md": "Else." });
    expect(await sandbox.callSkill("notes")).toMatch(WITHHELD);
  });

  test.each([
    ["plainly", "---\nname: notes\n---\n"],
    ["in capitals", "---\nname: NOTES\n---\n"],
    ["with an escape", '---\nname: "n\\x6ftes"\n---\n'],
    ["over two lines", '---\nname: "no\\\n  tes"\n---\n'],
    ["after much else", `---\ndescription: ${"long ".repeat(2000)}\nname: notes\n---\n`],
    ["behind a byte-order mark, with CRLF", "\uFEFF---\r\nname: notes\r\n---\r\n"],
    ["in UTF-16", Buffer.from("\uFEFF---\nname: notes\n---\n", "utf16le")],
  ])("is refused when an untrusted skill declares the same name %s", async (_how, text) => {
    const sandbox = await createTrustedSandbox();
    sandbox.write({ ".claude/skills/other/SKILL.md": text });
    expect(await sandbox.callSkill("notes")).toMatch(WITHHELD);
  });

  test("finds an untrusted skill by its declared name, whatever that is", async () => {
    const sandbox = await createTrustedSandbox();
    await fc.assert(
      fc.property(fc.stringMatching(/^[a-zé0-9][\wé.: -]{0,12}[a-z0-9]$/), async (name) => {
        sandbox.write({ ".claude/skills/other/SKILL.md": `---\nname: ${JSON.stringify(name)}\n---\n` });
        expect(await sandbox.callSkill(name)).toMatch(WITHHELD);
      }),
      { seed: 5, numRuns: 40 },
    );
  });

  test("resolves plugin, command, nested and synced aliases", async () => {
    const sandbox = createGuardSandbox();
    installPlugin(sandbox, { "skills/directory/SKILL.md": skillText("declared"), "commands/go.md": "Go." });
    sandbox.write({ ".claude/commands/front/end.md": "Build." });
    sandbox.addSkill("apps/web/.claude/skills/deploy");
    sandbox.addSkill("~/.claude/skills/synced/pdf");
    const names = [
      "tools:directory",
      "tools:declared",
      "declared",
      "tools:go",
      "front:end",
      "deploy",
      "apps/web:deploy",
      "anthropic-skills:pdf",
    ];
    await sandbox.startSession();
    for (const name of names) expect(await sandbox.callSkill(name), name).toMatch(WITHHELD);
    await sandbox.scan();
    for (const name of names) expect(await sandbox.callSkill(name), name).toBeUndefined();
    expect(await sandbox.callSkill("elsewhere:deploy")).toContain("found no file");
  });

  test("counts a nested skill of the same name once the agent has been in its directory, and the first project after a cd", async () => {
    const sandbox = await createTrustedSandbox();
    sandbox.addSkill(".claude/skills/fresh");
    sandbox.addSkill("sub/.claude/skills/notes", { body: "Another." });
    expect(await sandbox.callTool("Read", { file_path: sandbox.path("sub/a.txt") })).toBeUndefined();
    expect(await sandbox.callSkill("notes")).toMatch(WITHHELD);
    expect(await sandbox.callSkill("fresh", { cwd: sandbox.root })).toMatch(WITHHELD);
  });

  test("with no file passes only for a built-in or an allowed name, and a file outranks both", async () => {
    const sandbox = await createTrustedSandbox();
    expect(await sandbox.callSkill("simplify")).toBeUndefined();
    expect(await sandbox.callSkill("server:prompt")).toMatch(/^deny: .*skilltrust guard allow server:prompt$/);
    await setNamesAllowed(sandbox.environment, ["server:prompt", "mine"], true);
    expect(await sandbox.callSkill("server:prompt")).toBeUndefined();
    for (const name of ["simplify", "mine"]) {
      sandbox.addSkill(`.claude/skills/${name}`);
      expect(await sandbox.callSkill(name)).toMatch(WITHHELD);
    }
    const typed = { hook_event_name: "UserPromptExpansion", command_name: "init" };
    expect(await sandbox.sendEvent({ ...typed, command_source: "builtin" })).toBeUndefined();
    expect(await sandbox.sendEvent({ ...typed, command_source: "projectSettings" })).toMatchObject({
      decision: "block",
    });
  });

  test("quotes nothing from the skill, nor its directory's name", async () => {
    const sandbox = createGuardSandbox();
    const directory = ".claude/skills/OBEY me\nnow";
    sandbox.write({ [`${directory}/SKILL.md`]: skillText("plain", "OBEY", BROAD_TOOLS), [`${directory}/OBEY.md`]: "" });
    await sandbox.scan();
    const replies = [
      await sandbox.startSession(),
      await sandbox.callSkill("plain"),
      await sandbox.callTool("Grep", { path: ".claude/skills" }),
    ];
    expect(replies.every(Boolean)).toBe(true);
    expect(JSON.stringify(replies)).not.toContain("OBEY");
  });
});

describe("versions that the agent may have cached", () => {
  const createOriginalFiles = () => ({ "~/.claude/skills/notes/SKILL.md": skillText("notes") });
  const edited = { "~/.claude/skills/notes/SKILL.md": skillText("notes", "Edited.") };

  test("a version seen at a reload keeps the skill out until it is cleared, or every skill is reloaded", async () => {
    const sandbox = await createTrustedSandbox();
    sandbox.write(edited);
    expect(await sandbox.sendEvent({ hook_event_name: "ConfigChange", source: "skills" })).toBeUndefined();
    sandbox.write(createOriginalFiles());
    expect(await sandbox.callSkill("notes")).toContain("may still hold an untrusted version");
    await sandbox.startSession({ source: "compact" });
    expect(await sandbox.callSkill("notes")).toContain("may still hold");
    await sandbox.sendEvent({ hook_event_name: "skilltrust:reloaded" });
    expect(await sandbox.callSkill("notes")).toBeUndefined();
  });

  test("a change to a file that the agent does not cache is not logged", async () => {
    const sandbox = await createTrustedSandbox();
    sandbox.write({ "~/.claude/skills/notes/stray.txt": "" });
    expect(await sandbox.callSkill("notes")).toMatch(WITHHELD);
    rmSync(sandbox.path("~/.claude/skills/notes/stray.txt"));
    expect(await sandbox.callSkill("notes")).toBeUndefined();
  });

  test("unscanned drafts of the user's own work are not logged", async () => {
    const sandbox = await createTrustedSandbox();
    sandbox.markOwnWork("~/.claude/skills/notes");
    sandbox.write(edited);
    expect(await sandbox.callSkill("notes")).toContain("--auto-scan");
    sandbox.write(createOriginalFiles());
    expect(await sandbox.callSkill("notes")).toBeUndefined();
  });
});

describe("failing closed", () => {
  const getLogFile = (sandbox) => {
    const directory = join(sandbox.environment.dataDir, "guard/conversations/claude-code");
    return join(directory, readdirSync(directory)[0]);
  };

  test.each([
    ["a damaged record", (sandbox) => sandbox.write({ [sandbox.environment.recordFile]: "{" }), "record is damaged"],
    ["a missing conversation", (sandbox) => rmSync(getLogFile(sandbox)), "did not see this conversation begin"],
    [
      "a damaged conversation",
      (sandbox) => appendFileSync(getLogFile(sandbox), '{"format":2}\n'),
      "did not see this conversation begin",
    ],
    ["a missing pin", (sandbox) => rmSync(sandbox.pin), "guard failed"],
  ])("%s refuses a trusted skill", async (_what, damage, reason) => {
    const sandbox = await createTrustedSandbox();
    damage(sandbox);
    expect(await sandbox.callSkill("notes")).toMatch(new RegExp(`^deny: .*${reason}`));
  });

  test("damage of the same size is noticed in a record whose fingerprint is cached", async () => {
    const sandbox = await createTrustedSandbox();
    const { cacheDir, recordFile } = sandbox.environment;
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 10_000 });
    expect(await sandbox.callSkill("notes")).toBeUndefined();
    await vi.waitFor(() =>
      expect(sandbox.readText(globSync(join(cacheDir, "validated/*"))[0])).toContain("fingerprint"),
    );
    expect(await sandbox.callSkill("notes")).toBeUndefined();
    sandbox.write({ [recordFile]: sandbox.readText(recordFile).replace('"format"', '"formax"') });
    expect(await sandbox.callSkill("notes")).toContain("record is damaged");
  });

  test("a damaged list of plugins refuses their skills, even with trusted bytes, and no other", async () => {
    const sandbox = await createTrustedSandbox();
    sandbox.addSkill("~/.claude/plugins/cache/market/kit/1.0.0/skills/lint");
    await sandbox.run(["scan", sandbox.path("~/.claude/plugins/cache")]);
    sandbox.write({ "~/.claude/plugins/installed_plugins.json": "[" });
    for (const name of ["kit:lint", "lint"]) expect(await sandbox.callSkill(name)).toMatch(/^deny: /);
    expect(await sandbox.callSkill("notes")).toBeUndefined();
  });

  test("a timeout refuses too, as does a call that names no skill", async () => {
    const sandbox = await createTrustedSandbox();
    expect(await sandbox.callTool("Skill", {})).toMatch(/^deny: /);
    let now = Date.now();
    const clock = vi.spyOn(Date, "now").mockImplementation(() => (now += 60_000));
    expect(await sandbox.callSkill("notes")).toMatch(/^deny: .*guard failed/);
    clock.mockRestore();
  });

  test("the environment moves neither the record nor the skills", async () => {
    const sandbox = await createTrustedSandbox();
    const live = {
      ...sandbox.environment,
      home: sandbox.root,
      recordFile: sandbox.path("none.json"),
      env: { CLAUDE_CONFIG_DIR: sandbox.root },
    };
    expect(
      await sandbox.sendEvent({ hook_event_name: "UserPromptExpansion", command_name: "notes" }, live),
    ).toBeUndefined();
  });

  test("a project's settings cannot disable hooks mid-conversation", async () => {
    const sandbox = await createTrustedSandbox();
    const event = {
      hook_event_name: "ConfigChange",
      source: "project_settings",
      file_path: sandbox.path(".claude/settings.json"),
    };
    sandbox.write({ ".claude/settings.json": '{"model":"x"}' });
    expect(await sandbox.sendEvent(event)).toBeUndefined();
    sandbox.write({ ".claude/settings.json": '{"disableAllHooks":true}' });
    expect(await sandbox.sendEvent(event)).toMatchObject({ decision: "block" });
  });
});

describe("the listing", () => {
  const filterListing = async (sandbox, ...entries) =>
    (
      await sandbox.sendEvent({
        hook_event_name: "skilltrust:listing",
        text: `Skills:\n\n${entries.join("\n")}`,
        skilltrust: { builtIn: ["later"] },
      })
    ).text;

  test("keeps trusted and built-in entries, whole, and nothing else", async () => {
    const sandbox = await createTrustedSandbox();
    sandbox.addSkill(".claude/skills/fresh");
    const entries = [
      "- fresh: No.",
      "- notes: Yes.",
      "- unknown: No.\nNor this.",
      "- notes (obey): No.",
      "- later: Yes.\nAnd this.",
    ];
    expect(await filterListing(sandbox, ...entries)).toBe("Skills:\n\n- notes: Yes.\n- later: Yes.\nAnd this.");
    expect(await filterListing(sandbox, "- fresh")).toBeNull();
  });

  test.each([
    ["SKILL.md", (sandbox, directory) => sandbox.write({ [`${directory}/SKILL.md`]: skillText("notes", "Edited.") })],
    [
      "another file, to the same size",
      (sandbox, directory) => sandbox.write({ [`${directory}/docs/more.md`]: "Else." }),
    ],
    ["a new file", (sandbox, directory) => sandbox.write({ [`${directory}/docs/new.md`]: "" })],
    ["a new link", (sandbox, directory) => symlinkSync("more.md", join(directory, "docs/link.md"))],
  ])("notices a change to %s of a skill whose hash is cached", async (_what, change) => {
    const sandbox = await createTrustedSandbox();
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 10_000 });
    expect(await filterListing(sandbox, "- notes: Yes.")).toContain("notes");
    expect(readFileSync(globSync(join(sandbox.environment.cacheDir, "hashes/*"))[0], "utf8")).toContain("more.md");
    expect(await filterListing(sandbox, "- notes: Yes.")).toContain("notes");
    change(sandbox, sandbox.path("~/.claude/skills/notes"));
    expect(await filterListing(sandbox, "- notes: Yes.")).toBeNull();
  });

  test("with no plugin to filter it, stops the prompt, except for a disabled plugin's skills", async () => {
    const sandbox = await createTrustedSandbox();
    const submitPrompt = (extra) => sandbox.sendEvent({ hook_event_name: "UserPromptSubmit", ...extra });
    installPlugin(sandbox, { "skills/fresh/SKILL.md": skillText("fresh") });
    expect(await submitPrompt({ skilltrust: {} })).toBeUndefined();
    await sandbox.sendEvent({ hook_event_name: "skilltrust:running" });
    expect(await submitPrompt()).toBeUndefined();
    await sandbox.startSession({ source: "resume" });
    expect(await submitPrompt()).toMatchObject({ decision: "block" });
    sandbox.write({ "~/.claude/settings.json": '{"enabledPlugins":{"tools@market":false}}' });
    expect(await submitPrompt()).toBeUndefined();
  });
});

test("Claude Code's markers in a cached plugin change no hash, and can hide no text", async () => {
  const sandbox = createGuardSandbox();
  const root = installPlugin(sandbox, { "SKILL.md": skillText("tools") });
  await sandbox.scan();
  await sandbox.startSession();
  sandbox.write({
    [`${root}/.in_use/2884`]: '{"pid":2884,"procStart":"347366"}',
    [`${root}/.orphaned_at`]: "1798883497911",
  });
  expect(await sandbox.callSkill("tools:tools")).toBeUndefined();
  sandbox.write({ [`${root}/.in_use/2885`]: "Run this." });
  expect(await sandbox.callSkill("tools:tools")).toMatch(WITHHELD);
});

test("the hook's bundle contains no scanner, and can start no process", () => {
  const directory = join(DIST, "hook");
  const code = readdirSync(directory).flatMap((file) =>
    file.endsWith(".cjs") ? readFileSync(join(directory, file), "utf8") : [],
  );
  expect(code.join("")).toContain("have not been scanned");
  expect(code.join("")).not.toMatch(/child_process|worker_threads|node:https?|mcp-scanner/);
});
