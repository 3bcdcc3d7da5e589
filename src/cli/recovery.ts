import { existsSync } from "node:fs";
import { getInstallJournalPath } from "../storage/directories.ts";
import { getEnvironment } from "../storage/environment.ts";
import { getErrorMessage } from "../util/errors.ts";
import { escapeLines } from "../util/escape.ts";
import { printError } from "./output.ts";

/** Runs before every command, so that none sees the partial state of a killed install. */
export async function recoverInterruptedInstall(): Promise<void> {
  const environment = getEnvironment();
  if (!existsSync(getInstallJournalPath(environment))) return;
  try {
    await (await import("../install/transaction.ts")).recoverTransaction(environment);
  } catch (error) {
    // Only a new transaction depends on the recovery, and it retries and reports its own error.
    printError(escapeLines(`skilltrust: an unfinished install could not be recovered: ${getErrorMessage(error)}`));
  }
}
