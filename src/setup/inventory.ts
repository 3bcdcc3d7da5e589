/** The agents and skills of this machine, as `setup` and the overview show them. */
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { AGENTS } from "../discovery/agent-directories.ts";
import { discoverSkills, type WalkObserver } from "../discovery/discover.ts";
import { expandPathTemplate } from "../discovery/path-templates.ts";
import { AGENT_IDS, GUARDED_AGENTS } from "../guard/agents/registry.ts";
import { listConfiguredAgents } from "../guard/install.ts";
import { createSkillGrouper } from "../load/groups.ts";
import { listSkills } from "../load/list.ts";
import { openRecords } from "../load/records.ts";
import type { Overview, SkillOverview } from "../report/overview.ts";
import { deduplicateCopies } from "../skill/group.ts";
import type { SkillLocation } from "../skill/location.ts";
import { readConfig } from "../storage/config.ts";
import type { Environment } from "../storage/environment.ts";
import { createDamagedRecordError } from "../trust-store.ts";
import { readGuardState } from "./guard-state.ts";

/** Every agent's skills, without those that an agent unpacks from its own executable, which no guard evaluates. */
export async function discoverGuardedSkills(
  environment: Environment,
  observer?: WalkObserver,
): Promise<SkillLocation[]> {
  const locations = await discoverSkills(environment, [], observer);
  return locations.filter((location) => !GUARDED_AGENTS.some((agent) => agent.isBuiltIn?.(environment, location)));
}

/** The ids of the installed agents for which no guard exists. */
export function listUnsupportedAgents(environment: Environment): string[] {
  // A directory that several agents install to does not show which of them is present.
  return [...Map.groupBy(AGENTS, ({ user }) => user[0])].flatMap(([template, [agent, ...others]]) => {
    if (!template || !agent || others.length > 0 || AGENT_IDS.includes(agent.id)) return [];
    return existsSync(dirname(expandPathTemplate(template, environment))) ? agent.id : [];
  });
}

/** Hashes `locations`, and scans and writes nothing. Throws if a record or the policy is damaged. */
export async function buildSkillOverview(
  environment: Environment,
  locations: readonly SkillLocation[],
): Promise<SkillOverview> {
  const { skills, team } = await listSkills(environment, locations, openRecords(environment, {}));
  const damaged = skills.find(({ code }) => code === "record-damaged");
  if (damaged) throw createDamagedRecordError(damaged.reason);
  const findGroup = createSkillGrouper(environment, skills, locations, {});
  return { skills: deduplicateCopies(skills).map((skill) => ({ ...skill, group: findGroup(skill) })), team };
}

export async function buildOverview(environment: Environment, dist: string): Promise<Overview> {
  const agents = listConfiguredAgents(environment);
  return {
    ...(await buildSkillOverview(environment, await discoverGuardedSkills(environment))),
    guards: await Promise.all(agents.map((agent) => readGuardState(environment, agent, dist))),
    unsupportedAgents: listUnsupportedAgents(environment),
    modelProvider: readConfig(environment).llm?.provider,
  };
}
