import { renderChanges } from "../report/changes.ts";
import { scanChanges } from "../scan/automatic.ts";
import type { ScanOptions } from "../scan/scan.ts";
import { watchSkills } from "../scan/watch.ts";
import type { Environment } from "../storage/environment.ts";
import { getErrorMessage } from "../util/errors.ts";
import { escapeLines } from "../util/escape.ts";
import { formatRecordFlags } from "./options.ts";
import { colorize, printError, printLine } from "./output.ts";

/** Runs until it is interrupted. */
export async function watchAndScan(
  environment: Environment,
  paths: readonly string[],
  options: ScanOptions,
): Promise<void> {
  let printedKeys: ReadonlySet<string> | undefined;
  let lastFailure: string | undefined;
  for await (const locations of watchSkills(environment, paths)) {
    if (!printedKeys) printError("\nWatching for changes. Ctrl-C stops.");
    printedKeys ??= new Set();
    try {
      const { skills, held } = await scanChanges(environment, locations, options);
      // `scanChanges` returns a held update on every call, so each is printed only once.
      const previousKeys: ReadonlySet<string> = printedKeys;
      const newlyHeld = held.filter(({ path, hash }) => !previousKeys.has(path + hash));
      printedKeys = new Set(held.map(({ path, hash }) => path + hash));
      if (skills.length + newlyHeld.length > 0)
        printLine(renderChanges({ skills, held: newlyHeld }, { colorize, recordFlags: formatRecordFlags(options) }));
      lastFailure = undefined;
    } catch (error) {
      // What could not be scanned stays untrusted, and the next round tries again.
      if (getErrorMessage(error) !== lastFailure) printError(escapeLines(`skilltrust: ${getErrorMessage(error)}`));
      lastFailure = getErrorMessage(error);
    }
  }
}
