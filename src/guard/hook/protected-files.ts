/** Finds the files that a recursive command would reach and that an agent may not read. */
import { join, matchesGlob, relative, sep } from "node:path";
import { createLocation } from "../../discovery/discover.ts";
import { findSkills } from "../../discovery/find-skills.ts";
import { listTree } from "../../skill/file-tree.ts";
import type { SkillLocation } from "../../skill/location.ts";
import { DISK } from "../../storage/disk-tree.ts";
import { isInside, tryResolveRealPath } from "../../storage/paths.ts";
import type { Decision } from "../../trust/decide.ts";
import { MIB } from "../../util/limits.ts";
import type { Search } from "./access-model.ts";
import type { HookContext, TrustStatus } from "./context.ts";
import { isDirectory } from "./paths.ts";
import { isFinderFile, listUnhashedPaths } from "./unhashed-files.ts";

const MAX_COMPARED_BYTES = 4 * MIB;

/** An untrusted skill, or an unhashed entry of a trusted one. */
export interface ProtectedPath {
  /** Spelled from the root of the search. */
  readonly path: string;
  /** Undefined for an unhashed entry. */
  readonly decision: Decision | undefined;
  /** The files in it that the search visits. */
  readonly files: readonly string[];
}

export async function findProtectedPaths(context: HookContext, search: Search): Promise<ProtectedPath[]> {
  const roots = search.roots.filter(isDirectory);
  if (roots.length === 0) return [];
  const skills = await context.listSkillsBelow(search.skipsHidden || search.ignoresNestedSkills ? [] : roots);

  return roots.flatMap((root) => {
    const realRoot = tryResolveRealPath(root) ?? root;
    const listReachedPaths = (location: SkillLocation): string[] => {
      const paths = [location.realPath, ...location.discoveredPaths.map(({ path }) => path)];
      const reached = paths.flatMap((path) => {
        const base = [root, realRoot].find((each) => isInside(path, each) || isInside(each, path));
        return base === undefined ? [] : join(root, relative(base, path));
      });
      return [...new Set(reached.length === 0 && search.followsLinks ? [location.realPath] : reached)];
    };
    const covered = skills.filter((location) => listReachedPaths(location).length > 0 && !context.isOwnWork(location));
    const statuses = context.getListingStatuses(covered);
    const inner = statuses.flatMap(({ location, decision }) =>
      decision.trusted ? findBlockedInnerSkills(context, location) : [],
    );
    return [...statuses, ...inner].flatMap(({ location, decision }) => {
      context.checkDeadline();
      // A plugin's own files are not a skill's text, so only their unhashed entries are protected.
      const isWhollyProtected = !decision.trusted && location.kind !== "plugin";
      return listReachedPaths(location)
        .flatMap((path) => (isWhollyProtected ? path : listUnhashedPaths(path)))
        .filter((path) => !(search.use === "copy" && !isWhollyProtected && isFinderFile(path)))
        .map((path) => ({
          path,
          decision: isWhollyProtected ? decision : undefined,
          files: (isDirectory(path) ? listFiles(path) : [path]).filter((file) => isVisited(search, root, file)),
        }));
    });
  });
}

/** The skills inside `outer` that the agent does not list. The hash of `outer` covers them, but lifts no block or denial. */
export function findBlockedInnerSkills(context: HookContext, outer: SkillLocation): TrustStatus[] {
  if (!context.agent.ignoresInnerSkills || outer.kind !== "skill") return [];
  const inner = findSkills(outer.discoveredPaths[0].path)
    .filter(({ realPath }) => realPath !== outer.realPath)
    .map((found) => createLocation(found, "named", []))
    .filter((location) => !context.isOwnWork(location));
  return inner
    .map((location) => context.evaluateSkill(location))
    .filter(({ decision }) => decision.status === "blocked");
}

function listFiles(directory: string): string[] {
  return listTree(DISK, directory, { skipUnreadable: true }).flatMap(({ kind, path }) =>
    kind === "directory" ? [] : path,
  );
}

function isVisited(search: Search, root: string, file: string): boolean {
  const { includedNames, excludedPaths = [], skipsHidden, maxDepth = Infinity } = search;
  // The path by which a link leads to a file outside `root` is unknown, so no restriction can exclude that file.
  if (!isInside(file, root)) return search.followsLinks ?? false;
  const segments = relative(root, file).split(sep);
  if (segments.length > maxDepth || (skipsHidden && segments.some((name) => name.startsWith(".")))) return false;
  const pathFromCwd = relative(search.cwd, file).replaceAll(sep, "/");
  if (excludedPaths.some((glob) => isExcluded(glob, segments, pathFromCwd))) return false;
  return includedNames?.some((glob) => matchesName(segments.at(-1) ?? "", glob)) ?? true;
}

/** Ignores case, and lets a wildcard match a leading dot, so it matches whatever any tool's glob would. */
function matchesName(name: string, glob: string): boolean {
  return [name, name.replace(/^\./, "_")].some((each) => matchesGlob(each.toLowerCase(), glob.toLowerCase()));
}

/** Understands only the usual forms of an exclusion. Any other excludes nothing. */
function isExcluded(glob: string, segments: readonly string[], pathFromCwd: string): boolean {
  const trimmed = glob.replace(/\/\*{0,2}$/, "");
  const unanchored = trimmed.replace(/^\*{1,2}\//, "");
  if (unanchored === ".*") return segments.some((name) => name.startsWith("."));
  if (unanchored.includes("/") && unanchored === trimmed)
    return `${pathFromCwd}/`.startsWith(`${trimmed.replace(/^\.\//, "")}/`);
  return `/${segments.join("/")}/`.includes(`/${unanchored}/`);
}

/** Undefined for a file that is too large to compare. Empty for one that the agent cannot read either. */
export function readProtectedFile(file: string): string | undefined {
  try {
    return DISK.openFile(file, ({ size, readBytes }) =>
      // Dropping NULs gives UTF-16 text the form that it has in a tool's output.
      size > MAX_COMPARED_BYTES ? undefined : Buffer.from(readBytes()).toString().replaceAll("\0", ""),
    );
  } catch {
    return "";
  }
}
