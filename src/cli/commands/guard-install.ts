import { existsSync } from "node:fs";
import { mergeLocations } from "../../discovery/discover.ts";
import type { Agent } from "../../guard/agent.ts";
import { GUARDED_AGENTS } from "../../guard/agents/registry.ts";
import { findAgentSkills } from "../../guard/hook/inventory.ts";
import {
  installGuard,
  listConfiguredAgents,
  planInstall,
  uninstallGuard,
  type InstallOptions,
} from "../../guard/install.ts";
import { getShimFile } from "../../guard/setup/shims.ts";
import { getGuardStatus } from "../../guard/status.ts";
import { joinLines, joinParagraphs } from "../../report/text.ts";
import { scanSkills } from "../../scan/scan.ts";
import { getEnvironment, type Environment } from "../../storage/environment.ts";
import type { SkillReport } from "../../trust/scan-report.ts";
import { escapeLine } from "../../util/escape.ts";
import { formatCount } from "../../util/text.ts";
import { DIST } from "../dist.ts";
import { changesUserFiles, renderInstallPlans } from "../guard-plan.ts";
import type { JsonFlag, ScannerFlags } from "../options.ts";
import { colorize, printError, printJson, printLine, setFailureExitCode } from "../output.ts";
import { askConfirmation } from "../prompt.ts";
import { withEngines } from "../scanning.ts";
import { renderStatus, selectAgents } from "./guard-status.ts";

export interface InstallFlags extends JsonFlag, ScannerFlags, InstallOptions {
  readonly yes?: boolean;
}

const MAX_LISTED = 20;

export async function installGuards(names: readonly string[], flags: InstallFlags): Promise<void> {
  const environment = getEnvironment();
  const printMessage = flags.json ? printError : printLine;
  const agents = selectAgents(environment, names);
  const plans = await Promise.all(agents.map((agent) => planInstall(environment, agent, DIST, flags)));
  const skills = await scanAgentSkills(environment, agents, flags);
  const withheld = skills.filter(({ trusted }) => !trusted);
  printMessage(`${joinParagraphs([renderInstallPlans(plans), renderScan(skills.length, withheld)])}\n`);

  const isUpToDate = !plans.some(changesUserFiles);
  if (!(await askConfirmation("Install the guard?", flags.yes || isUpToDate))) {
    if (flags.json) printJson({ agents: [] });
    printMessage("The guard was not installed.");
    return setFailureExitCode();
  }
  for (const plan of plans) await installGuard(environment, plan, DIST);
  const statuses = await Promise.all(
    plans.map(({ agent, version }) => getGuardStatus(environment, agent, DIST, version)),
  );
  if (flags.json)
    printJson({ agents: statuses, withheld: withheld.map(({ name, path, reason }) => ({ name, path, reason })) });
  const next = joinLines([
    "Restart any agent that is running. To see what is and is not covered: skilltrust guard status",
    plans.some(({ pin }) => !pin.autoScan) &&
      "If you edit skills, or your plugins update by themselves: skilltrust guard install --auto-scan",
  ]);
  printMessage(joinParagraphs([...statuses.map((status) => renderStatus(status, false)), next]));
  // An agent that is not on PATH yet is unverified, which is no failure of the install.
  if (statuses.some(({ problems }) => problems.length > 0)) setFailureExitCode();
}

async function scanAgentSkills(
  environment: Environment,
  agents: readonly Agent[],
  flags: InstallFlags,
): Promise<readonly SkillReport[]> {
  const locations = mergeLocations(
    (await Promise.all(agents.map((agent) => findAgentSkills(environment, agent, {}, true)))).flat(),
  );
  return (await withEngines(environment, flags, (engines) => scanSkills(environment, locations, engines))).skills;
}

function renderScan(scanned: number, withheld: readonly SkillReport[]): string {
  if (withheld.length === 0) return `Scanned ${formatCount(scanned, "skill")}. The guard will withhold none.`;
  return joinLines([
    `Scanned ${formatCount(scanned, "skill")}. The guard will withhold ${withheld.length}:`,
    ...withheld
      .slice(0, MAX_LISTED)
      .map(({ name, reason }) => `  ${colorize("bold", escapeLine(name))}  ${escapeLine(reason)}`),
    withheld.length > MAX_LISTED && `  and ${withheld.length - MAX_LISTED} more: skilltrust list`,
    "To go through them: skilltrust review",
  ]);
}

export async function uninstallGuards(names: readonly string[], flags: JsonFlag): Promise<void> {
  const environment = getEnvironment();
  const agents: { agent: string; changed: string[] }[] = [];
  const shimmed = GUARDED_AGENTS.filter((agent) => existsSync(getShimFile(environment, agent)));
  // A shim outlives its agent's config directory.
  const configured = new Set([...listConfiguredAgents(environment), ...shimmed]);
  for (const agent of names.length > 0 ? selectAgents(environment, names) : configured)
    agents.push({ agent: agent.id, changed: await uninstallGuard(environment, agent, DIST) });
  if (flags.json) return printJson({ agents });
  const removed = agents.flatMap(({ changed }) => changed.map((file) => `Removed the guard from ${escapeLine(file)}`));
  const hint =
    shimmed.some((agent) => !existsSync(getShimFile(environment, agent))) &&
    "An open shell may have cached the shim's path. Open a new terminal, or run: hash -r";
  printLine(
    removed.length === 0
      ? "No guard was installed."
      : joinLines([...removed, "Restart any agent that is running.", hint]),
  );
}
