const INITIAL_DELAY_MS = 300;
const REDRAW_INTERVAL_MS = 100;
const CLEAR_LINE = "\r\x1B[K";

/** Updates a status line while `task` runs. Prints nothing for a short task, or when stderr is not a terminal. */
export async function withProgress<Result>(task: (show: (text: string) => void) => Promise<Result>): Promise<Result> {
  if (!process.stderr.isTTY) return task(() => undefined);
  const started = Date.now();
  let current = "";
  const timer = setInterval(() => {
    const elapsed = Date.now() - started;
    if (current && elapsed > INITIAL_DELAY_MS)
      process.stderr.write(`${CLEAR_LINE}${current} (${Math.round(elapsed / 1000)} s)`);
  }, REDRAW_INTERVAL_MS);
  try {
    return await task((text) => {
      // An empty text frees the line for a message or a prompt.
      if (text === "" && current !== "") process.stderr.write(CLEAR_LINE);
      current = text;
    });
  } finally {
    clearInterval(timer);
    if (Date.now() - started > INITIAL_DELAY_MS) process.stderr.write(CLEAR_LINE);
  }
}
