import {
  CASE_STATUSES,
  type CaseResult,
  type CaseStatus,
  type CompetingSkill,
  type TriggerReport,
} from "../search/trigger-report.ts";
import { escapeLine, quoteShellPath } from "../util/escape.ts";
import { maskSecrets } from "../util/mask.ts";
import { formatCount } from "../util/text.ts";
import type { Color, Colorize } from "./color.ts";
import { formatTruncatedList } from "./summary.ts";
import { joinLines, joinParagraphs } from "./text.ts";

const LABELS: Record<CaseStatus, [Color, string]> = {
  passed: ["green", "PASS"],
  failed: ["red", "FAIL"],
  ambiguous: ["yellow", "AMBIGUOUS"],
  error: ["red", "ERROR"],
  skipped: ["dim", "SKIPPED"],
};
const MAX_PROMPT_LENGTH = 100;
const MAX_COMPETING_SKILLS = 5;

export function renderTriggerReport({ suites, summary, caveat }: TriggerReport, colorize: Colorize): string {
  const caseCount = suites.reduce((sum, { cases }) => sum + cases.length, 0);
  const statusCounts = CASE_STATUSES.filter((status) => summary[status] > 0 || status === "passed").map((status) =>
    status === "error" ? formatCount(summary.error, "error") : `${summary[status]} ${status}`,
  );
  const suitesToScore = suites.filter(({ cases }) =>
    cases.some(({ kind, status }) => kind === "trigger" && (status === "failed" || status === "ambiguous")),
  );
  return joinParagraphs([
    ...suites.map(({ skill, file, cases, notes }) =>
      joinLines([
        `${colorize("bold", escapeLine(skill))}  ${colorize("dim", escapeLine(file))}`,
        ...cases.map((result) => renderCase(result, colorize)),
        ...notes.map((note) => colorize("yellow", `  ${escapeLine(note)}`)),
      ]),
    ),
    joinLines([
      `${formatCount(caseCount, "case")}: ${statusCounts.join(", ")}.`,
      colorize("dim", escapeLine(caveat)),
      ...new Set(
        suitesToScore.map(
          ({ path }) => `To see why, and what to change: skilltrust test score ${quoteShellPath(path)}`,
        ),
      ),
    ]),
  ]);
}

function renderCase({ kind, expect, status, prompt, reason, collisions }: CaseResult, colorize: Colorize): string {
  const [color, label] = LABELS[status];
  return joinLines([
    `  ${colorize(color, label)}  ${expect ?? kind}  ${quotePrompt(prompt)}  ${colorize("dim", escapeLine(reason))}`,
    collisions.length > 0 && colorize("yellow", `        competes with ${describeCompetingSkills(collisions)}`),
  ]);
}

export function quotePrompt(prompt: string): string {
  const line = maskSecrets(prompt).replace(/\s+/g, " ").trim();
  return `"${escapeLine(line.length > MAX_PROMPT_LENGTH ? `${[...line].slice(0, MAX_PROMPT_LENGTH).join("")}…` : line)}"`;
}

export function describeCompetingSkills(competingSkills: readonly CompetingSkill[]): string {
  const names = competingSkills.map(({ name, origin }) => `${escapeLine(name)} (${origin})`);
  return formatTruncatedList(names, MAX_COMPETING_SKILLS);
}
