import type { SkillHash } from "./content.ts";
import type { SkillLocation } from "./location.ts";

/** Skills that answer to one name in one agent, which then loads only one of them. */
export interface Shadowing {
  readonly name: string;
  readonly paths: readonly string[];
}

interface NamedSkill {
  readonly location: SkillLocation;
  readonly name: string;
  readonly path: string;
  readonly hash?: SkillHash | null;
}

export function findShadowing(skills: readonly NamedSkill[]): Shadowing[] {
  const skillsByName = new Map<string, NamedSkill[]>();
  for (const skill of skills) {
    if (skill.location.kind === "plugin") continue;
    const directoryNames = skill.location.plugin ? [] : skill.location.discoveredPaths.map(({ name }) => name);
    for (const name of new Set([skill.name, ...directoryNames])) skillsByName.getOrInsert(name, []).push(skill);
  }
  return [...skillsByName]
    .filter(([, competitors]) => competitors.length > 1)
    .map(([name, competitors]) => ({ name, competitors: filterBySharedAgent(competitors) }))
    .filter(({ competitors }) => countDistinctSkills(competitors) > 1)
    .map(({ name, competitors }) => ({ name, paths: competitors.map(({ path }) => path) }));
}

/** An installer copies one skill into several agents' directories of one scope. Some agents read more than one of those. */
function countDistinctSkills(competitors: readonly NamedSkill[]): number {
  const keys = competitors.map(({ hash, location }, index) =>
    hash ? hash + location.discoveredPaths[0].scope : index,
  );
  return new Set(keys).size;
}

function filterBySharedAgent(competitors: readonly NamedSkill[]): NamedSkill[] {
  // Skills under a named path belong to no agent yet, and would clash in any.
  const listAgents = ({ location }: NamedSkill): string[] => [
    ...new Set(location.discoveredPaths.flatMap(({ agents }) => (agents.length > 0 ? agents : [""]))),
  ];
  const seen = new Map<string, number>();
  for (const agent of competitors.flatMap(listAgents)) seen.set(agent, (seen.get(agent) ?? 0) + 1);
  return competitors.filter((competitor) => listAgents(competitor).some((agent) => (seen.get(agent) ?? 0) > 1));
}
