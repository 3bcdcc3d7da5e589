import { createGroupFinder } from "../discovery/groups.ts";
import type { SkillHash } from "../skill/content.ts";
import type { SkillGroup } from "../skill/group.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { openRecords, type RecordOptions, type RecordResolver } from "./records.ts";

/**
 * Returns a lookup of the group of each item of `skills`, whose locations are `locations`, in the same order. It opens
 * the records on its first call, for the sources that `install` stored. Without `recordOptions` it opens none.
 */
export function createSkillGrouper<Skill extends { readonly hash: SkillHash | null }>(
  environment: Environment,
  skills: readonly Skill[],
  locations: readonly SkillLocation[],
  recordOptions: RecordOptions | undefined,
): (skill: Skill) => SkillGroup {
  const findGroup = createGroupFinder(environment);
  const locationsBySkill = new Map(skills.map((skill, index) => [skill, locations[index]]));
  let resolveRecords: RecordResolver | undefined;
  return (skill) => {
    const { hash } = skill;
    const location = locationsBySkill.get(skill);
    if (!location) throw new Error("the skill is not an item of `skills`");
    const records = recordOptions ? (resolveRecords ??= openRecords(environment, recordOptions))(location) : [];
    return findGroup(location, hash === null ? [] : records.flatMap((record) => record.getEntry(hash) ?? []));
  };
}
