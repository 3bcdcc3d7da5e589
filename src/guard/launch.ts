/** Computes the command that starts an agent with the guard on, in settings that outrank a project's. */
import { randomUUID } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { STORED_DIRECTORIES } from "../storage/directories.ts";
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES } from "../storage/formats.ts";
import { SkilltrustError } from "../util/errors.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import type { Agent } from "./agent.ts";
import { HookContext } from "./hook/context.ts";
import { RETENTION_MS } from "./hook/conversation.ts";
import { findAgentSkills } from "./hook/inventory.ts";
import { disableUntrustedSkills } from "./hook/static-listing.ts";
import { LAUNCH_EVENT, LAUNCH_VARIABLE } from "./launch-note.ts";
import { createPin, getCopyDirectory, getPinFile, readPinnedEnvironment } from "./pin.ts";
import { runHookCommand, testHook } from "./probe/hook-test.ts";
import { BYTECODE_VARIABLE, getBytecodeDirectory, type AgentSetup, type LaunchRequest } from "./setup/agent-setup.ts";
import { isInstalled, listPendingChanges, removeLaunches } from "./setup/installation.ts";
import { createInstallation, readPin, writeCopy } from "./setup/pinned-copy.ts";

export interface PreparedLaunch {
  readonly args: readonly string[];
  /** To add to the process's environment. */
  readonly variables: Readonly<Record<string, string>>;
  readonly warning?: string;
  /** The files and directories that `args` refer to. They may be removed once the agent has exited. */
  readonly temporaryPaths?: readonly string[];
}

/** For `skilltrust run`. Unless the guard is installed, it changes none of the agent's files. */
export async function prepareLaunch(
  live: Environment,
  agent: Agent,
  args: readonly string[],
  dist: string,
): Promise<PreparedLaunch> {
  const setup = await agent.loadSetup();
  const flag = findConflictingFlag(setup, args);
  if (flag !== undefined)
    throw new SkilltrustError("guard-undone", `${flag} would disable the guard`, { hint: "Omit it." });

  const defaultPin = createPin(live, false);
  const isInSettings = isInstalled(createInstallation(live, agent, dist, defaultPin), setup);
  const pin = (isInSettings ? readPin(live, agent) : undefined) ?? defaultPin;
  await writeCopy(live, agent, pin, dist);
  const installation = createInstallation(readPinnedEnvironment(getPinFile(live, agent), live), agent, dist, pin);
  if ((await testHook(installation, agent)) === "failed")
    throw new SkilltrustError("guard-broken", "the hook did not refuse a canary skill", {
      hint: "To repair it: skilltrust guard install",
    });
  return createLaunch(agent, isInSettings, { ...installation, args, viaShim: false });
}

/** For a shim. It leaves `args` unchanged where the guard is not installed, or has nothing to do. */
export async function prepareShimLaunch(
  live: Environment,
  agent: Agent,
  args: readonly string[],
): Promise<PreparedLaunch> {
  const setup = await agent.loadSetup();
  const unchanged = { args, variables: {} };
  const pin = setup.shim?.startsConversation(args) ? readPin(live, agent) : undefined;
  if (!pin) return unchanged;
  const environment = readPinnedEnvironment(getPinFile(live, agent), live);
  const installation = createInstallation(environment, agent, getCopyDirectory(live, agent), pin);
  // The agent may ignore settings that cannot be parsed, so the launch has to supply the guard then.
  const isInSettings = ignoreErrors(() => isInstalled(installation, setup));
  if (isInSettings === false) return unchanged;
  const flag = findConflictingFlag(setup, args);
  if (flag !== undefined) return { ...unchanged, warning: `${flag} disables the guard, so untrusted skills can load.` };
  return createLaunch(agent, isInSettings ?? false, { ...installation, args, viaShim: true });
}

function findConflictingFlag({ conflictingFlags }: AgentSetup, args: readonly string[]): string | undefined {
  const options = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  return conflictingFlags.find((flag) => options.some((arg) => arg === flag || arg.startsWith(`${flag}=`)));
}

async function createLaunch(
  agent: Agent,
  isInSettings: boolean,
  request: Omit<LaunchRequest, "installed" | "listUntrusted" | "saveFile">,
): Promise<PreparedLaunch> {
  const { environment, commands } = request;
  const setup = await agent.loadSetup();
  if (commands.scan)
    await runHookCommand(commands.scan, environment, { hook_event_name: LAUNCH_EVENT, cwd: environment.cwd }, 120_000);
  const context = new HookContext(environment, agent);
  if (isInSettings && agent.disabledEntries) await disableUntrustedSkills(context);

  const id = randomUUID();
  const directory = STORED_DIRECTORIES.launch(environment, agent.id, id);
  // A shim's process becomes the agent's, so nothing is left to remove its launch directory on exit.
  removeLaunches(environment, agent, Date.now() - RETENTION_MS);
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  try {
    const {
      args,
      variables,
      disabled,
      warning,
      temporaryFiles = [],
    } = await setup.createLaunch({
      ...request,
      installed: isInSettings && listPendingChanges(request, setup).length === 0,
      listUntrusted: async (state) =>
        context.selectWithheld(context.getListingStatuses(await findAgentSkills(environment, agent, state, true))),
      saveFile(name, text) {
        writeFileSync(join(directory, name), text);
        return join(directory, name);
      },
    });
    if (disabled)
      await STORED_FILES.launchNote(directory).write({ format: 1, hidden: disabled.map(({ realPath }) => realPath) });
    const bytecodeDirectory = environment.variables[BYTECODE_VARIABLE] ?? getBytecodeDirectory(environment);
    const allVariables = { [BYTECODE_VARIABLE]: bytecodeDirectory, ...variables, [LAUNCH_VARIABLE]: id };
    return { args, variables: allVariables, warning, temporaryPaths: [directory, ...temporaryFiles] };
  } catch (error) {
    rmSync(directory, { recursive: true, force: true });
    throw error;
  }
}
