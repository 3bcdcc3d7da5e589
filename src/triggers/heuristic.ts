/** The offline engine. Its results depend only on the suite, not on installed skills, so CI and local runs agree. */
import { isTopical, MIN_FIT, Ranking, type Match } from "../search/rank.ts";
import { extractTerms } from "../search/terms.ts";
import type { CaseResult } from "../search/trigger-report.ts";
import { maskSecrets } from "../util/mask.ts";
import type { Decoy, Fixtures } from "./fixtures.ts";

export const HEURISTIC_CAVEAT =
  "Engine: heuristic. It matches words, offline, and a real agent may decide otherwise. --llm <provider> asks a model.";

export const MODEL_INVOCATION_DISABLED_REASON = "disable-model-invocation is set, so no prompt loads it";

/** An engine's result for one case. */
export type Outcome = Pick<CaseResult, "status" | "reason" | "fit" | "passRate"> & {
  /** The names of the decoys that were loaded. */
  readonly winningDecoys?: readonly string[];
};

export interface Prediction {
  readonly loads: boolean;
  readonly match: Match<Decoy>;
  readonly winningDecoy: Decoy | undefined;
}

/** The fit that a single shared word needs when the prompt has topical words that did not match. */
const MIN_SINGLE_WORD_FIT = 0.48;

/** Two shared keywords load a skill even in a long prompt. A single word has to be most of the prompt. */
function isLoadable({ fit, matched, missed, penalty }: Match<Decoy>): boolean {
  if (matched.length === 1) return fit >= (missed.length > 0 ? MIN_SINGLE_WORD_FIT : MIN_FIT.loaded);
  return fit >= MIN_FIT.loaded || (fit >= MIN_FIT.listed && !penalty && matched.flatMap(extractTerms).some(isTopical));
}

export function filterListedDecoys(decoys: readonly Decoy[]): Decoy[] {
  return decoys.filter(({ modelInvocable }) => modelInvocable);
}

export function createPredictor({ skill, decoys }: Fixtures): (prompt: string) => Prediction {
  const ranking = new Ranking<Decoy>([skill, ...filterListedDecoys(decoys)]);
  return (prompt) => {
    // A report repeats the words that matched.
    const masked = maskSecrets(prompt);
    const matches = ranking.search(masked, MIN_FIT.listed);
    const best = matches.find(isLoadable)?.item;
    return {
      loads: skill.modelInvocable && best === skill,
      match: matches.find(({ item }) => item === skill) ?? ranking.match(masked, skill),
      winningDecoy: best === skill ? undefined : best,
    };
  };
}

export function runHeuristic(fixtures: Fixtures): Outcome[] {
  const predict = createPredictor(fixtures);
  const triggers = fixtures.suite.triggers.map(({ prompt, expect }): Outcome => {
    const prediction = predict(prompt);
    return {
      status: prediction.loads === (expect === "load") ? "passed" : "failed",
      reason: fixtures.skill.modelInvocable ? explainPrediction(prediction) : MODEL_INVOCATION_DISABLED_REASON,
      fit: Number(prediction.match.fit.toFixed(2)),
      winningDecoys: prediction.winningDecoy && [prediction.winningDecoy.name],
    };
  });
  const skipped: Outcome = { status: "skipped", reason: "it needs a model: add --llm <provider>" };
  return [...triggers, ...fixtures.suite.behavior.map(() => skipped)];
}

function explainPrediction({ loads, match: { matched, penalty }, winningDecoy }: Prediction): string {
  const words = matched.slice(0, 6).join(", ");
  if (loads) return `would load, on: ${words}`;
  if (winningDecoy) return `would not load: ${winningDecoy.name} fits better`;
  if (matched.length === 0) return "would not load: no word in common";
  if (penalty === "excluded") return "would not load: the description rules it out";
  if (penalty === "other-product") return "would not load: it names another product";
  return `would not load: only ${words} in common`;
}
