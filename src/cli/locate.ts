/** Resolves command arguments to skills. With a repository's record, its skills take precedence over the user's. */
import { discoverInstalled, discoverSkills, type WalkObserver } from "../discovery/discover.ts";
import { findSkillsByName, resolveSkill } from "../load/names.ts";
import { getRecordFile, type RecordOptions } from "../load/records.ts";
import { findRecordRepository } from "../load/team-record.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { resolveRealPath } from "../storage/paths.ts";
import { quoteShellPath } from "../util/escape.ts";
import { formatRecordFlags } from "./options.ts";

async function listRepositorySkills(
  environment: Environment,
  options: RecordOptions,
): Promise<SkillLocation[] | undefined> {
  const repository = findRecordRepository(getRecordFile(environment, options).file);
  if (repository === undefined) return undefined;
  const { buildInventory } = await import("../team/inventory.ts");
  return (await buildInventory(environment, resolveRealPath(repository) ?? repository)).locations;
}

/** Like `discoverSkills`, but a team's record never receives the names of the user's own skills. */
export async function locateSkills(
  environment: Environment,
  paths: readonly string[],
  options: RecordOptions,
  observer?: WalkObserver,
): Promise<SkillLocation[]> {
  return (
    (paths.length === 0 && (await listRepositorySkills(environment, options))) ||
    discoverSkills(environment, paths, observer)
  );
}

/** A name that the repository lacks may still mean an installed skill, such as a plugin's that the team blocks. */
export function locateSkill(environment: Environment, query: string, options: RecordOptions): Promise<SkillLocation> {
  return resolveSkill(environment, query, async () => {
    const nameMatches = await findSkillsByName(query, (await listRepositorySkills(environment, options)) ?? []);
    return nameMatches.length > 0 ? nameMatches : discoverInstalled(environment);
  });
}

/** The arguments that make another command use the same skills and the same record. */
export function formatScopeArguments(paths: readonly string[], options: RecordOptions): string {
  return paths.map((path) => ` ${quoteShellPath(path)}`).join("") + formatRecordFlags(options);
}
