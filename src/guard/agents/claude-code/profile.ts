import { join } from "node:path";
import type { AgentProfile } from "../../agent-profile.ts";
import { SAVED_OUTPUT_PATTERN } from "./plugin-protocol.ts";

export const PLUGIN_ID = "skilltrust-guard@inline";

// Cursor imports Claude Code's hooks, runs `command` without `args`, and blocks the action unless it gets JSON.
const HOOK_WRAPPER = `#!/bin/sh
if [ $# -eq 0 ]; then
  command -p cat >/dev/null
  echo '{}'
  exit 0
fi
unset NODE_OPTIONS
exec "$@"
`;

export const profile: AgentProfile = {
  id: "claude-code",
  label: "Claude Code",
  program: "claude",
  configDirectory: "$CLAUDE_CONFIG_DIR",
  settingsFiles: { user: ["settings.json"], project: [".claude/settings.json", ".claude/settings.local.json"] },
  tools: {
    Skill: { effect: "load", keys: ["skill"] },
    Read: { effect: "read", keys: ["file_path"] },
    Grep: { effect: "search", keys: ["path"] },
    Write: { effect: "write", keys: ["file_path"] },
    Edit: { effect: "write", keys: ["file_path"] },
    MultiEdit: { effect: "write", keys: ["file_path"] },
    NotebookEdit: { effect: "write", keys: ["notebook_path"] },
    Bash: { effect: "shell", keys: ["command"] },
    PowerShell: { effect: "shell", keys: ["command"], usesBackslashPaths: true },
    Monitor: { effect: "shell", keys: ["command"], bypassesFilter: true },
  },
  filtersToolOutput: true,
  savedOutputPattern: SAVED_OUTPUT_PATTERN,
  // The guard's plugin also reports the built-in names, which covers those of later versions.
  builtInNames: (
    "batch claude-api code-review dataviz debug deep-research doctor fewer-permission-prompts init insights " +
    "keybindings-help loop plugin-authoring review run run-skill-generator schedule security-review simplify " +
    "statusline team-onboarding update-config verify workflow-authoring"
  ).split(" "),
  nestedSkillDirectory: ".claude/skills",
  ignoresInnerSkills: true,
  // On a name collision, a nested skill is called `apps/web:deploy`, and a synced one `anthropic-skills:pdf`.
  getQualifierPath: (qualifier) =>
    qualifier === "anthropic-skills" ? join("skills", "synced") : join(qualifier, ".claude"),
  hookWrapper: HOOK_WRAPPER,
  reloadCommand: "/reload-skills",
};
