import { escapeLine } from "../../util/escape.ts";
import { readAllowedNames, setNamesAllowed } from "../../guard/allowed-names.ts";
import { getEnvironment } from "../../storage/environment.ts";
import type { JsonFlag } from "../options.ts";
import { printLine, printJson } from "../output.ts";

export async function allowNames(rawNames: readonly string[], flags: JsonFlag & { remove?: boolean }): Promise<void> {
  const environment = getEnvironment();
  const names = rawNames.map((name) => name.trim().replace(/^\//, "")).filter(Boolean);
  const allowed =
    names.length === 0 ? readAllowedNames(environment) : await setNamesAllowed(environment, names, !flags.remove);
  if (flags.json) printJson({ names: allowed });
  else
    printLine(
      allowed.length === 0
        ? "No name is allowed without a file."
        : `Allowed without a file: ${escapeLine(allowed.join(", "))}`,
    );
}
