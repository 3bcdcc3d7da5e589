/** The names that the user allows to load although they have no file to evaluate. */
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES } from "../storage/formats.ts";

export function readAllowedNames(environment: Environment): string[] {
  return STORED_FILES.allowedNames(environment).read()?.names ?? [];
}

/** Returns the allowed names after the change. */
export async function setNamesAllowed(
  environment: Environment,
  names: readonly string[],
  allowed: boolean,
): Promise<string[]> {
  const after = await STORED_FILES.allowedNames(environment).update((current) => {
    const others = (current?.names ?? []).filter((name) => !names.includes(name));
    return { format: 1, names: [...new Set([...others, ...(allowed ? names : [])])].sort() };
  });
  const { logDecisions } = await import("../storage/decision-log.ts");
  logDecisions(
    names.map((name) => ({ event: allowed ? "allow-name" : "disallow-name", hash: null, name, reason: null })),
  );
  return after.names;
}
