import { on } from "node:events";
import { createInterface } from "node:readline/promises";
import { setTimeout } from "node:timers/promises";
import type { ReviewPrompter } from "../review/session.ts";
import { SkilltrustError } from "../util/errors.ts";
import { colorize, printLine } from "./output.ts";

const CTRL_C = "\u0003";
const CTRL_D = "\u0004";
const TYPE_AHEAD_DRAIN_MS = 100;
const COMMAND_NOT_FOUND = 127;

export function hasTerminal(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY;
}

/** An ordinary prompt, which `--yes` answers. Without a terminal it throws, with `hint`, and never waits. */
export async function askConfirmation(
  question: string,
  yes: boolean | undefined,
  hint = "Add --yes to go ahead.",
): Promise<boolean> {
  if (yes) return true;
  if (!hasTerminal())
    throw new SkilltrustError("confirmation-needed", "this needs a yes, and there is no terminal to ask in", { hint });
  const prompts = await import("@clack/prompts");
  const answer = await prompts.confirm({ message: question, initialValue: false, output: process.stderr });
  if (prompts.isCancel(answer)) throw new SkilltrustError("interrupted", "interrupted");
  return answer;
}

/** Stdin and stdout must be terminals. */
export function createTerminalPrompter(): ReviewPrompter {
  return { show: printLine, choose: promptForKey, ask: promptForText, page: printPaged };
}

/** Opens `text` in `$PAGER`, or in `less`. It is printed instead if stdout is redirected or the pager is missing. */
export async function printPaged(text: string): Promise<void> {
  const pager = process.env["PAGER"] ?? "less";
  if (!process.stdout.isTTY || pager === "") return printLine(text);
  const { execa } = await import("execa");
  // Ctrl-C reaches the whole process group. Exiting on it would leave the pager attached to the terminal.
  const listeners = process.listeners("SIGINT");
  process.removeAllListeners("SIGINT").on("SIGINT", () => undefined);
  try {
    const { exitCode } = await execa(pager, {
      shell: true,
      input: `${text}\n`,
      stdout: "inherit",
      stderr: "ignore",
      reject: false,
      // As git does: show colours, and exit at once if the text fits the screen.
      env: { LESS: process.env["LESS"] ?? "FRX" },
    });
    if (exitCode === COMMAND_NOT_FOUND) printLine(text);
  } finally {
    process.removeAllListeners("SIGINT");
    for (const listener of listeners) process.on("SIGINT", listener);
  }
}

/** Returns the first key pressed that is in `choices`. No key is a default, so Enter decides nothing. */
async function promptForKey(question: string, choices: Readonly<Record<string, string>>): Promise<string> {
  const { stdin, stdout } = process;
  const labels = Object.entries(choices).map(([key, label]) => `[${colorize("bold", key)}] ${label}`);
  stdin.setRawMode(true).resume();
  try {
    // A key that was typed before the prompt appeared must not vouch for a skill that the user has not seen.
    await setTimeout(TYPE_AHEAD_DRAIN_MS);
    stdout.write(`${colorize("bold", question)} ${labels.join("  ")} `);
    for await (const [chunk] of on(stdin, "data", { close: ["end"] })) {
      const key = String(chunk);
      if (key === CTRL_C || key === CTRL_D) break;
      if (!Object.hasOwn(choices, key)) continue;
      stdout.write(`> ${key}`);
      return key;
    }
    throw createInterruptedError();
  } finally {
    stdin.setRawMode(false).pause();
    stdout.write("\n");
  }
}

async function promptForText(question: string, suggestion = ""): Promise<string> {
  using terminal = createInterface({ input: process.stdin, output: process.stdout });
  const controller = new AbortController();
  terminal.on("close", () => controller.abort());
  const answer = terminal.question(`${colorize("bold", question)} `, { signal: controller.signal });
  terminal.write(suggestion);
  return (await answer.catch(() => Promise.reject(createInterruptedError()))).trim();
}

function createInterruptedError(): SkilltrustError {
  return new SkilltrustError("interrupted", "interrupted", { hint: "The decisions that you had made are recorded." });
}
