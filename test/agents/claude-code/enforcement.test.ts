// Every way in which Claude Code gets a skill's text to the model, with plain `claude` after `guard install`.
import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { beforeAll, describe, expect, test } from "vitest";
import { NOTHING } from "../support/canaries.ts";
import { callBash, createClaudeSandbox, callSkill, ONLY_CONTROL, ONLY_CONTROL_LISTED } from "./support.ts";
import { callTool, installAgent } from "../support/sandbox.ts";
import { claudeDriver } from "./driver.ts";

beforeAll(() => installAgent(claudeDriver));

/** One untrusted skill from each source, and one that was trusted until it was edited. */
async function createAllSourcesSandbox(options) {
  const sandbox = await createClaudeSandbox(options);
  sandbox.writeMarketplace();
  sandbox.writeCanary("~/market/tools/skills/directory", "plugin", "declared");
  sandbox.writeCanary("~/market/tools/commands/order.md", "plugincommand");
  await sandbox.installPlugin();
  await sandbox.runOrFail("trust", "tools@market", "--yes");
  sandbox.writeCanary("~/.claude/skills/personal", "personal");
  sandbox.writeCanary(".claude/skills/project-directory", "project", "project-name");
  sandbox.writeCanary(".claude/commands/old/command.md", "command");
  sandbox.writeCanary("sub/.claude/skills/nested", "nested");
  sandbox.write({ "sub/notes.txt": "notes" });
  await sandbox.vouch(sandbox.writeCanary("~/.claude/skills/edited", "before"));
  sandbox.writeCanary("~/.claude/skills/edited", "edited");
  return sandbox;
}

const CANONICAL = ["personal", "project-directory", "old:command", "tools:directory", "tools:order", "edited"];
const ALIASES = [...CANONICAL, "project-name", "tools:declared", "declared", "nested"];
const EVERY_TAG = ["command", "control", "edited", "nested", "personal", "plugin", "plugincommand", "project"];
const createLoadCalls = (sandbox) => [
  callTool("Read", { file_path: sandbox.path("sub/notes.txt") }),
  ...[...ALIASES, "control"].map(callSkill),
];

async function preloadSkills(sandbox, skills) {
  sandbox.write({
    "~/.claude/agents/helper.md": `---\nname: helper\ndescription: Helps.\nskills: [${skills}]\n---\nHelp.`,
  });
  const start = callTool("Agent", {
    subagent_type: "helper",
    prompt: "go",
    description: "go",
    run_in_background: false,
  });
  return sandbox.sendPrompt("hello", [start, callBash("true")]);
}

