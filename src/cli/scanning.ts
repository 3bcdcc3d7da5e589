/** How every command that scans runs the engines and prints the report. */
import { Option, type Command } from "commander";
import { FORMATS, type Format } from "../report/formats.ts";
import type { RenderContext } from "../report/render-context.ts";
import { WorkerPool } from "../scan/builtin/worker-pool.ts";
import type { EngineOptions } from "../scan/engines.ts";
import type { ModelReviewOptions } from "../scan/llm/options.ts";
import type { ScannerOptions } from "../scan/mcp-scanner.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { findRepositoryRoot, getRelativePath } from "../storage/paths.ts";
import { readSkill } from "../storage/read-skill.ts";
import type { ScanReport } from "../trust/scan-report.ts";
import { formatCount } from "../util/text.ts";
import { createModelReviewOptions, reportModelFailures, type ModelFailure } from "./model-review.ts";
import { resolveScannerOptions, type JsonFlag, type ScannerFlags } from "./options.ts";
import { colorize, printLine } from "./output.ts";
import { withProgress } from "./progress.ts";

export interface FormatFlags extends JsonFlag {
  readonly format: Format;
  readonly verbose?: boolean;
}

export function addFormatOptions(command: Command): Command {
  return command
    .addOption(new Option("--format <format>", "how to print the report").choices(Object.keys(FORMATS)).default("text"))
    .addOption(new Option("--json", "the same as --format json").conflicts("format"))
    .option("--verbose", "list every skill and every detail in a text report");
}

// Every chunk of the bundle is in one directory.
const workers = new WorkerPool(new URL("worker.cjs", import.meta.url));
const PRESTART_DIRECTORY_COUNT = 500;

/** An `onDirectory` for the search before a scan, which starts a thread once the scan looks large enough to use one. */
export function createWorkerPrestarter(): () => void {
  let directoryCount = 0;
  return () => {
    if (++directoryCount === PRESTART_DIRECTORY_COUNT) workers.startWorkers(1);
  };
}

/** Gives `scan` the engines that the flags ask for, worker threads and a progress line. */
export async function withEngines<Result>(
  environment: Environment,
  flags: ScannerFlags,
  scan: (
    options: EngineOptions & { mcpScanner: ScannerOptions | undefined; llm: ModelReviewOptions | undefined },
  ) => Promise<Result>,
): Promise<Result> {
  const mcpScanner = resolveScannerOptions(environment, flags);
  const failures: ModelFailure[] = [];
  const result = await withProgress((showProgress) => {
    const llm = createModelReviewOptions(environment, flags, showProgress);
    return scan({
      llm: llm && { ...llm, onFailure: (...failure) => failures.push(failure) },
      mcpScanner,
      rules: flags.rules,
      workers,
      onProgress: (doneCount, totalCount) =>
        showProgress(
          doneCount === totalCount && mcpScanner
            ? "Waiting for mcp-scanner"
            : `Scanned ${doneCount} of ${formatCount(totalCount, "skill")}`,
        ),
    });
  });
  reportModelFailures(failures);
  return result;
}

/** `locations` are those of the report's skills, in the same order. */
export async function renderReport(
  environment: Environment,
  report: ScanReport,
  locations: readonly SkillLocation[],
  flags: FormatFlags,
  text: Partial<RenderContext> = {},
): Promise<string> {
  const context: RenderContext = {
    colorize,
    verbose: flags.verbose,
    ...text,
    cwdInRepository: getRelativePath(findRepositoryRoot(environment.cwd) ?? environment.cwd, environment.cwd),
    readContent(skill) {
      const location = locations[report.skills.indexOf(skill)];
      const content = location && readSkill(location);
      return content?.hash === skill.hash ? content : undefined;
    },
  };
  const render: (report: ScanReport, context: RenderContext) => string | Promise<string> =
    FORMATS[flags.json ? "json" : flags.format];
  return render(report, context);
}

export async function printReport(...args: Parameters<typeof renderReport>): Promise<void> {
  printLine(await renderReport(...args));
}
