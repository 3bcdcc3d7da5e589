import type { Command } from "commander";
import { RULES } from "../../engine/rules/documentation.ts";
import { describeRule, formatExample, type Example, type RuleDocumentation } from "../../engine/rules/rule.ts";
import { LLM_ENGINE } from "../../skill/rules-version.ts";
import { SkilltrustError } from "../../util/errors.ts";
import { addJsonOption, type JsonFlag } from "../options.ts";
import { colorize, printJson, printLine } from "../output.ts";

interface Flags extends JsonFlag {
  readonly rules?: string;
}

export function defineCommand(command: Command): void {
  command
    .description("Say what a rule looks for, why, and what to do about it")
    .argument("[rule]", "a rule's id, or a finding's; without one, every rule is listed")
    .option("--rules <dir>", "include your own rules, after checking each against its examples");
  addJsonOption(command).action(runExplain);
}

async function runExplain(query: string | undefined, { json, rules: directory }: Flags): Promise<void> {
  const userRules =
    directory === undefined ? [] : await (await import("../../scan/user-rules.ts")).loadUserRules(directory);
  const rules = [...RULES, ...userRules];
  if (query === undefined) return json ? printJson({ rules: rules.map(createDocument) }) : printLine(renderList(rules));
  const rule = requireRule(rules, query);
  return json ? printJson(createDocument(rule)) : printLine(renderRule(rule));
}

function requireRule(rules: readonly RuleDocumentation[], query: string): RuleDocumentation {
  const [id = ""] = query.split(":", 1);
  const rule = rules.find((candidate) => candidate.id === id);
  if (rule) return rule;
  if (id.split("/")[0] === LLM_ENGINE) {
    throw new SkilltrustError("unknown-rule", `"${id}" is a finding of the model review, which has no rules`, {
      hint: "The report gives the model's reason. docs/llm-review.md describes the severities.",
    });
  }
  const parts = id.toLowerCase().split("/").filter(Boolean);
  const similar = rules.map((known) => known.id).filter((known) => parts.some((part) => known.includes(part)));
  throw new SkilltrustError("unknown-rule", `there is no rule named "${id}"`, {
    hint: similar.length > 0 ? `Similar: ${similar.join(", ")}` : "Run `skilltrust explain` to list them.",
  });
}

function createDocument(rule: RuleDocumentation): RuleDocumentation {
  const { id, title, severity, reason, advice, owasp, mustMatch, mustNotMatch } = rule;
  return { id, title, severity, reason, advice, owasp, mustMatch, mustNotMatch };
}

function renderList(rules: readonly RuleDocumentation[]): string {
  const width = Math.max(...rules.map(({ id }) => id.length));
  return rules.map(({ id, severity, title }) => `${id.padEnd(width)}  ${severity.padEnd(7)}  ${title}`).join("\n");
}

function renderExamples(heading: string, examples: readonly Example[]): string {
  const items = examples.map((example) => `  - ${formatExample(example).replaceAll("\n", "\n    ")}`);
  return [colorize("bold", heading), ...items].join("\n");
}

function renderRule(rule: RuleDocumentation): string {
  return [
    `${colorize("bold", rule.id)}: ${rule.title}\n${describeRule(rule)}`,
    rule.reason,
    `${colorize("bold", "What to do:")} ${rule.advice}`,
    renderExamples("Matches", rule.mustMatch),
    renderExamples("Does not match", rule.mustNotMatch),
  ].join("\n\n");
}
