import { lstatSync } from "node:fs";
import { sep } from "node:path";
import { getEntryText } from "../skill/content.ts";
import type { SkillLocation } from "../skill/location.ts";
import { SKILL_FILE } from "../skill/skill-file.ts";
import { readFileIfPresent } from "../storage/read-file.ts";
import { readSkill } from "../storage/read-skill.ts";
import { decodeText } from "../util/decode.ts";
import { LIMITS } from "../util/limits.ts";

export function getEntryPath({ kind, realPath }: SkillLocation): string {
  return kind === "command" ? realPath : realPath + sep + SKILL_FILE;
}

/** Reads only the entry file where possible. Returns an empty string when it is unreadable. */
export function readEntryText(location: SkillLocation): string {
  const path = getEntryPath(location);
  try {
    // A symlink can point outside the skill, which only `readSkill` handles.
    const isRegularFile = !location.content && /\.md$/i.test(path) && lstatSync(path).isFile();
    const bytes = isRegularFile ? readFileIfPresent(path, LIMITS.fileBytes) : undefined;
    if (bytes) return decodeText(bytes);
  } catch {
    // `readSkill` also handles a file that is missing, differently cased, unreadable or too large.
  }
  return getEntryText(readSkill(location));
}
