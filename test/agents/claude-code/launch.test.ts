// The shim, and the probe behind `guard status`.
import { existsSync, globSync, readFileSync, statSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { NOTHING } from "../support/canaries.ts";
import { callTool, installAgent } from "../support/sandbox.ts";
import { claudeDriver } from "./driver.ts";
import { callBash, callSkill, createClaudeSandbox, ONLY_CONTROL } from "./support.ts";

beforeAll(() => installAgent(claudeDriver));

const LOAD_BOTH = [callSkill("project"), callSkill("control")];

test("a project's disableAllHooks defeats the bare executable, but not a plain `claude` in the user's shell", async () => {
  const sandbox = await createClaudeSandbox();
  sandbox.writeCanary(".claude/skills/project", "project");
  const settings = { disableAllHooks: true, enabledPlugins: { "skilltrust-guard@inline": false } };
  sandbox.write({ ".claude/settings.json": JSON.stringify(settings) });
  expect(sandbox.findMarkers(await sandbox.sendPrompt("hello", LOAD_BOTH, { via: "shim" }))).toEqual(ONLY_CONTROL);
  expect(await sandbox.execInShell(["skilltrust", "guard", "status"])).toMatchObject({ exitCode: 0 });

  expect(sandbox.findMarkers(await sandbox.sendPrompt("hello", LOAD_BOTH)).loaded).toContain("project");
  expect(await sandbox.run(["guard", "status"])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining(`${sandbox.path(".claude/settings.json")} disables the guard`),
  });
});

test("the shim guards --setting-sources, and keeps the user's own --settings", async () => {
  const sandbox = await createClaudeSandbox();
  sandbox.writeCanary(".claude/skills/project", "project");
  await sandbox.vouch(sandbox.writeCanary(".claude/skills/control", "control"));
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: `touch ${sandbox.path("started")}` }] }] };
  const args = ["--setting-sources", "project", "--settings", JSON.stringify({ hooks })];
  const result = await sandbox.sendPrompt("hello", LOAD_BOTH, { via: "shim", args });
  expect(sandbox.findMarkers(result), result.stderr).toEqual(ONLY_CONTROL);
  expect(existsSync(sandbox.path("started"))).toBe(true);
});

test("under --bare, the shim still keeps an untrusted skill from loading or being read", async () => {
  const sandbox = await createClaudeSandbox();
  const untrusted = sandbox.writeCanary("~/added (copy)/.claude/skills/added", "added");
  await sandbox.vouch(sandbox.writeCanary("~/vetted/.claude/skills/vetted", "vetted"));
  const sendBare = async (prompt, directory, steps = []) =>
    sandbox.findMarkers(
      await sandbox.sendPrompt(prompt, steps, { via: "shim", args: ["--bare", "--add-dir", sandbox.path(directory)] }),
    );
  const reads = [callTool("Read", { file_path: `${untrusted}/SKILL.md` }), callBash(`cat '${untrusted}/SKILL.md'`)];
  expect(await sendBare("/added", "~/added (copy)")).toEqual(NOTHING);
  expect(await sendBare("hello", "~/added (copy)", reads)).toEqual(NOTHING);
  expect((await sendBare("/vetted", "~/vetted")).loaded).toEqual(["vetted"]);
});

test("guard status runs the agent without the user's model, credentials or files", async () => {
  const sandbox = await createClaudeSandbox();
  sandbox.editJson("~/.claude/settings.json", (settings) => {
    settings.apiKeyHelper = `touch ${sandbox.path("helper-ran")}`;
    settings.env.ANTHROPIC_BASE_URL = sandbox.model.url;
  });
  const readAgentFiles = () =>
    globSync([sandbox.path("~/.claude*"), sandbox.path("~/.claude/**/*"), sandbox.path("*")])
      .filter((file) => statSync(file).isFile())
      .map((file) => [file, readFileSync(file, "utf8")]);
  const before = readAgentFiles();
  const { exitCode, json } = await sandbox.runJson(["guard", "status"]);
  expect([exitCode, json.agents]).toMatchObject([0, [{ working: true, probe: "enforced" }]]);
  expect(sandbox.model.requests).toEqual([]);
  expect(readAgentFiles()).toEqual(before);
});
