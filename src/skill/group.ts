/** How output groups skills: by plugin or pack, with identical copies counted once. No trust decision depends on it. */
import type { SkillHash } from "./content.ts";

export interface SkillGroup {
  /** A `pack` is the skills that were installed from one source. */
  readonly kind: "plugin" | "pack" | "directory";
  /** Such as `expo@expo-plugins`, `anthropics/skills` or `~/.claude/skills`. Renderers must escape it. */
  readonly name: string;
}

export interface GroupedSkills<Skill> extends SkillGroup {
  readonly skills: readonly Skill[];
}

/** The groups are in the order of their first skills. */
export function groupSkills<Skill>(
  skills: readonly Skill[],
  getGroup: (skill: Skill) => SkillGroup,
): GroupedSkills<Skill>[] {
  const groups = new Map<string, SkillGroup & { skills: Skill[] }>();
  for (const skill of skills) {
    const group = getGroup(skill);
    groups.getOrInsertComputed(`${group.kind}:${group.name}`, () => ({ ...group, skills: [] })).skills.push(skill);
  }
  return [...groups.values()];
}

interface DecidedCopy {
  readonly name: string;
  readonly hash: SkillHash | null;
  readonly reason: string;
}

/** Returns the copies of each distinct skill. Copies have the same name, hash and decision. */
export function groupCopies<Skill extends DecidedCopy>(skills: readonly Skill[]): [Skill, ...Skill[]][] {
  const copies = Map.groupBy(skills, ({ name, hash, reason }, index) =>
    hash === null ? index : `${hash}\0${name}\0${reason}`,
  );
  return [...copies.values()] as [Skill, ...Skill[]][];
}

/** Returns the first copy of each distinct skill. */
export function deduplicateCopies<Skill extends DecidedCopy>(skills: readonly Skill[]): Skill[] {
  return groupCopies(skills).map(([first]) => first);
}
