import { join } from "node:path";
import type { SkillLocation } from "../../../skill/location.ts";
import type { Environment } from "../../../storage/environment.ts";
import { resolveRealPath } from "../../../storage/paths.ts";
import { getAgentPath, type AgentProfile } from "../../agent-profile.ts";
import { getSystemDirectory } from "../../setup/system-directory.ts";
import { isUnpackedSkill } from "./system-skills.ts";

const SYSTEM_SKILLS = "skills/.system";

/** The `path` of the skill's entry in `skills.config`. */
export function getDisabledKey({ realPath }: SkillLocation): string | undefined {
  return resolveRealPath(join(realPath, "SKILL.md"));
}

export function getSystemFile(environment: Environment, name: string): string {
  return join(getSystemDirectory(environment, { linux: "etc/codex", win32: "ProgramData/OpenAI/Codex" }), name);
}

export const profile: AgentProfile = {
  id: "codex",
  label: "Codex",
  program: "codex",
  configDirectory: "$CODEX_HOME",
  settingsFiles: { user: ["hooks.json", "config.toml", SYSTEM_SKILLS], project: [".codex/config.toml"] },
  tools: {
    Bash: { effect: "shell", keys: ["command"], directoryKey: "workdir" },
    apply_patch: { effect: "patch", keys: ["command"] },
  },
  // No `filtersToolOutput`: the output of a command that is still running reaches the model with no PostToolUse event.
  builtInNames: [],
  isBuiltIn: (environment, location) => isUnpackedSkill(getAgentPath(environment, profile, SYSTEM_SKILLS), location),
  disabledEntries: {
    file: "config.toml",
    getManagedFile: (environment) => getSystemFile(environment, "requirements.toml"),
    getKey: async (location) => getDisabledKey(location),
    loadEditor: async () => (await import("./disabled-entries.ts")).editor,
  },
};
