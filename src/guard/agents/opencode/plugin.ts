/** The guard's plugin for opencode. Version 1 calls `server` and version 2 calls `setup`, so one file serves both. */
import type { PluginSettings } from "../../hook/protocol.ts";
import { createHooks, type ContextV1 } from "./plugin-v1.ts";
import { registerHooks, type ContextV2 } from "./plugin-v2.ts";
import { PLUGIN_ID } from "./profile.ts";

declare const PINNED: PluginSettings;

export default {
  id: PLUGIN_ID,
  server: async (context: ContextV1): Promise<object> => createHooks(PINNED, context),
  setup: (context: ContextV2): Promise<() => void> => registerHooks(PINNED, context),
};
