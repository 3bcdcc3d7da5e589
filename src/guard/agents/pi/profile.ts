import type { AgentProfile } from "../../agent-profile.ts";

export const EXTENSION_FILE = "extensions/skilltrust-guard.js";

export const profile: AgentProfile = {
  id: "pi",
  label: "pi",
  program: "pi",
  configDirectory: "$PI_CODING_AGENT_DIR",
  settingsFiles: { user: [EXTENSION_FILE, "settings.json"], project: [".pi/settings.json"] },
  tools: {
    read: { effect: "read", keys: ["path"] },
    grep: { effect: "search", keys: ["path"] },
    write: { effect: "write", keys: ["path"] },
    edit: { effect: "edit", keys: ["path"] },
    bash: { effect: "shell", keys: ["command"] },
    powershell: { effect: "shell", keys: ["command"], usesBackslashPaths: true },
  },
  filtersToolOutput: true,
  savedOutputPattern: /[\\/]pi-(?:bash|powershell|output)-[^\\/]*$/,
  builtInNames: [],
  reloadCommand: "/reload",
};
