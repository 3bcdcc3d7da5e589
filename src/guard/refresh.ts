/** Updates the guard's own files after an upgrade of skilltrust. It never edits the user's settings or startup files. */
import { existsSync } from "node:fs";
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES } from "../storage/formats.ts";
import { writeAtomically } from "../storage/write.ts";
import { getErrorMessage } from "../util/errors.ts";
import type { Agent } from "./agent.ts";
import { GUARDED_AGENTS } from "./agents/registry.ts";
import { getCopyDirectory, readPinnedEnvironment } from "./pin.ts";
import { listCopyDirectories } from "./setup/installation.ts";
import { createInstallation, hasNewerRules, updateCopy } from "./setup/pinned-copy.ts";
import { readSettings } from "./setup/settings-text.ts";
import { getShimFile, updateShim } from "./setup/shims.ts";

export interface RefreshResult {
  /** The ids of the agents that had an outdated file. */
  readonly refreshed: string[];
  readonly failures: { readonly agent: string; readonly message: string }[];
}

/** Rewrites every outdated pinned copy, plugin file and shim, for every profile. One failure does not stop the rest. */
export async function refreshGuards(environment: Environment, dist: string): Promise<RefreshResult> {
  const refreshed = new Set<string>();
  const failures: RefreshResult["failures"] = [];
  for (const agent of GUARDED_AGENTS) {
    for (const directory of listCopyDirectories(environment, agent)) {
      try {
        if (await refreshCopy(environment, agent, directory, dist)) refreshed.add(agent.id);
      } catch (error) {
        failures.push({ agent: agent.id, message: getErrorMessage(error) });
      }
    }
  }
  return { refreshed: [...refreshed], failures };
}

async function refreshCopy(live: Environment, agent: Agent, directory: string, dist: string): Promise<boolean> {
  const pinFile = STORED_FILES.guardPin(directory);
  const storedPin = pinFile.read();
  if (!storedPin) return false;
  const environment = readPinnedEnvironment(pinFile.path, live);
  // A data directory that was copied from elsewhere still has pins that name the original.
  if (getCopyDirectory(environment, agent) !== directory || hasNewerRules(environment, agent)) return false;

  const setup = await agent.loadSetup();
  let wasOutdated = await updateCopy(environment, agent, storedPin, dist);
  for (const { file, add, isGenerated } of setup.listEdits(createInstallation(environment, agent, dist, storedPin))) {
    if (!isGenerated || !existsSync(file)) continue;
    const text = readSettings(file, String);
    if (add(text) === text) continue;
    writeAtomically(file, add(text));
    wasOutdated = true;
  }
  const hasShim = existsSync(getShimFile(environment, agent));
  return (hasShim && updateShim(environment, agent, storedPin.node, dist)) || wasOutdated;
}
