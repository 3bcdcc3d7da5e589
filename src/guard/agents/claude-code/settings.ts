/** Reads the settings of Claude Code that affect the guard and plugins. */
import { join } from "node:path";
import * as z from "zod/mini";
import type { Environment } from "../../../storage/environment.ts";
import { findRepositoryRoot } from "../../../storage/paths.ts";
import { readJsonFile } from "../../../storage/json-file.ts";
import type { SkillLocation } from "../../../skill/location.ts";
import { getAgentPath } from "../../agent-profile.ts";
import { PLUGIN_ID, profile } from "./profile.ts";

const settingsSchema = z.object({
  disableAllHooks: z.optional(z.unknown()),
  enabledPlugins: z.catch(z.record(z.string(), z.unknown()), {}),
});

/** Lowest precedence first. */
export function listSettingsFiles(environment: Environment): string[] {
  const projects = new Set([findRepositoryRoot(environment.cwd) ?? environment.cwd, environment.cwd]);
  const projectFiles = [...projects].flatMap((directory) =>
    profile.settingsFiles.project.map((file) => join(directory, file)),
  );
  return [...new Set([getAgentPath(environment, profile, "settings.json"), ...projectFiles])];
}

function readSettingsFile(file: string): z.infer<typeof settingsSchema> {
  try {
    return readJsonFile(file, settingsSchema) ?? { enabledPlugins: {} };
  } catch {
    // Claude Code ignores a file that is not JSON.
    return { enabledPlugins: {} };
  }
}

/** The setting in `file` that disables the guard or its plugin. */
export function findDisablingSetting(file: string): string | undefined {
  const { disableAllHooks, enabledPlugins } = readSettingsFile(file);
  if (disableAllHooks === true) return "disableAllHooks";
  return enabledPlugins[PLUGIN_ID] === false ? "enabledPlugins" : undefined;
}

/** A disabled plugin's skills are in no listing, so the user needs no notice about them. */
export function excludeDisabledPlugins<Item extends { location: SkillLocation }>(
  environment: Environment,
  items: readonly Item[],
): readonly Item[] {
  if (!items.some(({ location }) => location.plugin)) return items;
  const enabled: Record<string, unknown> = {};
  for (const file of listSettingsFiles(environment)) Object.assign(enabled, readSettingsFile(file).enabledPlugins);
  return items.filter(
    ({ location: { plugin } }) => !plugin || enabled[`${plugin.name}@${plugin.marketplace}`] !== false,
  );
}
