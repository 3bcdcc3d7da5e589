import type * as z from "zod/mini";
import { getErrorMessage } from "./errors.ts";

/** Where `JSON.parse` gave up. Its own message quotes the text, which may be any file at all. */
export function describeSyntaxError(text: string, error: unknown): string {
  if (text.trim() === "") return "it is empty";
  if (/^<{7} /m.test(text)) return "it holds an unresolved merge conflict";
  const position = / at position (\d+)/.exec(getErrorMessage(error))?.[1];
  return `it is not JSON${position === undefined ? "" : ` at line ${text.slice(0, Number(position)).split("\n").length}`}`;
}

/** The first thing that keeps a value from fitting its schema, for whoever has to repair the file. */
export function describeSchemaError({ issues: [issue] }: z.core.$ZodError): string {
  const where = issue?.path.map(sanitizeKey).join(".") || "its top level";
  if (issue?.code === "unrecognized_keys") return `${where} has an unknown key, ${sanitizeKey(issue.keys[0] ?? "")}`;
  if (issue?.code === "invalid_type") return `${where} must be of type ${issue.expected}`;
  const isTime = issue?.code === "invalid_format" && issue.format === "datetime";
  return `${where} ${isTime ? "must be a time in UTC, such as 2027-06-30T00:00:00Z" : "is not valid"}`;
}

// This ends up in a decision's reason, which models are shown, and a repository writes its own record.
function sanitizeKey(key: PropertyKey): string {
  return /^(?:(?:sha256|identity):[0-9a-f]{64}|[\w$-]{1,24})$/.test(String(key)) ? String(key) : "…";
}

/** Every string among a value's items and fields, however deep. */
export function collectStrings(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(collectStrings) : [];
}
