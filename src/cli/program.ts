import type { Command } from "commander";
import { enableDecisionLog } from "../storage/decision-log.ts";
import { getEnvironment } from "../storage/environment.ts";
import { COMMAND_GROUPS } from "./commands/index.ts";
import { recoverInterruptedInstall } from "./recovery.ts";
import { createRootCommand } from "./root-command.ts";
import { finishUpgrade } from "./upgrade.ts";

/** Every command is listed. Only those that `shouldLoad` picks are loaded and defined. */
export async function buildProgram(shouldLoad: (name: string) => boolean): Promise<Command> {
  const program = createRootCommand("Keeps unvetted skills away from coding agents. Start with: skilltrust setup")
    .hook("preAction", (_, action) => enableDecisionLog(getEnvironment(), getCommandPath(action)))
    .hook("preAction", recoverInterruptedInstall)
    .hook("preAction", finishUpgrade)
    .addHelpText(
      "after",
      "\nWithout a command, it shows what loads, what is withheld and which agents are guarded.\n--skills-list and --skills-trust <skill> are other spellings of list and trust.\nExit 0: the check passed. 1: it failed. 2: the job could not be done.",
    );
  for (const [heading, entries] of Object.entries(COMMAND_GROUPS)) {
    for (const { name, summary, load } of entries) {
      const command = program.command(name).summary(summary).description(summary).helpGroup(heading);
      if (shouldLoad(name)) (await load()).defineCommand(command);
    }
  }
  return program;
}

/** Such as `team accept`. */
function getCommandPath(command: Command): string {
  return command.parent?.parent ? `${getCommandPath(command.parent)} ${command.name()}` : command.name();
}
