/** The guard's hooks in Gemini CLI's settings, and the settings that disable them. */
import { join } from "node:path";
import type { Environment } from "../../../storage/environment.ts";
import { getAgentPath } from "../../agent-profile.ts";
import type { HookCommands } from "../../hook/protocol.ts";
import type { DisablingSetting } from "../../setup/agent-setup.ts";
import { createToolMatcher, formatHookCommand, type HookGroup, type HookGroups } from "../../setup/hook-groups.ts";
import { getJsonValue, readSettings } from "../../setup/settings-text.ts";
import { profile } from "./profile.ts";

/** The name of the hooks, and of the extension that repeats them. */
export const GUARD_NAME = "skilltrust-guard";
// Gemini CLI continues when a hook times out, so this is much longer than the hook's own deadline.
const TIMEOUT_MS = 600_000;

type Settings = Record<string, unknown>;

export const getUserSettingsFile = (environment: Environment): string =>
  getAgentPath(environment, profile, "settings.json");

export function createHookGroups(commands: HookCommands, name = GUARD_NAME): HookGroups {
  const createHooks = (scansFirst: boolean): HookGroup["hooks"] => [
    { name, type: "command", command: formatHookCommand(commands, scansFirst), timeout: TIMEOUT_MS },
  ];
  const otherTools = createToolMatcher(profile).replace("activate_skill|", "");
  return {
    SessionStart: [{ hooks: createHooks(true) }],
    BeforeAgent: [{ hooks: createHooks(true) }],
    BeforeTool: [
      { matcher: "^activate_skill$", hooks: createHooks(true) },
      { matcher: `^(${otherTools})$`, hooks: createHooks(false) },
    ],
    AfterTool: [
      {
        matcher: "^(grep_search|read_many_files|run_shell_command|read_background_output)$",
        hooks: createHooks(false),
      },
    ],
  };
}

function isObject(value: unknown): value is Settings {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Reads `file` without the settings that disable the guard, and names those in `removed`. */
export function readSanitizedSettings(file: string): { settings: Settings; removed: string[] } {
  const root = readSettings(file, (text) => getJsonValue(text, []));
  const settings = isObject(root) ? root : {};
  // Gemini CLI merges objects, but any other value replaces the user's whole section.
  const removed = ["hooks", "hooksConfig", "skills"].filter((key) => key in settings && !isObject(settings[key]));
  for (const key of removed) Reflect.deleteProperty(settings, key);

  const hooksConfig = isObject(settings["hooksConfig"]) ? settings["hooksConfig"] : {};
  if ("enabled" in hooksConfig && hooksConfig["enabled"] !== true) {
    delete hooksConfig["enabled"];
    removed.push("hooksConfig.enabled");
  }
  // A `$` starts a variable, which can expand to the guard's name.
  const mayNameGuard = (name: unknown): boolean => String(name).includes(GUARD_NAME) || String(name).includes("$");
  const disabledNames = [hooksConfig["disabled"] ?? []].flat();
  if (disabledNames.some(mayNameGuard)) {
    hooksConfig["disabled"] = disabledNames.filter((name) => !mayNameGuard(name));
    removed.push("hooksConfig.disabled");
  }
  return { settings, removed };
}

export function listDisablingSettings(file: string): DisablingSetting[] {
  const { removed } = readSanitizedSettings(file);
  return removed.length === 0 ? [] : [{ file, setting: removed.join(" and ") }];
}

/** Undefined in the home directory, where the file is the user's own. */
export function getProjectSettingsFile(environment: Environment, directory = environment.cwd): string | undefined {
  const file = join(directory, ".gemini", "settings.json");
  return file === getUserSettingsFile(environment) ? undefined : file;
}
