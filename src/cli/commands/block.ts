import type { Command } from "commander";
import { getDisplayPath } from "../../load/names.ts";
import { blockSkills, type Blocked, type BlockOptions } from "../../review/block.ts";
import { getEnvironment } from "../../storage/environment.ts";
import { escapeLine, quoteShellPath } from "../../util/escape.ts";
import { addSigningOptions, locateTargets, validateDecisionFlags } from "../decision-options.ts";
import {
  addAttributionOptions,
  addIgnoredYesOption,
  addJsonOption,
  addRecordOptions,
  formatRecordFlags,
  type JsonFlag,
} from "../options.ts";
import { printJson, printLine } from "../output.ts";

export function defineCommand(command: Command): void {
  command
    .description("Deny skills: these bytes wherever they are copied, and each skill whatever it is edited into")
    .argument("<skill...>", "a name, a path, or a source as audit shows it, of which only the bytes are blocked");
  addSigningOptions(addAttributionOptions(command));
  addIgnoredYesOption(addJsonOption(addRecordOptions(command))).action(runBlock);
}

async function runBlock(queries: string[], flags: BlockOptions & JsonFlag): Promise<void> {
  const environment = getEnvironment();
  await validateDecisionFlags(environment, flags);
  const targets = await locateTargets(environment, queries, flags);
  const requests = targets.map(({ location, isFromSource }) => ({ location, bytesOnly: isFromSource }));
  const blocked = await blockSkills(environment, requests, flags);
  const skills = targets.map(({ location }, index) => ({
    ...(blocked[index] as Blocked),
    path: getDisplayPath(location, environment.cwd),
  }));
  // With one argument, the skill's fields are also at the top level of the document.
  if (flags.json) return printJson({ ...(queries.length === 1 && skills[0]), skills });
  for (const [index, { name, hash, path }] of skills.entries()) {
    const target = targets[index]?.isFromSource ? hash : quoteShellPath(path);
    printLine(
      `Blocked ${escapeLine(name)}${flags.sign ? " (signed)" : ""}. To lift the block: skilltrust forget ${target}${formatRecordFlags(flags)}`,
    );
  }
}
