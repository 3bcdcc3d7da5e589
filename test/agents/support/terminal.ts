/** Runs an agent's interactive mode in a pseudo-terminal, through util-linux's `script`. */
import { stripVTControlCharacters } from "node:util";
import { setTimeout } from "node:timers/promises";
import { expect, vi } from "vitest";

/** An agent may treat an Enter that closely follows other input as part of a paste. */
const PASTE_INTERVAL_MS = 500;

/** Returns once the output matches `readyPattern`. */
export async function startInteractive(sandbox, agentCommand, readyPattern, env = {}) {
  const command = `stty cols 250 rows 50 && exec ${agentCommand}`;
  const child = sandbox.exec("script", ["-qec", command, "/dev/null"], {
    stdin: "pipe",
    env: { TERM: "xterm", ...env },
  });
  let output = "";
  child.stdout.on("data", (chunk) => (output += chunk));
  const getOutput = () => stripVTControlCharacters(output);
  const waitFor = (pattern) => vi.waitFor(() => expect(getOutput()).toMatch(pattern), { timeout: 45_000 });

  /** `waitFor` then searches only what follows. */
  async function submit(line) {
    output = "";
    child.stdin.write(`${line} `);
    await waitFor(line);
    await setTimeout(PASTE_INTERVAL_MS);
    child.stdin.write("\r");
  }

  await waitFor(readyPattern);
  async function stop() {
    child.kill();
    await child;
  }
  return { submit, waitFor, getOutput, [Symbol.asyncDispose]: stop };
}
