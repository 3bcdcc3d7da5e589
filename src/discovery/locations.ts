/** Creates locations from search results, and merges those that are the same skill. */
import type { DiscoveredPath, Scope, SkillLocation } from "../skill/location.ts";
import type { FoundSkill } from "./find-skills.ts";
import { getNonUtf8Reason, rejectNonUtf8Path } from "./unread.ts";

export function createLocation(
  { kind, path, realPath, name }: FoundSkill,
  scope: Scope,
  agents: readonly string[],
): SkillLocation {
  const discoveredPaths = [{ path, name, scope, agents }] as const;
  return rejectNonUtf8Path({ kind, realPath, identity: `path:${realPath}`, discoveredPaths });
}

/** Merges the locations of each skill into one, and adds the plugin units that the skills need. */
export function mergeLocations(locations: readonly SkillLocation[]): SkillLocation[] {
  const merged = new Map<string, SkillLocation>();
  for (const location of locations.flatMap((each) => (each.needs ? [each.needs, each] : [each]))) {
    const pathKey = `${location.kind}:${getNonUtf8Reason(location) ? location.identity : location.realPath}`;
    // Two plugins may share a directory, and two agents may divide one plugin differently. Each has its own unit.
    const samePath = merged.get(pathKey);
    const isSeparate = samePath?.plugin && location.plugin && getUnitKey(samePath) !== getUnitKey(location);
    const key = isSeparate ? `${pathKey}:${getUnitKey(location)}` : pathKey;
    const known = merged.get(key);
    if (!known) {
      merged.set(key, location);
      continue;
    }
    const [primary, secondary] = location.plugin && !known.plugin ? [location, known] : [known, location];
    merged.set(key, { ...primary, discoveredPaths: mergeDiscoveredPaths(primary, secondary) });
  }
  return [...merged.values()];
}

function getUnitKey(location: SkillLocation): string {
  const { content, excluded = [] } = location.needs ?? location;
  return JSON.stringify([location.identity, content?.hash === null, [...new Set(excluded)].sort()]);
}

function mergeDiscoveredPaths(primary: SkillLocation, secondary: SkillLocation): SkillLocation["discoveredPaths"] {
  const merged: [DiscoveredPath, ...DiscoveredPath[]] = [...primary.discoveredPaths];
  for (const discovered of secondary.discoveredPaths) {
    const index = merged.findIndex(({ path }) => path === discovered.path);
    const known = merged[index];
    if (known) merged[index] = { ...known, agents: [...new Set([...known.agents, ...discovered.agents])] };
    else merged.push(discovered);
  }
  return merged;
}
