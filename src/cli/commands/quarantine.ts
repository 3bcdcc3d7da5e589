import type { Command } from "commander";
import { escapeLine } from "../../util/escape.ts";
import { formatCount } from "../../util/text.ts";
import { planQuarantine, quarantineSkill, type QuarantinedSkill, type MovableSkill } from "../../guard/quarantine.ts";
import { discoverInstalled, mergeLocations } from "../../discovery/discover.ts";
import { getEnvironment } from "../../storage/environment.ts";
import { getRelativePath } from "../../storage/paths.ts";
import { resolveSkill } from "../../load/names.ts";
import { joinLines } from "../../report/text.ts";
import { addJsonOption, type JsonFlag } from "../options.ts";
import { setFailureExitCode, colorize, printLine, printJson, printError } from "../output.ts";
import { askConfirmation } from "../prompt.ts";

export function defineCommand(command: Command): void {
  command
    .description(
      "Move untrusted skills out of every agent's directories, for agents that have no guard. Your own work, and whatever " +
        "git tracks, stays. Exits 1 if an untrusted skill had to stay.",
    )
    .argument("[skill...]", "names or paths (default: every untrusted skill in every agent's directories)")
    .option("-y, --yes", "do not ask");
  addJsonOption(command).action(runQuarantine);
}

export function describeSkill({ name, paths }: MovableSkill): string {
  return `${colorize("bold", escapeLine(name))}  ${escapeLine(paths.map((path) => getRelativePath(process.cwd(), path)).join(", "))}`;
}

async function runQuarantine(queries: string[], flags: JsonFlag & { yes?: boolean }): Promise<void> {
  const environment = getEnvironment();
  const printMessage = flags.json ? printError : printLine;
  const installed = await discoverInstalled(environment);
  const named = await Promise.all(queries.map((query) => resolveSkill(environment, query, async () => installed)));
  // A skill that is named by one path goes from every agent's directory that links to it.
  const all = mergeLocations([...installed, ...named]);
  const selected =
    queries.length === 0 ? all : all.filter(({ realPath }) => named.some((each) => each.realPath === realPath));
  const { movable, left } = await planQuarantine(environment, selected, all);

  printMessage(
    joinLines([
      ...movable.map((skill) => `To move: ${describeSkill(skill)}`),
      ...left.map((skill) => `Stays:   ${describeSkill(skill)}  (${skill.why})`),
      movable.length + left.length === 0 && "No untrusted skill was found.",
    ]),
  );
  const moved: QuarantinedSkill[] = [];
  if (
    movable.length > 0 &&
    (await askConfirmation(`Move ${formatCount(movable.length, "skill")} to quarantine?`, flags.yes))
  ) {
    for (const skill of movable) moved.push(await quarantineSkill(environment, skill));
    printMessage(`Moved ${formatCount(moved.length, "skill")} to quarantine. To undo it: skilltrust restore`);
  }
  if (flags.json) printJson({ moved, left });
  if (moved.length < movable.length || left.some(({ expected }) => !expected)) setFailureExitCode();
}
