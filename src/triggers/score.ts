import { getDisplayPath } from "../load/names.ts";
import { describeCompetingSkills, quotePrompt } from "../report/triggers.ts";
import { splitClauses } from "../search/profile.ts";
import type { CompetingSkill, ScoreReport, Suggestion } from "../search/trigger-report.ts";
import type { Environment } from "../storage/environment.ts";
import { suggestImprovements } from "./suggestions.ts";
import { createCompetitorFinder, deduplicateByName, listNeighbors } from "./collisions.ts";
import { FixtureLoader, type Fixtures } from "./fixtures.ts";
import { createPredictor, type Prediction } from "./heuristic.ts";
import { measureCoverage, suggestFromCoverage } from "./placeholders.ts";

const MIN_POINTS = { unclear: 25, ambiguous: 50 };
const POINTS = { wholeSuite: 50, competitor: 10, maxForCompetitors: 30 };

/** Rates a description by itself, against its suites, and against the skills around it. */
export async function scoreSkill(
  environment: Environment,
  query: string,
  suitePaths: readonly string[],
): Promise<ScoreReport> {
  const loader = new FixtureLoader(environment);
  const skill = await loader.resolveSkill(query);
  const suiteFixtures =
    suitePaths.length > 0
      ? await loader.loadSuites(suitePaths, query)
      : (await loader.loadValidSuites(environment.cwd)).filter((fixtures) => fixtures.skill === skill);

  const neighbors = listNeighbors(environment, [skill], {
    installed: await loader.listInstalledSkills(),
    project: await loader.listProjectSkills(),
  });
  // The description is also used as a prompt, so collisions are found without a suite.
  const prompts = [
    splitClauses(skill.description).included.join(" "),
    ...suiteFixtures.flatMap(({ suite }) =>
      suite.triggers.flatMap(({ prompt, expect }) => (expect === "load" ? prompt : [])),
    ),
  ];
  const findCompetitors = createCompetitorFinder(
    { skill, decoys: suiteFixtures.flatMap(({ decoys }) => decoys) },
    neighbors,
    environment.cwd,
  );
  const collisions = deduplicateByName(prompts.flatMap((prompt) => findCompetitors(prompt)));

  const triggers = suiteFixtures.flatMap(({ suite }) => suite.triggers);
  // No prompt can load a skill that only the user invokes.
  const coverage = skill.modelInvocable ? measureCoverage(skill, triggers) : undefined;
  const descriptionSuggestions = [
    ...suggestImprovements(skill),
    ...suiteFixtures.flatMap(suggestFromFailedCases),
    ...suggestFromCollisions(collisions),
  ];
  const suggestions = [...descriptionSuggestions, ...(coverage ? suggestFromCoverage(coverage) : [])];
  const points = sumPoints(suggestions);
  const isUntested = coverage?.loadPromptCount === 0 && sumPoints(descriptionSuggestions) < MIN_POINTS.unclear;
  return {
    skill: skill.name,
    path: getDisplayPath(skill.location, environment.cwd),
    ambiguity: Math.min(points, 100),
    rating: isUntested ? "untested" : getRating(points),
    cases: triggers.length,
    suggestions,
    collisions,
  };
}

function sumPoints(suggestions: readonly Suggestion[]): number {
  return suggestions.reduce((sum, { points }) => sum + points, 0);
}

function getRating(points: number): ScoreReport["rating"] {
  return points < MIN_POINTS.unclear ? "clear" : points < MIN_POINTS.ambiguous ? "unclear" : "ambiguous";
}

function suggestFromFailedCases(fixtures: Fixtures): Suggestion[] {
  const predict = createPredictor(fixtures);
  const points = Math.ceil(POINTS.wholeSuite / fixtures.suite.triggers.length);
  return fixtures.suite.triggers.flatMap(({ prompt, expect }): Suggestion | [] => {
    const prediction = predict(prompt);
    const { loads, match, winningDecoy } = prediction;
    if (loads === (expect === "load")) return [];
    const fix = fixtures.skill.modelInvocable ? suggestFix(prediction) : "Remove disable-model-invocation.";
    const problem = loads
      ? `It would load for ${quotePrompt(prompt)}, on: ${formatWords(match.matched)}.`
      : `It would not load for ${quotePrompt(prompt)}${winningDecoy ? `: ${winningDecoy.name} fits better` : ""}.`;
    return { code: loads ? "unwanted-load" : "missed-load", points, problem, fix };
  });
}

function suggestFix({ loads, match: { missed, penalty } }: Prediction): string {
  if (loads) {
    return missed.length > 0
      ? `Add "Do not use for" with what sets that prompt apart: ${formatWords(missed)}.`
      : "The description claims all of that prompt. Drop those words, or expect it to load.";
  }
  if (penalty === "excluded") return "Narrow what the description says the skill is not for.";
  return missed.length > 0
    ? `Use the prompt's own words, if they belong: ${formatWords(missed)}.`
    : "Nothing in the prompt sets this skill apart. Make the prompt or the description more specific.";
}

function formatWords(words: readonly string[]): string {
  return words.slice(0, 8).join(", ");
}

function suggestFromCollisions(competitors: readonly CompetingSkill[]): Suggestion[] {
  const points = Math.min(POINTS.competitor * competitors.length, POINTS.maxForCompetitors);
  const problem = `It competes for the same prompts with ${describeCompetingSkills(competitors)}.`;
  const fix = 'Say what sets it apart, and add "Do not use for" with what the others do.';
  return competitors.length > 0 ? [{ code: "collision", points, problem, fix }] : [];
}
