/** The facts about one agent that shared code needs. The hook bundles them, so they must stay cheap to import. */
import { join } from "node:path";
import { expandPathTemplate } from "../discovery/path-templates.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";

/** An `edit` shows the model part of the file that it changes, and a `write` does not. */
export type ToolEffect = "load" | "read" | "search" | "write" | "edit" | "shell" | "patch";

export interface Tool {
  readonly effect: ToolEffect;
  /** The input keys that hold the skill name, the paths, the script or the patch, according to `effect`. */
  readonly keys: readonly string[];
  /** For `shell`: the input key that holds the working directory. */
  readonly directoryKey?: string;
  /** For `shell`: a backslash separates path segments, and escapes nothing. */
  readonly usesBackslashPaths?: boolean;
  /** For `read`: a directory stands for every file beneath it. */
  readonly readsDirectories?: boolean;
  /** Its output bypasses `filterToolOutput`, although the agent sets `filtersToolOutput`. */
  readonly bypassesFilter?: boolean;
}

/** Edits the text of the settings file that lists disabled skills. */
export interface DisabledEntryEditor {
  listKeys(text: string): string[];
  edit(text: string, addedKeys: readonly string[], removedKeys: readonly string[]): string;
}

export interface DisabledEntries {
  /** Relative to the agent's config directory. */
  readonly file: string;
  /** The administrator's settings file, in which a second, managed guard may be installed. */
  getManagedFile(environment: Environment): string;
  /** The skill's key in that file. Undefined when the agent might derive a different key. */
  getKey(location: SkillLocation): Promise<string | undefined>;
  /** Lazy, so that most hook calls load no settings parser. */
  loadEditor(): Promise<DisabledEntryEditor>;
}

export interface AgentProfile {
  /** The agent's id in discovery, and the name of its directory in `agents/`. */
  readonly id: string;
  readonly label: string;
  /** The name of its executable. */
  readonly program: string;
  /** A path template, such as `$CODEX_HOME`. */
  readonly configDirectory: string;
  /** The files that can disable the guard, relative to the config directory and to any project. */
  readonly settingsFiles: { readonly user: readonly string[]; readonly project: readonly string[] };
  /** The tools that the hook checks, by name. */
  readonly tools: Readonly<Record<string, Tool>>;
  /** True when the agent passes the output of `search` and `shell` tools through `filterToolOutput`. */
  readonly filtersToolOutput?: boolean;
  /** Matches the files in which the agent saves long or background output, unfiltered. Reads of them are filtered. */
  readonly savedOutputPattern?: RegExp;
  /** Skills that ship inside the agent, and so have no file. */
  readonly builtInNames: readonly string[];
  /** Whether the agent unpacked this skill from its own executable. Such a skill is not evaluated. */
  isBuiltIn?(environment: Environment, location: SkillLocation): boolean;
  /** A skill directory that the agent also loads from any subdirectory of the project that it touches. */
  readonly nestedSkillDirectory?: string;
  /** True when the agent loads no skill from inside another skill's directory. */
  readonly ignoresInnerSkills?: boolean;
  /** The part of a skill's path that the qualifier in `qualifier:name` stands for. */
  getQualifierPath?(qualifier: string): string;
  /** The command that makes the agent read its skills again without a restart. */
  readonly reloadCommand?: string;
  /** A POSIX script that replaces `env -u NODE_OPTIONS` at the start of the hook's command line. */
  readonly hookWrapper?: string;
  /** For an agent that builds its listing before any hook runs. */
  readonly disabledEntries?: DisabledEntries;
}

/** The agent's config directory, or a path inside it. */
export function getAgentPath(environment: Environment, agent: AgentProfile, ...segments: string[]): string {
  return join(expandPathTemplate(agent.configDirectory, environment), ...segments);
}
