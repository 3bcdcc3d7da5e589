import type { SkillContent } from "../skill/content.ts";
import type { SkillLocation } from "../skill/location.ts";
import { readContent } from "../skill/read-content.ts";
import { DISK } from "./disk-tree.ts";
import { sha256 } from "./sha256.ts";

export type ReadableSkill = Pick<SkillLocation, "kind" | "realPath" | "excluded" | "content">;

/** Reads a skill from disk, unless it has been read already. `readContent` describes `buffer`. */
export function readSkill(skill: ReadableSkill, buffer?: Uint8Array): SkillContent {
  return skill.content ?? readContent(DISK, skill, sha256, buffer);
}
