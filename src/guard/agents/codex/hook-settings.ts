/** The guard's hooks in Codex's settings. Codex silently skips a hook until `hooks.state` contains the hook's hash. */
import { join } from "node:path";
import * as z from "zod/mini";
import type { Environment } from "../../../storage/environment.ts";
import { resolveRealPath } from "../../../storage/paths.ts";
import { VERSION } from "../../../util/version.ts";
import { getAgentPath } from "../../agent-profile.ts";
import type { HookCommands } from "../../hook/protocol.ts";
import { createSandbox, writeFiles } from "../../probe/sandbox.ts";
import {
  createToolMatcher,
  formatHookCommand,
  referencesPinnedCopy,
  type HookGroup,
  type HookGroups,
} from "../../setup/hook-groups.ts";
import { queryAgent } from "../../setup/programs.ts";
import { getJsonArray, readSettings } from "../../setup/settings-text.ts";
import { readCodexConfig, type CodexConfig } from "./config.ts";
import { profile } from "./profile.ts";

const EVENT_KEYS = {
  SessionStart: "session_start",
  UserPromptSubmit: "user_prompt_submit",
  PreToolUse: "pre_tool_use",
  PostToolUse: "post_tool_use",
};
// Codex continues when a hook times out, so this is much longer than the hook's own deadline.
const TIMEOUT_SECONDS = 600;
const OFFLINE_CONFIG = "[analytics]\nenabled = false\n[features]\nplugins = false\napps = false\n";

export const getHooksFile = (environment: Environment): string => getAgentPath(environment, profile, "hooks.json");
export const getConfigFile = (environment: Environment): string => getAgentPath(environment, profile, "config.toml");

export function createHookGroups(commands: HookCommands): HookGroups {
  const createHooks = (scansFirst: boolean): HookGroup["hooks"] => [
    { type: "command", command: formatHookCommand(commands, scansFirst), timeout: TIMEOUT_SECONDS },
  ];
  return {
    SessionStart: [{ hooks: createHooks(true) }],
    UserPromptSubmit: [{ hooks: createHooks(true) }],
    PreToolUse: [{ matcher: `^(${createToolMatcher(profile)})$`, hooks: createHooks(false) }],
    PostToolUse: [{ matcher: "^Bash$", hooks: createHooks(false) }],
  };
}

const hookSchema = z.object({ key: z.string(), command: z.optional(z.nullable(z.string())), currentHash: z.string() });
const listSchema = z.object({
  id: z.literal(2),
  result: z.object({ data: z.array(z.object({ hooks: z.array(hookSchema) })) }),
});

/** Maps the id of each of the guard's hooks, `<event>:<group index>:<hook index>`, to its hash. */
export type HookHashes = ReadonlyMap<string, string>;

/** Only Codex can compute a hook's hash. It runs in a sandbox, with `hooksText` as its hooks.json. */
export async function queryHookHashes(live: Environment, hooksText: string): Promise<HookHashes> {
  using sandbox = createSandbox(live);
  const { environment } = sandbox;
  writeFiles({ [getHooksFile(environment)]: hooksText, [getConfigFile(environment)]: OFFLINE_CONFIG });
  const requests = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "skilltrust", version: VERSION } } },
    { method: "initialized" },
    { id: 2, method: "hooks/list", params: { cwds: [environment.home] } },
  ];
  const response = await queryAgent(environment, profile, ["app-server"], requests, listSchema);
  const hooks = response?.result.data.flatMap((entry) => entry.hooks) ?? [];
  return new Map(
    hooks
      .filter(({ command }) => referencesPinnedCopy(command))
      .map(({ key, currentHash }) => [key.split(":").slice(-3).join(":"), currentHash]),
  );
}

/** The ids of the guard's hooks in the user's hooks.json. */
export function listInstalledHookIds(environment: Environment): string[] {
  return readSettings(getHooksFile(environment), (text) =>
    Object.entries(EVENT_KEYS).flatMap(([event, eventKey]) =>
      getJsonArray(text, ["hooks", event]).flatMap((group, index) =>
        referencesPinnedCopy(group) ? `${eventKey}:${index}:0` : [],
      ),
    ),
  );
}

/** The keys in `hooks.state` of a hook in `fileName`. Codex resolves links in its home only when CODEX_HOME is set. */
export function listStateKeys(environment: Environment, fileName: string, hookId: string): string[] {
  const directory = getAgentPath(environment, profile);
  const directories = new Set([directory, resolveRealPath(directory) ?? directory]);
  return [...directories].map((each) => `${join(each, fileName)}:${hookId}`);
}

export function addTrustedHashes(
  config: CodexConfig,
  environment: Environment,
  fileName: string,
  hashes: HookHashes,
): void {
  for (const [hookId, hash] of hashes) {
    for (const key of listStateKeys(environment, fileName, hookId)) {
      const state = (((config.hooks ??= {}).state ??= {})[key] ??= {});
      state.trusted_hash = hash;
      delete state.enabled;
    }
  }
}

/** Whether config.toml trusts and enables every installed hook. Without `hashes`, any stored hash counts. */
export function areHooksTrusted(environment: Environment, hashes?: HookHashes): boolean {
  const { state = {} } = readSettings(getConfigFile(environment), readCodexConfig).hooks ?? {};
  const hookIds = listInstalledHookIds(environment);
  const isTrusted = (hookId: string): boolean =>
    listStateKeys(environment, "hooks.json", hookId).every((key) => {
      const { trusted_hash: hash, enabled = true } = state[key] ?? {};
      return enabled && hash !== undefined && (hashes === undefined || hash === hashes.get(hookId));
    });
  return hookIds.length > 0 && hookIds.every(isTrusted);
}
