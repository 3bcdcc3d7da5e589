import { rmSync } from "node:fs";
import { constants } from "node:os";
import type { Command } from "commander";
import { execa } from "execa";
import { findExecutable } from "../../discovery/executables.ts";
import { AGENT_IDS, getAgent } from "../../guard/agents/registry.ts";
import { prepareLaunch } from "../../guard/launch.ts";
import { getEnvironment } from "../../storage/environment.ts";
import { SkilltrustError } from "../../util/errors.ts";
import { escapeLine } from "../../util/escape.ts";
import { DIST } from "../dist.ts";
import { printError } from "../output.ts";

export function defineCommand(command: Command): void {
  command
    .description("Start an agent with the guard on, in settings that outrank a project's. It exits as the agent does.")
    .argument("<agent>", AGENT_IDS.join(", "))
    .argument("[args...]", "passed to the agent")
    .passThroughOptions()
    .action(runGuarded);
}

async function runGuarded(name: string, userArgs: string[]): Promise<void> {
  const environment = getEnvironment();
  const agent = getAgent(name);
  const agentArgs = userArgs[0] === "--" ? userArgs.slice(1) : userArgs;
  const { args, variables, warning, temporaryPaths = [] } = await prepareLaunch(environment, agent, agentArgs, DIST);
  process.once("exit", () => temporaryPaths.forEach((path) => rmSync(path, { recursive: true, force: true })));
  if (warning !== undefined) printError(escapeLine(`skilltrust: ${warning}`));
  const program = findExecutable(environment, agent) ?? agent.program;
  const child = execa(program, args, { env: variables, stdio: "inherit", reject: false, cleanup: false });
  // Ctrl-C reaches the agent from the terminal, and it may mean only "stop this turn".
  process.removeAllListeners("SIGINT").on("SIGINT", () => undefined);
  for (const signal of ["SIGTERM", "SIGHUP"] as const)
    process.removeAllListeners(signal).on(signal, () => child.kill(signal));

  const { exitCode, signal, code } = await child;
  if (exitCode === undefined && signal === undefined)
    throw new SkilltrustError("agent-missing", `could not start ${program} (${code})`, {
      hint: "Check that it is on your PATH.",
    });
  process.exitCode = exitCode ?? 128 + (signal ? constants.signals[signal] : 0);
}