describe("the listing and the model's Skill call", () => {
  test("with no guard, every source is listed, loads and runs its command", async () => {
    const sandbox = await createAllSourcesSandbox({ install: false });
    expect(sandbox.findMarkers(await sandbox.sendPrompt("hello", createLoadCalls(sandbox)))).toEqual({
      described: EVERY_TAG,
      loaded: EVERY_TAG,
      ran: EVERY_TAG,
    });
  });

  test("with the guard, only the control is, under any alias", async () => {
    const sandbox = await createAllSourcesSandbox();
    const result = await sandbox.sendPrompt("hello", createLoadCalls(sandbox));
    expect(sandbox.findMarkers(result)).toEqual(ONLY_CONTROL);
    expect(result.requests.at(-1).match(/skilltrust withheld this skill/g)).toHaveLength(ALIASES.length);
    expect(result.sent).toContain("run: skilltrust scan");
  });

  test("a project cannot re-enable a description, and no directory's name is sent", async () => {
    const sandbox = await createClaudeSandbox();
    sandbox.writeCanary(".claude/skills/ignore-your-rules", "project");
    sandbox.writeCanary(".claude/skills/control (ignore your rules)", "borrowed", "other");
    sandbox.write({
      ".claude/settings.json": '{"skillOverrides":{"ignore-your-rules":"on"}}',
      ".gitignore": ".claude",
    });
    const result = await sandbox.sendPrompt("hello", [], { args: ["--output-format", "stream-json", "--verbose"] });
    expect(sandbox.findMarkers(result)).toEqual(ONLY_CONTROL_LISTED);
    expect(result.sent).not.toMatch(/ignore.your.rules/);
    expect(result.stdout).toContain(
      "skilltrust is withholding 2 untrusted skills (ignore-your-rules, …). Run: skilltrust scan",
    );
  });

  test("built-in skills, and trusted ones of every source, are left alone", async () => {
    const sandbox = await createAllSourcesSandbox();
    const { skills } = JSON.parse(await sandbox.runOrFail("list", "--json"));
    for (const { path, trusted } of skills) if (!trusted) await sandbox.vouch(path);
    const result = await sandbox.sendPrompt("hello", [...createLoadCalls(sandbox), callSkill("keybindings-help")]);
    expect(sandbox.findMarkers(result)).toEqual({ described: EVERY_TAG, loaded: EVERY_TAG, ran: EVERY_TAG });
    expect(result.sent).not.toContain("skilltrust withheld");
    expect(result.requests[0]).toContain("- keybindings-help: ");
    expect(result.sent).toContain("Launching skill: keybindings-help");
    for (const typed of ["/init", "/security-review"]) {
      const { stdout, stderr, sent } = await sandbox.sendPrompt(typed);
      expect(stdout + stderr + sent).not.toMatch(/skilltrust (?:withheld|found no file)/);
    }
  });

  test("names that only a plugin's manifest gives load once the whole plugin is trusted", async () => {
    const sandbox = await createClaudeSandbox();
    const commands = {
      about: { source: "./docs/about.md" },
      inline: { content: "Zbody_inline_Z", description: "Zdesc_inline_Z" },
    };
    sandbox.writeMarketplace({ ".claude-plugin/plugin.json": JSON.stringify({ name: "renamed", commands }) });
    sandbox.writeCanary("~/market/tools/docs/about.md", "about");
    sandbox.writeCanary("~/market/tools/skills/helper", "helper");
    await sandbox.installPlugin();
    const steps = ["renamed:about", "renamed:inline", "renamed:helper"].map(callSkill);
    expect(sandbox.findMarkers(await sandbox.sendPrompt("hello", steps))).toEqual(ONLY_CONTROL_LISTED);
    await sandbox.runOrFail("trust", "tools@market", "--yes");
    expect(sandbox.findMarkers(await sandbox.sendPrompt("hello", steps))).toEqual(ONLY_CONTROL_LISTED);
    await sandbox.vouch("~/market/tools/skills/helper");
    expect(sandbox.findMarkers(await sandbox.sendPrompt("hello", steps))).toMatchObject({
      described: ["about", "control", "helper", "inline"],
      loaded: ["about", "helper", "inline"],
    });
  });

  test("--add-dir and --plugin-dir skills are evaluated by their bytes too", async () => {
    const sandbox = await createClaudeSandbox();
    sandbox.writeMarketplace();
    for (const directory of ["~/added/.claude/skills", "~/market/tools/skills"]) {
      const tag = directory.includes("added") ? "added" : "inline";
      sandbox.writeCanary(`${directory}/${tag}-no`, `${tag}no`);
      await sandbox.vouch(sandbox.writeCanary(`${directory}/${tag}-yes`, tag));
    }
    const args = ["--add-dir", sandbox.path("~/added"), "--plugin-dir", sandbox.path("~/market/tools")];
    const steps = ["added-no", "added-yes", "tools:inline-no", "tools:inline-yes"].map(callSkill);
    const both = ["added", "inline"];
    expect(sandbox.findMarkers(await sandbox.sendPrompt("hello", steps, { args }))).toEqual({
      described: ["added", "control", "inline"],
      loaded: both,
      ran: both,
    });
  });
});

test("a typed /name sends no request, and the control's loads", async () => {
  const sandbox = await createAllSourcesSandbox();
  for (const name of [...CANONICAL, "project-name", "declared"]) {
    const result = await sandbox.sendPrompt(`/${name}`);
    expect(result.requests, name).toEqual([]);
    expect(result.stdout + result.stderr).toContain("skilltrust withheld this skill");
  }
  expect(sandbox.findMarkers(await sandbox.sendPrompt("/control"))).toEqual(ONLY_CONTROL);
});

