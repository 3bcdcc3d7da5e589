import { join } from "node:path";
import { findExecutable } from "../../../discovery/executables.ts";
import type { Environment } from "../../../storage/environment.ts";
import { findRepositoryRoot, isInside, listAncestors } from "../../../storage/paths.ts";
import { writeAtomically } from "../../../storage/write.ts";
import { quoteShellWord } from "../../../util/escape.ts";
import { BYTECODE_VARIABLE, getBytecodeDirectory, type AgentSetup } from "../../setup/agent-setup.ts";
import { setHookGroups } from "../../setup/hook-groups.ts";
import { readSettings } from "../../setup/settings-text.ts";
import { editCodexConfig, readCodexConfig, removeKey } from "./config.ts";
import {
  addTrustedHashes,
  areHooksTrusted,
  createHookGroups,
  getConfigFile,
  getHooksFile,
  listInstalledHookIds,
  listStateKeys,
  queryHookHashes,
  type HookHashes,
} from "./hook-settings.ts";
import { createLaunch, shim } from "./launch.ts";
import { managed } from "./managed.ts";
import { assertNoManagedProvider, probe } from "./probe.ts";
import { profile } from "./profile.ts";

function queryInstalledHashes(environment: Environment): Promise<HookHashes> {
  return queryHookHashes(environment, readSettings(getHooksFile(environment), String));
}

export const setup: AgentSetup = {
  testedVersions: ["0.182.0"],
  covered: [
    "the listing and $name, for plugins too (after a skill turns untrusted, prompts stop until one restart), and shell reads and searches of a skill's files",
  ],
  gaps: ["the input to a command that is still running, and its output until it exits"],
  conflictingFlags: ["--ignore-user-config"],
  shim,
  createLaunch,
  probe,
  managed,
  projectSkillDirectory: ".agents/skills",
  createCanaryEvent: (_name, directory) => ({
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command: `cat ${quoteShellWord(join(directory, "SKILL.md"))}` },
  }),

  listEdits({ environment, commands }) {
    const keys = listInstalledHookIds(environment).flatMap((hookId) =>
      listStateKeys(environment, "hooks.json", hookId),
    );
    return [
      {
        file: getHooksFile(environment),
        add: (text) => setHookGroups(text, createHookGroups(commands)),
        remove: (text) => setHookGroups(text, {}),
      },
      {
        file: getConfigFile(environment),
        add: (text) =>
          editCodexConfig(text, (config) => {
            ((config.shell_environment_policy ??= {}).set ??= {})[BYTECODE_VARIABLE] ??=
              getBytecodeDirectory(environment);
          }),
        remove: (text) =>
          editCodexConfig(text, (config) => {
            for (const key of keys) removeKey(config, "hooks", "state", key);
            if (config.shell_environment_policy?.set?.[BYTECODE_VARIABLE] === getBytecodeDirectory(environment))
              removeKey(config, "shell_environment_policy", "set", BYTECODE_VARIABLE);
          }),
      },
    ];
  },

  postInstall: {
    description: "mark these hooks as trusted in config.toml, since Codex skips any other",
    async run({ environment }) {
      const hashes = await queryInstalledHashes(environment);
      if (hashes.size === 0 || areHooksTrusted(environment, hashes)) return;
      const trustHooks = (text: string): string =>
        editCodexConfig(text, (config) => addTrustedHashes(config, environment, "hooks.json", hashes));
      writeAtomically(getConfigFile(environment), readSettings(getConfigFile(environment), trustHooks));
    },
  },

  findDisablingSettings(environment) {
    const root = findRepositoryRoot(environment.cwd) ?? environment.cwd;
    const inProject = listAncestors(environment.cwd).filter((directory) => isInside(directory, root));
    return [
      ...new Set([
        getConfigFile(environment),
        ...inProject.map((directory) => join(directory, ".codex", "config.toml")),
      ]),
    ]
      .filter((file) => {
        const { features } = readSettings(file, readCodexConfig);
        return (features?.hooks ?? features?.codex_hooks) === false;
      })
      .map((file) => ({ file, setting: "features.hooks" }));
  },

  async findProblems({ environment }) {
    assertNoManagedProvider(environment);
    const hashes = findExecutable(environment, profile) ? await queryInstalledHashes(environment) : undefined;
    return areHooksTrusted(environment, hashes)
      ? []
      : ["config.toml does not trust and enable the guard's hooks, so Codex skips them. Run: skilltrust guard install"];
  },
};
