/** What the HTML, Markdown and SARIF reports tell a reader to do about a skill. */
import { getPolicyAdvice } from "../trust/policy-advice.ts";
import type { SkillReport } from "../trust/scan-report.ts";
import { quoteShellPath } from "../util/escape.ts";
import { suggestTrustCommand, type TextOptions } from "./text.ts";

export interface NextStep {
  readonly text: string;
  /** Follows `text`. */
  readonly command?: string;
}

/** The steps for a true positive come first, so that an override is never the only advice. */
export function listNextSteps(skill: SkillReport, options: TextOptions): NextStep[] {
  const { nextStep, recordFlags = "" } = options;
  const suggestion = nextStep
    ? (getPolicyAdvice(skill, quoteShellPath(skill.path) + recordFlags) ?? nextStep(skill))
    : suggestTrustCommand(skill, recordFlags);
  return [...listRemedies(skill, options), ...(suggestion ? parseSuggestion(suggestion) : [])];
}

function listRemedies(skill: SkillReport, { nextStep, recordFlags = "" }: TextOptions): NextStep[] {
  if (skill.code === "needs-review" && skill.findings.some(({ severity }) => severity === "caution"))
    return [{ text: "If a finding is real, leave the skill untrusted, or fix the flagged lines and scan it again." }];
  if (skill.code !== "rejected") return [];
  const remedy = {
    text:
      "If a finding is real, do not use the skill: delete it, or fix the flagged lines and scan it again. " +
      "If an agent has already run it, rotate the credentials that it could read.",
  };
  // `audit` and `verify` supply `nextStep`, and their skills are in a source or a repository rather than installed.
  if (nextStep || skill.kind === "plugin") return [remedy];
  const command = `skilltrust remove ${quoteShellPath(skill.path)}${recordFlags}`;
  return [remedy, { text: "If it is installed, this moves it to a backup:", command }];
}

function parseSuggestion(suggestion: string): NextStep[] {
  const separatorIndex = suggestion.indexOf(": skilltrust ");
  if (separatorIndex === -1) return [{ text: suggestion }];
  const text = suggestion.slice(0, separatorIndex);
  const command = suggestion.slice(separatorIndex + 2);
  const instruction = command.endsWith('--reason "…"') ? ", replace … with your reason and run" : "";
  return [{ text: `${text}${instruction}:`, command }];
}
