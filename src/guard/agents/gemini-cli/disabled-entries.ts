import type { DisabledEntryEditor } from "../../agent-profile.ts";
import { getJsonArray, replaceJsonItems } from "../../setup/settings-text.ts";

const PATH = ["skills", "disabled"];

export const editor: DisabledEntryEditor = {
  listKeys: (text) => getJsonArray(text, PATH).map((name) => String(name).toLowerCase()),
  edit: (text, addedKeys, removedKeys) =>
    replaceJsonItems(text, PATH, (name) => removedKeys.includes(String(name)), addedKeys),
};
