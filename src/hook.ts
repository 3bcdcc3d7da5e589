/** The hook that agents run: `node hook.cjs <agent> <pin>`, with one event on stdin. It never scans. */
import { readFileSync, writeSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { getErrorCode } from "./util/errors.ts";
import type * as Handler from "./guard/hook/handle-event.ts";
import { createChunkLoader } from "./guard/hook/code-cache.ts";
import { NO_REPLY_MESSAGE } from "./guard/hook/protocol.ts";

/** The file name of the bundled `handle-event.ts`. */
declare const HANDLER_FILE: string;

// Every agent treats exit code 2 as a refusal, so it stays set until the whole reply is written.
process.exitCode = 2;

async function main(agent = "", pin = ""): Promise<void> {
  const input = readFileSync(0, "utf8");
  const findField = (key: string): string =>
    new RegExp(`"${key}": ?"(?:skilltrust:)?(\\w{1,32})"`).exec(input)?.[1] ?? "";
  const eventKind = findField("hook_event_name") + findField("tool_name");
  const loader = createChunkLoader(
    __dirname,
    isAbsolute(pin) ? join(dirname(pin), "compiled", eventKind) : undefined,
    require,
  );
  const handler = loader.require(`./${HANDLER_FILE}`) as typeof Handler;
  const reply = await handler.handleHookEvent(agent, pin, input);
  if (reply) writeStdout(Buffer.from(JSON.stringify(reply)));
  process.exitCode = 0;
  await loader.saveCache(handler.hasParsedPolicy() ? "policy" : undefined);
  // An explicit exit, once pending cache writes are done, skips the teardown of the heap.
  process.once("beforeExit", () => process.exit());
}

/** Initializing `process.stdout` takes longer than the rest of some calls. */
function writeStdout(bytes: Buffer): void {
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(1, bytes, written);
    } catch (error) {
      if (getErrorCode(error) !== "EAGAIN") throw error;
    }
  }
}

main(...process.argv.slice(2)).catch(() => writeSync(2, `${NO_REPLY_MESSAGE}\n`));
