import { listSkillRoots } from "../discovery/skill-roots.ts";
import { listOwnDirectories } from "../load/own-work.ts";
import type { ScanResult } from "../scan/result.ts";
import type { SkillLocation } from "../skill/location.ts";
import { describeAttribution, logDecisions } from "../storage/decision-log.ts";
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES } from "../storage/formats.ts";
import { isInside, resolveRealPath } from "../storage/paths.ts";
import type { Attribution } from "../trust/entry.ts";
import { getAcceptableIds } from "./vouch.ts";

/**
 * Returns the directories to mark for the real path `directory`. Installers add third-party skills to an agent's
 * directories, so if `directory` contains one of those, only the current `skills` are marked.
 */
export async function selectDirectoriesToMark(
  environment: Environment,
  directory: string,
  skills: readonly SkillLocation[],
): Promise<string[]> {
  const roots = (await listSkillRoots(environment)).flatMap(({ path }) => resolveRealPath(path) ?? []);
  const containsAgentDirectory =
    isInside(environment.home, directory) || roots.some((root) => isInside(root, directory));
  const paths = skills.map(({ realPath }) => realPath);
  return [
    ...new Set(containsAgentDirectory ? paths : [directory, ...paths.filter((path) => !isInside(path, directory))]),
  ];
}

/** The ids in `accept` that apply to `result`. An id that none of `allResults` has is included, so that the vouch reports it. */
export function selectAcceptedIds(
  result: ScanResult,
  allResults: readonly ScanResult[],
  accept: readonly string[] = [],
): string[] {
  return accept.filter(
    (id) => getAcceptableIds(result).has(id) || !allResults.some((other) => getAcceptableIds(other).has(id)),
  );
}

export async function markOwnWork(
  environment: Environment,
  directories: readonly string[],
  attribution: Attribution,
): Promise<void> {
  await STORED_FILES.ownWork(environment).update((marks) => ({
    format: 1,
    folders: { ...marks?.folders, ...Object.fromEntries(directories.map((directory) => [directory, attribution])) },
  }));
  logDecisions(
    directories.map((path) => ({ event: "mark-own-work", hash: null, path, ...describeAttribution(attribution) })),
  );
}

/** Drops the marks at and beneath a real path, and returns how many there were. */
export async function unmarkOwnWork(environment: Environment, path: string): Promise<number> {
  const markCount = listOwnDirectories(environment).filter((directory) => isInside(directory, path)).length;
  if (markCount === 0) return 0;
  await STORED_FILES.ownWork(environment).update((marks) => ({
    format: 1,
    folders: Object.fromEntries(
      Object.entries(marks?.folders ?? {}).filter(([directory]) => !isInside(directory, path)),
    ),
  }));
  logDecisions([{ event: "unmark-own-work", hash: null, path, reason: null }]);
  return markCount;
}
