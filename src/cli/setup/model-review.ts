/** The step of `setup` that offers the model review, runs it, and saves the choice. */
import type { Provider } from "../../llm/options.ts";
import { resolveModelReview, type CostEstimate, type ModelReviewFlags } from "../../scan/llm/options.ts";
import { scanSkills } from "../../scan/scan.ts";
import { listAvailableProviders, saveModelReview } from "../../setup/model-providers.ts";
import type { SkillLocation } from "../../skill/location.ts";
import { abbreviatePath } from "../../storage/abbreviate-path.ts";
import { SkilltrustError } from "../../util/errors.ts";
import { escapeLine } from "../../util/escape.ts";
import { withEngines } from "../scanning.ts";
import { runStep, type SetupContext } from "./context.ts";

const USAGE_CHOICES = { o: "once", a: "always (new and changed skills then wait for `skilltrust scan`)", n: "no" };
const DECLINED_CODE = "llm-declined";

/** Runs the review that the flags or the config name. Without one, it offers one if `shouldOffer` is set. */
export async function setUpModelReview(
  context: SetupContext,
  locations: readonly SkillLocation[],
  shouldOffer: boolean,
): Promise<void> {
  const { environment, flags, prompter, print } = context;
  if (flags.llm === false || locations.length === 0) return;
  const isConfigured = resolveModelReview(environment, flags) !== undefined;
  const chosenProvider = !isConfigured && shouldOffer && prompter ? await promptForProvider(context) : flags.llm;
  if (!isConfigured && chosenProvider === undefined) {
    if (!shouldOffer || !prompter) print("The model review is off. To turn it on: skilltrust setup --llm <provider>");
    return;
  }
  await runStep("model review", async () => {
    try {
      await (chosenProvider === undefined
        ? runModelReview(context, locations, flags)
        : runChosenReview(context, locations, { ...flags, llm: chosenProvider }));
    } catch (error) {
      if (!(error instanceof SkilltrustError && error.code === DECLINED_CODE)) throw error;
    }
  });
}

async function promptForProvider({ environment, prompter, print }: SetupContext): Promise<Provider | undefined> {
  const providers = listAvailableProviders(environment);
  print("\nRules miss attacks that are written as plain prose. A model review can find them,");
  print("but it sends the skills' text to a provider and uses your quota. You see the size first.");
  if (providers.length === 0 || !prompter) {
    print("No provider was found. To name one: skilltrust setup --llm <provider>");
    return undefined;
  }
  const choices = Object.fromEntries(providers.map((provider, index) => [index + 1, provider]));
  return choices[await prompter.choose("Review with a model?", { ...choices, n: "no" })];
}

/** Runs the review with a provider that is not from the config, and saves it there if the user chooses `always`. */
async function runChosenReview(
  context: SetupContext,
  locations: readonly SkillLocation[],
  flags: ModelReviewFlags,
): Promise<void> {
  const { environment, prompter, print } = context;
  let usage = prompter ? undefined : "a";
  const promptForUsage = async (): Promise<void> => {
    usage ??= await prompter?.choose("Use it?", USAGE_CHOICES);
    if (usage === "n") throw new SkilltrustError(DECLINED_CODE, "the model review was declined");
  };
  const isComplete = await runModelReview(context, locations, flags, prompter && promptForUsage);
  // A required provider that does not work would withhold every skill.
  if (!isComplete) return print("The model review stays off.");
  // No estimate is confirmed when every review is already stored.
  await promptForUsage();
  const settings = resolveModelReview(environment, flags);
  if (usage !== "a" || !settings) return;
  await saveModelReview(environment, settings);
  print(`The model review is on, in ${escapeLine(abbreviatePath(environment, environment.configFile))}.`);
}

/** Returns whether every review completed. `confirm` replaces the prompt for an estimate that exceeds the budget. */
async function runModelReview(
  { environment, flags }: SetupContext,
  locations: readonly SkillLocation[],
  modelFlags: ModelReviewFlags,
  confirm?: () => Promise<void>,
): Promise<boolean> {
  const engineFlags = { ...modelFlags, yes: flags.yes || confirm !== undefined, mcpScanner: false };
  const { skills } = await withEngines(environment, engineFlags, ({ llm, workers }) => {
    const confirmCost = async (estimate: CostEstimate): Promise<void> => {
      await llm?.confirmCost?.(estimate);
      await confirm?.();
    };
    return scanSkills(environment, locations, { workers, llm: llm && { ...llm, confirmCost } });
  });
  return skills.every(({ error }) => !error);
}
