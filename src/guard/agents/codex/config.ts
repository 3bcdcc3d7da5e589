/** Edits Codex's config.toml, and preserves its comments. */
import { isDeepStrictEqual } from "node:util";
import { parse, patch, stringify } from "@decimalturn/toml-patch";
import { ignoreErrors } from "../../../util/ignore-errors.ts";

export interface CodexConfig {
  features?: { hooks?: boolean; codex_hooks?: boolean };
  skills?: { config?: { path?: string; enabled?: boolean }[] };
  hooks?: { state?: Record<string, { trusted_hash?: string; enabled?: boolean }> };
  shell_environment_policy?: { set?: Record<string, string> };
}

export function readCodexConfig(text: string): CodexConfig {
  return parse(text) as CodexConfig;
}

export function editCodexConfig(text: string, change: (config: CodexConfig) => void): string {
  const config = readCodexConfig(text);
  const before = JSON.stringify(config, stringifyBigInt);
  change(config);
  if (JSON.stringify(config, stringifyBigInt) === before) return text;
  // Before TOML 1.1, an inline table could not end in a comma.
  const patched = patch(seedTableArrays(text, config), config, { inlineTableStart: 9, trailingComma: false });
  // A new table header with only subtables would conflict with the same header if the user pastes one in later.
  const edited = patched.replace(/^\[([\w.]{1,40})\]\r?\n\r?\n(?=\[\[?\1\.)/gm, (lines, name: string) =>
    text.includes(`[${name}]`) ? lines : "",
  );
  const toPlainValue = (value: unknown): unknown => JSON.parse(JSON.stringify(value, stringifyBigInt));
  if (isDeepStrictEqual(toPlainValue(readCodexConfig(edited)), toPlainValue(config))) return edited;
  throw new Error("it could not be edited without changing another setting");
}

/**
 * A new array would be written inline, and the `[[skills.config]]` or `[[hooks.PreToolUse]]` that Codex's manual shows
 * cannot follow an inline array. So each new array starts as a table header, which the patch then follows.
 */
function seedTableArrays(text: string, config: CodexConfig): string {
  const existing = readCodexConfig(text);
  let seeded = text;
  for (const table of ["skills", "hooks"] as const) {
    for (const [key, items] of Object.entries(config[table] ?? {})) {
      if (!Array.isArray(items) || items.length === 0 || Object.hasOwn(existing[table] ?? {}, key)) continue;
      const fields = stringify(items[0], { inlineTableStart: 0, trailingComma: false }).trimEnd();
      const entry = `\n[[${table}.${key}]]\n${fields}\n`;
      const candidate = seeded + (text.includes("\r\n") ? entry.replaceAll("\n", "\r\n") : entry);
      if (ignoreErrors(() => readCodexConfig(candidate))) seeded = candidate;
    }
  }
  return seeded;
}

function stringifyBigInt(_key: string, value: unknown): unknown {
  return typeof value === "bigint" ? String(value) : value;
}

/** Removes a key, and each parent table that becomes empty. */
export function removeKey(table: object | undefined, key: string, ...nestedKeys: string[]): void {
  const value = (table as Record<string, object | undefined> | undefined)?.[key];
  if (table === undefined || value === undefined) return;
  const [next, ...rest] = nestedKeys;
  const keyCount = Object.keys(value).length;
  if (next !== undefined) removeKey(value, next, ...rest);
  if (next === undefined || (keyCount > 0 && Object.keys(value).length === 0)) Reflect.deleteProperty(table, key);
}
