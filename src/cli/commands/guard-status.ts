import { SkilltrustError } from "../../util/errors.ts";
import { escapeLine } from "../../util/escape.ts";
import { formatCount } from "../../util/text.ts";
import type { Agent } from "../../guard/agent.ts";
import { AGENT_IDS, getAgent } from "../../guard/agents/registry.ts";
import { listConfiguredAgents } from "../../guard/install.ts";
import { COMMON_LIMITS, getGuardStatus, type GuardStatus } from "../../guard/status.ts";
import { getEnvironment, type Environment } from "../../storage/environment.ts";
import { joinLines, joinParagraphs } from "../../report/text.ts";
import type { JsonFlag } from "../options.ts";
import { setFailureExitCode, colorize, printLine, printJson } from "../output.ts";
import { DIST } from "../dist.ts";

export function selectAgents(environment: Environment, names: readonly string[]): Agent[] {
  const agents = names.length > 0 ? [...new Set(names.map(getAgent))] : listConfiguredAgents(environment);
  if (agents.length > 0) return agents;
  throw new SkilltrustError("no-agents", "no config directory was found for any agent that has a guard", {
    hint: `Name one of ${AGENT_IDS.join(", ")}. For any other agent: skilltrust quarantine`,
  });
}

export async function showStatus(names: readonly string[], flags: JsonFlag): Promise<void> {
  const environment = getEnvironment();
  const agents = await Promise.all(
    selectAgents(environment, names).map((agent) => getGuardStatus(environment, agent, DIST)),
  );
  printStatuses(agents, flags);
  if (!agents.every(({ working }) => working)) setFailureExitCode();
}

export function printStatuses(
  agents: readonly GuardStatus[],
  flags: JsonFlag & { readonly managed?: boolean },
  extraLimits: readonly string[] = [],
): void {
  const limits = [...extraLimits, ...COMMON_LIMITS];
  if (flags.json) printJson({ agents, limits });
  else printLine(joinParagraphs([...agents.map((status) => renderStatus(status, true, flags)), ...limits]));
}

export function renderStatus(status: GuardStatus, withCoverage: boolean, { managed = false } = {}): string {
  const { agent, version, installed, working, probe, problems, withheld, autoScan } = status;
  const formatItems = (label: string, items: readonly string[]): string[] =>
    items.map((item) => `  ${label}: ${escapeLine(item)}`);
  const failure = problems.length > 0 ? "installed, but not working here" : "installed, but not verified";
  const state = working ? colorize("green", "guarded") : colorize("red", installed ? failure : "not guarded");
  const facts = [
    status.managed && "The guard is in its managed settings.",
    probe === "enforced" && "Against a mock model, it loaded a trusted skill and withheld an untrusted one.",
    withheld !== null && `It withholds ${formatCount(withheld, "skill")} here.`,
    installed && `Auto-scan is ${autoScan ? "on" : "off"}.`,
    !installed && `To guard it: skilltrust guard install ${managed ? "--managed " : ""}${agent}`,
  ];
  return joinLines([
    `${colorize("bold", [getAgent(agent).label, version].filter(Boolean).join(" "))}: ${state}`,
    `  ${facts.filter(Boolean).join(" ")}`,
    ...formatItems(colorize("red", "Problem"), problems),
    ...formatItems("Note", status.notes),
    ...(installed && withCoverage
      ? [...formatItems("Covered", status.covered), ...formatItems("Not covered", status.gaps)]
      : []),
  ]);
}
