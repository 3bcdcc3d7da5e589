/** Gemini CLI's system settings have the last word on single values, and their lists are merged with the others'. */
import { randomBytes } from "node:crypto";
import type { ManagedSetup } from "../../setup/agent-setup.ts";
import { referencesManagedHook, setHookGroups } from "../../setup/hook-groups.ts";
import { getJsonValue, setJsonValue } from "../../setup/settings-text.ts";
import { createHookGroups } from "./hook-settings.ts";
import { getSystemSettingsFile } from "./profile.ts";

const ENABLED_PATH = ["hooksConfig", "enabled"];

/** Any settings file can disable a hook by its name, so the name is one that a repository's author cannot know. */
function getHookName(text: string): string {
  return /skilltrust-managed-[0-9a-f]{16}/.exec(text)?.[0] ?? `skilltrust-managed-${randomBytes(8).toString("hex")}`;
}

export const managed: ManagedSetup = {
  gaps: [
    "a directory that Gemini CLI does not trust, where it runs no system hook: each user also needs skilltrust guard install",
    "a user who sets GEMINI_CLI_SYSTEM_SETTINGS_PATH, or lists the hook in hooksConfig.disabled",
  ],
  listEdits: ({ environment, commands }) => [
    {
      file: getSystemSettingsFile(environment),
      add(text) {
        if (getJsonValue(text, ENABLED_PATH) === false)
          throw new Error("it sets hooksConfig.enabled to false, so the guard cannot run");
        const groups = createHookGroups(commands, getHookName(text));
        return setJsonValue(setHookGroups(text, groups, referencesManagedHook), ENABLED_PATH, true);
      },
      remove(text) {
        const edited = setHookGroups(text, {}, referencesManagedHook);
        // The administrator's other hooks may depend on the same setting.
        const isUnused = edited !== text && getJsonValue(edited, ["hooks"]) === undefined;
        return isUnused ? setJsonValue(edited, ENABLED_PATH, undefined) : edited;
      },
    },
  ],
};
