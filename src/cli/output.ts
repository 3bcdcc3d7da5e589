import { styleText } from "node:util";
import { formatEscapedJson } from "../util/escape.ts";
import { NO_COLOR, type Colorize } from "../report/color.ts";

let printed = false;

/** Text from a skill must already be escaped with `escapeLine` or `escapeLines`. */
export function printLine(text: string): void {
  printed = true;
  process.stdout.write(`${text}\n`);
}

/** With `--json`, stdout holds one document, so an error that follows one must not add another. */
export function hasPrinted(): boolean {
  return printed;
}

export function printJson(document: unknown): void {
  printLine(formatEscapedJson(document));
}

/** Writes to stderr, which also receives human-readable output under `--json`. */
export function printError(text: string): void {
  process.stderr.write(`${text}\n`);
}

/** Prints human-readable text: to stderr under `--json`, otherwise to stdout. */
export function printMessage({ json }: { readonly json?: boolean }, text: string): void {
  if (text) (json ? printError : printLine)(text);
}

/** Does not replace the exit code of an error. */
export function setFailureExitCode(): void {
  process.exitCode ||= 1;
}

/** For a command that reports its results although part of its job could not be done. */
export function setErrorExitCode(): void {
  process.exitCode = 2;
}

export const colorize: Colorize =
  process.stdout.isTTY && process.stdout.hasColors() ? (color, text) => styleText(color, text) : NO_COLOR;
