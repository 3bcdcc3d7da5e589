/**
 * Codex unpacks its built-in skills from its executable into `skills/.system`, and then writes a marker file. While the
 * marker matches its version, it loads whatever that directory contains. The skills change with most releases, and
 * several Codex executables can share the directory, so no list of hashes identifies them.
 */
import { lstatSync, readdirSync, type BigIntStats } from "node:fs";
import { dirname, join } from "node:path";
import type { SkillLocation } from "../../../skill/location.ts";
import { ignoreErrors } from "../../../util/ignore-errors.ts";

const MARKER_FILE = ".codex-system-skills.marker";

/** Whether `location` is directly in `systemDirectory`, and has not been added or changed since the marker was written. */
export function isUnpackedSkill(systemDirectory: string, { discoveredPaths }: SkillLocation): boolean {
  return discoveredPaths.every(
    ({ path }) =>
      dirname(path) === systemDirectory &&
      ignoreErrors(() => isUnchangedSince(path, lstatSync(join(systemDirectory, MARKER_FILE), { bigint: true }))),
  );
}

/** A copy or an archive can set a file's modification time, but not its change time. */
function isUnchangedSince(path: string, marker: BigIntStats): boolean {
  const stats = lstatSync(path, { bigint: true });
  if (stats.ctimeNs > marker.ctimeNs || stats.mtimeNs > marker.mtimeNs) return false;
  if (!stats.isDirectory()) return stats.isFile();
  return readdirSync(path).every((name) => isUnchangedSince(join(path, name), marker));
}
