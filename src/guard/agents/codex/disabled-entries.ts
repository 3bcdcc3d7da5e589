import type { DisabledEntryEditor } from "../../agent-profile.ts";
import { editCodexConfig, readCodexConfig, removeKey } from "./config.ts";

export const editor: DisabledEntryEditor = {
  listKeys(text) {
    // The last entry for a path wins.
    const entries = new Map(readCodexConfig(text).skills?.config?.map(({ path = "", enabled }) => [path, enabled]));
    return [...entries].flatMap(([path, enabled]) => (enabled === false ? path : []));
  },
  edit: (text, addedKeys, removedKeys) =>
    editCodexConfig(text, (config) => {
      const remaining = config.skills?.config?.filter(
        ({ path = "", enabled }) => enabled !== false || !removedKeys.includes(path),
      );
      const entries = [...(remaining ?? []), ...addedKeys.map((path) => ({ path, enabled: false }))];
      if (entries.length > 0) (config.skills ??= {}).config = entries;
      else if (removedKeys.length > 0) removeKey(config, "skills", "config");
    }),
};
