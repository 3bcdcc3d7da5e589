/** Tells the hook which skills the launcher disabled. It is a file, because a project can set any variable. */
import { STORED_DIRECTORIES } from "../storage/directories.ts";
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES } from "../storage/formats.ts";
import type { AgentProfile } from "./agent-profile.ts";

export const LAUNCH_VARIABLE = "SKILLTRUST_LAUNCH";
/** The event that a launch sends to the automatic scan, which then includes nested skills. */
export const LAUNCH_EVENT = "skilltrust:launch";

/** Returns real paths, or undefined when neither `skilltrust run` nor a shim started the agent. */
export function readDisabledAtLaunch(environment: Environment, agent: AgentProfile): string[] | undefined {
  const directory = getLaunchDirectory(environment, agent);
  return directory === undefined ? undefined : STORED_FILES.launchNote(directory).read()?.hidden;
}

/** The variable proves nothing unless the directory exists. */
export function getLaunchDirectory(environment: Environment, agent: AgentProfile): string | undefined {
  const id = environment.variables[LAUNCH_VARIABLE] ?? "";
  return /^[0-9a-f-]{36}$/.test(id) ? STORED_DIRECTORIES.launch(environment, agent.id, id) : undefined;
}
