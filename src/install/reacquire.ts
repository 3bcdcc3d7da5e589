/** Acquires skills again from their stored sources, with one fetch for each commit. */
import { posix } from "node:path";
import pLimit from "p-limit";
import type { SkillContent } from "../skill/content.ts";
import type { Environment } from "../storage/environment.ts";
import type { Source } from "../trust/entry.ts";
import { SkilltrustError } from "../util/errors.ts";
import { acquireSkills, deduplicateSkills, type AcquiredSkill, type AcquireOptions } from "./acquire.ts";
import { findSourceDenialError } from "./source-policy.ts";
import { parseStoredSource } from "./source.ts";

const MAX_CONCURRENT_FETCHES = 4;
const NEW_SOURCE_HINT = "Give its new source: skilltrust update <skill> --source <source>";

export interface StoredSkill {
  readonly source: Source;
  /** If `source.path` holds no skill, the one skill of the source with one of these names is used. */
  readonly names?: readonly string[];
  /** Other versions of the skill. The files that they share with this one are not transferred. */
  readonly knownVersions?: readonly SkillContent[];
}

export type ReacquireResult<Skill> = { readonly skill: Skill } & (
  | { readonly found: AcquiredSkill; readonly error?: undefined }
  | { readonly found?: undefined; readonly error: unknown }
);

/** Each skill is read at its commit if it has one. A failure affects only its own skills. The results are in no fixed order. */
export async function reacquireSkills<Skill extends StoredSkill>(
  environment: Environment,
  skills: readonly Skill[],
  options: Pick<AcquireOptions, "isBaseline"> = {},
): Promise<ReacquireResult<Skill>[]> {
  // A policy can deny one directory of a repository, so each skill is checked before they share a fetch.
  const checked = skills.map((skill) => ({ skill, error: findSourceDenialError(environment, skill.source) }));
  const allowed = checked.flatMap(({ skill, error }) => (error ? [] : [skill]));
  const groups = Map.groupBy(allowed, ({ source: { url, ref, commit } }) => JSON.stringify([url, ref, commit]));
  const results = await pLimit(MAX_CONCURRENT_FETCHES).map(groups.values(), (group) =>
    reacquireGroup(environment, group, options).catch((error: unknown) => group.map((skill) => ({ skill, error }))),
  );
  return [...results.flat(), ...checked.filter(({ error }) => error)];
}

async function reacquireGroup<Skill extends StoredSkill>(
  environment: Environment,
  group: readonly Skill[],
  options: AcquireOptions,
): Promise<ReacquireResult<Skill>[]> {
  const [{ source }] = group as [Skill];
  const exactPaths = [...new Set(group.map((skill) => skill.source.path ?? ""))];
  const spec = parseStoredSource(environment, { ...source, path: exactPaths.length === 1 ? exactPaths[0] : undefined });
  const knownFiles = group
    .flatMap(({ knownVersions = [] }) => knownVersions)
    .flatMap(({ files }) => files.flatMap(({ bytes }) => bytes ?? []));
  const { skills, spec: resolvedSpec } = await acquireSkills(environment, spec, { ...options, exactPaths, knownFiles });
  const skillsByPath = new Map(skills.map((skill) => [skill.origin.path, skill]));

  const only = group.flatMap(({ source: { path }, names = [] }) => (skillsByPath.has(path) ? [] : names));
  const searched =
    only.length > 0
      ? (await acquireSkills(environment, { ...resolvedSpec, path: "" }, { only, ignoreUnknown: true, knownFiles }))
          .skills
      : [];
  return group.map((skill) => {
    const { path } = skill.source;
    const hasName = ({ name, origin }: AcquiredSkill): boolean =>
      [name, posix.basename(origin.path ?? "")].some((candidate) => skill.names?.includes(candidate));
    const exact = skillsByPath.get(path);
    const matches = exact ? [exact] : deduplicateSkills(searched.filter(hasName));
    if (matches[0] && matches.length === 1) return { skill, found: matches[0] };
    const paths = matches.map(({ origin }) => origin.path ?? ".").join(", ");
    const message = `its source has no skill in ${path ?? "its root directory"}${paths && `, and several with its name: ${paths}`}`;
    const code = matches.length > 1 ? "ambiguous-skill" : "no-skills";
    return { skill, error: new SkilltrustError(code, message, { hint: NEW_SOURCE_HINT }) };
  });
}
