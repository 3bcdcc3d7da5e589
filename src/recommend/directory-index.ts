import { statSync } from "node:fs";
import { findSkills, type FoundSkill } from "../discovery/find-skills.ts";
import { openSearchCache } from "../load/search-cache.ts";
import { resolveRealPath } from "../storage/paths.ts";

/** Paths are relative to the root, which would be most of their length. */
interface CachedWalk {
  readonly directories: string[];
  readonly changeTimes: number[];
  readonly skills: [path: string, name: string, realPath?: string][];
}

/** The coarsest file system timestamp resolution. A more recent ctime may not change with the next write. */
const TIMESTAMP_RESOLUTION_MILLISECONDS = 2000;

/** The skills beneath a directory. Checking that no directory has changed takes a third as long as listing them all. */
export function findSkillsCached(root: string, cacheDir: string): FoundSkill[] {
  const cache = openSearchCache<CachedWalk>(cacheDir, `directories ${root} ${resolveRealPath(root)}`);
  const cached = cache.read();
  if (cached?.directories.every((directory, index) => readChangeTime(root + directory) === cached.changeTimes[index])) {
    return cached.skills.map(([relativePath, name, realPath]) => {
      const path = root + relativePath;
      return { kind: "skill", path, realPath: realPath ?? path, name };
    });
  }

  const cutoffTime = Date.now() - TIMESTAMP_RESOLUTION_MILLISECONDS;
  const directories: string[] = [];
  const changeTimes: number[] = [];
  const onDirectory = (path: string): void => {
    directories.push(path.slice(root.length));
    changeTimes.push(readChangeTime(path));
  };
  const found = findSkills(root, { onDirectory }).filter(({ kind }) => kind === "skill");
  if (found.length > 0 && changeTimes.every((time) => time < cutoffTime)) {
    const skills = found.map(({ path, name, realPath }): CachedWalk["skills"][number] =>
      realPath === path ? [path.slice(root.length), name] : [path.slice(root.length), name, realPath],
    );
    void cache.write({ directories, changeTimes, skills });
  }
  return found;
}

function readChangeTime(directory: string): number {
  try {
    return statSync(directory).ctimeMs;
  } catch {
    return NaN;
  }
}
