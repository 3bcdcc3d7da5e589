/** Finds trigger cases that cannot fail, such as those that `test init` writes. */
import { extractTerms } from "../search/terms.ts";
import { isTopical } from "../search/rank.ts";
import type { Suggestion } from "../search/trigger-report.ts";
import { formatCount } from "../util/text.ts";
import type { SkillUnderTest } from "./fixtures.ts";
import type { Trigger } from "./suite.ts";

const MIN_LOAD_PROMPTS = 3;
const POINTS = { perMissingLoadPrompt: 5, noNearMiss: 10 };

export interface Coverage {
  /** Distinct `load` prompts that are not copied from the skill's name or description. */
  readonly loadPromptCount: number;
  /** `skip` prompts that share a topical word with the skill. */
  readonly nearMissCount: number;
}

export function measureCoverage({ name, description }: SkillUnderTest, triggers: readonly Trigger[]): Coverage {
  const skillText = `${name} ${description}`;
  const skillTerms = extractTerms(skillText);
  const joinedSkillTerms = skillTerms.join(" ");
  const loadPrompts = new Set<string>();
  let nearMissCount = 0;
  for (const { prompt, expect } of triggers) {
    const terms = extractTerms(prompt);
    const joinedTerms = terms.join(" ");
    if (expect === "skip") nearMissCount += Number(terms.some((term) => isTopical(term) && skillTerms.includes(term)));
    else if (!skillText.includes(prompt) && !joinedSkillTerms.includes(joinedTerms)) loadPrompts.add(joinedTerms);
  }
  return { loadPromptCount: loadPrompts.size, nearMissCount };
}

export function suggestFromCoverage({ loadPromptCount, nearMissCount }: Coverage): Suggestion[] {
  const suggestions: (Suggestion | false)[] = [
    loadPromptCount < MIN_LOAD_PROMPTS && {
      code: "few-load-prompts",
      points: POINTS.perMissingLoadPrompt * (MIN_LOAD_PROMPTS - loadPromptCount),
      problem: `It is tested with ${formatCount(loadPromptCount, "load prompt")}, not counting any copied from the description.`,
      fix: `Write at least ${MIN_LOAD_PROMPTS}, in the words that a user would type.`,
    },
    nearMissCount === 0 && {
      code: "no-near-miss",
      points: POINTS.noNearMiss,
      problem: "No skip prompt shares a word with the description, so none could load the skill by mistake.",
      fix: "Add a skip prompt on a nearby topic that needs something else.",
    },
  ];
  return suggestions.filter((suggestion) => suggestion !== false);
}
