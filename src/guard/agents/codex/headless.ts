/**
 * `codex exec` prints no message of a hook's, and exits 0 after a blocked prompt. It starts a hook in a new session, so
 * /dev/tty is unavailable too. On Linux, /proc gives access to its stderr.
 */
import { appendFileSync, readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";
import { ignoreErrors } from "../../../util/ignore-errors.ts";
import { parseCodexArguments } from "./arguments.ts";

/** Codex kills the hook when it handles the interrupt, which ends this wait early. */
const INTERRUPT_TIMEOUT_MS = 5000;
/** Codex keeps its own offset in a regular file, so its last lines overwrite the start of what is appended. */
const FILE_PADDING = `${" ".repeat(512)}\n`;

/** The id of the `codex exec` process that started the hook's shell. */
function findHeadlessProcess(): number | undefined {
  const processId = Number(/^PPid:\s(\d+)$/m.exec(readFileSync(`/proc/${process.ppid}/status`, "utf8"))?.[1]);
  const [program = "", ...args] = readFileSync(`/proc/${processId}/cmdline`, "utf8").split("\0");
  return basename(program).startsWith("codex") && parseCodexArguments(args).isHeadless ? processId : undefined;
}

/** Prints `reason`, and interrupts the turn so that `codex exec` exits 1. Does nothing for any other Codex command. */
export async function failHeadlessRun(reason: string): Promise<void> {
  const processId = ignoreErrors(findHeadlessProcess);
  if (processId === undefined) return;
  const stderr = `/proc/${processId}/fd/2`;
  // A socket cannot be opened this way.
  ignoreErrors(() => appendFileSync(stderr, `${statSync(stderr).isFile() ? FILE_PADDING : ""}${reason}\n`));
  if (ignoreErrors(() => process.kill(processId, "SIGINT"))) await setTimeout(INTERRUPT_TIMEOUT_MS);
}
