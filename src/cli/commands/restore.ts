import type { Command } from "commander";
import { escapeLine } from "../../util/escape.ts";
import { findQuarantined, listQuarantined, restoreSkill, type QuarantinedSkill } from "../../guard/quarantine.ts";
import { getEnvironment } from "../../storage/environment.ts";
import { joinLines } from "../../report/text.ts";
import { addJsonOption, addIgnoredYesOption, type JsonFlag } from "../options.ts";
import { setFailureExitCode, printLine, printJson } from "../output.ts";
import { describeSkill } from "./quarantine.ts";

const EMPTY_MESSAGE = "Nothing is in quarantine.";

export function defineCommand(command: Command): void {
  command
    .description("Put quarantined skills back where they were. It overwrites nothing, and exits 1 if one had to stay.")
    .argument("[skill...]", "names, or the paths that they had (default: all)")
    .option("--list", "only show what is in quarantine, and where it is stored");
  addIgnoredYesOption(addJsonOption(command)).action(runRestore);
}

async function runRestore(queries: string[], flags: JsonFlag & { list?: boolean }): Promise<void> {
  const environment = getEnvironment();
  const named = queries
    .flatMap((query) => findQuarantined(environment, query))
    .map(({ folder: directory }) => directory);
  const held = listQuarantined(environment).filter(
    ({ folder: directory }) => queries.length === 0 || named.includes(directory),
  );
  if (flags.list && flags.json) return printJson({ held });
  if (flags.list)
    return printLine(
      joinLines(held.map((skill) => `${describeSkill(skill)}\n  stored in ${escapeLine(skill.folder)}`)) ||
        EMPTY_MESSAGE,
    );

  const restored: QuarantinedSkill[] = [];
  const left: (QuarantinedSkill & { why: string })[] = [];
  for (const skill of held) {
    const why = await restoreSkill(environment, skill);
    if (why === undefined) restored.push(skill);
    else left.push({ ...skill, why });
  }
  const report = [
    ...restored.map((skill) => `Restored ${describeSkill(skill)}`),
    ...left.map(({ name, why }) => `${escapeLine(name)} stays in quarantine: ${escapeLine(why)}`),
  ];
  if (flags.json) printJson({ restored, left });
  else printLine(joinLines(report) || EMPTY_MESSAGE);
  if (left.length > 0) setFailureExitCode();
}
