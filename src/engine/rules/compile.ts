/** Validates YAML rule files and compiles them. The build runs this on rules/, and `--rules` on a user's directory. */
import { parse } from "yaml";
import * as z from "zod";
import { SEVERITIES } from "../../skill/assessment.ts";
import { RULE_ID } from "../../skill/rules-version.ts";
import { getErrorMessage, SkilltrustError } from "../../util/errors.ts";
import { REGIONS } from "../document.ts";
import { OPERATION_KINDS, TAINT_LABELS } from "../operation.ts";
import { deriveClauses, derivePathQueries, deriveQueries } from "./keywords.ts";
import { HOST_CLASSES, OWASP_CATEGORIES, type Definitions, type NamedPattern, type Rule } from "./rule.ts";

type Fragments = Definitions["fragments"];

/** A line break in a pattern is layout, so that a long one can be written as a block scalar. */
function expandPattern(source: string, fragments: Fragments): string {
  const expanded = source.replace(/\n */g, "").replace(/\{\{([\w-]+)\}\}/g, (_, name: string) => {
    if (!Object.hasOwn(fragments, name)) throw new Error(`there is no fragment named "${name}"`);
    return `(?:${fragments[name]})`;
  });
  // Throws a SyntaxError that names the fault.
  RegExp(expanded, "i");
  return expanded;
}

// oxlint-disable-next-line typescript/explicit-function-return-type -- zod infers it
function createRuleSchema(fragments: Fragments) {
  const pattern = z
    .string()
    .min(1)
    .transform((source, context) => {
      try {
        return expandPattern(source, fragments);
      } catch (error) {
        context.addIssue(getErrorMessage(error));
        return z.NEVER;
      }
    });
  const matcher = z
    .strictObject({
      operation: z.enum(OPERATION_KINDS),
      target: pattern,
      content: pattern,
      taint: z.array(z.enum(TAINT_LABELS)).min(1),
      similarTo: z.array(z.string()).min(1),
      resultDiscarded: z.boolean(),
      text: pattern,
      near: z.array(pattern).min(1),
      around: pattern,
      host: z.array(z.enum(HOST_CLASSES)).min(1),
      in: z.array(z.enum(REGIONS)).min(1),
      file: pattern,
      unless: pattern,
      unlessDocumented: pattern,
      severity: z.enum(SEVERITIES),
    })
    .partial()
    .refine(({ operation, text }) => !operation !== !text, "give either `operation` or `text`")
    .refine(({ operation, near, around }) => !(operation && (near ?? around)), "`near` and `around` need `text`")
    .refine(
      ({ text, target, content, taint, similarTo, resultDiscarded }) =>
        !text || (target ?? content ?? taint ?? similarTo ?? resultDiscarded) === undefined,
      "`target`, `content`, `taint`, `similarTo` and `resultDiscarded` need `operation`",
    );
  const examples = z.array(z.union([z.string(), z.record(z.string(), z.string())])).min(1);
  return z
    .strictObject({
      title: z.string().min(1),
      severity: z.enum(SEVERITIES),
      owasp: z.enum(Object.keys(OWASP_CATEGORIES) as (keyof typeof OWASP_CATEGORIES)[]).optional(),
      reason: z.string().min(1),
      advice: z.string().min(1),
      match: z.array(matcher).min(1),
      mustMatch: examples,
      mustNotMatch: examples,
    })
    .refine(
      (rule) =>
        rule.match.every(({ severity = "note" }) => SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(rule.severity)),
      "the severity of a matcher cannot exceed that of its rule",
    );
}

export function createRuleError(path: string, problem: string): SkilltrustError {
  return new SkilltrustError("bad-rule", `the rule ${path} is invalid: ${problem}`, {
    hint: "docs/writing-rules.md describes the format.",
  });
}

/** `path` is `<category>/<name>.yaml`, which gives the rule its id. */
export function compileRule(path: string, yaml: string, fragments: Fragments): Rule {
  const id = path.replace(/\.ya?ml$/, "");
  if (!RULE_ID.test(id)) throw createRuleError(path, "its path must be <category>/<name>.yaml, in lower case");
  let data: unknown;
  try {
    data = parse(yaml);
  } catch (error) {
    throw createRuleError(path, getErrorMessage(error).split("\n", 1)[0] ?? "");
  }
  const result = createRuleSchema(fragments).safeParse(data);
  if (!result.success) {
    const issues = result.error.issues.map((issue) => [issue.path.join("."), issue.message].filter(Boolean).join(": "));
    throw createRuleError(path, issues.join("; "));
  }
  const { match, ...rule } = result.data;
  const matchers = match.map((matcher) => {
    const { operation, text, near = [], target, content, severity = rule.severity } = matcher;
    const isPath = operation === "read" || operation === "write" || operation === "delete";
    const main = text ?? target;
    const shared = [...near, ...(content ? [content] : [])].flatMap(deriveClauses);
    const alternatives = main === undefined ? [[]] : (isPath ? derivePathQueries : deriveQueries)(main);
    return { ...matcher, severity, queries: alternatives.map((clauses) => [...clauses, ...shared]) };
  });
  return { id, ...rule, matchers };
}

const definitionsSchema = z.strictObject({
  fragments: z.record(z.string(), z.string()),
  sources: z.partialRecord(z.enum(TAINT_LABELS), z.string()),
  capabilities: z.record(z.string(), z.string()),
});

export function compileDefinitions(yaml: string): Definitions {
  const definitions = definitionsSchema.parse(parse(yaml));
  const fragments: Record<string, string> = {};
  for (const [name, source] of Object.entries(definitions.fragments))
    fragments[name] = expandPattern(source, fragments);
  const compilePatterns = <Name extends string>(
    sources: Partial<Record<Name, string>>,
    derive: typeof deriveQueries,
  ): NamedPattern<Name>[] =>
    (Object.entries(sources) as [Name, string][]).map(([name, source]) => {
      const pattern = expandPattern(source, fragments);
      return { name, pattern, queries: derive(pattern) };
    });
  return {
    fragments,
    sources: compilePatterns(definitions.sources, derivePathQueries),
    capabilities: compilePatterns(definitions.capabilities, deriveQueries),
  };
}
