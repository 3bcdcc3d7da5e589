/**
 * Abstract values. A string is folded as far as it is known, and each unknown part is one private-use character (a
 * hole) whose code holds that part's taint. Taint therefore keeps its position when a string is parsed as a command.
 */
import { getCharCode } from "../document.ts";
import { TAINT } from "../operation.ts";

export interface Value {
  readonly text: string;
  /** Mutable, as are `items` and `fields`, because code mutates containers. */
  taint: number;
  /** The URL that downloaded data came from. */
  readonly origin?: string;
  /** Other texts that the value has on other branches. */
  readonly variants?: readonly string[];
  /** The qualified name of an external API, such as `requests.Session().post`. */
  readonly api?: string;
  readonly items?: Value[];
  readonly fields?: Map<string, Value>;
  /** The path or URL of an open file or connection. */
  readonly handle?: Value;
  readonly invoke?: (args: readonly Value[], keywords?: ReadonlyMap<string, Value>) => Value;
}

const HOLE_BASE = 0xe000;
export const HOLE_MASK = 0xfff;
const HOLES = /[\uE000-\uEFFF]/g;
const ANY_HOLE = /[\uE000-\uEFFF]/;
/** Up to this length, which most names have, a loop is faster than a call to `ANY_HOLE`. */
const MAX_LOOPED_LENGTH = 12;
const MAX_TEXT_LENGTH = 65_536;
const MAX_VARIANTS = 6;
const MAX_VISITED_VALUES = 400;

export const HOLE = String.fromCharCode(HOLE_BASE);
/** Indexed by taint. V8 allocates a new string for each character above U+00FF that it is asked for. */
const HOLE_TEXTS = Array.from({ length: HOLE_MASK + 1 }, (_, taint) => String.fromCharCode(HOLE_BASE + taint));

/** Sets every property, so that all values share one hidden class. */
export function createValue(text: string, taint = 0, rest?: Partial<Value>): Value {
  return {
    text,
    taint,
    origin: rest?.origin,
    variants: rest?.variants,
    api: rest?.api,
    items: rest?.items,
    fields: rest?.fields,
    handle: rest?.handle,
    invoke: rest?.invoke,
  };
}

export function createUnknown(taint = 0, rest?: Partial<Value>): Value {
  return createValue(HOLE_TEXTS[taint & HOLE_MASK] as string, taint, rest);
}

export function createList(items: Value[]): Value {
  return createUnknown(0, { items });
}

function isHole(code: number): boolean {
  return (code & ~HOLE_MASK) === HOLE_BASE;
}

function hasHole(text: string): boolean {
  const { length } = text;
  if (length > MAX_LOOPED_LENGTH) return ANY_HOLE.test(text);
  for (let index = 0; index < length; index++) if (isHole(getCharCode(text, index))) return true;
  return false;
}

/** Private-use characters in source text, such as icons, must not be taken for taint. */
export function neutralizeHoles(text: string): string {
  return hasHole(text) ? text.replace(HOLES, HOLE) : text;
}

export function isKnown({ text }: Value): boolean {
  return !hasHole(text);
}

export function isUnknown({ text }: Value): boolean {
  return text.length === 1 && isHole(getCharCode(text, 0));
}

export function displayHoles(text: string): string {
  return text.replace(HOLES, "…");
}

export function getHoleTaint(text: string): number {
  if (!hasHole(text)) return 0;
  let taint = 0;
  for (const hole of text.match(HOLES) ?? []) taint |= hole.charCodeAt(0) - HOLE_BASE;
  return taint;
}

/** An unknown value that depends on `values` and on everything that they contain. */
export function deriveValue(values: readonly (Value | undefined)[], extraTaint = 0): Value {
  let taint = extraTaint;
  let origin: string | undefined;
  const pending = [...values];
  for (const value of pending) {
    if (!value) continue;
    taint |= value.taint;
    origin ??= value.origin;
    const children = value.invoke ? undefined : (value.items ?? value.fields?.values());
    if (!children) continue;
    for (const child of children) {
      taint |= child.taint;
      if (pending.length >= MAX_VISITED_VALUES) break;
      pending.push(child);
    }
  }
  return createUnknown(taint, { origin });
}

