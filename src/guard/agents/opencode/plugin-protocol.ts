/** A trusted skill with load-time commands, as opencode 1 would define its command. */
export interface ShellCommand {
  readonly name: string;
  readonly description: string;
  readonly template: string;
}

/** The hook's reply to the `SessionStart` event from opencode 1. */
export interface SkillNames {
  readonly trusted: readonly string[];
  readonly untrusted: readonly string[];
  readonly shellCommands: readonly ShellCommand[];
  readonly notice?: string;
}
