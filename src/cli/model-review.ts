/** The model review in a terminal: its cost estimate, confirmation, progress and failures. */
import { resolveModelReview, type CostEstimate, type ModelReviewOptions } from "../scan/llm/options.ts";
import type { Environment } from "../storage/environment.ts";
import { SkilltrustError } from "../util/errors.ts";
import { escapeLine, escapeLines } from "../util/escape.ts";
import { formatCount } from "../util/text.ts";
import type { ScannerFlags } from "./options.ts";
import { printError, setErrorExitCode } from "./output.ts";
import { askConfirmation } from "./prompt.ts";

export type ModelFailure = readonly [skillName: string, error: SkilltrustError];

/** Undefined when no model is to be asked. */
export function createModelReviewOptions(
  environment: Environment,
  flags: ScannerFlags,
  showProgress: (text: string) => void = () => undefined,
): ModelReviewOptions | undefined {
  const settings = resolveModelReview(environment, flags);
  return (
    settings && {
      ...settings,
      confirmCost(estimate) {
        showProgress("");
        return confirmCost(estimate, flags.yes);
      },
      onProgress: (doneCount, totalCount) =>
        showProgress(`The model has reviewed ${doneCount} of ${formatCount(totalCount, "skill")}`),
    }
  );
}

async function confirmCost(estimate: CostEstimate, yes: boolean | undefined): Promise<void> {
  const { label, skillCount, requestCount, tokenCount, tokenBudget } = estimate;
  const formatTokens = (count: number): string => count.toLocaleString("en-US", { maximumSignificantDigits: 3 });
  const size = `${formatCount(skillCount, "skill")} in ${formatCount(requestCount, "request")}`;
  printError(`Model review by ${escapeLine(label)}: ${size}, about ${formatTokens(tokenCount)} input tokens.`);
  if (tokenCount <= tokenBudget) return;
  const excess = `That is over the budget of ${formatTokens(tokenBudget)} tokens.`;
  const hint = `${excess} Nothing was sent. Add --yes, raise --llm-budget, or add --no-llm.`;
  if (await askConfirmation(`${excess} Send it?`, yes, hint)) return;
  throw new SkilltrustError("llm-budget", "cancelled: nothing was sent or recorded", {
    hint: "Name fewer skills, or add --no-llm.",
  });
}

/** Prints each distinct cause once, and sets exit code 2. */
export function reportModelFailures(failures: readonly ModelFailure[]): void {
  if (failures.length === 0) return;
  for (const [message, group] of Map.groupBy(failures, ([, error]) => error.message)) {
    const [skillName, { hint }] = group[0] as ModelFailure;
    const subject = group.length === 1 ? skillName : formatCount(group.length, "skill");
    printError(escapeLines(`skilltrust: the model review of ${subject} failed: ${message}${hint ? `\n${hint}` : ""}`));
  }
  printError("Run the command again to resume. Completed reviews are not repeated.");
  setErrorExitCode();
}
