/** Replaces `program.ts` in the single file that `team init` commits. It has only the commands that the Action runs. */
import type { Command } from "commander";
import { createRootCommand } from "./root-command.ts";

const COMMANDS = {
  verify: () => import("./commands/verify.ts"),
  check: () => import("./commands/check.ts"),
  test: () => import("./commands/test.ts"),
};

export async function buildProgram(shouldLoad: (name: string) => boolean): Promise<Command> {
  const program = createRootCommand(
    "The copy of skilltrust that `skilltrust team init` writes for CI.",
  ).showHelpAfterError(`This copy has only ${Object.keys(COMMANDS).join(", ")}. Install skilltrust for the others.`);
  for (const [name, load] of Object.entries(COMMANDS)) {
    const command = program.command(name).showHelpAfterError(false);
    if (shouldLoad(name)) (await load()).defineCommand(command);
  }
  return program;
}
