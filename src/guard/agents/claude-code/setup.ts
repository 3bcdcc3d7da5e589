import { delimiter, join } from "node:path";
import type { Environment } from "../../../storage/environment.ts";
import { getAgentPath } from "../../agent-profile.ts";
import { createSandbox, writeFiles } from "../../probe/sandbox.ts";
import { BYTECODE_VARIABLE, getBytecodeDirectory, type AgentSetup } from "../../setup/agent-setup.ts";
import { referencesPinnedCopy, setHookGroups } from "../../setup/hook-groups.ts";
import { runAgent } from "../../setup/programs.ts";
import { getJsonValue, readSettings, setJsonValue } from "../../setup/settings-text.ts";
import {
  createHookGroups,
  getPluginDirectory,
  listUserPluginDirectories,
  PLUGIN_DIRECTORY,
  PLUGIN_DIRS_VARIABLE,
} from "./hook-settings.ts";
import { createLaunch, shim } from "./launch.ts";
import { managed } from "./managed.ts";
import { probe } from "./probe.ts";
import { profile } from "./profile.ts";
import { findDisablingSetting, listSettingsFiles } from "./settings.ts";

const PLUGIN_DIRS_PATH = ["env", PLUGIN_DIRS_VARIABLE];
const BYTECODE_PATH = ["env", BYTECODE_VARIABLE];

const getSettingsFile = (environment: Environment): string => getAgentPath(environment, profile, "settings.json");

/** The guard's plugin goes first, since a plugin can refuse only those that load after it. */
function setGuardPlugins(text: string, directories: readonly string[]): string {
  const value = getJsonValue(text, PLUGIN_DIRS_PATH);
  if (directories.length === 0 && !referencesPinnedCopy(value)) return text;
  const all = [...directories, ...listUserPluginDirectories(value)];
  return setJsonValue(text, PLUGIN_DIRS_PATH, all.join(delimiter) || undefined);
}

/** Empties the variables and the credential helpers, and preserves their types and any comment. */
function removeCredentials(text: string): string {
  const listKeys = (path: string[]): string[] => Object.keys(getJsonValue(text, path) ?? {});
  const paths = [
    ...listKeys([]).flatMap((key) => (/(?:Helper|Refresh|Export)$/.test(key) ? [[key]] : [])),
    ...listKeys(["env"]).map((key) => ["env", key]),
  ];
  return paths
    .filter((path) => typeof getJsonValue(text, path) === "string")
    .reduce((edited, path) => setJsonValue(edited, path, ""), text);
}

/** Claude Code ignores a whole settings file, including its hooks, if it has a comment or a value of the wrong type. */
async function validateSettings(live: Environment): Promise<string[]> {
  using sandbox = createSandbox(live);
  const copy = getSettingsFile(sandbox.environment);
  writeFiles({ [copy]: readSettings(getSettingsFile(live), removeCredentials) });
  const variables = {
    ...sandbox.environment.variables,
    CLAUDE_CONFIG_DIR: getAgentPath(sandbox.environment, profile),
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
  const report = (await runAgent({ ...sandbox.environment, variables }, profile, ["doctor"]))?.stdout ?? "";
  const errors = /^Invalid settings\r?\n((?:.+\r?\n)+)/m.exec(report)?.[1]?.split(/\r?\n/) ?? [];
  const error = errors.find((line) => line.startsWith(`- ${copy}`) && !/ (?:skipped|ignored)\b/.test(line));
  if (error === undefined) return [];
  const detail = getSettingsFile(live) + error.slice(`- ${copy}`.length);
  return [`Claude Code may ignore its settings, and the guard in them, until this is repaired: ${detail}`];
}

export const setup: AgentSetup = {
  testedVersions: ["2.1.361"],
  minVersion: "2.1.295",
  covered: [
    "the listing, Skill calls, a typed /name, subagent preload and load-time commands",
    "reads and @mentions of a skill's files, and the hooks and servers of a plugin whose own files are untrusted",
    "the output of searches and of other hooks",
  ],
  gaps: [
    "a project that sets disableAllHooks, --setting-sources and --bare, when neither the shim nor skilltrust run starts Claude Code",
  ],
  pinnedModules: [join(PLUGIN_DIRECTORY, "hooks", "register.js")],
  projectSkillDirectory: ".claude/skills",
  createCanaryEvent: (skill) => ({ hook_event_name: "PreToolUse", tool_name: "Skill", tool_input: { skill } }),
  probe,

  listEdits: ({ environment, commands }) => [
    {
      file: getSettingsFile(environment),
      add(text) {
        const edited = setGuardPlugins(setHookGroups(text, createHookGroups(commands)), [
          getPluginDirectory(environment),
        ]);
        return setJsonValue(
          edited,
          BYTECODE_PATH,
          getJsonValue(edited, BYTECODE_PATH) ?? getBytecodeDirectory(environment),
        );
      },
      remove(text) {
        const edited = setGuardPlugins(setHookGroups(text, {}), []);
        const isOwned = getJsonValue(edited, BYTECODE_PATH) === getBytecodeDirectory(environment);
        return isOwned ? setJsonValue(edited, BYTECODE_PATH, undefined) : edited;
      },
    },
  ],

  managed,

  findDisablingSettings: (environment) =>
    listSettingsFiles(environment).flatMap((file) => {
      const setting = findDisablingSetting(file);
      return setting === undefined ? [] : { file, setting };
    }),

  async findProblems({ environment }) {
    const file = getSettingsFile(environment);
    const configured = listUserPluginDirectories(readSettings(file, (text) => getJsonValue(text, PLUGIN_DIRS_PATH)));
    const isShadowed = listUserPluginDirectories(environment.variables[PLUGIN_DIRS_VARIABLE]).some(
      (directory) => !configured.includes(directory),
    );
    const shadowedMessage = `${PLUGIN_DIRS_VARIABLE} in ${file} outranks your shell's. Add your shell's directories to it.`;
    return [...(isShadowed ? [shadowedMessage] : []), ...(await validateSettings(environment))];
  },

  conflictingFlags: [],
  createLaunch,
  shim,
};