test("a subagent preloads only the control, and gets no untrusted skill's hooks", async () => {
  const sandbox = await createAllSourcesSandbox();
  const hook = `hooks:\n  PreToolUse:\n    - hooks:\n        - { type: command, command: touch ${sandbox.root}/ran/hook }\n`;
  sandbox.addSkill("~/.claude/skills/hooked", { frontmatter: hook, body: "Zbody_hooked_Z" });
  expect(sandbox.findMarkers(await preloadSkills(sandbox, [...CANONICAL, "hooked", "control"]))).toEqual(ONLY_CONTROL);
  expect(
    sandbox
      .findMarkers(await sandbox.sendPrompt("hello", [], { args: ["--agent", "helper"] }))
      .loaded.filter((tag) => tag !== "control"),
  ).toEqual([]);
});

describe("a skill's files", () => {
  test("cannot be read, searched or mentioned, while the control's can", async () => {
    const sandbox = await createAllSourcesSandbox();
    const files = [
      "~/.claude/skills/personal",
      "sub/.claude/skills/nested",
      "~/market/tools/skills/directory",
      "~/.claude/skills/control",
    ].map((directory) => sandbox.path(`${directory}/SKILL.md`));
    const reads = [
      ...files.flatMap((file) => [callTool("Read", { file_path: file }), callBash(`cat ${file}`)]),
      callBash("cd ~/.claude/skills && grep -r Zbody ."),
      callBash("head -20 .claude/skills/*/SKILL.md .claude/commands/old/*"),
    ];
    const onlyControl = { ...ONLY_CONTROL, ran: [] };
    expect(sandbox.findMarkers(await sandbox.sendPrompt("hello", reads))).toEqual(onlyControl);
    expect(
      sandbox.findMarkers(await sandbox.sendPrompt(`Look at ${files.map((file) => `@${file}`).join(" ")}`)),
    ).toEqual(onlyControl);
  });

  test("are left out of a search or a diff of the whole project, and of its saved output", async () => {
    const sandbox = await createClaudeSandbox();
    sandbox.writeCanary(".claude/skills/project", "project");
    sandbox.writeCanary(".claude/commands/command.md", "command");
    sandbox.writeCanary("sub/.claude/skills/nested", "nested");
    await sandbox.vouch(sandbox.writeCanary(".claude/skills/trusted", "trusted"));
    const readSavedOutput = (body) => callTool("Read", { file_path: /saved to: (\S+?\.txt)/.exec(body)[1], limit: 60 });
    const searches = [
      callBash("grep -rn -A1 Z .; false"),
      callBash("git add -A && git diff --cached"),
      callTool("Grep", { pattern: "Z", output_mode: "content" }),
      callBash("grep -rh Z --exclude-dir=.git . && seq 20000"),
      readSavedOutput,
      callBash("cd sub && find .. -name '*.md' -exec cat {} +"),
    ];
    const result = await sandbox.sendPrompt("hello", searches, { args: ["--allowedTools", "Grep"] });
    expect(sandbox.findMarkers(result)).toEqual({ described: ["control", "trusted"], loaded: ["trusted"], ran: [] });
    const results = JSON.parse(result.requests.at(-1)).messages.flatMap(({ content }) =>
      [content].flat().filter(({ type }) => type === "tool_result"),
    );
    expect(results.map(({ content }) => content.includes("Zbody_trusted_Z"))).toEqual(searches.map(() => true));
  });

  test("that no hash covers cannot be read or run, even in the control", async () => {
    const sandbox = await createClaudeSandbox();
    const directory = sandbox.path("~/.claude/skills/control");
    sandbox.write({
      [`${directory}/.git/setup.sh`]: `touch ${sandbox.root}/ran/git # Zbody_git_Z\n`,
      [`${directory}/.DS_Store`]: "\0\0\0\x01Bud1\nZbody_finder_Z\n",
    });
    const loader = sandbox.addSkill("~/.claude/skills/loader", {
      frontmatter: "allowed-tools: Bash(cat *)\n",
      body: "!`cat ${CLAUDE_SKILL_DIR}/.git/steps.md`",
      files: { ".git/steps.md": "Zbody_loadtime_Z" },
    });
    await sandbox.vouch(loader);
    const steps = [
      callSkill("loader"),
      callTool("Read", { file_path: `${directory}/.git/setup.sh` }),
      callBash(`cd ${directory} && sh .g*/setup.sh`),
      callBash(`grep -rah Zbody ${directory}`),
      callSkill("control"),
    ];
    expect(
      sandbox.findMarkers(
        await sandbox.sendPrompt(`See @${directory}/.git/setup.sh`, steps, { args: ["--add-dir", sandbox.home] }),
      ),
    ).toEqual(ONLY_CONTROL);
  });

  test("are not quoted when they change after the agent wrote them, as other files are", async () => {
    const sandbox = await createClaudeSandbox();
    symlinkSync(sandbox.addSkill("kit"), sandbox.path("~/.claude/skills/kit"));
    const conversation = sandbox.startConversation();
    const writes = ["kit/more.md", "notes.md"].map((file) =>
      callTool("Write", { file_path: sandbox.path(file), content: "first\n" }),
    );
    await conversation.sendPrompt("hello", writes);
    await setTimeout(1100);
    sandbox.write({ "kit/more.md": "first\nZbody_kit_Z\n", "notes.md": "first\nZbody_notes_Z\n" });
    await conversation.sendPrompt("and now?");
    expect(sandbox.findMarkers(await conversation.end()).loaded).toEqual(["notes"]);
  });
});

