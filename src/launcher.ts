/**
 * What a shim runs: `node launcher.cjs <agent> <executable> [args…]`. It prints the shell code that starts the agent.
 * With no arguments it exits 0, which is how a shim tells a broken launcher from a refused launch.
 */
import { join } from "node:path";
import { getAgent } from "./guard/agents/registry.ts";
import { prepareShimLaunch } from "./guard/launch.ts";
import { formatPosixCommand } from "./guard/setup/hook-groups.ts";
import { getEnvironment } from "./storage/environment.ts";
import { getErrorMessage, SkilltrustError } from "./util/errors.ts";
import { escapeLines } from "./util/escape.ts";

function printError(message: string): void {
  process.stderr.write(`${escapeLines(`skilltrust: ${message}`)}\n`);
}

async function printLaunchScript(agentId: string, executable: string, userArgs: readonly string[]): Promise<void> {
  // The launcher is in the data directory that it was installed for, whatever the variables now say.
  const environment = { ...getEnvironment(), dataDir: join(__dirname, "..", "..") };
  const { args, variables, warning } = await prepareShimLaunch(environment, getAgent(agentId), userArgs);
  if (warning !== undefined) printError(warning);
  const exports = Object.entries(variables).map(([name, value]) => `export ${name}=${formatPosixCommand([value])}\n`);
  process.stdout.write(`${exports.join("")}exec ${formatPosixCommand([executable, ...args])}\n`);
}

const [agentId, executable, ...args] = process.argv.slice(2);
if (agentId !== undefined && executable !== undefined) {
  printLaunchScript(agentId, executable, args).catch((error: unknown) => {
    const hint = error instanceof SkilltrustError ? error.hint : undefined;
    printError([getErrorMessage(error), hint ?? []].flat().join("\n"));
    process.exitCode = 2;
  });
}
