/** The `hooks` object, which several agents' settings structure alike. */
import type { AgentProfile } from "../agent-profile.ts";
import { NO_REPLY_MESSAGE, type HookCommands } from "../hook/protocol.ts";
import { getJsonArray, getJsonValue, replaceJsonItems } from "./settings-text.ts";

export interface HookGroup {
  readonly matcher?: string;
  readonly hooks: readonly object[];
}

export type HookGroups = Readonly<Record<string, readonly HookGroup[]>>;

// Matches `getCopyDirectory` under any data directory, since that may have moved after the install.
const PINNED_COPY_PATH = /guard[\\/]+[a-z][a-z-]{0,31}-[0-9a-f]{8}[\\/]/;

export function referencesPinnedCopy(value: unknown): boolean {
  return PINNED_COPY_PATH.test(JSON.stringify(value ?? null));
}

export function referencesManagedHook(value: unknown): boolean {
  return /hook\.cjs\W{1,8}[a-z-]{1,32}\W{1,8}managed\b/.test(JSON.stringify(value ?? null));
}

/** Replaces the guard's hooks with `groups`. A hook that the user added to one of the guard's groups stays. */
export function setHookGroups(text: string, groups: HookGroups, isOwned = referencesPinnedCopy): string {
  const events = new Set([...Object.keys(groups), ...Object.keys(getJsonValue(text, ["hooks"]) ?? {})]);
  const isFullyOwned = (group: unknown): boolean =>
    isOwned(group) && ((group as Partial<HookGroup>).hooks ?? []).every(isOwned);
  let edited = text;
  for (const event of events) {
    const path = ["hooks", event];
    if (!groups[event] && !isOwned(getJsonValue(edited, path))) continue;
    for (const [index, group] of getJsonArray(edited, path).entries()) {
      if (isOwned(group) && !isFullyOwned(group))
        edited = replaceJsonItems(edited, [...path, index, "hooks"], isOwned, []);
    }
    edited = replaceJsonItems(edited, path, isFullyOwned, groups[event] ?? []);
  }
  return edited;
}

export function createToolMatcher(agent: AgentProfile): string {
  return Object.keys(agent.tools).join("|");
}

/** Preserves every character, unlike `quoteShellWord`, whose result is for display. */
export function formatPosixCommand(words: readonly string[]): string {
  return words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(" ");
}

export function formatPowerShellCommand(words: readonly string[]): string {
  return `& ${words.map((word) => `'${word.replaceAll("'", "''")}'`).join(" ")}`;
}

/** For an agent that runs hooks in a shell, and continues after any failure but exit code 2. */
export function formatHookCommand({ hook, scan }: HookCommands, scansFirst: boolean): string {
  const scanCommand = scansFirst ? scan : undefined;
  if (process.platform === "win32") {
    const prefix = scanCommand ? `'{}' | ${formatPowerShellCommand(scanCommand)}; ` : "";
    return `${prefix}${formatPowerShellCommand(hook)}; if (-not $?) { exit 2 }`;
  }
  const prefix = scanCommand ? `echo {} | ${formatPosixCommand(scanCommand)}; ` : "";
  return `${prefix}${formatPosixCommand(hook)} || { echo ${formatPosixCommand([NO_REPLY_MESSAGE])} >&2; exit 2; }`;
}