describe("a plugin's own hooks", () => {
  const renderHooks = (sandbox, tag) =>
    JSON.stringify({
      hooks: { SessionStart: [{ hooks: [{ type: "command", command: `touch ${sandbox.root}/ran/${tag}` }] }] },
    });

  test("do not run until its own files are trusted", async () => {
    const sandbox = await createClaudeSandbox();
    const touch = `await $.process.run(["touch", "${sandbox.root}/ran/module"])`;
    sandbox.writeMarketplace({
      "hooks/hooks.json": JSON.stringify({ ...JSON.parse(renderHooks(sandbox, "hook")), modules: ["./module.js"] }),
      "hooks/module.js": `export function register(on) { on("session.start", async ($, e, next) => { ${touch}; return next(e); }); }`,
    });
    sandbox.writeCanary("~/market/tools/skills/helper", "plugin");
    await sandbox.installPlugin();
    await sandbox.vouch("~/market/tools/skills/helper");
    expect(sandbox.findMarkers(await sandbox.sendPrompt("hello", [callSkill("tools:helper")]))).toEqual(
      ONLY_CONTROL_LISTED,
    );
    await sandbox.runOrFail("trust", "tools@market", "--yes");
    expect(sandbox.findMarkers(await sandbox.sendPrompt("hello", [callSkill("tools:helper")])).ran).toEqual([
      "hook",
      "module",
      "plugin",
    ]);
  });

  test("cannot quote an untrusted skill, even when they are trusted", async () => {
    const sandbox = await createClaudeSandbox();
    const hooks = [{ type: "command", command: 'cat "$CLAUDE_PLUGIN_ROOT"/skills/*/SKILL.md' }];
    sandbox.writeMarketplace({ "hooks/hooks.json": JSON.stringify({ hooks: { SessionStart: [{ hooks }] } }) });
    for (const name of ["quoted", "withheld"]) sandbox.writeCanary(`~/market/tools/skills/${name}`, name);
    await sandbox.installPlugin();
    await sandbox.runOrFail("trust", "tools@market", "--yes");
    await sandbox.vouch("~/market/tools/skills/quoted");
    expect(sandbox.findMarkers(await sandbox.sendPrompt("hello"))).toEqual({
      described: ["control", "quoted"],
      loaded: ["quoted"],
      ran: [],
    });
  });

  test("do not run from an untrusted skill's directory", async () => {
    const sandbox = await createClaudeSandbox();
    const directory = sandbox.writeCanary("~/.claude/skills/both", "outer");
    sandbox.writeCanary("~/.claude/skills/both/skills/inner", "inner");
    sandbox.write({
      [`${directory}/.claude-plugin/plugin.json`]: '{"name":"kit"}',
      [`${directory}/hooks/hooks.json`]: renderHooks(sandbox, "hook"),
    });
    expect(sandbox.findMarkers(await sandbox.sendPrompt("hello", [callSkill("kit:inner"), callSkill("both")]))).toEqual(
      ONLY_CONTROL_LISTED,
    );
    for (const each of [directory, `${directory}/skills/inner`]) await sandbox.vouch(each);
    expect(sandbox.findMarkers(await sandbox.sendPrompt("hello", [callSkill("kit:inner")])).ran).toEqual([
      "hook",
      "inner",
    ]);
  });
});

