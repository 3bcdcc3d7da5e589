import { CommanderError } from "commander";
import { getErrorCode, getErrorMessage, SkilltrustError } from "../util/errors.ts";
import { formatEscapedJson, escapeLines } from "../util/escape.ts";
import { hasPrinted, printLine, printError } from "./output.ts";
import { buildProgram } from "./program.ts";

const EXIT_FAILURE = 1;
const EXIT_ERROR = 2;
const COMMAND_ALIASES: Readonly<Record<string, string>> = { "--skills-list": "list", "--skills-trust": "trust" };

/** Runs a command line. `defaultCommand` applies unless `argv` has a `--skills-…` alias. */
export function runCli(argv: readonly string[], defaultCommand?: string): void {
  const args = normalizeArguments(argv, defaultCommand);
  const handleError = (error: unknown): void => {
    process.exitCode =
      error instanceof CommanderError && error.exitCode === 0 ? 0 : reportError(error, isJsonRequested(args));
  };
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.on(signal, () =>
      process.exit(reportError(new SkilltrustError("interrupted", "interrupted"), isJsonRequested(args))),
    );
  }
  // Without a handler, SIGXFSZ kills the process before the write error can be reported.
  if (process.platform !== "win32") process.on("SIGXFSZ", () => undefined);
  process.on("uncaughtException", (error) => process.exit(reportError(error, isJsonRequested(args))));
  // A reader such as `head` may close the pipe early. That must not change the exit code.
  process.stdout.on("error", (error) => getErrorCode(error) === "EPIPE" || handleError(error));

  if (args.length === 0) {
    import("./overview.ts").then(({ printOverview }) => printOverview()).catch(handleError);
    return;
  }
  const name = args[0] === "help" ? args[1] : args[0];
  buildProgram((commandName) => commandName === name)
    .then((program) => program.parseAsync(args, { from: "user" }))
    .catch(handleError);
}

function normalizeArguments(args: readonly string[], defaultCommand: string | undefined): string[] {
  const mayHaveAlias = defaultCommand !== undefined || args[0]?.startsWith("--");
  const aliasIndex = mayHaveAlias ? args.findIndex((arg) => /^--skills-(?:list$|trust(?:=|$))/.test(arg)) : -1;
  if (aliasIndex === -1) return defaultCommand === undefined ? [...args] : [defaultCommand, ...args];
  const [flag = "", ...value] = (args[aliasIndex] ?? "").split(/=(.*)/s, 2);
  return [COMMAND_ALIASES[flag] ?? flag, ...args.toSpliced(aliasIndex, 1, ...value)];
}

function isJsonRequested(args: readonly string[]): boolean {
  return args.some(
    (arg, index) => arg === "--json" || arg === "--format=json" || (arg === "--format" && args[index + 1] === "json"),
  );
}

function reportError(error: unknown, json: boolean): number {
  const hint = error instanceof SkilltrustError ? error.hint : undefined;
  const isUsageError = error instanceof CommanderError;
  // Commander has already printed its own message.
  if (!isUsageError) printError(escapeLines(`skilltrust: ${getErrorMessage(error)}${hint ? `\n${hint}` : ""}`));
  if (json && !hasPrinted())
    printLine(
      formatEscapedJson({
        error: {
          code: isUsageError ? "usage" : (getErrorCode(error) ?? "unexpected"),
          message: getErrorMessage(error),
          hint,
        },
      }),
    );
  // A policy that denies a source has decided, although there is no skill to report.
  return getErrorCode(error) === "source-denied" ? EXIT_FAILURE : EXIT_ERROR;
}
