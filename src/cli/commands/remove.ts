import type { Command } from "commander";
import { findInstalled } from "../../install/installed.ts";
import { removeSkill } from "../../install/undo.ts";
import type { RecordOptions } from "../../load/records.ts";
import { getEnvironment } from "../../storage/environment.ts";
import { escapeLine, quoteShellPath } from "../../util/escape.ts";
import { addJsonOption, addRecordOptions, formatRecordFlags, type JsonFlag } from "../options.ts";
import { printJson, printMessage, setFailureExitCode } from "../output.ts";
import { askConfirmation } from "../prompt.ts";

interface Flags extends JsonFlag, RecordOptions {
  readonly yes?: boolean;
}

export function defineCommand(command: Command): void {
  command
    .description("Move a skill, and the links that show it to other agents, to a backup")
    .argument("<skill>", "a name or a path; a link's path removes only that link")
    .option("-y, --yes", "do not ask");
  addJsonOption(addRecordOptions(command)).action(runRemove);
}

async function runRemove(query: string, flags: Flags): Promise<void> {
  const environment = getEnvironment();
  const installed = await findInstalled(environment, query);
  printMessage(
    flags,
    ["This moves to a backup:", ...installed.entries.map((path) => `  ${escapeLine(path)}`)].join("\n"),
  );
  const removed = (await askConfirmation("Remove it?", flags.yes))
    ? await removeSkill(environment, installed, flags)
    : [];
  if (flags.json) printJson({ removed });
  if (removed.length === 0) {
    printMessage(flags, "Nothing was removed.");
    return setFailureExitCode();
  }
  printMessage(
    flags,
    `Removed. To bring it back: skilltrust rollback ${quoteShellPath(installed.entries[0])}${formatRecordFlags(flags)}`,
  );
}
