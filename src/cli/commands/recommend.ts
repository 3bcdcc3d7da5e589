import { Option, type Command } from "commander";
import type { RecordOptions } from "../../load/records.ts";
import { recommendSkills } from "../../recommend/recommend.ts";
import { renderRecommendation } from "../../report/recommend.ts";
import { resolveModelReview, type ModelReviewFlags } from "../../scan/llm/options.ts";
import { getEnvironment } from "../../storage/environment.ts";
import { addModelOptions } from "../model-options.ts";
import { addJsonOption, addRecordOptions, collectValues, type JsonFlag } from "../options.ts";
import { colorize, printJson, printLine } from "../output.ts";
import { withProgress } from "../progress.ts";

interface Flags extends RecordOptions, JsonFlag, ModelReviewFlags {
  readonly catalogue?: string[];
  readonly catalog?: string[];
}

export function defineCommand(command: Command): void {
  command
    .argument("<goal...>", "what you want to do, in your own words")
    .option("--catalogue <source>", "also search this directory, archive or repository (repeatable)", collectValues)
    .addOption(new Option("--catalog <source>").argParser(collectValues).hideHelp())
    .addHelpText("after", "\nIt always searches the installed skills and the plugin marketplaces on disk.");
  addModelOptions(command, "send the goal and the top candidates' descriptions to a model, which chooses").option(
    "--no-llm",
    "send nothing to a model, whatever your config says",
  );
  addJsonOption(addRecordOptions(command)).action(runRecommend);
}

async function runRecommend(goal: string[], flags: Flags): Promise<void> {
  const { catalogue = [], catalog = [], json, ...options } = flags;
  const environment = getEnvironment();
  const llm = resolveModelReview(environment, flags);
  const recommendation = await withProgress((show) => {
    show(llm ? `Searching, and asking ${llm.provider}` : "Searching");
    return recommendSkills(environment, goal.join(" "), { ...options, llm, catalogues: [...catalogue, ...catalog] });
  });
  if (json) printJson(recommendation);
  else printLine(renderRecommendation(recommendation, colorize));
}