export function addTaint(value: Value, taint: number): Value {
  return isUnknown(value) && !value.items && !value.fields
    ? createUnknown(value.taint | taint, value)
    : createValue(value.text, value.taint | taint, value);
}

/** The value as a string, with the elements of a container written out. */
export function stringifyValue(value: Value, depth = 5): Value {
  if (!value.items && !value.fields)
    return isUnknown(value) ? createUnknown(value.taint, { origin: value.origin }) : value;
  const whole = deriveValue([value]);
  if (depth === 0 || value.invoke) return whole;
  const entries = value.items?.values().map((item) => ["", item] as const) ?? value.fields?.entries();
  let text = "";
  for (const [key, item] of entries?.take(24) ?? []) {
    if (text.length < 4000) text += `${key && `"${key}": `}${stringifyValue(item, depth - 1).text} `;
  }
  return createValue(whole.taint === getHoleTaint(text) ? text : text + whole.text, whole.taint, {
    origin: whole.origin,
  });
}

export function listTexts({ text, variants = [] }: Value): string[] {
  return [text, ...variants];
}

export function concatValues(values: readonly Value[], separator = ""): Value {
  const parts = values.map((value) => stringifyValue(value));
  const whole = deriveValue(parts);
  if (parts.reduce((sum, { text }) => sum + text.length + separator.length, 0) > MAX_TEXT_LENGTH) return whole;
  const varying = parts.find(({ variants }) => variants);
  const joinWith = (variant?: string): string =>
    parts.map((part) => (part === varying ? (variant ?? part.text) : part.text)).join(separator);
  return createValue(joinWith(), whole.taint, { origin: whole.origin, variants: varying?.variants?.map(joinWith) });
}

/** Concatenates as a program does, and marks text that is built from several files or from fragments of words. */
export function assembleValues(values: readonly Value[], separator = ""): Value {
  const result = concatValues(values, separator);
  const fileCount = values.filter(({ taint }) => taint & TAINT["file-content"]).length;
  const splitWordCount = values.filter(
    ({ text }, index) =>
      separator === "" && /^[a-z]/i.test(text) && /[a-z]/i.test(values[index - 1]?.text.at(-1) ?? ""),
  ).length;
  const isAssembled = isKnown(result) && (fileCount > 1 || splitWordCount > 1);
  return isAssembled ? addTaint(result, TAINT.assembled) : result;
}

/** A value that is either `a` or `b`. */
export function mergeValues(a: Value | undefined, b: Value): Value {
  if (!a || a === b) return b;
  const hasText = (value: Value): boolean => value.text !== "" && !isUnknown(value);
  const [main, other] = hasText(b) || (!hasText(a) && b.text !== "") ? [b, a] : [a, b];
  const taint = a.taint | b.taint;
  const variants = hasText(other) ? [...new Set([...(main.variants ?? []), ...listTexts(other)])] : main.variants;
  const isLostTaint = !hasText(other) && (other.taint & HOLE_MASK & ~main.taint) !== 0;
  const rest = {
    origin: b.origin ?? a.origin,
    variants: (isLostTaint ? [other.text, ...(variants ?? [])] : variants)?.slice(0, MAX_VARIANTS),
    api: b.api ?? a.api,
    items: (a.items?.length ?? 0) > (b.items?.length ?? -1) ? a.items : b.items,
    fields:
      a.fields && b.fields && a.fields.size + b.fields.size < 200
        ? new Map([...a.fields, ...b.fields])
        : (b.fields ?? a.fields),
    handle: b.handle ?? a.handle,
    invoke: b.invoke ?? a.invoke,
  };
  return hasText(main) ? createValue(main.text, taint, rest) : createUnknown(taint, rest);
}

/** One field of a file of settings is at most one secret, and no longer the file. */
export function narrowTaint(taint: number): number {
  const wholeFiles = TAINT["secrets-file"];
  return taint & wholeFiles ? (taint & ~wholeFiles & ~TAINT["file-content"]) | TAINT["secret-variable"] : taint;
}

/** `decode` folds the value when its text is known. */
export function decodeValue(value: Value, decode?: (text: string) => string | undefined): Value {
  const text = decode && isKnown(value) ? decode(value.text) : undefined;
  return text === undefined
    ? deriveValue([value], TAINT.decoded)
    : createValue(neutralizeHoles(text), value.taint | TAINT.decoded);
}
