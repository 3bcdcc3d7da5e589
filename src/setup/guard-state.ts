/** The state of an agent's guard, from its files alone. `getGuardStatus` also runs the agent, which takes seconds. */
import { existsSync } from "node:fs";
import type { Agent } from "../guard/agent.ts";
import { openManagedGuard } from "../guard/managed.ts";
import { createPin, getPinFile, readPinnedEnvironment } from "../guard/pin.ts";
import { isInstalled, listPendingChanges } from "../guard/setup/installation.ts";
import { createInstallation, listOutdatedFiles, readPin } from "../guard/setup/pinned-copy.ts";
import { isShimActive } from "../guard/setup/shims.ts";
import type { GuardState } from "../report/overview.ts";
import { abbreviatePath } from "../storage/abbreviate-path.ts";
import type { Environment } from "../storage/environment.ts";
import { getErrorMessage } from "../util/errors.ts";

export async function readGuardState(environment: Environment, agent: Agent, dist: string): Promise<GuardState> {
  const { label } = agent;
  const setup = await agent.loadSetup();
  try {
    if (!isInstalled(createInstallation(environment, agent, dist, createPin(environment, false)), setup)) {
      const managed = await openManagedGuard(environment, agent, dist);
      return managed?.installed
        ? { label, state: "installed", autoScan: managed.autoScan }
        : { label, state: "missing" };
    }
    const pin = readPin(environment, agent);
    if (!pin) return { label, state: "broken", problem: "its copy of the hook is missing" };
    if (!existsSync(pin.node)) return { label, state: "broken", problem: `${pin.node} does not exist` };

    const [disabling] = isShimActive(environment, agent) ? [] : (setup.findDisablingSettings?.(environment) ?? []);
    if (disabling) {
      const problem = `${abbreviatePath(environment, disabling.file)} disables it, with ${disabling.setting}`;
      return { label, state: "disabled", problem };
    }
    const installation = {
      ...createInstallation(environment, agent, dist, pin),
      environment: readPinnedEnvironment(getPinFile(environment, agent), environment),
    };
    const isOutdated =
      listPendingChanges(installation, setup).length > 0 ||
      (await listOutdatedFiles(environment, agent, pin, dist)).length > 0;
    return { label, state: isOutdated ? "outdated" : "installed", autoScan: pin.autoScan };
  } catch (error) {
    return { label, state: "broken", problem: getErrorMessage(error) };
  }
}
