export const SKILL_FILE = "SKILL.md";

export function isSkillFileName(name: string): boolean {
  // Agents on case-insensitive disks load any spelling.
  return name.length === SKILL_FILE.length && name.toLowerCase() === "skill.md";
}
