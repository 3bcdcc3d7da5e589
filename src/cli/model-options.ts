import { Option, type Command } from "commander";
import { PROVIDERS } from "../llm/options.ts";

/** The flags that select a model, for commands other than a scan. `resolveModelReview` reads them. */
export function addModelOptions(command: Command, description: string): Command {
  return command
    .addOption(new Option("--llm <provider>", description).choices(PROVIDERS))
    .option("--llm-model <name>", "the model (default: the provider's)")
    .option("--llm-url <url>", "the base URL of the provider's API");
}
