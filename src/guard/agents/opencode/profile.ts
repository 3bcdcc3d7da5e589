import type { AgentProfile } from "../../agent-profile.ts";

export const PLUGIN_FILE = "plugins/skilltrust-guard.js";
export const PLUGIN_ID = "skilltrust-guard";

export const profile: AgentProfile = {
  id: "opencode",
  label: "opencode",
  program: "opencode",
  configDirectory: "$XDG_CONFIG_HOME/opencode",
  settingsFiles: { user: [PLUGIN_FILE], project: [] },
  tools: {
    skill: { effect: "load", keys: ["name"] },
    read: { effect: "read", keys: ["filePath", "path"] },
    grep: { effect: "search", keys: ["path"] },
    write: { effect: "write", keys: ["filePath", "path"] },
    edit: { effect: "edit", keys: ["filePath", "path"] },
    apply_patch: { effect: "patch", keys: ["patchText"] },
    bash: { effect: "shell", keys: ["command"], directoryKey: "workdir" },
    // The names in version 2.
    patch: { effect: "patch", keys: ["patchText"] },
    shell: { effect: "shell", keys: ["command"], directoryKey: "workdir" },
  },
  filtersToolOutput: true,
  savedOutputPattern: /[\\/]opencode[\\/](?:tool-output|shell)[\\/]/,
  builtInNames: ["customize-opencode"],
};

export function isVersion1(version: string): boolean {
  return parseInt(version) < 2;
}
