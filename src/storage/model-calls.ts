/**
 * Tells a managed guard, whose hooks run even in an agent's safe mode, that a conversation is the model review's own
 * call and has no skills. A project can set any variable, so the variable only names a directory that exists meanwhile.
 */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { STORED_DIRECTORIES } from "./directories.ts";
import type { Environment } from "./environment.ts";

export const MODEL_CALL_VARIABLE = "SKILLTRUST_MODEL_CALL";

export function isModelCall(environment: Environment): boolean {
  const id = environment.variables[MODEL_CALL_VARIABLE] ?? "";
  return /^[\w-]{36,64}$/.test(id) && existsSync(join(STORED_DIRECTORIES.modelCalls(environment), id));
}
