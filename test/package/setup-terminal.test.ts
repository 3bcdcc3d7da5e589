// Runs `setup` in a real terminal. It needs tmux.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { createModelSandbox } from "../scan/llm/support.ts";
import { BROAD_TOOLS, CLI } from "../support/sandbox.ts";

/** No agent is on the command's PATH, and the only provider with a key is the sandbox's mock. */
async function startSetup(sandbox, flags = []) {
  const env = { ...sandbox.env, LANG: "C.UTF-8", OPENAI_API_KEY: "test-key", OPENAI_BASE_URL: sandbox.settings.url };
  const options = { cwd: sandbox.project, env: { ...env, PAGER: "" }, extendEnv: false };
  const runTmux = (...args) => execa("tmux", ["-S", join(sandbox.root, "tmux"), "-f", "/dev/null", ...args], options);
  const script = 'PATH=$HOME "$@"; echo "exit $?"; read -r _';
  const command = ["sh", "-c", script, "sh", process.execPath, CLI, "setup", ...flags];
  await runTmux("new-session", "-d", "-x", "200", "-y", "300", ...command);
  onTestFinished(() => runTmux("kill-server").then(() => undefined));
  const readScreen = async () => (await runTmux("capture-pane", "-p")).stdout.trimEnd();
  const waitForLastLine = (text) =>
    expect.poll(async () => (await readScreen()).split("\n").at(-1), { timeout: 60_000 }).toContain(text);
  async function answerPrompt(question, key) {
    await waitForLastLine(question);
    await runTmux("send-keys", key);
  }
  return { readScreen, waitForLastLine, answerPrompt };
}

test("four prompts decline the model, vouch for a pack and install the guard, within 60 lines", async () => {
  const sandbox = await createModelSandbox();
  for (let index = 0; index < 40; index++)
    sandbox.addSkill(`~/.claude/skills/skill-${index}`, { frontmatter: index % 4 === 0 ? BROAD_TOOLS : "" });
  const { readScreen, waitForLastLine, answerPrompt } = await startSetup(sandbox);

  await answerPrompt("Review with a model? [1] openai", "1");
  await answerPrompt("Use it?", "n");
  await answerPrompt("Decide:", "a");
  await answerPrompt("Install the guard?", "y");
  await waitForLastLine("exit 0");
  const screen = await readScreen();
  expect(screen).toMatch(/40 skills in 40 requests.*40 of 40 skills can load/s);
  expect(screen.split("\n").length).toBeLessThanOrEqual(60);
  expect([sandbox.requests, existsSync(sandbox.environment.configFile)]).toEqual([[], false]);
});

test.each([
  ["o", false],
  ["a", true],
])("the key %s runs the model review, and a declined guard changes no settings", async (key, isSaved) => {
  const sandbox = await createModelSandbox();
  sandbox.addSkill("~/.claude/skills/notes");
  const { readScreen, waitForLastLine, answerPrompt } = await startSetup(sandbox, sandbox.flags);

  await answerPrompt("Use it?", key);
  await answerPrompt("Install the guard?", "d");
  await expect.poll(readScreen, { timeout: 30_000 }).toMatch(/"PreToolUse".*Install the guard\?/s);
  await answerPrompt("Install the guard?", "n");
  await waitForLastLine("exit 1");
  expect([sandbox.requests.length, existsSync(sandbox.environment.configFile)]).toEqual([1, isSaved]);
  expect(existsSync(sandbox.path("~/.claude/settings.json"))).toBe(false);
});
