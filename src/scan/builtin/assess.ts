import type { Assessment } from "../../skill/assessment.ts";
import type { SkillContent } from "../../skill/content.ts";

/** An automatic scan asks twice about the same value, and a large plugin takes seconds to assess. */
const assessments = new WeakMap<SkillContent, Promise<Assessment>>();

/** Imports the engine lazily, so that a scan that the cache answers never loads it. */
export function assessContent(content: SkillContent): Promise<Assessment> {
  return assessments.getOrInsertComputed(content, async () =>
    (await import("../../engine/index.ts")).assessSkill(content),
  );
}
