import { join } from "node:path";
import type { Environment } from "../../../storage/environment.ts";
import { ignoreErrors } from "../../../util/ignore-errors.ts";
import { getAgentPath } from "../../agent-profile.ts";
import type { AgentSetup, DisablingSetting } from "../../setup/agent-setup.ts";
import { createClientPluginEdit, renderClientPlugin } from "../../setup/client-plugin.ts";
import { getJsonArray, readSettings } from "../../setup/settings-text.ts";
import { probe } from "./probe.ts";
import { EXTENSION_FILE, profile } from "./profile.ts";

const ARGUMENTS_WITHOUT_CONVERSATION = new Set(
  "install remove uninstall update list config auth mcp --version -v --help -h".split(" "),
);

/** An exclusion in `extensions` applies to the user's directory, and to any path that the same list names. */
function findDisablingSettings(environment: Environment): DisablingSetting[] {
  const userFile = getAgentPath(environment, profile, "settings.json");
  return [userFile, join(environment.cwd, ".pi", "settings.json")].flatMap((file) => {
    const entries =
      ignoreErrors(() => readSettings(file, (text) => getJsonArray(text, ["extensions"]).map(String))) ?? [];
    const mayExcludeGuard = entries.some((entry) => /^(?:[!-].*skilltrust|![*/]+(?:\.js)?$)/.test(entry));
    return mayExcludeGuard ? { file, setting: "an exclusion in extensions" } : [];
  });
}

export const setup: AgentSetup = {
  testedVersions: ["1.12.0"],
  covered: ["the listing, /skill:name, reads and @file arguments, and the output of searches and shell commands"],
  gaps: ["without the shim: --no-extensions", "a project's own extension code"],
  conflictingFlags: [],
  probe,
  projectSkillDirectory: ".agents/skills",
  createCanaryEvent: (_name, directory) => ({
    hook_event_name: "PreToolUse",
    tool_name: "read",
    tool_input: { path: join(directory, "SKILL.md") },
  }),
  listEdits: (installation) => [createClientPluginEdit(installation, profile, EXTENSION_FILE)],
  findDisablingSettings,
  findProblems: () => [],

  // pi loads an extension that the command line names whatever the settings say, and loads each path once.
  createLaunch(request) {
    const file = request.installed
      ? getAgentPath(request.environment, profile, EXTENSION_FILE)
      : request.saveFile("skilltrust-guard.js", renderClientPlugin(request, profile));
    const { args } = request;
    return {
      args: ARGUMENTS_WITHOUT_CONVERSATION.has(args[0] ?? "") ? args : ["--extension", file, ...args],
      disabled: [],
    };
  },
  shim: { startsConversation: ([first = ""]) => !ARGUMENTS_WITHOUT_CONVERSATION.has(first) },
};
