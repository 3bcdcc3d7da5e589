/** The engines of a scan. To add one, add its options to `EngineOptions` and an item to `OPTIONAL_ENGINES`. */
import { resolve } from "node:path";
import { readPolicies } from "../load/policy.ts";
import type { SkillContent } from "../skill/content.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { runBuiltinEngine, type BuiltinOptions } from "./builtin/run.ts";
import type { ScannerOptions } from "./mcp-scanner.ts";
import type { ModelEngineOptions } from "./llm/options.ts";
import { rereadContent } from "./reread.ts";
import type { EngineOutput, UndecidedResult } from "./result.ts";
import { runRulePacks } from "./rule-packs.ts";

export interface EngineOptions extends BuiltinOptions, ModelEngineOptions {
  /** Also run Cisco's mcp-scanner. */
  readonly mcpScanner?: ScannerOptions;
  /** A directory of the user's own rules, to run as well. */
  readonly rules?: string;
}

/**
 * Returns undefined when `options` does not enable the engine. `contents` reads one skill at a time, so a large scan
 * never holds every skill in memory. If an engine throws, nothing is recorded.
 */
type Engine = (
  environment: Environment,
  contents: Iterable<SkillContent>,
  options: EngineOptions,
) => Promise<EngineOutput | undefined>;

const OPTIONAL_ENGINES: readonly Engine[] = [
  async (environment, contents, { mcpScanner }) =>
    mcpScanner && (await import("./mcp-scanner.ts")).runMcpScanner(environment, contents, mcpScanner),
  async ({ cwd }, contents, { rules }) =>
    rules === undefined ? undefined : (await import("./user-rules.ts")).runUserRules(resolve(cwd, rules), contents),
];

/**
 * The built-in engine always runs first, because its threads also compute the hashes. They save a snapshot of each
 * cleared skill under `dataDir`, if that is given.
 */
export async function runEngines(
  environment: Environment,
  locations: readonly SkillLocation[],
  options: EngineOptions,
  dataDir?: string,
): Promise<UndecidedResult[]> {
  let results = await runBuiltinEngine(environment, locations, options, dataDir);
  const addOutput = (output: EngineOutput): void => {
    results = results.map((result, index) => {
      const assessment = output.assessments[index];
      if (!assessment) throw new Error(`engine ${output.engine} returned no assessment for ${result.name}`);
      return { ...result, assessments: { ...result.assessments, [output.engine]: assessment } };
    });
  };
  for (const { packs } of readPolicies(environment))
    if (packs) addOutput(await runRulePacks(environment, packs, results, options));
  for (const runEngine of OPTIONAL_ENGINES) {
    const output = await runEngine(environment, results.values().map(rereadContent), options);
    if (output) addOutput(output);
  }
  return results;
}
