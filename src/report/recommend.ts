import type { Recommendation, RecommendedSkill, Searched } from "../search/recommendation.ts";
import { escapeLine } from "../util/escape.ts";
import { formatCount } from "../util/text.ts";
import type { Colorize } from "./color.ts";
import { joinLines, joinParagraphs } from "./text.ts";

export function renderRecommendation(recommendation: Recommendation, colorize: Colorize): string {
  const { searched, installed, alsoInstalled, candidates, leftOut, model } = recommendation;
  const footer = joinParagraphs([
    joinLines(["Searched:", ...searched.map(renderSearchedSource)]),
    joinLines([
      leftOut.rejected > 0 && `Left out: ${formatCount(leftOut.rejected, "skill")} that a scan or the record blocks.`,
      leftOut.incomplete > 0 &&
        `Left out: ${formatCount(leftOut.incomplete, "skill")} that could not be scanned whole.`,
      model?.error === null && `Chosen by ${escapeLine(model.name)} from the best matches.`,
      typeof model?.error === "string" && colorize("yellow", `Ranked without the model: ${escapeLine(model.error)}`),
    ]),
  ]);
  if (candidates.length === 0) {
    const explanation = installed
      ? `${escapeLine(installed.name)} is installed and trusted, and already fits.`
      : `No skill that ${leftOut.rejected + leftOut.incomplete > 0 ? "can be offered" : "was searched"} fits this goal.`;
    return joinParagraphs([
      joinLines([
        `${colorize("bold", "Install nothing.")} ${explanation}`,
        installed ? `  ${colorize("dim", escapeLine(installed.path))}\n  ${renderTermMatches(installed)}` : undefined,
        alsoInstalled.length > 0 && `Also installed and trusted: ${escapeLine(alsoInstalled.join(", "))}`,
        !installed && searched.length === 1 && "To search further, add: --catalogue <directory or repository>",
      ]),
      footer,
    ]);
  }
  return joinParagraphs([
    ...candidates.map((candidate, index) => renderCandidate(candidate, index + 1, colorize)),
    installed ? `You already trust ${escapeLine(installed.name)}, which fits less well.` : undefined,
    footer,
    joinLines([
      "A scan does not prove that a skill is harmless. Read a candidate before you use it:",
      ...candidates.map(({ audit }) => `  ${audit}`),
    ]),
  ]);
}

function renderSearchedSource({ kind, name, skills, notSearched }: Searched): string {
  const label = kind === "installed" ? "installed" : `${kind} ${escapeLine(name)}`;
  return `  ${label}: ${formatCount(skills, "skill")}${notSearched ? ` (not searched: ${notSearched})` : ""}`;
}

function renderCandidate(candidate: RecommendedSkill, rank: number, colorize: Colorize): string {
  const { name, path, verdict, reason, untrusted, description, tokenCost } = candidate;
  return joinLines([
    `${rank}. ${colorize("bold", escapeLine(name))}  ${colorize("dim", escapeLine(path))}`,
    description !== null && `   Its author says: "${escapeLine(description)}"`,
    `   ${renderTermMatches(candidate)}`,
    `   ${colorize(description === null || untrusted !== null ? "yellow" : "green", verdict)}  ${escapeLine(reason)}`,
    untrusted !== null && colorize("yellow", `   Installed, but not trusted: ${escapeLine(untrusted)}`),
    "   Token cost:",
    ...tokenCost.map((cost) => {
      const source = cost.basis === "MEASURED" ? ` (${escapeLine(cost.source)})` : "";
      return colorize("dim", `     ${cost.basis.padEnd(8)}  ${cost.claim}${source}`);
    }),
  ]);
}

function renderTermMatches({ matched, missed }: RecommendedSkill): string {
  const formatTerms = (words: readonly string[]): string => escapeLine(words.slice(0, 10).join(", "));
  return `Fits on: ${formatTerms(matched)}${missed.length > 0 ? `. Says nothing of: ${formatTerms(missed)}` : ""}`;
}
