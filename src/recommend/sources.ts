/** The sources that `recommend` searches. */
import { join } from "node:path";
import { listMarketplaces, type Marketplace } from "../discovery/agents/claude-code-marketplaces.ts";
import { createLocation, discoverInstalled } from "../discovery/discover.ts";
import { formatSource, parseSource } from "../install/source.ts";
import { readIndexEntries, type IndexEntry } from "../load/search-index.ts";
import type { Searched } from "../search/recommendation.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { getRelativePath } from "../storage/paths.ts";
import { SkilltrustError } from "../util/errors.ts";
import { formatCount } from "../util/text.ts";
import { findSkillsCached } from "./directory-index.ts";

export interface SourcedEntry extends IndexEntry {
  readonly source: Pick<Searched, "kind" | "name">;
}

interface SearchSource extends Omit<Searched, "skills"> {
  /** The key of its index in the cache. */
  readonly cacheKey: string;
  readonly locations: readonly SkillLocation[];
}

/** Installed skills come first, and a skill that is in several sources counts in the first. */
export async function indexSources(
  environment: Environment,
  catalogues: readonly string[],
): Promise<{ searched: Searched[]; entries: SourcedEntry[] }> {
  const sources: SearchSource[] = [
    {
      kind: "installed",
      name: "installed skills",
      cacheKey: environment.cwd,
      locations: await discoverInstalled(environment),
    },
    ...listMarketplaces(environment).map(createMarketplaceSource),
    ...(await Promise.all([...new Set(catalogues)].map((input) => readCatalogueSource(environment, input)))),
  ];
  const searched: Searched[] = [];
  const entries = new Map<string, SourcedEntry>();
  for (const { cacheKey, locations, ...source } of sources) {
    const indexEntries = readIndexEntries(locations, environment.cacheDir, `${source.kind} ${cacheKey}`);
    searched.push({ ...source, skills: indexEntries.length });
    for (const entry of indexEntries)
      if (!entries.has(entry.location.realPath)) entries.set(entry.location.realPath, Object.assign(entry, { source }));
  }
  return { searched, entries: [...entries.values()] };
}

function createMarketplaceSource({
  name,
  directory,
  locations: all,
  externalPluginCount: count,
}: Marketplace): SearchSource {
  // Plugins may share one directory of skills.
  const skills = (all ?? []).filter(({ kind }) => kind === "skill");
  const seenPaths = new Set<string>();
  const locations = skills.filter(({ realPath }) => !seenPaths.has(realPath) && seenPaths.add(realPath));
  const absent = count > 0 ? `${formatCount(count, "plugin")} that it lists but does not hold` : undefined;
  const notSearched = all ? absent : "all of it, since its marketplace.json could not be read";
  return { kind: "marketplace", name, notSearched, cacheKey: directory, locations };
}

async function readCatalogueSource(environment: Environment, input: string): Promise<SearchSource> {
  const spec = parseSource(environment, input);
  if (spec.kind === "directory") {
    const directory = join(spec.url, spec.path);
    const name = getRelativePath(environment.cwd, directory);
    const locations = findSkillsCached(directory, environment.cacheDir).map((found) =>
      createLocation(found, "named", []),
    );
    if (locations.length === 0) {
      throw new SkilltrustError("no-skills", `no skill found in ${name}`, {
        hint: "Name a directory that holds a SKILL.md, or any directory above one.",
      });
    }
    return { kind: "catalogue", name, cacheKey: directory, locations };
  }
  const { acquireSkills } = await import("../install/acquire.ts");
  const acquired = await acquireSkills(environment, spec);
  const { url, commit, path } = acquired.spec;
  const name = formatSource(environment, { url, commit, path });
  return {
    kind: "catalogue",
    name,
    cacheKey: `${url} ${path}`,
    locations: acquired.skills.map(({ location }) => location),
  };
}
