import type { ReviewPrompter } from "../../review/session.ts";
import type { Environment } from "../../storage/environment.ts";
import { SkilltrustError } from "../../util/errors.ts";
import { escapeLines } from "../../util/escape.ts";
import type { JsonFlag, ScannerFlags } from "../options.ts";
import { printError, setErrorExitCode } from "../output.ts";

export interface SetupFlags extends JsonFlag, ScannerFlags {
  readonly autoScan: boolean;
  readonly shim: boolean;
}

export interface SetupContext {
  readonly environment: Environment;
  readonly flags: SetupFlags;
  /** Undefined with `--yes` or `--json`, and without a terminal. */
  readonly prompter: ReviewPrompter | undefined;
  readonly print: (text: string) => void;
}

/** Returns undefined and sets exit code 2 if `step` fails, so that the remaining steps still run. */
export async function runStep<Result>(label: string, step: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await step();
  } catch (error) {
    if (!(error instanceof SkilltrustError) || error.code === "interrupted") throw error;
    printError(escapeLines(`skilltrust: ${label}: ${error.message}${error.hint ? `\n${error.hint}` : ""}`));
    setErrorExitCode();
    return undefined;
  }
}
