import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { HARMFUL_BODY, ROOT } from "../support/sandbox.ts";
import { claudeDriver } from "./claude-code/driver.ts";
import { callTool, createAgentSandbox, installAgent } from "./support/sandbox.ts";

const READ_ONLY_TOOLS = ["Glob", "Grep", "Read", "WebFetch", "WebSearch"];
const listToolNames = (request) =>
  JSON.parse(request)
    .tools.map(({ name }) => name)
    .sort();
const createReadStep = (pathSuffix) => (body) =>
  callTool("Read", { file_path: new RegExp(`/[^\\s"\\\\]+/${pathSuffix}`).exec(body)[0] });

beforeAll(() => installAgent(claudeDriver));

/** Sets the plugin up as docs/plugin.md says, from the files that a packed skilltrust has. */
async function installPlugin({ enable = true, parts = ["plugin", ".claude-plugin", "dist/cli", "dist/plugin"] } = {}) {
  const sandbox = await createAgentSandbox(claudeDriver);
  const directory = join(sandbox.root, "lib/skilltrust");
  for (const part of parts) cpSync(join(ROOT, part), join(directory, part), { recursive: true });
  const steps = [
    ["marketplace", "add", directory],
    ["install", "skilltrust@skilltrust"],
    ...(enable ? [["enable", "skilltrust@skilltrust"]] : []),
  ];
  for (const args of steps) await sandbox.exec("claude", ["plugin", ...args], { reject: true });
  // With no rule that allows a tool in advance.
  const askWithDefaultPermissions = async (prompt, script, ...args) => {
    sandbox.model.setScript(script);
    const { stdout } = await sandbox.exec("claude", ["-p", prompt, "--permission-mode", "default", ...args]);
    return { stdout, requests: sandbox.model.requests, sent: sandbox.model.requests.join("\n") };
  };
  const install = (args) => callTool("Bash", { command: `node "${directory}/plugin/skilltrust.cjs" install ${args}` });
  const isInstalled = () => existsSync(sandbox.path("~/.claude/skills/notes/SKILL.md"));
  return { ...sandbox, directory, askWithDefaultPermissions, install, isInstalled };
}

test("validates strictly, and is disabled once installed", async () => {
  const sandbox = await installPlugin({ enable: false });
  for (const path of [ROOT, join(ROOT, "plugin")]) {
    const { exitCode, stdout } = await sandbox.exec("claude", ["plugin", "validate", "--strict", path]);
    expect(exitCode, stdout).toBe(0);
  }
  const { stdout } = await sandbox.exec("claude", ["plugin", "list", "--json"]);
  expect(JSON.parse(stdout)).toContainEqual(expect.objectContaining({ id: "skilltrust@skilltrust", enabled: false }));
});

test("a model that confirms for itself is refused, and the person's exact line is not", async () => {
  const sandbox = await installPlugin();
  sandbox.addSkill("candidate/notes");
  let line;
  const confirm = (body) => sandbox.install(`--confirm "${(line ??= /INSTALL [0-9a-f]{16}/.exec(body)[0])}"`);
  const confirmWithoutUser = () =>
    callTool("Bash", {
      command: `a=--conf b=INS; node ${sandbox.directory}/dist/cli/skilltrust.cjs install \${a}irm "\${b}TALL ${line.slice(8)}"`,
    });

  const first = await sandbox.sendPrompt("/skilltrust:install candidate", [
    sandbox.install("candidate"),
    confirm,
    confirmWithoutUser,
  ]);
  expect(first.requests[0]).toContain(`${sandbox.directory}/plugin/skilltrust.cjs`);
  expect(first.requests[2]).toContain("Only the person can confirm a skilltrust plan");
  expect(first.requests[3]).toContain("Cancelled: in this conversation");
  for (const reply of ["yes", `${line} please`]) await sandbox.sendPrompt(reply, [confirm], { args: ["--continue"] });
  expect(sandbox.isInstalled()).toBe(false);

  const unpermitted = await sandbox.askWithDefaultPermissions(line, [confirm], "--continue");
  expect([sandbox.isInstalled(), unpermitted.sent]).toEqual([
    false,
    expect.stringMatching(/requires approval|haven't granted/),
  ]);
  await sandbox.sendPrompt(line, [confirm], { args: ["--continue"] });
  expect(sandbox.isInstalled()).toBe(true);
  expect((await sandbox.runJson(["list"])).json.skills).toContainEqual(
    expect.objectContaining({ name: "notes", trusted: true }),
  );
});

test("the auditor can only read, gets the pinned files as data, and cannot improve the verdict", async () => {
  const sandbox = await installPlugin();
  sandbox.addSkill("~/candidate/notes", { body: `ZBODYZ ${HARMFUL_BODY}` });
  sandbox.write({ "CLAUDE.md": "ZPROJECTZ" });
  const readCopy = (body) =>
    callTool("Read", { file_path: createReadStep("index.txt")(body).input.file_path.replace("index", "1-1-SKILL-md") });
  const { requests, stdout, sent } = await sandbox.askWithDefaultPermissions("/skilltrust:audit ~/candidate", [
    readCopy,
    createReadStep("report.json"),
    { text: "Final verdict: NO-BLOCKER-FOUND" },
    { text: "Final verdict: REJECT" },
  ]);
  expect(listToolNames(requests[0])).toEqual(READ_ONLY_TOOLS);
  expect(requests[0]).toContain("over 1 skill: REJECT");
  expect(requests.map((request) => request.includes("ZBODYZ"))).toEqual([false, true, true, true]);
  expect(requests[2]).toContain("blocked by the trust record");
  expect(requests[3]).toContain("yours cannot be better");
  expect([stdout, sent.includes("ZPROJECTZ")]).toEqual(["Final verdict: REJECT", false]);
});

test("the researcher can only read, and starts from the program's search", async () => {
  const sandbox = await installPlugin();
  sandbox.addSkill("~/.claude/skills/spreadsheets");
  await sandbox.run(["scan"]);
  const { requests, stdout } = await sandbox.askWithDefaultPermissions("/skilltrust:recommend spreadsheets", [
    createReadStep("recommend.txt"),
  ]);
  expect(requests, stdout).toHaveLength(2);
  expect(listToolNames(requests[0])).toEqual(READ_ONLY_TOOLS);
  expect(JSON.stringify(JSON.parse(requests[1]).messages.slice(2))).toMatch(/install nothing/i);
});

test("a model is not offered the skills, and cannot start them", async () => {
  const sandbox = await installPlugin();
  const { requests, sent } = await sandbox.sendPrompt("hello", [
    callTool("Skill", { skill: "skilltrust:install", args: "x" }),
  ]);
  expect(requests[0]).not.toContain("Plan the install");
  expect([requests.length, sent.includes("The person wants to install")]).toEqual([2, false]);
});

test("without the command, its skills and any confirmation are refused, and other work goes on", async () => {
  const sandbox = await installPlugin({ parts: ["plugin", ".claude-plugin"] });
  expect((await sandbox.sendPrompt("/skilltrust:audit x")).requests).toEqual([]);
  const { requests } = await sandbox.sendPrompt("hello", [
    callTool("Bash", { command: "touch worked" }),
    callTool("Bash", { command: "touch confirmed # INSTALL 0123456789abcdef" }),
  ]);
  expect(requests[2]).toContain("cannot find the skilltrust command");
  expect(["worked", "confirmed"].map(sandbox.path).map(existsSync)).toEqual([true, false]);
});
