/** The directories that a person has marked as their own work. It is kept apart from every record, so no repository can supply it. */
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES } from "../storage/formats.ts";
import { isInside } from "../storage/paths.ts";
import type { Attribution } from "../trust/entry.ts";

/** Reads the marks once, and gives the one that covers a real path. */
export function readOwnWork(environment: Environment): (realPath: string) => Attribution | undefined {
  const marks = Object.entries(STORED_FILES.ownWork(environment).read()?.folders ?? {});
  return (realPath) => marks.find(([directory]) => isInside(realPath, directory))?.[1];
}

export function listOwnDirectories(environment: Environment): string[] {
  return Object.keys(STORED_FILES.ownWork(environment).read()?.folders ?? {});
}

export function isOwnWork(environment: Environment, location: SkillLocation): boolean {
  return readOwnWork(environment)(location.realPath) !== undefined;
}
