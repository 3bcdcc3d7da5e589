/** A user's own rules. Each set is an engine of its own, so a scan without it never lifts its blocks. */
import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { assessSkill } from "../engine/index.ts";
import { BUILTIN } from "../engine/rules/builtin.ts";
import { compileRule, createRuleError } from "../engine/rules/compile.ts";
import { listFailingExamples } from "../engine/rules/examples.ts";
import { RuleSet } from "../engine/rules/rule-set.ts";
import type { Rule } from "../engine/rules/rule.ts";
import type { Assessment } from "../skill/assessment.ts";
import type { SkillContent } from "../skill/content.ts";
import { USER_RULES_ENGINE } from "../skill/rules-version.ts";
import type { RulePacks } from "../trust/policy.ts";
import { decodeText } from "../util/decode.ts";
import { SkilltrustError } from "../util/errors.ts";
import { normalizeLineEndings } from "../util/lines.ts";
import type { EngineOutput } from "./result.ts";

/** Throws `bad-rule` unless `directory` has rules that `compileRuleFiles` accepts. */
export async function loadUserRules(directory: string): Promise<Rule[]> {
  const paths = globSync("**/*.{yaml,yml}", { cwd: directory }).sort();
  if (paths.length === 0) {
    throw new SkilltrustError("bad-rule", `there is no rule in ${directory}`, {
      hint: "Put each rule at <category>/<name>.yaml. docs/writing-rules.md describes the format.",
    });
  }
  const readText = (path: string): string => normalizeLineEndings(decodeText(readFileSync(join(directory, path))));
  return compileRuleFiles(paths.map((path) => ({ directory, path, text: readText(path) })));
}

/** Throws `bad-rule` unless each rule is valid and gives its own examples their results. */
export async function compileRuleFiles(files: RulePacks["files"]): Promise<Rule[]> {
  const ids = new Set(BUILTIN.rules.map(({ id }) => id));
  const rules: Rule[] = [];
  for (const { path, text } of files) {
    const rule = compileRule(path, text, BUILTIN.definitions.fragments);
    if (ids.has(rule.id)) throw createRuleError(path, `another rule has the id ${rule.id}`);
    const failures = await listFailingExamples(rule, new RuleSet([rule], BUILTIN.definitions));
    if (failures.length > 0) throw createRuleError(path, failures.join("; "));
    ids.add(rule.id);
    rules.push(rule);
  }
  return rules;
}

export function createRuleAssessor(rules: readonly Rule[]): (content: SkillContent) => Promise<Assessment> {
  const ruleSet = new RuleSet(rules, { ...BUILTIN.definitions, capabilities: [] });
  return async (content) => {
    const { verdict, findings, unscanned } = await assessSkill(content, ruleSet);
    // The built-in engine reports the rest. Cloning frees the file texts that the excerpts are slices of.
    const rest = { notInterpreted: [], notAssessed: [], capabilities: [], hosts: [], tools: [] };
    return structuredClone({ verdict, findings, unscanned, ...rest });
  };
}

export async function runUserRules(directory: string, contents: Iterable<SkillContent>): Promise<EngineOutput> {
  const rules = await loadUserRules(directory);
  const assess = createRuleAssessor(rules);
  const assessments: Assessment[] = [];
  for (const content of contents) assessments.push(await assess(content));
  // Rewording a rule's advice or examples changes no verdict, and so makes no new engine.
  const conditions = rules.map(({ id, matchers }) => [
    id,
    matchers.map((matcher) => ({ ...matcher, queries: undefined })),
  ]);
  return { engine: `${USER_RULES_ENGINE}:${hash("sha256", JSON.stringify(conditions)).slice(0, 12)}`, assessments };
}
