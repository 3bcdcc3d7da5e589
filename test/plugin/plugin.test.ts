import { cpSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { handleEvent } from "../../src/plugin/events.ts";
import { writeTree, linkTo } from "../install/support.ts";
import { CLI, createSandbox, HARMFUL_BODY, ROOT } from "../support/sandbox.ts";

const PLUGIN = join(ROOT, "plugin");
const CONFIRMATION = "INSTALL 0123456789abcdef";
const CONFIRM_COMMAND = `skilltrust install --confirm "${CONFIRMATION}"`;
const readPluginFile = (path) => readFileSync(join(PLUGIN, path), "utf8");
const readFrontmatter = (path) => parse(readPluginFile(path).split("---\n")[1]);

function createSession() {
  const sandbox = createSandbox();
  const createEvent = (name, fields) => ({
    hook_event_name: name,
    session_id: "session",
    prompt_id: "turn",
    transcript_path: sandbox.path("~/.claude/projects/p/session.jsonl"),
    cwd: sandbox.project,
    ...fields,
  });
  const sendEvent = (name, fields) => handleEvent(sandbox.environment, createEvent(name, fields), pathToFileURL(CLI));
  return {
    ...sandbox,
    sendEvent,
    submitPrompt: (prompt, fields) => sendEvent("UserPromptSubmit", { prompt, ...fields }),
    getDecision: async (command, fields) =>
      (await sendEvent("PreToolUse", { tool_name: "Bash", tool_input: { command }, ...fields }))?.hookSpecificOutput
        .permissionDecision,
    /** Through the launcher, as Claude Code runs it. */
    launchHook: (name, fields, { plugin = PLUGIN, env = {} } = {}) =>
      execa(process.execPath, [join(plugin, "skilltrust.cjs"), "--hook"], {
        input: JSON.stringify(createEvent(name, fields)),
        cwd: sandbox.project,
        env: { ...sandbox.env, ...env },
        extendEnv: false,
        reject: false,
      }),
  };
}

describe("the plugin", () => {
  test("ships disabled, at the program's version, with skills that only a person can start", () => {
    const { version } = JSON.parse(readPluginFile("../package.json"));
    expect(JSON.parse(readPluginFile(".claude-plugin/plugin.json"))).toMatchObject({ version, defaultEnabled: false });
    expect(JSON.parse(readPluginFile("../.claude-plugin/marketplace.json")).plugins).toMatchObject([
      { defaultEnabled: false },
    ]);
    const skills = readdirSync(join(PLUGIN, "skills")).map((name) => readFrontmatter(`skills/${name}/SKILL.md`));
    expect(
      skills.map((skill) => [skill.name, skill["disable-model-invocation"], skill["allowed-tools"], skill.agent]),
    ).toEqual([
      ["audit", true, undefined, "skilltrust:auditor"],
      ["install", true, undefined, undefined],
      ["recommend", true, undefined, "skilltrust:researcher"],
    ]);
    for (const agent of ["auditor", "researcher"]) {
      expect(readFrontmatter(`agents/${agent}.md`)).toMatchObject({
        tools: "Read, Glob, Grep, WebSearch, WebFetch",
        disallowedTools: expect.stringMatching(/Bash.*Edit, Write/),
      });
    }
  });

  test("clears our own scan, and so do its hooks and agents", async () => {
    const { json } = await createSandbox().runJson(["scan"], { env: { CLAUDE_CODE_PLUGIN_DIRS: PLUGIN } });
    expect(json.skills.map(({ kind, findings, code }) => [kind, findings, code])).toEqual(
      ["plugin", "skill", "skill", "skill"].map((kind) => [kind, [], "cleared"]),
    );
  });
});

describe("install confirmation", () => {
  test("returns no denial only while the user's latest message is the plan's exact confirmation", async () => {
    const { submitPrompt, getDecision } = createSession();
    expect(await getDecision(CONFIRM_COMMAND)).toBe("deny");
    for (const nearMiss of [
      "yes",
      `${CONFIRMATION} please`,
      CONFIRMATION.toLowerCase(),
      CONFIRMATION.replace("0", "1"),
    ]) {
      await submitPrompt(nearMiss);
      expect(await getDecision(CONFIRM_COMMAND), nearMiss).toBe("deny");
    }
    await submitPrompt(CONFIRMATION, { agent_id: "subagent" });
    expect(await getDecision(CONFIRM_COMMAND)).toBe("deny");

    await submitPrompt(CONFIRMATION);
    expect(await getDecision(CONFIRM_COMMAND)).toBeUndefined();
    expect(await getDecision(`${CONFIRM_COMMAND}; ${CONFIRM_COMMAND.replace("0", "1")}`)).toBe("deny");
    expect(await getDecision(CONFIRM_COMMAND, { session_id: "other" })).toBe("deny");
    expect(await getDecision(CONFIRM_COMMAND, { prompt_id: "later" })).toBe("deny");
    await submitPrompt("wait");
    expect(await getDecision(CONFIRM_COMMAND)).toBe("deny");
  });

  test.each([
    ["deny", `node "/a b/skilltrust.cjs" update --con"fir"m='INS''TALL 0123456789abcdef'`],
    ["deny", 'skilltrust install x --confirm "$(cat line)"'],
    ["deny", `echo ${CONFIRMATION} | script -qc 'skilltrust install x'`],
    ["deny", "skilltrust trust x --yes"],
    ["deny", "skilltrust team accept --yes"],
    ["deny", "skilltrust team withdraw"],
    [undefined, "skilltrust install owner/repo"],
    [undefined, "cat INSTALL && pip install --confirm x"],
  ])("returns %s for %s", async (decision, command) => {
    expect(await createSession().getDecision(command)).toBe(decision);
  });

  test("prevents a model from scheduling the confirmation as a prompt", async () => {
    const { submitPrompt, getDecision } = createSession();
    await submitPrompt(CONFIRMATION);
    expect(await getDecision("", { tool_name: "CronCreate", tool_input: { prompt: CONFIRMATION } })).toBe("deny");
  });

  test("is also enforced by the command, until the session ends", async () => {
    const { submitPrompt, sendEvent, addSkill, runJson } = createSession();
    const install = async (name, before) => {
      const { confirm } = (await runJson(["install", addSkill(name)])).json;
      await before(confirm);
      return (await runJson(["install", "--confirm", confirm], { env: { CLAUDE_CODE_SESSION_ID: "session" } })).json
        .installed;
    };
    expect(await install("a", () => submitPrompt("yes"))).toBe(false);
    expect(await install("b", submitPrompt)).toBe(true);
    expect(await install("c", () => sendEvent("SessionEnd"))).toBe(true);
  });
});

describe("the audit hook", () => {
  const createAuditFields = (args) => ({ command_name: "skilltrust:audit", command_args: args });

  test("writes the report and files without quoting them, and enforces the verdict on the auditor", async () => {
    const { launchHook, sendEvent, addSkill } = createSession();
    addSkill("~/my skills/zcanaryz", { body: HARMFUL_BODY });
    const { stdout } = await launchHook("UserPromptExpansion", createAuditFields('"~/my skills" --skill zcanaryz'));
    expect(stdout).not.toMatch(/zcanaryz|id_rsa/);
    const additionalContext = JSON.parse(stdout).hookSpecificOutput.additionalContext;
    const [report, index] = additionalContext
      .match(/(?<= )\/\S+\.(?:json|txt)/g)
      .map((file) => readFileSync(file, "utf8"));
    expect([additionalContext, JSON.parse(report).skills[0].verdict, index]).toEqual([
      expect.stringContaining("REJECT"),
      "REJECT",
      expect.stringContaining("SKILL.md"),
    ]);

    const stopSubagent = (message, fields) => sendEvent("SubagentStop", { last_assistant_message: message, ...fields });
    expect(await stopSubagent("**Final verdict:** `REJECT`")).toBeUndefined();
    for (const message of ["Final verdict: CAUTION", "It is fine.", "Final verdict: REJECT\nFinal verdict: FINE"])
      expect(await stopSubagent(message), message).toMatchObject({ decision: "block" });
    expect(await stopSubagent("It is fine.", { stop_hook_active: true })).toEqual({
      systemMessage: expect.stringContaining("REJECT"),
    });
  });

  test("lets the auditor worsen a verdict", async () => {
    const { launchHook, sendEvent, addSkill } = createSession();
    await launchHook("UserPromptExpansion", createAuditFields(addSkill("notes")));
    for (const verdict of ["NO-BLOCKER-FOUND", "REJECT"])
      expect(await sendEvent("SubagentStop", { last_assistant_message: `Final verdict: ${verdict}` })).toBeUndefined();
  });

  test.each(["", "./missing", "a b", ". --record x"])("blocks %j, and says why", async (args) => {
    const { exitCode, stderr } = await createSession().launchHook("UserPromptExpansion", createAuditFields(args));
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/^skilltrust: \w/)]);
  });
});

test("a copy of the plugin finds skilltrust on PATH, and without it refuses only what needs it", async () => {
  const session = createSession();
  const plugin = session.path("~/.claude/plugins/cache/skilltrust/skilltrust/1");
  cpSync(PLUGIN, plugin, { recursive: true });
  const bin = writeTree(session.path("bin"), { skilltrust: linkTo(CLI) });
  const createShellEvent = (command) => ["PreToolUse", { tool_name: "Bash", tool_input: { command } }];

  expect(
    (await session.launchHook(...createShellEvent(CONFIRM_COMMAND), { plugin, env: { PATH: bin } })).stdout,
  ).toContain('"deny"');
  const withoutCli = { plugin, env: { PATH: ["bin", session.home].join(delimiter) } };
  const events = [
    createShellEvent(CONFIRM_COMMAND),
    ["UserPromptExpansion", {}],
    createShellEvent("ls"),
    ["UserPromptSubmit", { prompt: "hello" }],
  ];
  const results = await Promise.all(events.map((event) => session.launchHook(...event, withoutCli)));
  expect(results.map(({ exitCode }) => exitCode)).toEqual([2, 2, 0, 0]);
  expect(results[0].stderr).toContain("cannot find the skilltrust command");
});
