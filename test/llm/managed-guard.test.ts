import { chmodSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { createModelClient } from "../../src/llm/client.ts";
import { MODEL_CALL_VARIABLE } from "../../src/storage/model-calls.ts";
import { createGuardSandbox, DIST } from "../guard/support.ts";
import { REQUEST } from "./support.ts";

test.skipIf(process.platform === "win32")(
  "a managed hook allows the review's prompt, and only during the call",
  async () => {
    const sandbox = createGuardSandbox();
    sandbox.addSkill("~/.claude/skills/unscanned");
    // As Claude Code does in safe mode: it runs the managed hooks, and no plugin.
    const program = `#!${process.execPath}
    const sendEvent = (hook_event_name) => String(require("child_process").execFileSync(
      process.execPath, ["${DIST}/hook/hook.cjs", "claude-code", "--managed"],
      { input: JSON.stringify({ hook_event_name, session_id: "review", source: "startup", cwd: process.cwd() }) }));
    sendEvent("SessionStart");
    const structured_output = { reply: sendEvent("UserPromptSubmit"), id: process.env.${MODEL_CALL_VARIABLE} };
    console.log(JSON.stringify({ type: "result", is_error: false, num_turns: 1, structured_output }));`;
    const executable = `${sandbox.env.PATH}/claude`;
    sandbox.write({ [executable]: program });
    chmodSync(executable, 0o755);

    const client = await createModelClient(sandbox.environment, { provider: "claude-code" });
    const { reply, id } = await client.requestJson(REQUEST);
    expect(reply).toBe("");

    for (const value of [id, "..", ""]) {
      const env = { ...sandbox.env, [MODEL_CALL_VARIABLE]: value };
      const { stdout } = await execa(executable, [], { cwd: sandbox.project, env, extendEnv: false });
      expect(JSON.parse(stdout).structured_output.reply).toContain("skilltrust stopped this prompt");
    }
  },
);
