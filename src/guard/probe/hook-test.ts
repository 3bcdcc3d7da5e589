/** Tests the installed hook directly: its Node, its copy and its pin. */
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Environment } from "../../storage/environment.ts";
import type { Agent } from "../agent.ts";
import { Conversation } from "../hook/conversation.ts";
import { REFUSAL_PREFIX } from "../hook/messages.ts";
import type { CommandLine } from "../hook/protocol.ts";
import type { Installation } from "../setup/agent-setup.ts";
import { createSandbox, writeFiles } from "./sandbox.ts";

/** Returns the command's stdout, or undefined when it fails. execa would double the start time of a shim. */
export function runHookCommand(
  [program, ...args]: CommandLine,
  { variables }: Environment,
  event: object,
  timeoutMs: number,
): Promise<string | undefined> {
  return new Promise((resolve) => {
    const child = execFile(program, args, { env: variables, timeout: timeoutMs }, (error, stdout) =>
      resolve(error ? undefined : stdout),
    );
    child.stdin?.on("error", () => resolve(undefined)).end(JSON.stringify(event));
  });
}

/** Runs the same command as the agent does, on a skill with a random name, which no record can contain. */
export async function testHook({ environment, commands }: Installation, agent: Agent): Promise<"refused" | "failed"> {
  const { createCanaryEvent, projectSkillDirectory } = await agent.loadSetup();
  const name = `canary-${randomUUID()}`;
  using sandbox = createSandbox(environment);
  const { cwd } = sandbox.environment;
  const directory = join(cwd, projectSkillDirectory, name);
  writeFiles({ [join(directory, "SKILL.md")]: `---\nname: ${name}\n---\n` });
  const event = { session_id: name, cwd, ...createCanaryEvent(name, directory) };
  const stdout = await runHookCommand(commands.hook, environment, event, 30_000);
  Conversation.open(environment, agent, name).discard();
  return stdout?.includes(REFUSAL_PREFIX) ? "refused" : "failed";
}
