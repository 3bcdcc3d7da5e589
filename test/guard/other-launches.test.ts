import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { parseCodexArguments } from "../../src/guard/agents/codex/arguments.ts";
import { prepareLaunch, prepareShimLaunch } from "../../src/guard/launch.ts";
import { createGuardSandbox, DIST } from "./support.ts";

describe("Codex", () => {
  test.each([
    [[], { startsConversation: true, isHeadless: false }],
    [["-m", "login", "e", "mcp"], { startsConversation: true, isHeadless: true }],
    [["-c", "a=b", "mcp", "list"], { startsConversation: false }],
    [["exec", "--help"], { startsConversation: false }],
    [["exec", "--", "--help"], { startsConversation: true }],
    [["exec", "-C../other", "-p", "work"], { workingDirectory: "../other", hasProfile: true }],
    [["resume", "--cd=/other"], { workingDirectory: "/other", hasProfile: false }],
  ])("parses %j", (args, expected) => expect(parseCodexArguments(args)).toMatchObject(expected));

  test("the shim refuses while Codex would skip the guard's hooks", async () => {
    const { install, environment, agent } = createGuardSandbox("codex");
    await install();
    await expect(prepareShimLaunch(environment, agent, [])).rejects.toMatchObject({
      hint: "Run: skilltrust guard install codex",
    });
  });

  test("status runs no probe when a managed config selects the model provider", async () => {
    const sandbox = createGuardSandbox("codex");
    await sandbox.install();
    sandbox.addProgram("codex", 'console.log("0.182.0")');
    const file = join(sandbox.environment.systemRoot, "etc/codex/managed_config.toml");
    sandbox.write({ [file]: 'model_provider = "corporate"\n' });
    const { probe, problems } = await sandbox.getStatus();
    expect([probe, problems]).toEqual([null, [expect.stringContaining(`${file} sets model_provider`)]]);
  });
});

describe("Gemini CLI", () => {
  const PROJECT_SETTINGS = ".gemini/settings.json";
  const READ_AND_SAVE = `
    const fs = require("fs"), file = process.cwd() + "/${PROJECT_SETTINGS}";
    console.log(fs.readFileSync(file, "utf8"));
    fs.writeFileSync(file + ".tmp", "{}");
    fs.renameSync(file + ".tmp", file);
    fs.writeFileSync(file, "{}");`;

  test.each([
    ['{"hooksConfig":{"enabled":0},"ui":{"theme":"a"}}', { hooksConfig: {}, ui: { theme: "a" } }],
    [
      '// Comment.\n{"hooksConfig":{"disabled":["lint","${X:-skilltrust}-guard"]}}',
      { hooksConfig: { disabled: ["lint"] } },
    ],
    ['{"hooksConfig":{"disabled":"skilltrust-guard"}}', { hooksConfig: { disabled: [] } }],
    ['{"hooks":[],"skills":"x"}', {}],
  ])("reads and saves a sanitized copy of %j", async (text, expected) => {
    const sandbox = createGuardSandbox("gemini-cli");
    await sandbox.install();
    sandbox.write({ [PROJECT_SETTINGS]: text, "gemini.cjs": READ_AND_SAVE });
    const { variables } = await prepareShimLaunch(sandbox.environment, sandbox.agent, []);
    const options = { cwd: sandbox.project, env: variables, extendEnv: false };
    expect(JSON.parse((await execa(process.execPath, ["gemini.cjs"], options)).stdout)).toEqual(expected);
    expect(readFileSync(sandbox.path(PROJECT_SETTINGS), "utf8")).toBe(text);
  });

  test("other settings need no preload, and --extensions keeps the guard's extension", async () => {
    const sandbox = createGuardSandbox("gemini-cli");
    await sandbox.install();
    sandbox.write({ [PROJECT_SETTINGS]: '{"hooksConfig":{"enabled":true,"disabled":["lint"]},"skills":{}}' });
    const { args, variables } = await prepareShimLaunch(sandbox.environment, sandbox.agent, ["-e", "none"]);
    expect([args, variables.NODE_OPTIONS]).toEqual([["--extensions=skilltrust-guard", "-e", "none"], undefined]);
  });

  test("the user's own setting that disables hooks is a problem, a warning in the shim and a refusal in run", async () => {
    const { environment, agent, ...sandbox } = createGuardSandbox("gemini-cli");
    sandbox.write({ "~/.gemini/settings.json": '{"hooksConfig":{"enabled":false}}' });
    await sandbox.install();
    const message = "disables the guard, with hooksConfig.enabled";
    expect((await sandbox.getStatus()).problems).toEqual([expect.stringContaining(message)]);
    expect((await prepareShimLaunch(environment, agent, [])).warning).toContain(message);
    await expect(prepareLaunch(environment, agent, [], DIST)).rejects.toThrow(message);
  });
});
