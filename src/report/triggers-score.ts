import type { ScoreReport } from "../search/trigger-report.ts";
import { escapeLine } from "../util/escape.ts";
import { formatCount } from "../util/text.ts";
import type { Color, Colorize } from "./color.ts";
import { joinLines, joinParagraphs } from "./text.ts";

const RATING_COLORS: Record<ScoreReport["rating"], Color> = {
  clear: "green",
  untested: "yellow",
  unclear: "yellow",
  ambiguous: "red",
};

export function renderScore(
  { skill, path, ambiguity, rating, cases, suggestions }: ScoreReport,
  colorize: Colorize,
): string {
  const caseSummary =
    cases > 0 ? `${formatCount(cases, "case")} from its suites` : "no suite (skilltrust test init writes one)";
  return joinParagraphs([
    joinLines([
      `${colorize("bold", escapeLine(skill))}  ${colorize("dim", escapeLine(path))}`,
      `Ambiguity ${ambiguity} of 100: ${colorize(RATING_COLORS[rating], rating)}. Lower is better.`,
    ]),
    joinLines(
      suggestions.map(
        ({ points, problem, fix }) => `${`+${points}`.padStart(5)}  ${escapeLine(problem)}\n       ${escapeLine(fix)}`,
      ),
    ),
    colorize("dim", `A heuristic, from the description, the skills around it and ${caseSummary}.`),
  ]);
}
