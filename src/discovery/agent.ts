/** The interface between discovery and one agent. Most agents are only a row of directories. */
import type { Plugin, Scope } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import type { LooseDepth } from "./find-skills.ts";

export interface Agent {
  readonly id: string;
  /** Relative to each project directory. The first is where new skills are installed. */
  readonly project: readonly string[];
  /** Each starts at `~` or at one of `DIRECTORY_VARIABLES`. The first is where new skills are installed. */
  readonly user: readonly string[];
  /** Relative to the file system root. */
  readonly system?: readonly string[];
  /** Entries of `project` that also load from any subdirectory of the project. */
  readonly nested?: readonly string[];
  /** Entries of `project`, `user` and `system` in which a Markdown file outside a skill is a skill by itself. */
  readonly loose?: Readonly<Record<string, LooseDepth>>;
  /** When project directories continue to the file system root. By default they end at the repository root. */
  readonly searchesAllAncestors?: "always" | "outside-repository";
  /** Names in a project directory whose presence means that `listRoots` may find skill directories for it. */
  readonly projectSettings?: readonly string[];
  /** The directories that the agent's settings, registries or variables add. */
  readonly listRoots?: (context: AgentContext) => ConfiguredRoot[];
  /** Installed plugins, enabled or not: a project's settings can enable any of them. */
  readonly listPlugins?: (context: AgentContext) => InstalledPlugin[];
}

export interface AgentContext {
  readonly environment: Environment;
  readonly repository: string | undefined;
  /** The working directory and the ancestors that the agent searches, nearest first. */
  readonly projectDirectories: readonly string[];
}

export interface ConfiguredRoot {
  /** A directory, or with `loose` a Markdown file. */
  readonly path: string;
  readonly scope: Scope;
  readonly loose?: LooseDepth;
  /** Set when `path` is a file or directory that may name skills and could not be read. */
  readonly unreadReason?: string;
}

export interface InstalledPlugin extends Plugin {
  /** If it throws, the plugin is reported as unread and no skill beneath `root` is trusted. */
  readonly readLayout: () => PluginLayout;
}

/** Paths are relative to the plugin's root. */
export interface PluginLayout {
  readonly skills: readonly string[];
  readonly commands: readonly string[];
  /** State files that the agent writes into the plugin, which are excluded from its hash. */
  readonly stateFiles?: readonly string[];
}
