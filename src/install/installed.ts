/** Resolves names and paths to installed skills. */
import { resolve } from "node:path";
import { discoverInstalled } from "../discovery/discover.ts";
import { findSkillsByName, resolveSkill } from "../load/names.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { listAncestors } from "../storage/paths.ts";
import { readSkill } from "../storage/read-skill.ts";
import { SkilltrustError } from "../util/errors.ts";
import { isLink, resolveParentLinks } from "./destination.ts";

export interface InstalledSkill {
  readonly location: SkillLocation;
  /** The directory entries through which agents find it: the real directory first, if it is one of them, then the links. */
  readonly entries: readonly [string, ...string[]];
}

function createInstalledSkill(location: SkillLocation): InstalledSkill {
  const paths = new Set(location.discoveredPaths.map(({ path }) => resolveParentLinks(path)));
  const [first = location.realPath, ...others] = [...paths].sort((a, b) => Number(isLink(a)) - Number(isLink(b)));
  return { location, entries: [first, ...others] };
}

export async function findInstalled(environment: Environment, query: string): Promise<InstalledSkill> {
  return resolveInstalled(environment, query, await discoverInstalled(environment));
}

async function resolveInstalled(
  environment: Environment,
  query: string,
  locations: SkillLocation[],
): Promise<InstalledSkill> {
  const { realPath, plugin } = await resolveSkill(environment, query, () => Promise.resolve(locations));
  if (plugin) {
    throw new SkilltrustError("plugin-skill", `${query} is part of the plugin ${plugin.name}`, {
      hint: "Claude Code manages its plugins: use /plugin there.",
    });
  }
  const location = locations.find((candidate) => candidate.realPath === realPath);
  if (!location) {
    throw new SkilltrustError("unknown-skill", `${query} is not in any agent's skills directory`, {
      hint: "`skilltrust list` shows the skills that are.",
    });
  }
  const installed = createInstalledSkill(location);
  const queryPath = resolveParentLinks(resolve(environment.cwd, query));
  return installed.entries.includes(queryPath) && isLink(queryPath) ? { location, entries: [queryPath] } : installed;
}

/** As `findInstalled`, but identical copies of a name, as an installer makes for several agents, are not ambiguous. */
export async function findInstalledCopies(
  environment: Environment,
  query: string,
  locations?: SkillLocation[],
): Promise<[InstalledSkill, ...InstalledSkill[]]> {
  locations ??= await discoverInstalled(environment);
  const [first, ...others] = await findSkillsByName(query, locations.filter(isUpdatable));
  const hash = first && others.length > 0 ? readSkill(first).hash : null;
  if (first && others.every((other) => hash !== null && readSkill(other).hash === hash))
    return [createInstalledSkill(first), ...others.map(createInstalledSkill)];
  return [await resolveInstalled(environment, query, locations)];
}

/** The skills that `queries` name, each once. With no `queries`, every skill outside a plugin. */
export async function listInstalled(environment: Environment, queries: readonly string[]): Promise<InstalledSkill[]> {
  const locations = await discoverInstalled(environment);
  if (queries.length === 0) {
    const skills = locations.filter(isUpdatable);
    const realPaths = new Set(skills.map(({ realPath }) => realPath));
    // A nested skill is updated with its parent.
    const isNested = ({ realPath }: SkillLocation): boolean =>
      listAncestors(realPath).some((ancestor) => ancestor !== realPath && realPaths.has(ancestor));
    return skills.filter((skill) => !isNested(skill)).map(createInstalledSkill);
  }
  const named = await Promise.all(queries.map((query) => findInstalledCopies(environment, query, locations)));
  return [...new Map(named.flat().map((skill) => [skill.entries[0], skill])).values()];
}

function isUpdatable({ kind, plugin }: SkillLocation): boolean {
  return kind === "skill" && !plugin;
}
