import { maskSecrets } from "../util/mask.ts";
import type { SkillContent, SkillKind } from "./content.ts";

export type Scope = "system" | "user" | "project" | "nested" | "plugin" | "named";

/** One path at which a skill was found. A skill that is linked into several directories has several. */
export interface DiscoveredPath {
  /** Absolute, with links left as they are. */
  readonly path: string;
  /** The name that the path gives it: its directory's, or `frontend:component` for a command in a subdirectory. */
  readonly name: string;
  readonly scope: Scope;
  readonly agents: readonly string[];
}

export interface Plugin {
  readonly marketplace: string;
  readonly name: string;
  /** The real path that the agent reads it from. */
  readonly root: string;
  readonly commit?: string;
}

/** Where a skill is. Finding one reads none of its files. */
export interface SkillLocation {
  readonly kind: SkillKind;
  /** Of the directory, or of a command's file. */
  readonly realPath: string;
  /** Outlasts edits and plugin versions: `plugin:<marketplace>/<plugin>/<name>`, or `path:<real path>`. */
  readonly identity: string;
  readonly discoveredPaths: readonly [DiscoveredPath, ...DiscoveredPath[]];
  readonly plugin?: Plugin;
  /** For a skill that is being audited or installed: the source that it was read from. */
  readonly source?: { readonly url: string; readonly path?: string };
  /** The plugin's own files, which must be trusted too. */
  readonly needs?: SkillLocation;
  /** For a plugin unit: the paths inside it that are units of their own. */
  readonly excluded?: readonly string[];
  /** Set once it has been read, and for a skill that is not on disk. Nothing reads it again. */
  readonly content?: SkillContent;
}

export function createInMemoryLocation(name: string, content: SkillContent): SkillLocation {
  const discoveredPath: DiscoveredPath = { path: name, name, scope: "named", agents: [] };
  return { kind: content.kind, realPath: name, identity: `memory:${name}`, discoveredPaths: [discoveredPath], content };
}

/** Every name that an agent or a person may call it by. */
export function listAliases(location: SkillLocation, declaredName: string | undefined): string[] {
  const own = location.discoveredPaths.map(({ name }) => name);
  if (declaredName !== undefined) own.push(declaredName);
  const plugin = location.kind === "plugin" ? undefined : location.plugin;
  return [...new Set(plugin ? [...own.map((name) => `${plugin.name}:${name}`), ...own] : own)];
}

// A declared name is the skill's own text. One that could carry a sentence is not shown, or put in a record.
const DISPLAYABLE_NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._:-]{0,63}$/u;

export function getDisplayName(location: SkillLocation, declaredName: string | undefined): string {
  const isDisplayable = location.kind === "skill" && declaredName !== undefined && DISPLAYABLE_NAME.test(declaredName);
  const name =
    isDisplayable && maskSecrets(declaredName) === declaredName ? declaredName : location.discoveredPaths[0].name;
  return location.plugin && location.kind !== "plugin" ? `${location.plugin.name}:${name}` : name;
}
