/** Parses and validates the text of a policy. */
import type * as z from "zod/mini";
import { isValidPolicy } from "../trust/policy-validity.ts";
import { parseSimpleYaml } from "../trust/policy-yaml.ts";
import { createPolicySchema, type PolicyDocument } from "../trust/policy-schema.ts";
import { describeSchemaError } from "../util/json.ts";
import { normalizeLineEndings } from "../util/lines.ts";
import { loadYaml } from "./yaml-loader.cjs";

/** One command opens the policy several times. */
let lastParsed: { readonly text: string; readonly document: PolicyDocument } | undefined;

export function hasParsedPolicy(): boolean {
  return lastParsed !== undefined;
}

/**
 * For loads. An element of a list may hold several items, one on each line. Throws as `parseWholePolicy` does, which
 * it calls for text that is invalid or needs the YAML library.
 */
export function parsePolicy(text: string): PolicyDocument {
  if (lastParsed?.text !== text) {
    const value = parseSimpleYaml(text);
    lastParsed = { text, document: isValidPolicy(value) ? value : parseWholePolicy(text) };
  }
  return lastParsed.document;
}

/** Throws an error whose message gives the line and the cause, and quotes no value. */
export function parseWholePolicy(source: string): PolicyDocument {
  const text = normalizeLineEndings(source);
  const { parseDocument, LineCounter, isNode, visit } = loadYaml();
  const lineCounter = new LineCounter();
  const formatLine = (offset: number | undefined): string =>
    offset === undefined ? "" : `line ${lineCounter.linePos(offset).line}: `;
  // Every scalar is a string, so a skill named `2048` or `true` needs no quotes.
  const document = parseDocument(text, {
    schema: "failsafe",
    customTags: ["null"],
    lineCounter,
    prettyErrors: false,
    logLevel: "error",
  });

  if (/^<{7} /m.test(text)) throw new Error("it holds an unresolved merge conflict");
  visit(document, {
    Alias(_, alias) {
      if (!alias.resolve(document))
        throw new Error(`${formatLine(alias.range?.[0])}put quotes around a pattern that starts with *`);
    },
  });
  // The library's message quotes the text only after a colon or in quotation marks.
  const [problem] = [...document.errors, ...document.warnings];
  if (problem)
    throw new Error(`${formatLine(problem.pos[0])}it is not valid YAML (${problem.message.split(/: |"/, 1)[0]})`);
  const value: unknown = document.toJS();
  // An interrupted deployment can leave an empty file, which must not lift every denial.
  if (value === null) throw new Error("it is empty; write {} for a policy with no entries");

  const { data, error } = createPolicySchema().safeParse(value);
  if (data) return data;
  const [issue] = error.issues;
  const path = [...(issue?.path ?? []), ...(issue?.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [])];
  const node = path.map((_, index) => document.getIn(path.slice(0, index + 1), true)).findLast(isNode);
  const isKey = issue?.code === "unrecognized_keys" || issue?.code === "invalid_key";
  throw new Error((isKey ? "" : formatLine(node?.range?.[0])) + describePolicyError(error));
}

function describePolicyError(error: z.core.$ZodError): string {
  const [issue] = error.issues;
  const where = issue?.path.filter((key) => typeof key === "string").join(".");
  if (issue?.code === "invalid_key")
    return "each key of rules.overrides must be a rule id, such as permissions/broad-tools";
  if (issue?.code === "invalid_value") return `${where} must be one of ${issue.values.join(", ")}`;
  if (issue?.code === "invalid_format")
    return `${typeof issue.path.at(-1) === "number" ? "an item of " : ""}${where} ${issue.message}`;
  if (issue?.code === "invalid_type" && where) return `${where} must be ${TYPE_NAMES[issue.expected] ?? "a mapping"}`;
  return describeSchemaError(error);
}

const TYPE_NAMES: Partial<Record<string, string>> = { array: "a list", string: "given as text" };
