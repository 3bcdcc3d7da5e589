import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Command } from "commander";
import { getErrorMessage } from "../../util/errors.ts";
import { escapeLine } from "../../util/escape.ts";
import { discoverSkills } from "../../discovery/discover.ts";
import { getEnvironment } from "../../storage/environment.ts";
import type { RecordOptions } from "../../load/records.ts";
import { createServer } from "../../mcp/server.ts";
import { addRecordOptions } from "../options.ts";
import { printError } from "../output.ts";

export function defineCommand(command: Command): void {
  command
    .argument("[path...]", "serve the skills beneath these (default: every agent's directories)")
    .addHelpText("after", "\nAn agent starts this itself. For example: claude mcp add skilltrust -- skilltrust mcp");
  addRecordOptions(command).action(serveSkills);
}

async function serveSkills(paths: string[], flags: RecordOptions): Promise<void> {
  const environment = getEnvironment();
  // A mistyped path would otherwise look like a directory with nothing trusted in it.
  if (paths.length > 0) await discoverSkills(environment, paths);
  if (process.stdin.isTTY) printError("Waiting for an MCP client on standard input. Ctrl-C stops it.");
  serveStdio(() => createServer(environment, { ...flags, paths }), {
    onerror: (error) => printError(`skilltrust mcp: ${escapeLine(getErrorMessage(error))}`),
  });
}
