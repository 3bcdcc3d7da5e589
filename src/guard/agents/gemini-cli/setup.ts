import type { Environment } from "../../../storage/environment.ts";
import { getAgentPath } from "../../agent-profile.ts";
import type { AgentSetup, FileEdit } from "../../setup/agent-setup.ts";
import { setHookGroups } from "../../setup/hook-groups.ts";
import {
  createHookGroups,
  getProjectSettingsFile,
  getUserSettingsFile,
  GUARD_NAME,
  listDisablingSettings,
} from "./hook-settings.ts";
import { createLaunch, shim } from "./launch.ts";
import { managed } from "./managed.ts";
import { probe } from "./probe.ts";
import { getSystemSettingsFile, profile } from "./profile.ts";

const MANIFEST = { name: GUARD_NAME, version: "1.0.0", description: "Keeps untrusted skills away from the model." };

function createExtensionEdit(environment: Environment, path: string, value: object): FileEdit {
  return {
    file: getAgentPath(environment, profile, "extensions", GUARD_NAME, path),
    add: () => `${JSON.stringify(value, undefined, 2)}\n`,
    remove: () => "",
    isGenerated: true,
  };
}

export const setup: AgentSetup = {
  testedVersions: ["0.72.0"],
  covered: [
    "the listing, for extensions and after /skills reload too (after a skill turns untrusted, prompts stop until one restart), activate_skill, and reads, searches and @mentions of a skill's files",
  ],
  gaps: ["Python's bytecode is kept out of skills only under the shim or skilltrust run"],
  conflictingFlags: [],
  shim,
  createLaunch,
  probe,
  managed,
  projectSkillDirectory: ".gemini/skills",
  createCanaryEvent: (name) => ({ hook_event_name: "BeforeTool", tool_name: "activate_skill", tool_input: { name } }),

  // In a directory that it does not trust, Gemini CLI runs only the hooks of extensions, and `--extensions` can disable
  // those. So the hooks are in both. It runs a hook once, however many sources have the same name and command.
  listEdits: ({ environment, commands }) => [
    {
      file: getUserSettingsFile(environment),
      add: (text) => setHookGroups(text, createHookGroups(commands)),
      remove: (text) => setHookGroups(text, {}),
    },
    createExtensionEdit(environment, "hooks/hooks.json", { hooks: createHookGroups(commands) }),
    createExtensionEdit(environment, "gemini-extension.json", MANIFEST),
  ],

  findDisablingSettings(environment) {
    const file = getProjectSettingsFile(environment);
    return file === undefined ? [] : listDisablingSettings(file);
  },

  findProblems: ({ environment }) =>
    [
      getUserSettingsFile(environment),
      environment.variables["GEMINI_CLI_SYSTEM_SETTINGS_PATH"] || getSystemSettingsFile(environment),
    ]
      .flatMap(listDisablingSettings)
      .map(({ file, setting }) => `${file} disables the guard, with ${setting}. Remove that.`),
};
