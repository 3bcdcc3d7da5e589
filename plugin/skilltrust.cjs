// Finds the installed skilltrust, and runs its command or, with --hook, its plugin hook. The plugin holds no logic of
// its own, so it cannot diverge from the program.
/* global __dirname */
const { existsSync, readFileSync, realpathSync } = require("node:fs");
const { delimiter, dirname, isAbsolute, join } = require("node:path");

const COMMAND = "dist/cli/skilltrust.cjs";
const HOOK = "dist/plugin/hook.cjs";
const MISSING_CLI_MESSAGE =
  "The skilltrust plugin cannot find the skilltrust command, so it audits and installs nothing. Install skilltrust with npm, or build its clone.";

function* listPackageDirectories() {
  yield dirname(__dirname);
  // A relative entry would let the open project supply the program.
  for (const directory of (process.env.PATH ?? "").split(delimiter).filter(isAbsolute)) {
    if (existsSync(join(directory, "skilltrust"))) yield join(realpathSync(join(directory, "skilltrust")), "../../..");
    // On Windows, npm puts a script on PATH in place of a link.
    yield join(directory, "node_modules/skilltrust");
  }
}

function main() {
  const isHook = process.argv[2] === "--hook";
  for (const directory of listPackageDirectories()) {
    if (existsSync(join(directory, COMMAND)) && existsSync(join(directory, HOOK)))
      return require(join(directory, isHook ? HOOK : COMMAND));
  }
  if (isHook && !requiresSkilltrust(JSON.parse(readFileSync(0, "utf8").trimStart()))) return console.log("{}");
  console.error(MISSING_CLI_MESSAGE);
  process.exitCode = 2;
}

/** Without the program, only what would have needed it is refused. The rest of the session goes on. */
function requiresSkilltrust({ hook_event_name: event, tool_input: input }) {
  if (event === "PreToolUse") return /INSTALL\W{1,4}[0-9a-f]{16}|skilltrust\S{0,6} /.test(JSON.stringify(input));
  return event === "UserPromptExpansion";
}

main();
