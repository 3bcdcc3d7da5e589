/** Constant folding and taint propagation for operators, member access and iteration. */
import { reverseText } from "../decode/encodings.ts";
import { TAINT } from "../operation.ts";
import type { Operator } from "../parse/syntax.ts";
import type { Runtime } from "./runtime.ts";
import {
  assembleValues,
  concatValues,
  createList,
  createUnknown,
  createValue,
  deriveValue,
  isKnown,
  isUnknown,
  mergeValues,
  narrowTaint,
  type Value,
} from "./value.ts";

const MAX_UNROLLED = 24;
const MAX_API_LENGTH = 120;
const URL_PARTS: ReadonlySet<string> = new Set(["hostname", "host", "href", "origin"]);
const METADATA_NAMES: ReadonlySet<string> = new Set(
  "length size status status_code statusCode ok returncode".split(" "),
);
/** What is derived from a key to be shown or sent in its place. */
const PUBLIC_KEY_NAMES: ReadonlySet<string> = new Set(["address", "publicKey", "public_key", "signature"]);
/** Names of the global object, through which any built-in can be reached. */
const GLOBAL_PREFIX =
  /^(?:builtins|__builtins__|globalThis|global|window|(?:globals|vars)\(\)|sys\.modules)\.|\.__dict__/g;

/** Replaces each placeholder of a format string with the next of `values`, or with the keyword that it names. */
export function formatText(
  template: Value,
  placeholder: RegExp,
  values: readonly Value[],
  keywords?: ReadonlyMap<string, Value>,
): Value {
  let index = 0;
  const parts = template.text
    .split(placeholder)
    .map((part, position) =>
      position % 2 === 0
        ? createValue(part, template.taint)
        : (keywords?.get(part) ?? values[index++] ?? createUnknown()),
    );
  return concatValues(parts.length > 1 ? parts : [template, deriveValue(values)]);
}

export function reverseValue(value: Value): Value {
  const { items } = value;
  if (!items)
    return isKnown(value) ? createValue(reverseText(value.text), value.taint | TAINT.decoded) : deriveValue([value]);
  const isCharacters = items.length > 4 && items.every((item) => item.text.length === 1 && isKnown(item));
  return createList(items.toReversed().map((item) => (isCharacters ? createValue(item.text, TAINT.decoded) : item)));
}

export function applyOperator(operator: Operator, operands: readonly Value[]): Value {
  const [left = createUnknown(), right = createUnknown()] = operands;
  switch (operator) {
    case "concat":
      return left.items ? createList([...left.items, ...(right.items ?? [right])]) : assembleValues(operands);
    case "join-path":
      return concatValues(operands, "/");
    case "format":
      return formatText(left, /%([sdr])/, right.items ?? [right]);
    case "xor":
      return deriveValue(operands, TAINT.decoded);
    case "reverse":
      return reverseValue(left);
    case "choose":
      return operands.reduceRight((merged, operand) => mergeValues(merged, operand));
    case "test":
      return createUnknown();
    case "derive":
      return deriveValue(operands);
  }
}

/** The values that a loop variable takes. A long list is merged into its last elements. */
export function listElements(iterable: Value): Value[] {
  const { items } = iterable;
  if (!items || items.length === 0) {
    // The text of a directory listing is the pattern of its paths.
    return [iterable.taint & TAINT["file-listing"] && !isUnknown(iterable) ? iterable : deriveValue([iterable])];
  }
  const elements = iterable.taint === 0 ? items : [...items, createUnknown(iterable.taint)];
  if (elements.length <= MAX_UNROLLED) return [...elements];
  return [
    ...elements.slice(0, MAX_UNROLLED),
    elements.slice(MAX_UNROLLED, 2000).reduce((merged, item) => mergeValues(merged, item)),
  ];
}

/** `isCallee` is true for a method, whose result depends on all of `object`. */
export function getMember(
  object: Value,
  key: Value,
  apis: { readonly properties: ReadonlyMap<string, Value> },
  runtime: Runtime,
  isCallee = false,
): Value {
  const name = key.text;
  const field =
    object.fields?.get(name) ?? (object.items && /^\d+$/.test(name) ? object.items[Number(name)] : undefined);
  if (field) return field;
  const isNamed = isKnown(key);
  if (!isCallee && object.taint & TAINT.environment && !/^\d+$/.test(name)) {
    // A key that came from enumerating the environment selects every variable in turn.
    return isNamed ? runtime.readVariable(name) : createUnknown(key.taint & TAINT.environment);
  }
  if (!isNamed && !isCallee) {
    const candidates = object.items ?? object.fields?.values().take(MAX_UNROLLED).toArray() ?? [];
    const merged = candidates.slice(0, MAX_UNROLLED).reduce<Value | undefined>(mergeValues, undefined);
    if (merged && object.taint === 0) return merged;
  }
  const isApi = object.api !== undefined && isNamed && object.api.length < MAX_API_LENGTH;
  const api = isApi ? `${object.api}.${name}`.replace(GLOBAL_PREFIX, "") : undefined;
  const property = api === undefined ? undefined : apis.properties.get(api);
  if (property) return createValue(property.text, property.taint, { api });
  if (name === "name" && object.handle) return object.handle;
  if (URL_PARTS.has(name) && !isUnknown(object)) return object;
  if (name === "parent" && !isUnknown(object)) return createValue(object.text.replace(/\/[^/]*$/, ""), object.taint);
  if (METADATA_NAMES.has(name)) return createUnknown();
  if (PUBLIC_KEY_NAMES.has(name)) return createUnknown(0, { api });
  const { origin, handle } = object;
  return createUnknown(isCallee || !isNamed ? object.taint : narrowTaint(object.taint), { api, origin, handle });
}
