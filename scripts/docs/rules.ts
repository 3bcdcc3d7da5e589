import { RULES } from "../../src/engine/rules/documentation.ts";
import { describeRule, formatExample, type Example, type RuleDocumentation } from "../../src/engine/rules/rule.ts";

function renderExamples(examples: readonly Example[]): string {
  return `~~~~text\n${examples.map(formatExample).join("\n\n")}\n~~~~`;
}

function renderSection(rule: RuleDocumentation): string {
  return [
    `## ${rule.id}`,
    `${rule.title}. ${describeRule(rule)}`,
    rule.reason,
    `**What to do.** ${rule.advice}`,
    "Matches:",
    renderExamples(rule.mustMatch),
    "Does not match:",
    renderExamples(rule.mustNotMatch),
  ].join("\n\n");
}

export function rulesPage(): string {
  const rows = RULES.map(({ id, severity, title }) => `| [${id}](#${id.replace("/", "")}) | ${severity} | ${title} |`);
  return `${[
    "<!-- Generated from rules/ by `pnpm docs:generate`. -->\n\n# Rules",
    "The rules of the [built-in engine](engine.md). `skilltrust explain <rule>` prints one, and you can [write your own](writing-rules.md). Categories are those of the [OWASP Agentic Skills Top 10](https://owasp.org/www-project-agentic-skills-top-10/). The examples are attacks: they are for reading, never for running.",
    ["| Rule | At worst | The skill… |", "|---|---|---|", ...rows].join("\n"),
    ...RULES.map(renderSection),
  ].join("\n\n")}\n`;
}
