import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Command } from "commander";
import { mergeLocations } from "../../discovery/discover.ts";
import { renderQueue, renderReviewCounts } from "../../report/review.ts";
import { buildReviewQueue } from "../../review/queue.ts";
import { runReviewSession, type SessionOptions } from "../../review/session.ts";
import type { SkillLocation } from "../../skill/location.ts";
import { getEnvironment, type Environment } from "../../storage/environment.ts";
import { addSigningOptions, validateDecisionFlags } from "../decision-options.ts";
import { formatScopeArguments, locateSkill, locateSkills } from "../locate.ts";
import { createModelReviewOptions } from "../model-review.ts";
import {
  addAttributionOptions,
  addJsonOption,
  addRecordOptions,
  addScannerOptions,
  resolveScannerOptions,
  type JsonFlag,
  type ScannerFlags,
} from "../options.ts";
import { colorize, printError, printJson, printLine } from "../output.ts";
import { createTerminalPrompter, hasTerminal } from "../prompt.ts";

type Flags = Omit<SessionOptions, "mcpScanner" | "llm" | "colorize" | "overview"> & JsonFlag & ScannerFlags;

export function defineCommand(command: Command): void {
  command
    .description(
      "Show the findings of each withheld plugin, pack or skill, then vouch, block, restore or skip with one key. " +
        "Without a terminal, or with --json, it only lists them",
    )
    .argument("[skill...]", "names, or paths to look beneath (default: every agent's directories)");
  addScannerOptions(addJsonOption(addRecordOptions(addSigningOptions(addAttributionOptions(command))))).action(
    runReview,
  );
}

async function runReview(queries: string[], flags: Flags): Promise<void> {
  const environment = getEnvironment();
  await validateDecisionFlags(environment, flags);
  const queue = await buildReviewQueue(environment, await locateQueries(environment, queries, flags), flags);
  if (flags.json) return printJson({ skills: queue.map((skill) => ({ ...skill, location: undefined })) });
  // The findings are written to stdout, and the user has not seen output that was redirected.
  if (queue.length === 0 || !hasTerminal() || !process.stdout.isTTY) {
    // `scan` takes paths, and no names.
    const paths = queries.every((query) => existsSync(resolve(environment.cwd, query)))
      ? queries
      : queue.map(({ path }) => path);
    printLine(renderQueue(queue, colorize, formatScopeArguments(paths, flags)));
    if (queue.length > 0) printError("To decide on them, run this in a terminal.");
    return;
  }
  const llm = createModelReviewOptions(environment, flags);
  const options = { ...flags, colorize, llm, mcpScanner: resolveScannerOptions(environment, flags) };
  printLine(`\n${renderReviewCounts(await runReviewSession(environment, queue, createTerminalPrompter(), options))}`);
}

async function locateQueries(
  environment: Environment,
  queries: readonly string[],
  flags: Flags,
): Promise<SkillLocation[]> {
  if (queries.length === 0) return locateSkills(environment, [], flags);
  const found: SkillLocation[] = [];
  for (const query of queries) {
    const location = await locateSkill(environment, query, flags).catch((error: unknown) => {
      // A directory of several skills is not ambiguous here.
      if (existsSync(resolve(environment.cwd, query))) return undefined;
      throw error;
    });
    found.push(...(location ? [location] : await locateSkills(environment, [query], flags)));
  }
  return mergeLocations(found);
}
