import { readFileSync } from "node:fs";
import { getErrorMessage } from "./util/errors.ts";
import { escapeLines } from "./util/escape.ts";
import { getEnvironment } from "./storage/environment.ts";
import { eventSchema } from "./plugin/event-schema.ts";
import { handleEvent } from "./plugin/events.ts";

const EXIT_BLOCK = 2;
const EXIT_WARN = 1;

async function main(): Promise<void> {
  let failureExitCode = EXIT_BLOCK;
  try {
    const payload: unknown = JSON.parse(readFileSync(0, "utf8").trimStart());
    // Cursor also runs the hooks of Claude Code's plugins, and blocks the action unless it gets JSON.
    if (Object.hasOwn(Object(payload), "cursor_version")) return void process.stdout.write("{}");
    const event = eventSchema.parse(payload);
    // Other events enforce nothing, and blocking them would only stall the user or the agent.
    if (event.hook_event_name !== "PreToolUse" && event.hook_event_name !== "UserPromptExpansion")
      failureExitCode = EXIT_WARN;
    const reply = await handleEvent(
      { ...getEnvironment(), cwd: event.cwd },
      event,
      new URL("../cli/skilltrust.cjs", import.meta.url),
    );
    if (reply) process.stdout.write(JSON.stringify(reply));
  } catch (error) {
    process.stderr.write(`${escapeLines(`skilltrust: ${getErrorMessage(error)}`)}\n`);
    process.exitCode = failureExitCode;
  }
}

void main();
