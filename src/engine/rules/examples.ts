/** Runs a rule's examples. The tests do so for the built-in rules, and `--rules` for a user's. */
import type { SkillContent, SkillKind } from "../../skill/content.ts";
import { createContent } from "../../skill/memory-tree.ts";
import { portableSha256 } from "../../util/sha256.ts";
import { assessSkill } from "../index.ts";
import type { RuleSet } from "./rule-set.ts";
import { formatExample, type Example, type Rule } from "./rule.ts";

const LINK_ARROW = " -> ";

export function createExampleContent(example: Example, kind: SkillKind = "skill"): SkillContent {
  const entries = Object.entries(typeof example === "string" ? { "SKILL.md": example } : example);
  const getPath = (key: string): string => key.split(LINK_ARROW, 1)[0] ?? key;
  const links = new Set(entries.filter(([key]) => key.includes(LINK_ARROW)).map(([key]) => getPath(key)));
  const content = createContent(
    Object.fromEntries(entries.map(([key, text]) => [getPath(key), text])),
    portableSha256,
    kind,
  );
  const files = content.files.map((file) =>
    links.has(file.path) ? { ...file, bytes: undefined, outside: true } : file,
  );
  return { ...content, files };
}

/** Describes each example of `rule` that gives the wrong result. A note counts as a match only for a rule of notes. */
export async function listFailingExamples(rule: Rule, rules: RuleSet): Promise<string[]> {
  const failures: string[] = [];
  for (const example of [...rule.mustMatch, ...rule.mustNotMatch]) {
    const { findings } = await assessSkill(createExampleContent(example), rules);
    const isMatch = findings.some(({ severity }) => severity !== "note" || rule.severity === "note");
    if (isMatch === rule.mustMatch.includes(example)) continue;
    failures.push(`it must ${isMatch ? "not " : ""}match ${JSON.stringify(formatExample(example))}`);
  }
  return failures;
}
