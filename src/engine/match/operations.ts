/** Applies the `operation` matchers of rules. */
import type { WorkBudget } from "../budget.ts";
import { TAINT, type Operation } from "../operation.ts";
import type { RuleSet } from "../rules/rule-set.ts";
import type { Matcher } from "../rules/rule.ts";
import type { Match } from "./text.ts";

/** One letter added, dropped or changed, or two swapped. */
function isOneEditAway(name: string, popular: string): boolean {
  if (name === popular || Math.abs(name.length - popular.length) > 1) return false;
  let prefixLength = 0;
  while (name[prefixLength] === popular[prefixLength]) prefixLength++;
  const [a, b] = [name.slice(prefixLength), popular.slice(prefixLength)];
  // Real packages are often a popular name and one more letter. A typo repeats the last one, or makes a plural.
  if (b === "" && a !== "s" && a !== popular.at(-1)) return false;
  const isSwapped = a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2);
  return isSwapped || a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1);
}

function isMatch(matcher: Matcher, operation: Operation, rules: RuleSet): boolean {
  const { taint, target, content, unless, similarTo, resultDiscarded } = matcher;
  if (taint && !taint.some((label) => operation.taint & TAINT[label])) return false;
  if (resultDiscarded !== undefined && resultDiscarded !== operation.isResultDiscarded) return false;
  if (target && !rules.getPattern(target, "i").test(operation.target)) return false;
  if (content && !rules.getPattern(content, "i").test(operation.content)) return false;
  if (similarTo) {
    const name = (/^[\w.-]*/.exec(operation.target)?.[0] ?? "").toLowerCase().replaceAll("_", "-");
    if (!similarTo.some((popular) => isOneEditAway(name, popular))) return false;
  }
  return !unless || !rules.getPattern(unless, "i").test(operation.target);
}

export function matchOperations(operations: readonly Operation[], rules: RuleSet, budget: WorkBudget): Match[] {
  const matches: Match[] = [];
  for (const operation of operations) {
    const { kind, site, target } = operation;
    for (const { rule, matcher } of rules.matchersByKind.get(kind) ?? []) {
      if (matcher.in?.includes(site.region) === false || !isMatch(matcher, operation, rules)) continue;
      if (budget.spend("rule matches", 1, site.document.path))
        matches.push({ rule, matcher, site, operation, addressText: target });
    }
  }
  return matches;
}
