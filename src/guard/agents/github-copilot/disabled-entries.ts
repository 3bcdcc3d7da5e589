import type { DisabledEntryEditor } from "../../agent-profile.ts";
import { getJsonArray, replaceJsonItems } from "../../setup/settings-text.ts";

const PATH = ["disabledSkills"];

export const editor: DisabledEntryEditor = {
  listKeys: (text) => getJsonArray(text, PATH).map(String),
  edit: (text, addedKeys, removedKeys) =>
    replaceJsonItems(text, PATH, (name) => removedKeys.includes(String(name)), addedKeys),
};
