/** Resolves the paths in a tool call as the shell and the kernel would. */
import { existsSync, globSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { tryResolveRealPath } from "../../storage/paths.ts";
import { ignoreErrors } from "../../util/ignore-errors.ts";
import type { SearchScope } from "./access-model.ts";

const WILDCARD = /[*?[{]|[@+!]\(/;
// A slash inside braces ends no segment.
const GLOB_SEGMENT = /(?:\{[^{}]{0,4096}\}|[^/])+/g;
// Each brace group can double the number of patterns.
const MAX_BRACE_GROUPS = 8;
const MAX_MISSING_SEGMENTS = 64;

export function hasWildcard(pattern: string): boolean {
  return WILDCARD.test(pattern);
}

/** As `resolve`, except that `..` after a link leads to the parent of the link's target. */
export function resolvePhysically(cwd: string, path: string): string {
  const segments = path.split("/");
  const end = segments.lastIndexOf("..") + 1;
  if (end === 0) return resolve(cwd, path);
  const head = segments.slice(0, end).join("/");
  const realHead = tryResolveRealPath(isAbsolute(path) ? head : cwd + sep + head);
  return realHead === undefined ? resolve(cwd, path) : join(realHead, ...segments.slice(end));
}

/** Each path as given, and with the links in its existing part resolved. */
export function addResolvedPaths(paths: readonly string[] = []): string[] {
  return [...new Set([...new Set(paths)].flatMap((path) => [path, resolveExistingPart(path)]))];
}

function resolveExistingPart(path: string): string {
  const missing: string[] = [];
  for (let head = path; dirname(head) !== head && missing.length < MAX_MISSING_SEGMENTS; head = dirname(head)) {
    // Most words of a command are not paths, and an exception for each would be slow.
    const realPath = existsSync(head) ? tryResolveRealPath(head) : undefined;
    if (realPath !== undefined) return join(realPath, ...missing);
    missing.unshift(basename(head));
  }
  return path;
}

export function isDirectory(path: string): boolean {
  return ignoreErrors(() => statSync(path, { throwIfNoEntry: false })?.isDirectory()) ?? false;
}

function expandSegment(parent: string, segment: string): string[] {
  const names = hasWildcard(segment) ? globSync(segment, { cwd: parent }) : [segment];
  return names.map((name) => resolvePhysically(parent, name)).filter(existsSync);
}

export interface GlobExpansion {
  readonly paths: string[];
  /** Covers the further matches of a pattern that is too costly to expand, such as one with `**`. */
  readonly scope?: SearchScope;
}

/** `matchesHidden`: a wildcard also matches a leading dot, as with bash's `dotglob`. */
export function expandGlob(cwd: string, pattern: string, matchesHidden = false): GlobExpansion {
  if (!hasWildcard(pattern) || pattern.includes("\0")) return { paths: [] };
  const segments = pattern.split("/");
  const firstWildcard = segments.findIndex(hasWildcard);
  const base = resolvePhysically(cwd, segments.slice(0, firstWildcard).join("/") || (firstWildcard > 0 ? "/" : "."));
  // A numeric range can have millions of members, all of which `*` matches.
  const glob = segments
    .slice(firstWildcard)
    .join("/")
    .replace(/\{-?\d{1,19}\.\.[\d.-]{1,40}\}/g, "*");
  if (glob.split("{").length - 1 > MAX_BRACE_GROUPS) return { paths: [], scope: { roots: [base], cwd } };

  // `globSync` follows no link that a wildcard has matched, so each segment is expanded separately.
  const paths = (glob.replace(/\*{2,}/g, "*").match(GLOB_SEGMENT) ?? []).reduce(
    (parents, segment) => parents.flatMap((parent) => expandSegment(parent, segment)),
    [base],
  );
  const isRecursive = glob.includes("**");
  if (!isRecursive && !matchesHidden) return { paths };
  const name = segments.at(-1) ?? "";
  const scope = {
    roots: [base],
    cwd,
    includedNames: name === "" || name.includes("**") ? undefined : [name],
    skipsHidden: !matchesHidden && !/(?:^|[/{,])\./.test(glob),
    maxDepth: isRecursive ? undefined : segments.length - firstWildcard,
  };
  return { paths, scope };
}
