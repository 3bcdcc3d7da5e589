import { resolve } from "node:path";
import { InvalidArgumentError, Option, type Command } from "commander";
import { PROVIDERS, type ModelOptions } from "../../llm/options.ts";
import { renderJunit } from "../../report/junit.ts";
import { renderScore } from "../../report/triggers-score.ts";
import { renderTriggerReport } from "../../report/triggers.ts";
import { resolveModelReview, type ModelReviewFlags } from "../../scan/llm/options.ts";
import type { TriggerReport } from "../../search/trigger-report.ts";
import { getEnvironment, type Environment } from "../../storage/environment.ts";
import type { LlmOptions } from "../../triggers/llm.ts";
import { runSuites, type RunOptions } from "../../triggers/run.ts";
import { SkilltrustError } from "../../util/errors.ts";
import { escapeLine } from "../../util/escape.ts";
import { formatCount } from "../../util/text.ts";
import { addModelOptions } from "../model-options.ts";
import { addJsonOption, addRecordOptions, collectValues, parsePositiveNumber, type JsonFlag } from "../options.ts";
import { colorize, printError, printJson, printLine, setFailureExitCode } from "../output.ts";
import { withProgress } from "../progress.ts";

const PINNED_CLAUDE_MODEL = "claude-sonnet-5-6";

interface RunFlags extends JsonFlag, Omit<RunOptions, "llm">, Omit<LlmOptions, "provider" | "url">, ModelReviewFlags {
  readonly engine?: TriggerReport["engine"];
  readonly format: "text" | "json" | "junit";
  readonly junit?: string;
}

export function defineCommand(command: Command): void {
  addJsonOption(
    command
      .command("init")
      .description("Write a suite for each skill that has none")
      .argument("[path...]", "the skills beneath these (default: beneath this directory, or else the installed ones)")
      .option("--dir <directory>", "where the suites go, outside any skill", "skillcheck"),
  ).action(runInit);

  addRunOptions(
    command.command("run").description("Run the suites, print a line for each case, and set the exit status for CI"),
    "text",
  );

  addJsonOption(
    command
      .command("score")
      .description("Rate how ambiguous a skill's description is, and suggest fixes")
      .argument("<skill>", "a name or a path")
      .option(
        "--suite <file>",
        "take cases from this suite (default: the skill's, beneath this directory)",
        collectValues,
      ),
  ).action(runScore);

  addRunOptions(command.command("report").description("Run the suites, and print JSON or JUnit XML"), "json");
}

function addRunOptions(command: Command, format: RunFlags["format"]): void {
  command
    .argument("[suite...]", "suite files, or directories to search for skillcheck.yaml (default: this directory)")
    .option("--skill <skill>", "the skill to test, for a file that names none, such as Anthropic's JSON")
    .addOption(
      new Option(
        "--engine <engine>",
        "heuristic (default) matches words offline, llm asks the model in your config, claude asks Anthropic's API",
      ).choices(["heuristic", "llm", "claude"]),
    )
    .option("--fail-on-collision", "also fail a case that another skill competes for")
    .option("--no-installed", "leave installed skills out of the collision tests")
    .addOption(new Option("--format <format>", "how to print").choices(["text", "json", "junit"]).default(format))
    .addOption(new Option("--json", "the same as --format json").conflicts("format"))
    .option("--junit <file>", "also write JUnit XML to this file")
    .optionsGroup("With a model:");
  addModelOptions(command, "ask a model through this provider; claude-code and codex need no API key")
    .option("--model <id>", "the same as --llm-model")
    .option("--runs <n>", "how many times to ask each case", parsePositiveInteger, 5)
    .option(
      "--concurrency <n>",
      "how many requests at once (default: 4, or 1 for openai-compatible)",
      parsePositiveInteger,
    )
    .option("--timeout <seconds>", "how long to wait for each attempt", parsePositiveNumber, 120)
    .option("--max-requests <n>", "refuse to start a run that needs more", parsePositiveInteger, 500)
    .option("--no-cache", "ask again, even what has been asked before")
    .option("--update-snapshots", "set a new baseline for each behavior case")
    .option("--allow-outside", "let a suite send skills from outside its own project");
  addRecordOptions(command).action(runTests);
}

function parsePositiveInteger(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError("It must be a whole number from 1 to 999999.");
  return Number(text);
}

/** Undefined for the heuristic. A model in the config is asked only with `--engine llm`, since each run has a cost. */
function resolveModel(environment: Environment, flags: RunFlags): ModelOptions | undefined {
  const { llm, llmUrl, llmModel = flags.model, engine = llm ? "llm" : "heuristic" } = flags;
  if (engine !== "llm" && llm)
    throw new SkilltrustError("usage", `--llm cannot be combined with --engine ${engine}`, { hint: "Remove one." });
  if (engine === "heuristic") return undefined;
  if (engine === "claude") return { provider: "anthropic", model: llmModel ?? PINNED_CLAUDE_MODEL, url: llmUrl };
  const model = resolveModelReview(environment, { llm, llmModel, llmUrl });
  if (model) return model;
  throw new SkilltrustError("usage", "--engine llm needs a provider, and the config has none", {
    hint: `Add --llm with one of: ${PROVIDERS.join(", ")}.`,
  });
}

async function runTests(paths: string[], flags: RunFlags): Promise<void> {
  const environment = getEnvironment();
  const model = resolveModel(environment, flags);
  const result = await withProgress((show) => {
    const onProgress = (completedCount: number, total: number): void =>
      show(`Asked about ${completedCount} of ${formatCount(total, "case")}`);
    return runSuites(environment, paths, { ...flags, llm: model && { ...flags, ...model, onProgress } });
  });
  const report = { ...result, engine: flags.engine ?? result.engine };

  if (flags.json || flags.format === "json") printJson(report);
  else printLine(flags.format === "junit" ? renderJunit(report) : renderTriggerReport(report, colorize));
  if (flags.junit !== undefined) {
    const { writeAtomically } = await import("../../storage/write.ts");
    writeAtomically(resolve(environment.cwd, flags.junit), `${renderJunit(report)}\n`);
  }
  if (flags.updateSnapshots && !model) printError("No snapshot was set: that needs a model, from --llm <provider>.");
  if (report.summary.error > 0) {
    throw new SkilltrustError("cases-errored", `${formatCount(report.summary.error, "case")} could not be run`, {
      hint: "Run it again: what succeeded is cached. For rate limits, lower --concurrency.",
    });
  }
  if (!report.passed) setFailureExitCode();
}

async function runInit(paths: string[], flags: JsonFlag & { dir: string }): Promise<void> {
  const { initSuites } = await import("../../triggers/init.ts");
  const suites = await initSuites(getEnvironment(), paths, flags.dir);
  if (flags.json) return printJson({ suites });
  for (const { skill, file, created } of suites)
    printLine(
      `${created ? colorize("green", "created") : "kept   "}  ${escapeLine(file)}  ${colorize("dim", escapeLine(skill))}`,
    );
  printLine("\nPut real prompts in each suite, then: skilltrust test run");
}

async function runScore(skill: string, flags: JsonFlag & { suite?: string[] }): Promise<void> {
  const { scoreSkill } = await import("../../triggers/score.ts");
  const report = await scoreSkill(getEnvironment(), skill, flags.suite ?? []);
  if (flags.json) printJson(report);
  else printLine(renderScore(report, colorize));
}
