import { getDisplayPath } from "../load/names.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { SkilltrustError } from "../util/errors.ts";
import { quoteShellPath } from "../util/escape.ts";
import { isUnambiguousSource } from "./source.ts";

/** The one skill that an archive or a repository holds, which need not be installed. Undefined for any other text. */
export async function findSkillInSource(environment: Environment, query: string): Promise<SkillLocation | undefined> {
  if (!isUnambiguousSource(environment, query)) return undefined;
  const { acquireSkills, deduplicateSkills } = await import("./acquire.ts");
  const skills = deduplicateSkills((await acquireSkills(environment, query)).skills);
  if (skills[0] && skills.length === 1) return skills[0].location;
  const paths = skills
    .slice(0, 20)
    .map(({ location }) => `\n  ${quoteShellPath(getDisplayPath(location, environment.cwd))}`);
  throw new SkilltrustError("ambiguous-skill", `that source holds several skills:${paths.join("")}`, {
    hint: "Give the one that you mean.",
  });
}
