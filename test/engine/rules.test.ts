import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { BUILTIN } from "../../src/engine/rules/builtin.ts";
import { findRule } from "../../src/engine/rules/documentation.ts";
import { listFailingExamples } from "../../src/engine/rules/examples.ts";
import { RuleSet } from "../../src/engine/rules/rule-set.ts";
import { assessExample } from "./support.ts";

// The example of the overflow rule would be 1,001 lines long. assess.test.ts generates it.
const rules = BUILTIN.rules.filter(({ matchers }) => matchers[0].operation !== "overflow");

describe.each(rules.map((rule) => [rule.id, rule]))("%s", (id, compiled) => {
  const rule = { ...findRule(id), ...compiled };

  test("gives each example its result", async () => {
    expect(await listFailingExamples(rule, new RuleSet([rule], BUILTIN.definitions))).toEqual([]);
  });

  test("reaches its severity beside the other rules", async () => {
    const assessments = await Promise.all(rule.mustMatch.map((example) => assessExample(example)));
    expect(assessments.flatMap(({ findings }) => findings)).toContainEqual(
      expect.objectContaining({ rule: id, severity: rule.severity }),
    );
  });
});

test("the compiled rules are those of rules/", () => {
  expect(() => execFileSync(process.execPath, ["scripts/build-rules.ts", "--check"])).not.toThrow();
});
