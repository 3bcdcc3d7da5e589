/** Shared by the hook and the plugins that run inside an agent. */

export type CommandLine = readonly [program: string, ...args: string[]];

/** `guard install` writes these at the top of a plugin, as `PINNED`. */
export interface HookCommands {
  readonly hook: CommandLine;
  /** Only with `--auto-scan`. */
  readonly scan?: CommandLine;
}

export const NO_REPLY_MESSAGE =
  "skilltrust's guard gave no answer, so it refuses. In your own terminal, run: skilltrust guard status";

/** The `PINNED` constant of a plugin that uses `HookClient`. */
export interface PluginSettings extends HookCommands {
  /** They keep bytecode out of skills. A value that the user has set stays. */
  readonly pythonVariables: Readonly<Record<string, string>>;
  /** The effect of each tool that the hook checks, by the tool's name. */
  readonly toolEffects: Readonly<Record<string, string>>;
}

/** A skill that the agent holds in memory. */
export interface ListedSkill {
  readonly name: string;
  /** The absolute path of its Markdown file. */
  readonly path: string;
  /** Its body is about to be sent to the model, so no cached hash may be used. */
  readonly isLoading?: boolean;
}

export interface SkillListReply {
  /** One for each skill of the event, in order: null when it is trusted. */
  readonly refusals: readonly (string | null)[];
  /** For the user only. */
  readonly notice?: string;
}
