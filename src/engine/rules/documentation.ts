/** What `explain` and the reports say about each built-in rule. A scan does not load it. */
import documentation from "./builtin-documentation.json" with { type: "json" };
import type { RuleDocumentation } from "./rule.ts";

export const RULES = documentation as unknown as readonly RuleDocumentation[];

export function findRule(id: string): RuleDocumentation | undefined {
  return RULES.find((rule) => rule.id === id);
}
