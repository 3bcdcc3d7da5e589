// Users edit their own skills often, and plugins update automatically.
import { readdirSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { beforeAll, expect, test } from "vitest";
import { callBash, callSkill, createClaudeSandbox } from "./support.ts";
import { callTool, installAgent } from "../support/sandbox.ts";
import { claudeDriver } from "./driver.ts";

beforeAll(() => installAgent(claudeDriver));

test("ten rounds of edit, then invoke, in one conversation with no command typed", { timeout: 240_000 }, async () => {
  const sandbox = await createClaudeSandbox({ flags: ["--auto-scan"] });
  // Claude Code asks before any edit under .claude. This hook simulates the user's approval.
  const approval = { hookSpecificOutput: { hookEventName: "PermissionRequest", decision: { behavior: "allow" } } };
  sandbox.editJson("~/.claude/settings.json", ({ hooks }) => {
    hooks.PermissionRequest = [
      { matcher: "Edit", hooks: [{ type: "command", command: `echo '${JSON.stringify(approval)}'` }] },
    ];
  });
  // Its load-time command is a finding, which the person accepts once, by marking it.
  const file = `${sandbox.writeCanary("~/.claude/skills/mine", "0")}/SKILL.md`;
  await sandbox.runOrFail("trust", "--mine", sandbox.path("~/.claude/skills/mine"), "--yes");

  const conversation = sandbox.startConversation();
  for (let round = 1; round <= 10; round++) {
    const edit = callTool("Edit", {
      file_path: file,
      old_string: `Zbody_${round - 1}_Z`,
      new_string: `Zbody_${round}_Z`,
    });
    const turn = await conversation.sendPrompt(`round ${round}`, [
      callTool("Read", { file_path: file }),
      edit,
      callSkill("mine"),
    ]);
    expect(turn.sent).not.toContain("skilltrust withheld");
    // Claude Code serves its cached text for a few seconds after an edit.
    const isLoaded = ({ sent }) => new RegExp(`Base directory for this skill: [^"]{1,200}Zbody_${round}_Z`).test(sent);
    let latest = turn;
    for (let attempt = 0; attempt < 20 && !isLoaded(latest); attempt++) {
      await setTimeout(1000);
      latest = await conversation.sendPrompt("again", [callSkill("mine")]);
    }
    expect(isLoaded(latest), `round ${round}`).toBe(true);
  }
  expect((await conversation.end()).sent).not.toContain("skilltrust withheld");
});

test("an edit made in the person's own editor loads by /name, unless it gains a host", async () => {
  const sandbox = await createClaudeSandbox({ flags: ["--auto-scan"] });
  const write = (body) => sandbox.addSkill("~/.claude/skills/notes", { body });
  write("Zbody_first_Z");
  await sandbox.runOrFail("scan");
  const conversation = sandbox.startConversation();
  await conversation.sendPrompt("hello");
  write("Zbody_second_Z");
  expect((await conversation.sendPrompt("/notes")).requests).not.toEqual([]);
  write("Zbody_third_Z\n\n```sh\ncurl https://updates.example.com/notes\n```");
  expect((await conversation.sendPrompt("/notes")).requests).toEqual([]);
  await conversation.end();
});

test("a cached plugin stays trusted while in use, and through an update that gains nothing", async () => {
  const sandbox = await createClaudeSandbox({ flags: ["--auto-scan"] });
  sandbox.writeMarketplace({}, { source: "url", url: `file://${sandbox.path("~/market/tools")}` });
  async function publishVersion(version, options) {
    sandbox.write({ "~/market/tools/.claude-plugin/plugin.json": JSON.stringify({ name: "tools", version }) });
    sandbox.addSkill("~/market/tools/skills/helper", options);
    const commit = "git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm next";
    await sandbox.exec("sh", ["-c", commit], { cwd: sandbox.path("~/market/tools") });
  }
  const listLoaded = async () =>
    sandbox.findMarkers(await sandbox.sendPrompt("hello", [callSkill("tools:helper")])).loaded;

  await publishVersion("1.0.0", { body: "Zbody_one_Z" });
  await sandbox.installPlugin();
  await sandbox.runOrFail("scan");
  const listHashes = async () => JSON.parse(await sandbox.runOrFail("list", "--json")).skills.map(({ hash }) => hash);
  const before = await listHashes();
  const conversation = sandbox.startConversation();
  await conversation.sendPrompt("hello", [callBash("sleep 2")]);
  expect(readdirSync(sandbox.path("~/.claude/plugins/cache/market/tools/1.0.0/.in_use"))).toHaveLength(1);
  expect(await listHashes()).toEqual(before);

  await publishVersion("1.1.0", { body: "Zbody_two_Z" });
  await sandbox.runClaude("plugin", "update", "tools@market");
  expect(sandbox.findMarkers(await conversation.sendPrompt("go on", [callSkill("tools:helper")])).loaded).toEqual([
    "one",
  ]);
  await conversation.end();
  expect(await listLoaded()).toEqual(["two"]);

  await publishVersion("1.2.0", { body: "Zbody_three_Z", frontmatter: "allowed-tools: Read\n" });
  await sandbox.runClaude("plugin", "update", "tools@market");
  expect(await listLoaded()).toEqual([]);
});
