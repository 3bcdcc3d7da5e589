/** Edits an agent's JSON settings as text, which preserves comments, key order and whitespace. */
import { isDeepStrictEqual } from "node:util";
import { applyEdits, findNodeAtLocation, modify, parse, parseTree, type JSONPath, type ParseError } from "jsonc-parser";
import { getErrorMessage, SkilltrustError } from "../../util/errors.ts";
import { readFileIfPresent } from "../../storage/read-file.ts";

const BYTE_ORDER_MARK = "\uFEFF";

/** Calls `use` with the text of `file`, which is empty when the file is missing. An error names the file. */
export function readSettings<Result>(file: string, use: (text: string) => Result): Result {
  try {
    // Bytes that are not UTF-8 would be lost on writing, so they are an error.
    return use(new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileIfPresent(file)));
  } catch (cause) {
    throw new SkilltrustError(
      "settings-unreadable",
      `could not use ${file}: ${getErrorMessage(cause).split("\n", 1)[0]}`,
      {
        hint: "It was left as it is. Repair it, then try again.",
        cause,
      },
    );
  }
}

export function getJsonValue(text: string, path: JSONPath): unknown {
  const errors: ParseError[] = [];
  const body = text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text;
  const root: unknown = parse(body, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  if (errors[0]) throw new Error(`it is not JSON, at line ${body.slice(0, errors[0].offset).split("\n").length}`);
  return path.reduce((value: unknown, key, depth) => {
    if (value === undefined) return undefined;
    if (typeof value === "object" && value !== null && Array.isArray(value) === (typeof key === "number"))
      return (value as Record<string, unknown>)[key];
    throw new Error(`${path.slice(0, depth).join(".") || "its top level"} is not an object`);
  }, root);
}

export function getJsonArray(text: string, path: JSONPath): unknown[] {
  const list = getJsonValue(text, path) ?? [];
  if (!Array.isArray(list)) throw new Error(`${path.join(".")} is not a list`);
  return list;
}

/** An undefined `value` removes the key, and each parent that becomes empty. */
export function setJsonValue(text: string, path: JSONPath, value: unknown): string {
  if (isDeepStrictEqual(getJsonValue(text, path), value)) return text;
  const byteOrderMark = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
  const body = text.slice(byteOrderMark.length).trim() === "" ? "{}\n" : text.slice(byteOrderMark.length);
  const indent = /^[ \t]+(?=")/m.exec(body)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  const edited = byteOrderMark + applyEdits(body, modify(body, path, value, { formattingOptions }));
  if (value !== undefined) {
    // Of two equal keys, the editor changes the first and an agent reads the last.
    if (JSON.stringify(getJsonValue(edited, path)) === JSON.stringify(value)) return edited;
    throw new Error(`it has the key ${path[0]}, or one inside it, twice`);
  }
  const parent = path.slice(0, -1);
  return parent.length > 0 && isEmptyContainer(edited.slice(byteOrderMark.length), parent)
    ? setJsonValue(edited, parent, undefined)
    : edited;
}

/** A comment counts as content. */
function isEmptyContainer(body: string, path: JSONPath): boolean {
  const tree = parseTree(body);
  const node = tree && findNodeAtLocation(tree, path);
  return node !== undefined && body.slice(node.offset + 1, node.offset + node.length - 1).trim() === "";
}

/**
 * Replaces the owned items of an array with `items`. Indexes are reused, since an agent may identify a hook by its
 * index.
 */
export function replaceJsonItems(
  text: string,
  path: JSONPath,
  isOwned: (item: unknown) => boolean,
  items: readonly unknown[],
): string {
  const list = getJsonArray(text, path);
  const indexes = list.flatMap((item, index) => (isOwned(item) ? index : []));
  const filled = items.reduce(
    (edited: string, item, index) =>
      setJsonValue(edited, [...path, indexes[index] ?? list.length + index - indexes.length], item),
    text,
  );
  return indexes
    .slice(items.length)
    .reduceRight((edited, index) => setJsonValue(edited, [...path, index], undefined), filled);
}
