/** Finds every skill that a name could refer to. A hook receives the name as it was typed, and no path. */
import { closeSync, constants, openSync, readSync } from "node:fs";
import { sep } from "node:path";
import { readDeclaredName } from "../../load/names.ts";
import { splitFrontmatter } from "../../skill/frontmatter-block.ts";
import { listAliases, type SkillLocation } from "../../skill/location.ts";
import type { AgentProfile } from "../agent-profile.ts";

export type NameLookup = (name: string) => Promise<SkillLocation[]>;

// Beyond this many lookups, as in a listing, it is faster to index every skill's declared name.
const MAX_UNINDEXED_LOOKUPS = 2;

export function createNameLookup(locations: readonly SkillLocation[], agent: AgentProfile): NameLookup {
  const skills = locations.filter(({ kind }) => kind !== "plugin");
  let fullIndex: Promise<Map<string, SkillLocation[]>> | undefined;
  let lookupCount = 0;
  return async (name) => {
    const index = await (++lookupCount > MAX_UNINDEXED_LOOKUPS
      ? (fullIndex ??= buildIndex(skills))
      : buildIndex(skills.filter(createNamePrefilter(name))));
    const colon = name.indexOf(":");
    const qualifierPath = colon === -1 ? undefined : agent.getQualifierPath?.(name.slice(0, colon));
    const qualified = qualifierPath === undefined ? [] : (index.get(normalizeName(name.slice(colon + 1))) ?? []);
    return [
      ...(index.get(normalizeName(name)) ?? []),
      ...qualified.filter(({ discoveredPaths }) =>
        discoveredPaths.some(({ path }) => path.includes(sep + qualifierPath + sep)),
      ),
    ];
  };
}

/** Coarser than any agent's comparison, so that every spelling that an agent accepts matches. */
function normalizeName(name: string): string {
  return name
    .normalize("NFC")
    .trim()
    .toLowerCase()
    .replace(/^\//, "")
    .replace(/[:\\/<>*?"|]/g, "-");
}

async function buildIndex(skills: readonly SkillLocation[]): Promise<Map<string, SkillLocation[]>> {
  const index = new Map<string, SkillLocation[]>();
  for (const location of skills) {
    for (const key of new Set(listAliases(location, await readDeclaredName(location)).map(normalizeName)))
      index.set(key, [...(index.get(key) ?? []), location]);
  }
  return index;
}

interface NameMatcher {
  readonly baseName: string;
  matchesPathName(pathName: string): boolean;
  /** False only when the skill in `directory` cannot declare the name. It parses no YAML. */
  mayBeDeclaredIn(directory: string): boolean;
}

/** Undefined for a name that YAML can spell in many ways, such as one with a leading digit or a space. */
function createNameMatcher(name: string): NameMatcher | undefined {
  const baseName = normalizeName(name.slice(name.lastIndexOf(":") + 1));
  if (!/^[a-z][\w.-]{0,127}$/.test(baseName)) return undefined;
  const spelling = baseName.replace(/[.-]/g, ".{1,2}");
  // An escape sequence can spell any character, and the Kelvin sign is the only other one that lowercases to ASCII.
  const frontmatterPattern = new RegExp(`${spelling}|\\\\[xu\\r\\n]|\\u212A`, "i");
  const pathNamePattern = new RegExp(`${spelling}\\s*$|\\u212A`, "i");
  return {
    baseName,
    matchesPathName: (pathName) => pathNamePattern.test(pathName),
    mayBeDeclaredIn(directory) {
      const frontmatter = readFrontmatterText(directory);
      return frontmatter === undefined || frontmatterPattern.test(frontmatter);
    },
  };
}

/** Excludes a skill only when `name` is in neither its path nor its frontmatter. */
function createNamePrefilter(name: string): (location: SkillLocation) => boolean {
  const matcher = createNameMatcher(name);
  return ({ kind, plugin, discoveredPaths, realPath }) =>
    !matcher ||
    (plugin !== undefined && matcher.baseName.startsWith(`${normalizeName(plugin.name)}-`)) ||
    discoveredPaths.some((discovered) => matcher.matchesPathName(discovered.name)) ||
    (kind === "skill" && matcher.mayBeDeclaredIn(realPath));
}

/** The predicate is true for a skill, directly inside a `skills` directory, that cannot be called `name`. */
export function createDirectoryExcluder(name: string): (path: string) => boolean {
  const matcher = createNameMatcher(name);
  return (path) =>
    matcher !== undefined &&
    path.endsWith(`${sep}skills`, path.lastIndexOf(sep)) &&
    !matcher.matchesPathName(path) &&
    !matcher.mayBeDeclaredIn(path);
}

const MAX_FRONTMATTER_BYTES = 4096;
const headBuffer = Buffer.allocUnsafe(MAX_FRONTMATTER_BYTES);

/** Undefined unless SKILL.md starts with frontmatter that ends within `MAX_FRONTMATTER_BYTES`. */
function readFrontmatterText(directory: string): string | undefined {
  try {
    const descriptor = openSync(`${directory}${sep}SKILL.md`, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      const byteCount = readSync(descriptor, headBuffer, 0, MAX_FRONTMATTER_BYTES, 0);
      // Only whole lines are decoded, since a truncated one could look like the closing delimiter.
      const head = headBuffer.subarray(0, byteCount);
      const end = head.indexOf("\n", head.indexOf("\n---") + 1) + 1;
      return splitFrontmatter(head.toString("utf8", 0, end)).yaml;
    } finally {
      closeSync(descriptor);
    }
  } catch {
    return undefined;
  }
}
