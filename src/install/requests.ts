/** Builds the install requests for `install` and `install --from-record`. */
import { basename, join, resolve } from "node:path";
import { resolveRecordedSource } from "../discovery/provenance.ts";
import { pathExists } from "../storage/copy.ts";
import type { Environment } from "../storage/environment.ts";
import { readRecord } from "../trust-store.ts";
import type { Entry } from "../trust/entry.ts";
import { SkilltrustError } from "../util/errors.ts";
import type { AcquiredSkill } from "./acquire.ts";
import { findNameProblem } from "./destination.ts";
import type { InstallRequest } from "./plan.ts";
import { reacquireSkills } from "./reacquire.ts";

/** A skill that could not be acquired. It does not prevent the other requests. */
export interface RequestFailure {
  readonly name: string;
  readonly error: unknown;
}

/** An installed skill that needs no plan. */
export interface SkippedSkill {
  readonly name: string;
  readonly destination: string;
  /** Set when another installer pinned it. Otherwise it is up to date. */
  readonly pinnedRef?: string;
}

export interface InstallRequests {
  readonly skipped?: readonly SkippedSkill[];
  readonly requests: readonly InstallRequest[];
  readonly failures: readonly RequestFailure[];
}

/** Its declared name, unless that has a plugin's prefix, as `pack:notes` has, which no directory can. */
export function getDirectoryName({ name, location }: AcquiredSkill): string {
  return name.includes(":") ? location.discoveredPaths[0].name : name;
}

export function createRequests(directories: readonly string[], skill: AcquiredSkill, name: string): InstallRequest[] {
  // Any other problem with `name` is reported beside the skill's verdict.
  if (name !== basename(name) || /^\.{0,2}$/.test(name))
    throw new SkilltrustError("bad-name", `no skill can be called ${name}: ${findNameProblem(name)}`, {
      hint: "Give it a name with --as.",
    });
  return directories.map((directory) => createRequest(skill, join(directory, name)));
}

export function createRequest(skill: AcquiredSkill, destination: string): InstallRequest {
  const { content, origin, location, notes, siblingNames } = skill;
  return { content, source: origin, destination, displayPath: location.discoveredPaths[0].path, notes, siblingNames };
}

/** Every skill that a record has a source for, at the recorded commit, and only with the recorded bytes. */
export async function buildRequestsFromRecord(
  environment: Environment,
  recordPath: string,
  directories: readonly string[],
  only: readonly string[] = [],
): Promise<InstallRequests> {
  const file = resolve(environment.cwd, recordPath);
  const recorded = [...readRecord(file)]
    .sort(([, a], [, b]) => getLastDecisionTime(a) - getLastDecisionTime(b))
    .flatMap(([hash, { name, source }]) => (source ? { hash, name, source: resolveRecordedSource(file, source) } : []));
  // One name can have several versions, installed in different directories. The most recently decided one is used.
  const newestByName = new Map(recorded.map((skill) => [skill.name, skill]));
  const missingName = only.find((name) => !newestByName.has(name));
  if (newestByName.size === 0 || missingName !== undefined) {
    const message = pathExists(file)
      ? `${file} has no source for ${missingName ?? "any skill"}`
      : `${file} does not exist`;
    throw new SkilltrustError("no-skills", message, {
      hint: "A record holds the source of what `install` or `update` installed.",
    });
  }
  const requests: InstallRequest[] = [];
  const failures: RequestFailure[] = [];
  const selected = [...newestByName.values()].filter(({ name }) => only.length === 0 || only.includes(name));
  for (const { skill, found, error } of await reacquireSkills(environment, selected)) {
    const { name, hash } = skill;
    const problem =
      findNameProblem(name) ??
      (found?.content.hash === hash ? undefined : "its source no longer has the recorded hash");
    if (found && problem === undefined) requests.push(...createRequests(directories, found, name));
    else failures.push({ name, error: error ?? new SkilltrustError("skill-changed", problem ?? "") });
  }
  return { requests, failures };
}

function getLastDecisionTime({ scans = {}, vouch }: Entry): number {
  return Math.max(0, ...[vouch ?? [], Object.values(scans)].flat().map(({ at }) => Date.parse(at)));
}
