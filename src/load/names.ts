import { join, resolve } from "node:path";
import { discoverInstalled, discoverPaths, mergeLocations } from "../discovery/discover.ts";
import { getEntryText } from "../skill/content.ts";
import { parseDeclaredName } from "../skill/declared-name.ts";
import { listAliases, type SkillLocation } from "../skill/location.ts";
import { SKILL_FILE } from "../skill/skill-file.ts";
import type { Environment } from "../storage/environment.ts";
import { getRelativePath, isInside, resolveRealPath } from "../storage/paths.ts";
import { readFileIfPresent } from "../storage/read-file.ts";
import { readSkill } from "../storage/read-skill.ts";
import { decodeText } from "../util/decode.ts";
import { SkilltrustError } from "../util/errors.ts";
import { quoteShellPath } from "../util/escape.ts";
import { LIMITS } from "../util/limits.ts";

/** The name in a skill's frontmatter, without reading its other files. */
export async function readDeclaredName(location: SkillLocation): Promise<string | undefined> {
  if (location.kind !== "skill") return undefined;
  try {
    const bytes = location.content
      ? undefined
      : readFileIfPresent(join(location.realPath, SKILL_FILE), LIMITS.fileBytes);
    return await parseDeclaredName(bytes ? decodeText(bytes) : getEntryText(readSkill(location)));
  } catch {
    // A skill that cannot be read declares nothing, and is untrusted under its directory's name.
    return undefined;
  }
}

/** Every skill that answers to this name. */
export async function findSkillsByName(name: string, locations: readonly SkillLocation[]): Promise<SkillLocation[]> {
  const normalizedName = name.normalize("NFC");
  const declared = await Promise.all(locations.map(readDeclaredName));
  return locations.filter((location, index) =>
    listAliases(location, declared[index]).some((alias) => alias.normalize("NFC") === normalizedName),
  );
}

/** The path that reports show, from the working directory. */
export function getDisplayPath(location: SkillLocation, cwd: string): string {
  return getRelativePath(cwd, location.discoveredPaths[0].path);
}

/** The one skill that a person means by a name or a path. A name is looked for in every agent's directories by default. */
export async function resolveSkill(
  environment: Environment,
  query: string,
  listCandidates: () => Promise<SkillLocation[]> = () => discoverInstalled(environment),
): Promise<SkillLocation> {
  const isPath = /[\\/]|^\.\.?$/.test(query);
  const named = isPath ? [] : await findSkillsByName(query, await listCandidates());

  const target = resolveRealPath(resolve(environment.cwd, query));
  const descendants = query === "" ? [] : await discoverPaths(environment, [query]);
  const exact = descendants.filter(
    ({ realPath, discoveredPaths }) =>
      realPath === target || discoveredPaths[0].path === resolve(environment.cwd, query),
  );
  const found = mergeLocations([
    ...named,
    ...(exact.length > 0 || named.length > 0 ? exact : selectOutermost(descendants)),
  ]);
  // A plugin's unit comes along with its skills, and is meant only when nothing else is.
  const skills = found.filter(({ kind }) => kind !== "plugin");
  const [only, ...others] = skills.length > 0 ? skills : found;

  if (!only) {
    throw new SkilltrustError("unknown-skill", `no skill ${isPath ? "is at" : "is named"} ${query}`, {
      hint: "`skilltrust list` shows the names. A path to a skill's directory works too.",
    });
  }
  if (others.length > 0) {
    const paths = [only, ...others]
      .slice(0, 20)
      .map((location) => `\n  ${quoteShellPath(getDisplayPath(location, environment.cwd))}`);
    throw new SkilltrustError("ambiguous-skill", `${query} could mean any of these:${paths.join("")}`, {
      hint: "Give the path of the one that you mean.",
    });
  }
  return only;
}

function selectOutermost(locations: readonly SkillLocation[]): readonly SkillLocation[] {
  const skills = locations.filter(({ kind }) => kind !== "plugin");
  const [first] = skills;
  return first && skills.every(({ realPath }) => isInside(realPath, first.realPath)) ? [first] : locations;
}