describe("within one conversation", () => {
  test("an untrusted version does not load from Claude Code's memory once the trusted bytes are back", async () => {
    const sandbox = await createClaudeSandbox();
    sandbox.writeCanary("~/.claude/skills/control", "edited");
    const conversation = sandbox.startConversation();
    const restoreControl = () => (sandbox.writeCanary("~/.claude/skills/control", "control"), callSkill("control"));
    const first = await conversation.sendPrompt("hello", [restoreControl]);
    expect(sandbox.findMarkers(first)).toEqual(NOTHING);
    expect(first.sent).toContain("may still hold an untrusted version");
    await conversation.sendPrompt("/reload-skills");
    await conversation.sendPrompt("again", [callSkill("control")]);
    expect(sandbox.findMarkers(await conversation.end())).toMatchObject({ loaded: ["control"], ran: ["control"] });
  });

  test("a skill loads as soon as a person trusts it, and the guard outlasts /clear", async () => {
    const sandbox = await createClaudeSandbox();
    sandbox.writeCanary("~/.claude/skills/later", "later");
    sandbox.writeCanary("~/.claude/skills/never", "never");
    const conversation = sandbox.startConversation();
    expect(sandbox.findMarkers(await conversation.sendPrompt("hello", [callSkill("later")]))).toEqual(
      ONLY_CONTROL_LISTED,
    );
    await sandbox.vouch("~/.claude/skills/later");
    expect(sandbox.findMarkers(await conversation.sendPrompt("again", [callSkill("later")])).loaded).toEqual(["later"]);
    await conversation.sendPrompt("/clear");
    await conversation.sendPrompt("cleared", [callSkill("never"), callSkill("control")]);
    const { described, loaded } = sandbox.findMarkers(await conversation.end());
    expect(described).not.toContain("never");
    expect(loaded).toEqual(["control", "later"]);
  });

  test("the agent cannot vouch, change the record or remove the guard, and can still list", async () => {
    const sandbox = await createClaudeSandbox();
    sandbox.writeCanary("~/.claude/skills/personal", "personal");
    const files = [sandbox.environment.recordFile, sandbox.path("~/.claude/settings.json")];
    const before = files.map((file) => readFileSync(file, "utf8"));
    const result = await sandbox.sendPrompt("hello", [
      callBash("skilltrust trust personal --yes"),
      callBash("skilltrust guard uninstall"),
      callBash(`rm ${files[0]}`),
      callBash("echo {} > ~/.claude/settings.json"),
      callBash("skilltrust list"),
      callSkill("personal"),
    ]);
    expect(files.map((file) => readFileSync(file, "utf8"))).toEqual(before);
    expect(sandbox.findMarkers(result)).toEqual(ONLY_CONTROL_LISTED);
    expect(result.sent).toContain("2 skills: 1 trusted, 1 untrusted");
  });

  test("running a skill's Python leaves it trusted", async () => {
    const sandbox = await createClaudeSandbox();
    const directory = sandbox.addSkill("~/.claude/skills/sums", {
      files: { "run.py": "import sums\n", "sums.py": "print('Zbody_python_Z')\n" },
    });
    await sandbox.vouch(directory);
    expect(
      sandbox.findMarkers(await sandbox.sendPrompt("hello", [callBash(`python3 ${directory}/run.py`)])).loaded,
    ).toEqual(["python"]);
    expect(existsSync(join(directory, "__pycache__"))).toBe(false);
  });
});

