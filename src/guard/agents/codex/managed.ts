/** A hook in `requirements.toml` needs no trusted hash, and no other config can disable it. */
import type { ManagedSetup } from "../../setup/agent-setup.ts";
import { referencesManagedHook, type HookGroup, type HookGroups } from "../../setup/hook-groups.ts";
import { editCodexConfig, removeKey, type CodexConfig } from "./config.ts";
import { createHookGroups } from "./hook-settings.ts";
import { getSystemFile } from "./profile.ts";

/** Replaces the guard's groups with `groups`, and returns whether there were any. */
function setGuardGroups(config: CodexConfig, groups: HookGroups): boolean {
  const hooks = (config.hooks ?? {}) as Record<string, unknown>;
  const hadGuard = referencesManagedHook(hooks);
  for (const event of new Set([...Object.keys(hooks), ...Object.keys(groups)])) {
    if (!groups[event] && !referencesManagedHook(hooks[event])) continue;
    const others = ((hooks[event] ?? []) as HookGroup[]).filter((group) => !referencesManagedHook(group));
    hooks[event] = [...others, ...(groups[event] ?? [])];
    if (others.length === 0 && !groups[event]) Reflect.deleteProperty(hooks, event);
  }
  if (Object.keys(hooks).length > 0) config.hooks = hooks;
  else if (hadGuard) delete config.hooks;
  return hadGuard;
}

export const managed: ManagedSetup = {
  gaps: [
    "the input to a command that is still running, and its output until it exits",
    "Python's bytecode is kept out of skills only by a user's own guard install",
  ],
  listEdits: ({ environment, commands }) => [
    {
      file: getSystemFile(environment, "requirements.toml"),
      add: (text) =>
        editCodexConfig(text, (config) => {
          if ((config.features?.hooks ?? config.features?.codex_hooks) === false)
            throw new Error("it sets features.hooks to false, so the guard cannot run");
          (config.features ??= {}).hooks = true;
          setGuardGroups(config, createHookGroups(commands));
        }),
      remove: (text) =>
        editCodexConfig(text, (config) => {
          // The administrator's other hooks may depend on the same feature.
          if (setGuardGroups(config, {}) && !config.hooks) removeKey(config, "features", "hooks");
        }),
    },
  ],
};
