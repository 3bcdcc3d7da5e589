import type { AgentSetup } from "../../setup/agent-setup.ts";
import { createClientPluginEdit } from "../../setup/client-plugin.ts";
import { createLaunch, findDisablingSettings, startsConversation } from "./launch.ts";
import { managed } from "./managed.ts";
import { probe } from "./probe.ts";
import { PLUGIN_FILE, profile } from "./profile.ts";

export const setup: AgentSetup = {
  testedVersions: ["1.19.6", "2.2.5"],
  covered: [
    "the listing, the skill tool, a skill that you invoke, and its load-time commands",
    "reads and @mentions of a skill's files, and the output of searches and shell commands",
  ],
  gaps: ["--pure, and a project's own plugin code"],
  conflictingFlags: ["--pure"],
  probe,
  managed,
  projectSkillDirectory: ".agents/skills",
  createCanaryEvent: (name) => ({ hook_event_name: "PreToolUse", tool_name: "skill", tool_input: { name } }),
  listEdits: (installation) => [createClientPluginEdit(installation, profile, PLUGIN_FILE)],
  findDisablingSettings,
  findProblems: ({ environment }) =>
    /^(?:1|true)$/i.test(environment.variables["OPENCODE_PURE"] ?? "")
      ? ["OPENCODE_PURE disables every plugin. Unset it, or start with: skilltrust run opencode"]
      : [],
  createLaunch,
  shim: { startsConversation },
};