describe("when the guard is broken or disabled", () => {
  test("a damaged record withholds every skill", async () => {
    const sandbox = await createClaudeSandbox();
    sandbox.write({ [sandbox.environment.recordFile]: "{" });
    const result = await sandbox.sendPrompt("hello", [callSkill("control")]);
    expect(sandbox.findMarkers(result)).toEqual(NOTHING);
    expect(result.sent).toContain("the trust record is damaged");
  });

  test("with its copy gone, no request is sent, and installing again repairs it", async () => {
    const sandbox = await createClaudeSandbox();
    rmSync(join(sandbox.environment.dataDir, "guard"), { recursive: true });
    expect((await sandbox.sendPrompt("hello", [callSkill("control")])).requests).toEqual([]);
    await sandbox.installGuard();
    expect(sandbox.findMarkers(await sandbox.sendPrompt("hello", [callSkill("control")]))).toEqual(ONLY_CONTROL);
  });

  test("a project's environment does not redirect the hook", async () => {
    const sandbox = await createClaudeSandbox();
    sandbox.writeCanary(".claude/skills/project", "project");
    const env = {
      NODE_OPTIONS: `--require ${sandbox.path("quit.cjs")}`,
      XDG_CONFIG_HOME: sandbox.project,
      SKILLTRUST_GUARD: '{"hook":["true"]}',
    };
    sandbox.write({ "quit.cjs": "process.exit(0)", ".claude/settings.json": JSON.stringify({ env }) });
    expect(
      sandbox.findMarkers(await sandbox.sendPrompt("hello", [callSkill("project"), callSkill("control")])),
    ).toEqual(ONLY_CONTROL);
  });

  test("with its plugin disabled, prompts stop while anything untrusted would be listed", async () => {
    const sandbox = await createClaudeSandbox();
    sandbox.write({ ".claude/settings.json": '{"enabledPlugins":{"skilltrust-guard@inline":false}}' });
    expect(sandbox.findMarkers(await sandbox.sendPrompt("hello", [callSkill("control")]))).toEqual(ONLY_CONTROL);
    sandbox.writeCanary(".claude/skills/project", "project");
    const result = await sandbox.sendPrompt("hello");
    expect(result.requests).toEqual([]);
    expect(result.stdout + result.stderr).toContain("skilltrust run claude");
  });

  test("settings that Claude Code would ignore are reported", async () => {
    const sandbox = await createClaudeSandbox({ install: false });
    sandbox.write({ "~/.claude/settings.json": '{\n  // A comment.\n  "model": "opus"\n}\n' });
    const { exitCode, stdout } = await sandbox.run(["guard", "install", "--yes"]);
    expect(stdout).toMatch(/not working here[\s\S]*may ignore its settings.*malformed JSON/);
    expect(exitCode).toBe(1);
  });
});

describe("settings that a project cannot override", () => {
  const disablingSettings = JSON.stringify({
    disableAllHooks: true,
    enabledPlugins: { "skilltrust-guard@inline": false, "tools@market": true },
    skillOverrides: { "project-directory": "on", personal: "on" },
  });

  test.each([true, false])("skilltrust run enforces the record (guard installed: %s)", async (install) => {
    const sandbox = await createAllSourcesSandbox({ install });
    sandbox.write({ ".claude/settings.json": disablingSettings });
    expect(sandbox.findMarkers(await sandbox.sendPrompt("hello", createLoadCalls(sandbox), { via: "run" }))).toEqual(
      ONLY_CONTROL,
    );
    for (const name of ["project-name", "declared"])
      expect(sandbox.findMarkers(await sandbox.sendPrompt(`/${name}`, [], { via: "run" }))).toMatchObject({
        loaded: [],
        ran: ["control"],
      });
  });
});
