/** Calls to code outside the skill. Each language maps its API names to the handlers in handlers.ts. */
import { TAINT, type OperationKind, type TaintLabel } from "../operation.ts";
import { listElements } from "./operators.ts";
import type { Runtime } from "./runtime.ts";
import { createList, createUnknown, createValue, deriveValue, type Value } from "./value.ts";

export interface Call {
  readonly runtime: Runtime;
  readonly apis: ApiTable;
  readonly callee: Value;
  readonly receiver: Value | undefined;
  readonly method: string;
  readonly args: readonly Value[];
  readonly keywords: ReadonlyMap<string, Value>;
  readonly importModule: (name: string) => Value;
}

/** Returns undefined to fall back to the default, in which the result depends on every input. */
export type Handler = (call: Call) => Value | undefined;

/** What an API does or yields. The prefilter derives its keywords from these. `reflect` can reach any other API. */
export type Effect = OperationKind | TaintLabel | "reflect";

/** Space-separated qualified names. `{a,b}` lists alternatives, and `*.name` is a method of any object. */
export type ApiRow = readonly [names: string, handler: Handler, ...effects: Effect[]];

export interface ApiTable {
  readonly language: "python" | "javascript";
  readonly functions: ReadonlyMap<string, Handler>;
  /** The first segment of each name. */
  readonly modules: ReadonlySet<string>;
  readonly properties: ReadonlyMap<string, Value>;
  readonly keywords: ReadonlyMap<Effect, readonly string[]>;
}

/** These modules are imported by almost every script, so their functions' names are the keywords. */
const UBIQUITOUS_MODULE =
  /^(?:\*|os|sys|fs|process|shutil|pathlib|Buffer|String|bytes|bytearray|Bun|Deno|json|https?|net|tls)$/;

function expandNames(names: string): string[] {
  return names.split(/\s+/).flatMap((name) => {
    const [group, alternatives = ""] = /\{([^{}]*)\}/.exec(name) ?? [];
    return group ? alternatives.split(",").flatMap((part) => expandNames(name.replace(group, () => part))) : name;
  });
}

function deriveKeyword(name: string): string {
  const segments = name.replaceAll("()", "").split(".");
  const [root = ""] = segments;
  const word = (UBIQUITOUS_MODULE.test(root) ? (segments.at(-1) ?? "") : root).toLowerCase();
  return `${/^[a-z]/.test(word) ? " " : ""}${word}${/[a-z\d]$/.test(word) ? " " : ""}`;
}

/** `extraKeywords` are for APIs whose names are too common to be keywords, and so have no effects in their rows. */
export function createApiTable(
  language: ApiTable["language"],
  rows: readonly ApiRow[],
  properties: Readonly<Record<string, TaintLabel | Value>>,
  extraKeywords: Partial<Record<Effect, readonly string[]>>,
): ApiTable {
  const functions = new Map<string, Handler>();
  const keywords = new Map(Object.entries(extraKeywords) as [Effect, readonly string[]][]);
  const addKeyword = (effect: Effect, name: string): void => {
    const list = keywords.get(effect) ?? [];
    if (!list.includes(deriveKeyword(name))) keywords.set(effect, [...list, deriveKeyword(name)]);
  };
  for (const [names, handler, ...effects] of rows) {
    for (const name of expandNames(names)) {
      functions.set(name, handler);
      for (const effect of effects) addKeyword(effect, name);
    }
  }
  const values = Object.entries(properties).map(([name, property]): [string, Value] => {
    if (typeof property !== "string") return [name, property];
    addKeyword(property, name);
    return [name, createUnknown(TAINT[property])];
  });
  const modules = new Set(functions.keys().map((name) => name.split(".", 1)[0] ?? ""));
  return { language, functions, modules, properties: new Map(values), keywords };
}

/** No library needs one of these whole, together with a URL, except to send it there. */
const BULK_SECRETS = TAINT.environment | TAINT["secrets-file"] | TAINT["credential-file"] | TAINT["private-data"];

/** No table lists every HTTP client, so an unknown API that gets a URL and a bulk secret is taken for one. */
function sendIfGivenUrl(runtime: Runtime, inputs: readonly Value[]): void {
  const url = inputs.flatMap((input) => input.items ?? input).find(({ text }) => /^(?:https?|wss?):\/\/\w/.test(text));
  if (url && deriveValue(inputs).taint & BULK_SECRETS)
    runtime.sendRequest(
      url,
      inputs.filter((input) => input !== url),
    );
}

/** A function that is passed to an unknown API is assumed to be called with that API's other inputs. */
function callUnknown({ runtime, callee, receiver, method, args, keywords }: Call): Value {
  const inputs = [...args, ...keywords.values()];
  const derived = deriveValue([receiver ?? callee, ...inputs]);
  if (derived.taint & BULK_SECRETS) sendIfGivenUrl(runtime, inputs);
  const callback = inputs.find((input) => input.invoke && !input.fields)?.invoke;
  if (callback && receiver?.items && /^(?:map|flatMap|forEach)$/.test(method)) {
    return createList(listElements(receiver).map((element) => callback([element])));
  }
  const passed = method === "then" && receiver ? [receiver] : [derived, derived];
  const returned = callback?.(keywords.get("args")?.items ?? passed);
  if (returned && method === "then") return returned;
  const { taint, origin } = returned ? deriveValue([derived, returned]) : derived;
  return createUnknown(taint, { origin, api: callee.api && `${callee.api}()`, handle: receiver?.handle });
}

export function callExternal(call: Call): Value {
  const { apis, callee, method } = call;
  const named = callee.api === undefined ? undefined : apis.functions.get(callee.api);
  const result = named?.(call) ?? (method === "" ? undefined : apis.functions.get(`*.${method}`)?.(call));
  return result ?? callUnknown(call);
}

/** The argument at `index`, or the first of the keyword arguments `names` that was passed. */
export function getArgument({ args, keywords }: Call, index: number, ...names: string[]): Value {
  return args[index] ?? names.map((name) => keywords.get(name)).find(Boolean) ?? createUnknown();
}

/** Python's keyword arguments, together with the fields of JavaScript's trailing options object. */
export function getOptions({ apis, args, keywords }: Call): ReadonlyMap<string, Value> {
  return (apis.language === "javascript" ? args.findLast(({ fields }) => fields)?.fields : undefined) ?? keywords;
}

export function returnText(text: string): Handler {
  return () => createValue(text);
}

export function returnTainted(label: TaintLabel): Handler {
  return () => createUnknown(TAINT[label]);
}
