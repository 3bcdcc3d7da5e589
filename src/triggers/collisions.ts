import { getDisplayPath } from "../load/names.ts";
import { readIndexEntries } from "../load/search-index.ts";
import { MIN_FIT, Ranking } from "../search/rank.ts";
import type { CompetingSkill } from "../search/trigger-report.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import type { Decoy, Fixtures, SkillUnderTest } from "./fixtures.ts";
import { filterListedDecoys } from "./heuristic.ts";

/** A competing skill with this fraction of the tested skill's fit can still be loaded for some of its prompts. */
const MIN_RELATIVE_FIT = 0.9;

interface Neighbor extends Pick<Decoy, "profile"> {
  readonly competitor: CompetingSkill;
}

/** The skills that an agent would list beside those under test. Only their names are ever shown. */
export function listNeighbors(
  { cwd, cacheDir }: Environment,
  tested: readonly SkillUnderTest[],
  others: Partial<Record<"installed" | "project", readonly SkillLocation[]>>,
): Ranking<Neighbor> {
  const neighbors = filterListedDecoys([...new Set(tested)]).map((skill) => createNeighbor(skill, "project", cwd));
  const seen = new Set(tested.map(({ location }) => location.realPath));
  for (const origin of ["installed", "project"] as const) {
    const locations = others[origin];
    for (const entry of locations ? readIndexEntries(locations, cacheDir, `${origin} ${cwd}`) : []) {
      if (entry.modelInvocable && !seen.has(entry.location.realPath))
        neighbors.push(createNeighbor(entry, origin, cwd));
      seen.add(entry.location.realPath);
    }
  }
  return new Ranking(neighbors);
}

function createNeighbor(
  { name, profile, location }: Pick<Decoy, "name" | "profile" | "location">,
  origin: CompetingSkill["origin"],
  cwd: string,
): Neighbor {
  return { profile, competitor: { name, origin, path: location ? getDisplayPath(location, cwd) : null } };
}

/**
 * Returns a function that lists the competing skills for a prompt, including the `winningDecoys` that an engine
 * reported.
 */
export function createCompetitorFinder(
  { skill, decoys }: Pick<Fixtures, "skill" | "decoys">,
  neighbors: Ranking<Neighbor>,
  cwd: string,
): (prompt: string, winningDecoys?: readonly string[]) => CompetingSkill[] {
  const listed = filterListedDecoys(decoys).map((decoy) => createNeighbor(decoy, "decoy", cwd));
  const decoyRanking = new Ranking(listed);
  const stripPluginPrefix = (name: string): string => name.slice(name.lastIndexOf(":") + 1);
  return (prompt, winningDecoys = []) => {
    const minFit = Math.max(MIN_FIT.loaded, MIN_RELATIVE_FIT * neighbors.match(prompt, skill).fit);
    const matchingDecoys = new Set(decoyRanking.search(prompt, MIN_FIT.listed).map(({ item }) => item));
    const competing = [
      ...listed.filter(
        (decoy) =>
          winningDecoys.includes(decoy.competitor.name) ||
          (matchingDecoys.has(decoy) && neighbors.match(prompt, decoy).fit >= minFit),
      ),
      // An installed copy of the tested skill, standalone or in a plugin, is not a competitor.
      ...neighbors
        .search(prompt, minFit)
        .flatMap(({ item }) => (stripPluginPrefix(item.competitor.name) === stripPluginPrefix(skill.name) ? [] : item)),
    ];
    return deduplicateByName(competing.map(({ competitor }) => competitor));
  };
}

export function deduplicateByName(competitors: readonly CompetingSkill[]): CompetingSkill[] {
  const seen = new Set<string>();
  return competitors.filter(({ name }) => !seen.has(name) && seen.add(name));
}
