import { basename, join } from "node:path";
import type { SkillLocation } from "../../../skill/location.ts";
import { SKILL_FILE } from "../../../skill/skill-file.ts";
import type { Environment } from "../../../storage/environment.ts";
import { readFileIfPresent } from "../../../storage/read-file.ts";
import { ignoreErrors } from "../../../util/ignore-errors.ts";
import { LIMITS } from "../../../util/limits.ts";
import type { AgentProfile } from "../../agent-profile.ts";
import { getSystemDirectory } from "../../setup/system-directory.ts";

export const HOOKS_FILE = "hooks/skilltrust-guard.json";
export const SETTINGS_FILE = "settings.json";
/** Relative to a repository's root. The last one outranks the shared ones. */
export const PROJECT_SETTINGS_FILES = [
  ".claude/settings.json",
  ".github/copilot/settings.json",
  ".claude/settings.local.json",
  ".github/copilot/settings.local.json",
] as const;

/** Set by the hook's command line: it identifies the Copilot CLI process. */
export const PROCESS_VARIABLE = "SKILLTRUST_AGENT_PROCESS";
/** Set by the launcher: an `AgentState` in JSON, with the directories that command-line flags add. */
export const STATE_VARIABLE = "SKILLTRUST_AGENT_STATE";

const SYSTEM_DIRECTORIES = { linux: "etc/github-copilot", win32: "ProgramData/GitHub/Copilot" };

export function getPolicyHooksFile(environment: Environment): string {
  return join(getSystemDirectory(environment, SYSTEM_DIRECTORIES), "policy.d", "skilltrust-guard.json");
}

/** The skill's entry in `disabledSkills`, which is case-sensitive. Undefined when Copilot CLI might derive another. */
export async function getDisabledKey(location: SkillLocation): Promise<string | undefined> {
  const file = location.kind === "skill" ? join(location.realPath, SKILL_FILE) : location.realPath;
  const bytes = ignoreErrors(() => readFileIfPresent(file, LIMITS.fileBytes));
  if (!bytes) return undefined;
  const { parseFrontmatter } = await import("../../../skill/frontmatter.ts");
  const { fields, status } = parseFrontmatter(new TextDecoder().decode(bytes));
  const [{ path }] = location.discoveredPaths;
  const { name = location.kind === "skill" ? basename(path) : basename(path, ".md") } = fields;
  const hasOneName =
    "name" in fields || location.discoveredPaths.every((seen) => basename(seen.path) === basename(path));
  if (status === "too-complex" || !hasOneName || typeof name !== "string") return undefined;
  return /^[\w.:-]+(?: [\w.:-]+)*$/.test(name) ? name.replaceAll(" ", "-") : undefined;
}

export const profile: AgentProfile = {
  id: "github-copilot",
  label: "Copilot CLI",
  program: "copilot",
  configDirectory: "$COPILOT_HOME",
  settingsFiles: { user: [HOOKS_FILE, SETTINGS_FILE, "config.json"], project: PROJECT_SETTINGS_FILES },
  // The model decides which of the editing and search tools Copilot CLI offers.
  tools: {
    skill: { effect: "load", keys: ["skill"] },
    view: { effect: "read", keys: ["path"] },
    grep: { effect: "search", keys: ["paths", "path"] },
    rg: { effect: "search", keys: ["paths", "path"] },
    create: { effect: "write", keys: ["path"] },
    edit: { effect: "edit", keys: ["path"] },
    str_replace_editor: { effect: "edit", keys: ["path"] },
    apply_patch: { effect: "patch", keys: ["input", "patch"] },
    bash: { effect: "shell", keys: ["command"] },
    powershell: { effect: "shell", keys: ["command"], usesBackslashPaths: true },
  },
  filtersToolOutput: true,
  savedOutputPattern: /copilot-(?:tool-output|detached)/,
  builtInNames: ["customize-cloud-agent", "discover-resources", "github-pr-media"],
  disabledEntries: {
    file: SETTINGS_FILE,
    getManagedFile: getPolicyHooksFile,
    getKey: getDisabledKey,
    loadEditor: async () => (await import("./disabled-entries.ts")).editor,
  },
};

/** These return more output of a command that is still running. */
export const SHELL_OUTPUT_TOOLS = ["read", "write", "stop"].flatMap((verb) => [`${verb}_bash`, `${verb}_powershell`]);
