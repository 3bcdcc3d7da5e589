/** Locations that stand for something that could not be read. They have no hash, so they are never trusted. */
import { basename } from "node:path";
import type { SkillContent, SkillKind } from "../skill/content.ts";
import type { DiscoveredPath, SkillLocation } from "../skill/location.ts";
import { encodeDiskPath, formatDiskPath } from "../storage/disk-path.ts";
import { readSkill } from "../storage/read-skill.ts";

const NOT_UTF8_REASON = "its path is not valid UTF-8";

export function createUnreadContent(kind: SkillKind, reason: string): SkillContent {
  return { kind, hash: null, files: [], unhashed: [{ file: ".", reason: reason.toWellFormed() }] };
}

/** For a settings file or registry. It has the kind of a plugin unit, since it is not a skill to load or move. */
export function createUnreadLocation(source: Omit<DiscoveredPath, "name">, reason: string): SkillLocation {
  const path = toDisplayPath(source.path);
  return {
    kind: "plugin",
    realPath: path,
    identity: `path:${path}`,
    discoveredPaths: [{ ...source, path, name: basename(path) }],
    content: createUnreadContent("plugin", reason),
  };
}

/**
 * Returns `location` unchanged unless its path or real path is not valid UTF-8. No record, agent setting or command
 * line can name such a path, so the skill gets no hash. Its files are still read: the guard needs its declared name.
 */
export function rejectNonUtf8Path(location: SkillLocation): SkillLocation {
  const { realPath, plugin, discoveredPaths } = location;
  const [{ path, name, scope, agents }] = discoveredPaths;
  if (path.isWellFormed() && realPath.isWellFormed()) return location;

  const invalidPath = path.isWellFormed() ? realPath : path;
  const invalidName = formatDiskPath(invalidPath.split("/").find((segment) => !segment.isWellFormed()) ?? "");
  const reason = `${NOT_UTF8_REASON}: rename ${invalidName}${invalidPath === path ? "" : " in its link target"}`;
  const files = readSkill(location).files.map((file) => ({ ...file, path: toDisplayPath(file.path) }));
  return {
    ...location,
    realPath: toDisplayPath(invalidPath),
    // No real path contains NUL, so a valid name that is displayed the same way keeps a separate identity.
    identity: `path:\0${formatDiskPath(invalidPath)}`,
    discoveredPaths: [{ path: toDisplayPath(path), name: toDisplayPath(name), scope, agents }],
    plugin: plugin && { ...plugin, name: toDisplayPath(plugin.name), root: toDisplayPath(plugin.root) },
    content: { ...createUnreadContent(location.kind, reason), files },
  };
}

/** The cause, for a location that `rejectNonUtf8Path` rejected. */
export function getNonUtf8Reason({ content }: SkillLocation): string | undefined {
  return content?.unhashed.find(({ reason }) => reason.startsWith(NOT_UTF8_REASON))?.reason;
}

function toDisplayPath(path: string): string {
  return encodeDiskPath(path).toString();
}
