/** Suite files. One may come from a cloned repository, so it names skills and prompts, and nothing else. */
import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import * as z from "zod/mini";
import { findCharacterViolation } from "../check/validator.ts";
import { parseMapping } from "../skill/yaml.ts";
import type { Memo } from "../storage/cache.ts";
import { getRelativePath, resolveRealPath } from "../storage/paths.ts";
import { readFileIfPresent } from "../storage/read-file.ts";
import { decodeText } from "../util/decode.ts";
import { getErrorMessage, SkilltrustError } from "../util/errors.ts";
import { MIB } from "../util/limits.ts";
import { getLineNumber, normalizeLineEndings } from "../util/lines.ts";
import { maskSecrets } from "../util/mask.ts";
import { compareCodePoints } from "../util/text.ts";

export const SUITE_FILE = "skillcheck.yaml";
const MAX_BYTES = 4 * MIB;
const FORMAT_HINT = "docs/triggers.md shows the format, and `skilltrust test init` writes an example.";

const TEXT = { error: "must be text that is not blank" };
const text = z.string(TEXT).check(z.regex(/\S/, TEXT));
const createListSchema = <Item extends z.ZodMiniType>(item: Item): z.ZodMiniType<z.output<Item>[]> =>
  z.pipe(
    z.nullish(z.array(item, { error: "must be a list" })),
    z.transform((items) => items ?? []),
  );
const toolName = z.string(TEXT).check(z.regex(/^[\w-]{1,64}$/, { error: "must be a tool's name, such as Bash" }));

const triggerSchema = z.strictObject(
  { prompt: text, expect: z.enum(["load", "skip"], { error: "must be load or skip" }) },
  { error: "must hold a prompt and an expect" },
);
const behaviorSchema = z.strictObject(
  { prompt: text, tools: createListSchema(toolName), contains: createListSchema(text) },
  { error: "must hold a prompt" },
);
const decoySchema = z.union([text, z.strictObject({ name: text, description: text })], {
  error: "must be a skill's name or path, or hold a name and a description",
});
const suiteSchema = z.strictObject({
  skill: z.optional(text),
  path: z.optional(text),
  triggers: createListSchema(triggerSchema),
  behavior: createListSchema(behaviorSchema),
  decoys: createListSchema(decoySchema),
});
const queriesSchema = z.array(
  z.object(
    { query: text, should_trigger: z.boolean({ error: "must be true or false" }) },
    { error: "must hold a query and a should_trigger" },
  ),
);

export type Trigger = z.infer<typeof triggerSchema>;
export type Behavior = z.infer<typeof behaviorSchema>;

export interface Suite extends z.infer<typeof suiteSchema> {
  /** Absolute. */
  readonly file: string;
}

/** Each file that is named, and the suites beneath each directory. */
export async function findSuiteFiles(cwd: string, paths: readonly string[]): Promise<string[]> {
  const files: string[] = [];
  for (const argument of paths.length > 0 ? paths : ["."]) {
    const path = resolve(cwd, argument);
    if (resolveRealPath(path) === undefined) throw new SkilltrustError("no-suites", `${argument} does not exist`);
    const found = statSync(path).isDirectory() ? await searchSuiteFiles(path) : [path];
    if (found.length === 0) {
      throw new SkilltrustError(
        "no-suites",
        `no ${SUITE_FILE} found in ${argument === "." ? "this directory" : argument}`,
        {
          hint: "To write one: skilltrust test init",
        },
      );
    }
    files.push(...found);
  }
  return [...new Set(files)];
}

export async function searchSuiteFiles(directory: string): Promise<string[]> {
  const { globSync } = await import("tinyglobby");
  const options = { cwd: directory, dot: true, followSymbolicLinks: false, ignore: ["**/.git", "**/node_modules"] };
  return globSync("**/{,*.}skillcheck.{yaml,yml}", options)
    .sort(compareCodePoints)
    .map((file) => join(directory, file));
}

export function readSuite(file: string, cwd: string, memo: Memo): Suite {
  try {
    const bytes = readFileIfPresent(file, MAX_BYTES);
    if (!bytes) throw new Error("it does not exist");
    const source = decodeText(bytes);
    return { ...memo.getOrCompute(`suite ${source}`, () => parseSuite(source)), file };
  } catch (cause) {
    const message = `could not read ${getRelativePath(cwd, file)}: ${maskSecrets(getErrorMessage(cause))}`;
    throw new SkilltrustError("bad-suite", message, { hint: FORMAT_HINT, cause });
  }
}

export function parseSuite(fileText: string): Omit<Suite, "file"> {
  const source = normalizeLineEndings(fileText);
  if (source.trimStart().startsWith("```")) throw new Error("it starts with a Markdown code fence");
  const suite = /^\s*[[/]/.test(source) ? parseQueries(source) : parseYaml(source);
  if (suite.triggers.length + suite.behavior.length === 0) throw new Error("it has no cases");
  // Snapshots are keyed by prompt.
  if (new Set(suite.behavior.map(({ prompt }) => prompt)).size < suite.behavior.length)
    throw new Error("two behavior cases have the same prompt");
  return suite;
}

function parseYaml(source: string): Omit<Suite, "file"> {
  const { fields, fault } = parseMapping(source);
  if (!fault) return parseWithSchema(suiteSchema, fields);
  const invisible = findCharacterViolation({ yaml: source, status: "invalid" });
  // `findCharacterViolation` counts the opening `---` of a frontmatter block as a line.
  const line = invisible?.line ? invisible.line - 1 : getLineNumber(source, fault.offset);
  throw new Error(`line ${line}: ${(invisible ?? fault).message}`);
}

/** The format of Anthropic's skill-creator. */
function parseQueries(source: string): Omit<Suite, "file"> {
  const triggers = parseWithSchema(queriesSchema, JSON.parse(source)).map(({ query, should_trigger }): Trigger => ({
    prompt: query,
    expect: should_trigger ? "load" : "skip",
  }));
  return { triggers, behavior: [], decoys: [] };
}

function parseWithSchema<Value>(schema: z.ZodMiniType<Value>, value: unknown): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  // A misspelled key also causes a missing-key issue; the unknown key is the more useful one to report.
  const issue = result.error.issues.find(({ code }) => code === "unrecognized_keys") ?? result.error.issues[0];
  const fieldPath = issue?.path
    .map((segment) => (typeof segment === "number" ? `item ${segment + 1}` : String(segment)))
    .join(", ");
  const problem = issue?.code === "unrecognized_keys" ? `has the unknown key ${issue.keys.join(", ")}` : issue?.message;
  throw new Error(`${fieldPath || "it"} ${problem}`);
}
