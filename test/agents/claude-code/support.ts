import { expect } from "vitest";
import { createCanarySandbox } from "../support/canaries.ts";
import { callTool } from "../support/sandbox.ts";
import { claudeDriver } from "./driver.ts";

export const callSkill = (skill) => callTool("Skill", { skill });
export const callBash = (command) => callTool("Bash", { command });

/** Claude Code with the guard installed, and one trusted skill, `control`. */
export async function createClaudeSandbox({ install = true, flags = [] } = {}) {
  const sandbox = await createCanarySandbox(claudeDriver);
  if (install) await sandbox.installGuard(...flags);
  await sandbox.vouch(sandbox.writeCanary("~/.claude/skills/control", "control"));

  async function runClaude(...args) {
    const { exitCode, stdout, stderr } = await sandbox.exec("claude", args);
    expect(exitCode, stdout + stderr).toBe(0);
    return stdout;
  }

  /** A marketplace in `~/market` with one plugin, `tools`, whose own files are `files`. */
  function writeMarketplace(files = {}, source = "./tools") {
    const catalogue = { name: "market", owner: { name: "test" }, plugins: [{ name: "tools", source }] };
    sandbox.write({
      "~/market/.claude-plugin/marketplace.json": JSON.stringify(catalogue),
      "~/market/tools/.claude-plugin/plugin.json": '{"name":"tools","version":"1.0.0"}',
      ...Object.fromEntries(Object.entries(files).map(([file, text]) => [`~/market/tools/${file}`, text])),
    });
  }

  async function installPlugin() {
    await runClaude("plugin", "marketplace", "add", sandbox.path("~/market"));
    await runClaude("plugin", "install", "tools@market");
  }

  /** One process for several prompts. `sendPrompt` returns the requests of that turn, and `end` those of all turns. */
  function startConversation() {
    const args = ["-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];
    const allowed = ["--permission-mode", "default", "--allowedTools", "Skill,Read,Edit,Write,Bash"];
    const agent = sandbox.exec("claude", [...args, ...allowed], { stdin: "pipe", timeout: 240_000 });
    const lines = agent[Symbol.asyncIterator]();
    const all = [];
    return {
      async sendPrompt(content, steps = []) {
        sandbox.model.setScript(steps);
        agent.stdin.write(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`);
        for (let type; type !== "result";) type = JSON.parse((await lines.next()).value).type;
        all.push(...sandbox.model.requests);
        return { requests: sandbox.model.requests, sent: sandbox.model.requests.join("\n") };
      },
      async end() {
        agent.stdin.end();
        await agent;
        return { sent: all.join("\n") };
      },
    };
  }

  return { ...sandbox, runClaude, startConversation, writeMarketplace, installPlugin };
}

export const ONLY_CONTROL = { described: ["control"], loaded: ["control"], ran: ["control"] };
export const ONLY_CONTROL_LISTED = { described: ["control"], loaded: [], ran: [] };
