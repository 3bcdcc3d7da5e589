/** Reads agents' settings files. Claude Code's discovery does not import this module, so its hook loads no parser. */
import { existsSync } from "node:fs";
import { parse, type ParseError } from "jsonc-parser";
import type * as z from "zod/mini";
import type { Scope } from "../skill/location.ts";
import { encodeDiskPath } from "../storage/disk-path.ts";
import { readFileIfPresent } from "../storage/read-file.ts";
import { decodeText } from "../util/decode.ts";
import { getErrorMessage } from "../util/errors.ts";
import { describeSchemaError } from "../util/json.ts";
import { MIB } from "../util/limits.ts";
import type { ConfiguredRoot } from "./agent.ts";
import { listMatchingPaths } from "./disk-paths.ts";

/** Undefined when `file` does not exist, is in an inaccessible directory, or is empty. Errors name `file`. */
export function readSettingsFile<Value>(
  file: string,
  schema: z.ZodMiniType<Value>,
  parseText: (text: string) => unknown = parseJsonc,
): Value | undefined {
  try {
    const path = listMatchingPaths(file).map(encodeDiskPath).find(existsSync);
    const bytes = path && readFileIfPresent(path, 16 * MIB);
    const text = bytes ? decodeText(bytes) : "";
    return text.trim() === "" ? undefined : validateSettings(parseText(text), schema);
  } catch (cause) {
    throw new Error(`could not read ${file}: ${getErrorMessage(cause)}`, { cause });
  }
}

export function validateSettings<Value>(value: unknown, schema: z.ZodMiniType<Value>): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new Error(describeSchemaError(result.error));
}

/** JSON with comments and trailing commas. The error does not quote `text`, which may contain credentials. */
export function parseJsonc(text: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) throw new Error(`it is not JSON at line ${text.slice(0, errors[0].offset).split("\n").length}`);
  return value ?? {};
}

/** The result of `listRoots`, or one unread root for `source` if it throws. */
export function tryListRoots(source: string, scope: Scope, listRoots: () => ConfiguredRoot[]): ConfiguredRoot[] {
  try {
    return listRoots();
  } catch (error) {
    return [{ path: source, scope, unreadReason: `${getErrorMessage(error)}. It may name skill directories` }];
  }
}
