/** The guard's entries in Claude Code's settings. */
import { delimiter, join } from "node:path";
import type { Environment } from "../../../storage/environment.ts";
import { DEADLINE_SECONDS } from "../../hook/context.ts";
import type { HookCommands } from "../../hook/protocol.ts";
import { getCopyDirectory } from "../../pin.ts";
import { createToolMatcher, referencesPinnedCopy, type HookGroups } from "../../setup/hook-groups.ts";
import { PLUGIN_ID, profile } from "./profile.ts";

export const PLUGIN_DIRS_VARIABLE = "CLAUDE_CODE_PLUGIN_DIRS";
/** Relative to `dist`, and to the pinned copy. */
export const PLUGIN_DIRECTORY = join("hook", "claude-plugin");

export function getPluginDirectory(environment: Environment): string {
  return join(getCopyDirectory(environment, profile), PLUGIN_DIRECTORY);
}

/** The entries of a `CLAUDE_CODE_PLUGIN_DIRS` value, without the guard's. */
export function listUserPluginDirectories(value: unknown): string[] {
  return (typeof value === "string" ? value : "")
    .split(delimiter)
    .filter((directory) => directory && !referencesPinnedCopy(directory));
}

export function createHookGroups({ hook: [command, ...args], scan }: HookCommands): HookGroups {
  const nonBlockingHook = { type: "command", command, args, timeout: DEADLINE_SECONDS + 10 };
  const hooks = [{ ...nonBlockingHook, onFailure: "block" }];
  const scanHooks = scan ? [{ type: "command", command: scan[0], args: scan.slice(1), timeout: 120 }] : [];
  return {
    SessionStart: [{ hooks: [...scanHooks, nonBlockingHook] }],
    UserPromptSubmit: [{ hooks }],
    UserPromptExpansion: [{ hooks }],
    PreToolUse: [{ matcher: createToolMatcher(profile), hooks }],
    PreSkillShellCommand: [{ hooks }],
    ConfigChange: [{ matcher: "skills|project_settings|local_settings", hooks }],
    ...(scan && { PostToolUse: [{ matcher: "Write|Edit|MultiEdit", hooks: scanHooks }] }),
  };
}

/** For a settings source that outranks a project's. */
export function createOverridingSettings(commands: HookCommands): {
  disableAllHooks: false;
  hooks: HookGroups;
  enabledPlugins: Record<string, boolean>;
} {
  return { disableAllHooks: false, hooks: createHookGroups(commands), enabledPlugins: { [PLUGIN_ID]: true } };
}
