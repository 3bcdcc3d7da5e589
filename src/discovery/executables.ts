/** Finds an agent's executable on PATH, and tells it from the guard's shim. */
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import type { Environment } from "../storage/environment.ts";
import { tryResolveRealPath } from "../storage/paths.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";

interface AgentProgram {
  /** The executable's name, without an extension. */
  readonly program: string;
}

/** A directory that contains a file of this name holds shims, whichever data directory it belongs to. */
export const SHIM_MARKER = ".skilltrust-shims";

export function isShim(executable: string): boolean {
  return existsSync(join(dirname(tryResolveRealPath(executable) ?? executable), SHIM_MARKER));
}

/** Every executable of the agent's on PATH, in lookup order, including shims. */
export function listExecutables({ variables }: Environment, { program }: AgentProgram): string[] {
  const extensions = process.platform === "win32" ? [".exe", ".cmd"] : [""];
  const isExecutable = (file: string): boolean =>
    ignoreErrors(() => (accessSync(file, constants.X_OK), statSync(file).isFile())) ?? false;
  return (variables["PATH"] ?? "")
    .split(delimiter)
    .filter((directory) => isAbsolute(directory))
    .flatMap((directory) => extensions.map((extension) => join(directory, program + extension)))
    .filter(isExecutable);
}

/** The agent's own executable, never a shim. */
export function findExecutable(environment: Environment, agent: AgentProgram): string | undefined {
  return listExecutables(environment, agent).find((file) => !isShim(file));
}
