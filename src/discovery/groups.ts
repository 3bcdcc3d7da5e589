/** Names the plugin, pack or directory that a skill belongs to. */
import { dirname } from "node:path";
import type { SkillGroup } from "../skill/group.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { abbreviatePath } from "../storage/abbreviate-path.ts";
import type { Entry } from "../trust/entry.ts";
import { createSourceFinder } from "./provenance.ts";

/** `entries` are the records' entries for the skill's hash, which name the source of a skill that `install` added. */
export type GroupFinder = (location: SkillLocation, entries?: readonly Entry[]) => SkillGroup;

/** Create one for each report: it caches the lock files that it reads. */
export function createGroupFinder(environment: Environment): GroupFinder {
  const findSource = createSourceFinder(environment);
  return (location, entries = []) => {
    const { plugin, needs, kind, discoveredPaths } = location;
    if (plugin) return { kind: "plugin", name: `${plugin.name}@${plugin.marketplace}` };
    if (kind === "plugin" || needs) return { kind: "plugin", name: (needs ?? location).discoveredPaths[0].name };
    if (location.source) return { kind: "pack", name: formatPackName(location.source.url) };

    const source = findSource(location, entries);
    // Every skill of a project is in its checkout, so the checkout would not tell them apart.
    if (!source || source.from === "git")
      return { kind: "directory", name: abbreviatePath(environment, dirname(discoveredPaths[0].path)) };
    // A skill writes its own frontmatter, and a cloned project its own lock file. Neither may put a skill into a pack
    // that the user installed, since one decision can cover a pack.
    const isUserInstalled = source.from === "record" || discoveredPaths.some(({ scope }) => scope === "user");
    const qualifiers = [!isUserInstalled && "project", source.from === "gh-skill" && "self-declared"].filter(Boolean);
    const suffix = qualifiers.length > 0 ? ` (${qualifiers.join(", ")})` : "";
    return { kind: "pack", name: formatPackName(source.url) + suffix };
  };
}

function formatPackName(url: string): string {
  return url.replace(/^(?:https:\/\/github\.com\/|git@github\.com:|https:\/\/)/, "").replace(/\.git$/, "");
}
