import { join } from "node:path";
import { readDeclaredName } from "../../../load/names.ts";
import type { SkillLocation } from "../../../skill/location.ts";
import type { Environment } from "../../../storage/environment.ts";
import type { AgentProfile } from "../../agent-profile.ts";
import { getSystemDirectory } from "../../setup/system-directory.ts";

const SYSTEM_DIRECTORIES = {
  linux: "etc/gemini-cli",
  darwin: "Library/Application Support/GeminiCli",
  win32: "ProgramData/gemini-cli",
};

export function getSystemSettingsFile(environment: Environment): string {
  return join(getSystemDirectory(environment, SYSTEM_DIRECTORIES), "settings.json");
}

/** The skill's entry in `skills.disabled`. Undefined when Gemini CLI might parse its name differently. */
export async function getDisabledKey(location: SkillLocation): Promise<string | undefined> {
  const name = ((await readDeclaredName(location)) ?? location.discoveredPaths[0].name).replace(/[:\\/<>*?"|]/g, "-");
  return /^[\p{L}\p{M}\p{N}_ .-]{1,128}$/u.test(name) ? name.toLowerCase() : undefined;
}

export const profile: AgentProfile = {
  id: "gemini-cli",
  label: "Gemini CLI",
  program: "gemini",
  configDirectory: "$GEMINI_CLI_HOME/.gemini",
  settingsFiles: {
    user: ["settings.json", "extensions/skilltrust-guard", "extensions/extension-enablement.json"],
    project: [".gemini/settings.json"],
  },
  tools: {
    activate_skill: { effect: "load", keys: ["name"] },
    read_file: { effect: "read", keys: ["file_path"] },
    read_many_files: { effect: "read", keys: ["include"], readsDirectories: true },
    grep_search: { effect: "search", keys: ["dir_path", "path"] },
    write_file: { effect: "edit", keys: ["file_path"] },
    replace: { effect: "edit", keys: ["file_path"] },
    run_shell_command: { effect: "shell", keys: ["command"], directoryKey: "dir_path" },
  },
  filtersToolOutput: true,
  savedOutputPattern: /background-processes[\\/]/,
  builtInNames: ["antigravity-support", "skill-creator"],
  disabledEntries: {
    file: "settings.json",
    getManagedFile: getSystemSettingsFile,
    getKey: getDisabledKey,
    loadEditor: async () => (await import("./disabled-entries.ts")).editor,
  },
};
