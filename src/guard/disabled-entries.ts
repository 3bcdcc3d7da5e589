/**
 * Some agents build their listing before any hook runs, and omit only the skills that their settings disable. The guard
 * adds entries to those settings for the next start, and stores which entries it owns.
 */
import { existsSync } from "node:fs";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES } from "../storage/formats.ts";
import { getAgentPath, type AgentProfile } from "./agent-profile.ts";
import { getCopyDirectory } from "./pin.ts";

/** Maps the key of each entry that the guard added to the real path of its skill. */
export function readOwnedEntries(environment: Environment, agent: AgentProfile): Map<string, string> {
  const stored = STORED_FILES.guardDisabledEntries(getCopyDirectory(environment, agent)).read();
  return new Map(Object.entries(stored?.switches ?? {}));
}

export interface DisabledEntryUpdate {
  /** The real paths of the untrusted skills that were disabled before the update. */
  readonly alreadyDisabled: string[];
  /** The number of trusted skills that the update re-enabled. */
  readonly enabledCount: number;
}

interface UpdatePlan {
  readonly disabledKeys: Set<string>;
  readonly ownedEntries: Map<string, string>;
  readonly addedKeys: string[];
  readonly removedKeys: string[];
}

/** Disables `untrusted`, and re-enables the rest of `all`. An entry for a skill in another project stays. With `isDeferred`, it disables nothing yet. */
export async function updateDisabledEntries(
  environment: Environment,
  agent: AgentProfile,
  all: readonly SkillLocation[],
  untrusted: readonly SkillLocation[],
  { isDeferred = false } = {},
): Promise<DisabledEntryUpdate> {
  const { disabledEntries } = agent;
  if (!disabledEntries || (untrusted.length === 0 && readOwnedEntries(environment, agent).size === 0))
    return { alreadyDisabled: [], enabledCount: 0 };
  const listEntries = async (locations: readonly SkillLocation[]): Promise<[key: string, realPath: string][]> => {
    const keys = await Promise.all(locations.map(disabledEntries.getKey));
    return locations.flatMap(({ realPath }, index) => (keys[index] === undefined ? [] : [[keys[index], realPath]]));
  };
  const untrustedEntries = await listEntries(untrusted);
  const untrustedKeys = new Map(untrustedEntries);
  const visibleKeys = new Map(await listEntries(all));
  const visiblePaths = new Set(all.map(({ realPath }) => realPath));
  const settingsFile = getAgentPath(environment, agent, disabledEntries.file);
  const editor = await disabledEntries.loadEditor();
  const { readSettings } = await import("./setup/settings-text.ts");

  const planUpdate = (text: string): UpdatePlan => {
    const disabledKeys = new Set(editor.listKeys(text));
    const ownedEntries = readOwnedEntries(environment, agent);
    const isObsolete = (key: string, path: string): boolean =>
      !untrustedKeys.has(key) && (visibleKeys.has(key) || visiblePaths.has(path) || !existsSync(path));
    return {
      disabledKeys,
      ownedEntries,
      addedKeys: isDeferred ? [] : [...untrustedKeys.keys()].filter((key) => !disabledKeys.has(key)),
      removedKeys: [...ownedEntries].flatMap(([key, path]) => (isObsolete(key, path) ? key : [])),
    };
  };
  const initial = readSettings(settingsFile, planUpdate);
  if (initial.addedKeys.length + initial.removedKeys.length > 0) {
    const [{ withLock }, { writeAtomically }] = await Promise.all([
      import("../storage/lock.ts"),
      import("../storage/write.ts"),
    ]);
    const file = STORED_FILES.guardDisabledEntries(getCopyDirectory(environment, agent));
    await withLock(file.path, async () => {
      const { ownedEntries, addedKeys, removedKeys } = readSettings(settingsFile, planUpdate);
      const saveOwnedEntries = (): Promise<void> =>
        file.write({ format: 1, switches: Object.fromEntries(ownedEntries) });
      // An entry is stored as owned for as long as it might be in the settings, so that a kill orphans none.
      for (const key of addedKeys) ownedEntries.set(key, untrustedKeys.get(key) ?? "");
      await saveOwnedEntries();
      writeAtomically(
        settingsFile,
        readSettings(settingsFile, (text) => editor.edit(text, addedKeys, removedKeys)),
      );
      for (const key of removedKeys) ownedEntries.delete(key);
      await saveOwnedEntries();
    });
  }
  return {
    alreadyDisabled: untrustedEntries.flatMap(([key, path]) => (initial.disabledKeys.has(key) ? path : [])),
    enabledCount: initial.removedKeys.filter((key) => visibleKeys.has(key) && initial.disabledKeys.has(key)).length,
  };
}
