/** Compares installed skills with their sources. It fetches, and neither scans nor writes. */
import { basename, posix } from "node:path";
import { readDeclaredName } from "../load/names.ts";
import type { RecordOptions } from "../load/records.ts";
import type { SkillContent } from "../skill/content.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { readSkill } from "../storage/read-skill.ts";
import { SkilltrustError } from "../util/errors.ts";
import { compareCodePoints } from "../util/text.ts";
import type { AcquiredSkill } from "./acquire.ts";
import { createInstalledSourceLookup, type InstalledSource } from "./installed-source.ts";
import type { InstalledSkill } from "./installed.ts";
import { listLocalChanges, type LocalChanges, type SourceFile } from "./local-changes.ts";
import { readSourceManifest } from "./provenance.ts";
import { reacquireSkills } from "./reacquire.ts";
import { isSourceDenial } from "./source-policy.ts";

export interface UpdateOptions extends RecordOptions {
  /** Follow this ref from now on. */
  readonly ref?: string;
}

export interface UpdateCandidate {
  readonly name: string;
  readonly destination: string;
  readonly location: SkillLocation;
  readonly current: SkillContent;
  readonly installed?: InstalledSource;
}

export interface ComparedSkill extends UpdateCandidate {
  readonly status: "outdated" | "up-to-date";
  /** What the source holds now. */
  readonly latest: AcquiredSkill;
  readonly changes: LocalChanges;
  /** False when the installed version is unavailable. `changes.added` may then include files that the source deleted. */
  readonly hasBaseline: boolean;
}

export type UpdateStatus =
  | ComparedSkill
  | (UpdateCandidate & { readonly status: "pinned" })
  | (UpdateCandidate & { readonly status: "no-source" | "denied" | "failed"; readonly error: unknown });

/** The statuses are sorted by name. */
export async function checkForUpdates(
  environment: Environment,
  skills: readonly InstalledSkill[],
  options: UpdateOptions,
): Promise<UpdateStatus[]> {
  const findSource = createInstalledSourceLookup(environment, options);
  const statuses: UpdateStatus[] = [];
  const tracked = [];
  for (const skill of skills) {
    const [destination] = skill.entries;
    const current = readSkill(skill.location);
    const location = { ...skill.location, content: current };
    const candidate = { name: basename(destination), destination, location, current };
    const installed = findSource(skill, current);
    if (installed instanceof SkilltrustError) statuses.push({ ...candidate, status: "no-source", error: installed });
    else if (installed.pinned && options.ref === undefined)
      statuses.push({ ...candidate, installed, status: "pinned" });
    else {
      const { url, ref, path } = installed.source;
      const declaredName = await readDeclaredName(location);
      const names = [declaredName ?? [], path === undefined ? candidate.name : posix.basename(path)].flat();
      tracked.push({
        candidate: { ...candidate, installed },
        source: { url, ref: options.ref ?? ref, path },
        names,
        knownVersions: [current],
      });
    }
  }
  const fetched: FetchedSkill[] = [];
  for (const { skill, found, error } of await reacquireSkills(environment, tracked)) {
    if (found) fetched.push({ ...skill.candidate, latest: found });
    else statuses.push({ ...skill.candidate, status: isSourceDenial(error) ? "denied" : "failed", error });
  }
  statuses.push(...(await compareWithSources(environment, fetched)));
  return statuses.sort((a, b) => compareCodePoints(a.name, b.name) || compareCodePoints(a.destination, b.destination));
}

export interface FetchedSkill extends UpdateCandidate {
  readonly latest: AcquiredSkill;
}

/** Tells a change of the source from a local one by the baseline: the files that the source gave at the install. */
export async function compareWithSources(
  environment: Environment,
  skills: readonly FetchedSkill[],
): Promise<ComparedSkill[]> {
  const baselines = new Map(skills.map((skill) => [skill, findBaselineOffline(environment, skill)]));
  const missing = skills.flatMap((skill) => {
    const source = skill.installed?.installedRevision;
    return source && !baselines.get(skill)
      ? { skill, source, knownVersions: [skill.current, skill.latest.content] }
      : [];
  });
  for (const { skill, found } of await reacquireSkills(environment, missing, { isBaseline: true }))
    baselines.set(skill.skill, found?.content.files);

  return skills.map((skill): ComparedSkill => {
    const baseline = baselines.get(skill);
    const { current, installed, latest } = skill;
    const { added, edited } = listLocalChanges(current, baseline ?? latest.content.files, isForeign(skill));
    if (baseline) {
      const status = hasSameFiles(baseline, latest.content.files) ? "up-to-date" : "outdated";
      return { ...skill, status, changes: { added, edited }, hasBaseline: true };
    }
    const status = installed?.sourceHash !== undefined || edited.length > 0 ? "outdated" : "up-to-date";
    return { ...skill, status, changes: { added, edited: [] }, hasBaseline: false };
  });
}

export function isForeign({ installed }: UpdateCandidate): boolean {
  return installed?.from !== "record";
}

function findBaselineOffline(environment: Environment, skill: FetchedSkill): readonly SourceFile[] | undefined {
  const { current, installed, latest } = skill;
  const sourceHash = installed?.sourceHash;
  if (sourceHash === current.hash) return current.files;
  const isSameCommit = latest.origin.commit !== undefined && latest.origin.commit === installed?.source.commit;
  if (sourceHash === latest.content.hash || isSameCommit) return latest.content.files;
  const { added, edited } = listLocalChanges(current, latest.content.files, isForeign(skill));
  if (added.length + edited.length === 0) return latest.content.files;
  return sourceHash === undefined ? undefined : readSourceManifest(environment, sourceHash);
}

/** Both are sorted by path. */
function hasSameFiles(first: readonly SourceFile[], second: readonly SourceFile[]): boolean {
  return (
    first.length === second.length &&
    first.every(({ path, sha256 }, index) => path === second[index]?.path && sha256 === second[index].sha256)
  );
}
