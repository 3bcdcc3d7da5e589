/** Parses untrusted YAML in linear time. */
import { Composer, isScalar, Lexer, Parser, visit, type CST, type Document } from "yaml";
import { getErrorMessage } from "../util/errors.ts";
import { isFields, type Fields } from "./fields.ts";

const MAX_DEPTH = 64;
const MAX_ALIASES = 100;

const OPTIONS = {
  // The library compares every key with every other, so repeated keys are found here instead.
  uniqueKeys: false,
  // Agents' parsers honour `<<`, which can bring in `allowed-tools`.
  merge: true,
  resolveKnownTags: false,
  // `{{{{a}}}}` would otherwise be serialised again at each level, to make a key.
  stringKeys: true,
  logLevel: "silent",
} as const;

export interface YamlError {
  readonly kind: "syntax" | "duplicate-key" | "not-a-mapping" | "too-complex";
  readonly message: string;
  readonly offset: number;
}

/** With a repeated key there are both: the last value wins, as it does in the agents that allow one. */
export type YamlMapping = { fields: Fields; fault?: YamlError } | { fields?: undefined; fault: YamlError };

export function parseMapping(source: string): YamlMapping {
  try {
    const [document, second] = createFirstErrorComposer().compose(tokenizeWithLimits(source), true, source.length);
    const error = document?.errors[0];
    if (error) return { fault: { kind: "syntax", message: error.message, offset: error.pos[0] } };
    if (second) return { fault: { kind: "syntax", message: "a second document starts", offset: second.range[0] } };
    const fields: unknown = document?.toJS() ?? {};
    // An alias inside its own anchor makes a cycle, and a few levels of aliases make gigabytes.
    if (source.includes("*")) assertBoundedSize(fields, 0, { remaining: 4 * source.length + 1000 });
    if (!isFields(fields)) return { fault: { kind: "not-a-mapping", message: "it is not a mapping", offset: 0 } };
    const fault = document && findDuplicateKey(document);
    return { fields, ...(fault && { fault }) };
  } catch (error) {
    const message = getErrorMessage(error);
    // `description: *bold*` reads as an alias with no anchor, which is a typo and not an expansion attack.
    return {
      fault: {
        kind: /^(?:Unresolved alias|Merge sources)/.test(message) ? "syntax" : "too-complex",
        message,
        offset: 0,
      },
    };
  }
}

/** Only the first error is shown, and recording one for each of 50,000 bad tokens takes seconds. */
function createFirstErrorComposer(): Composer {
  const composer = new Composer(OPTIONS);
  const record = composer["onError"] as (...details: unknown[]) => void;
  let failed = false;
  composer["onError"] = (source: unknown, code: unknown, message: unknown, warning?: boolean) => {
    if (!warning && !failed) record(source, code, message);
    failed ||= !warning;
  };
  return composer;
}

function* tokenizeWithLimits(source: string): Generator<CST.Token> {
  const parser = new Parser();
  let aliases = 0;
  let previous = "";
  for (const lexeme of new Lexer().lex(source)) {
    // The lexer puts \x1F ahead of a scalar, which may start with a star too.
    if (lexeme.startsWith("*") && previous !== "\x1F" && ++aliases > MAX_ALIASES) {
      throw new Error(`it has more than ${MAX_ALIASES} aliases`);
    }
    previous = lexeme;
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === "error") return;
    }
    if (parser.stack.length > MAX_DEPTH) throw new Error(`it nests more than ${MAX_DEPTH} deep`);
  }
  yield* parser.end();
}

function assertBoundedSize(value: unknown, depth: number, budget: { remaining: number }): void {
  budget.remaining -= typeof value === "string" ? value.length + 1 : 1;
  if (budget.remaining < 0 || depth > 2 * MAX_DEPTH) throw new Error("its aliases expand too far");
  if (typeof value !== "object" || value === null) return;
  for (const inner of Object.values(value)) assertBoundedSize(inner, depth + 1, budget);
}

function findDuplicateKey(document: Document): YamlError | undefined {
  let fault: YamlError | undefined;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value)) {
          fault ??= {
            kind: "duplicate-key",
            message: `the key "${key.source}" is repeated`,
            offset: key.range?.[0] ?? 0,
          };
        }
        seen.add(key.value);
      }
    },
  });
  return fault;
}
