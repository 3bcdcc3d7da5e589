import type { SkillContent } from "../skill/content.ts";
import { readSkill } from "../storage/read-skill.ts";
import { SkilltrustError } from "../util/errors.ts";
import type { UndecidedResult } from "./result.ts";

/** Throws `skill-changed` unless the skill still has the hash that the built-in engine computed. */
export function rereadContent({ location, hash }: UndecidedResult): SkillContent {
  const content = readSkill(location);
  if (content.hash === hash) return content;
  throw new SkilltrustError("skill-changed", `${location.realPath} changed during the scan`, {
    hint: "Nothing was recorded. Scan again.",
  });
}
