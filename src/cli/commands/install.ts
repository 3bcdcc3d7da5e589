import { Option, type Command } from "commander";
import { deduplicateSkills, type AcquiredSkill } from "../../install/acquire.ts";
import { getDestinationDirectories, type DestinationOptions } from "../../install/destination.ts";
import { buildRequestsFromRecord, createRequests, getDirectoryName } from "../../install/requests.ts";
import { matchesInstallArguments } from "../../install/workflow.ts";
import { getRecordFile } from "../../load/records.ts";
import { getEnvironment } from "../../storage/environment.ts";
import { SkilltrustError } from "../../util/errors.ts";
import { escapeLine, quoteShellWord } from "../../util/escape.ts";
import { addConfirmationOptions, runConfirmation, runProposal, type ConfirmationFlags } from "../confirmation.ts";
import { collectValues } from "../options.ts";
import { printError } from "../output.ts";
import { hasTerminal } from "../prompt.ts";
import {
  acquireSource,
  addSourceOptions,
  parseSourceFlags,
  SOURCE_HELP,
  withFetchProgress,
  type SourceFlags,
} from "../source-options.ts";

interface Flags extends ConfirmationFlags, SourceFlags, DestinationOptions {
  readonly all?: boolean;
  readonly as?: string;
  readonly fromRecord?: string | true;
}

export function defineCommand(command: Command): void {
  command
    .description(
      "Audit a source and show a plan. Only the plan's exact line, INSTALL <plan-id>, installs it; --yes does not.",
    )
    .argument("[source]", SOURCE_HELP);
  addSourceOptions(command)
    .addOption(new Option("--all", "every skill of a pack").conflicts("skill"))
    .option("--as <name>", "the name of the skill's directory (default: the name that it declares)")
    .option("--agent <id>", "install for this agent; may be repeated (default: claude-code)", collectValues)
    .option("--project", "install in this repository, in place of your own directory")
    .addOption(
      new Option(
        "--from-record [file]",
        "install all that a record has a source for, at the recorded commits (default: your own record)",
      ).conflicts(["ref", "path", "as"]),
    );
  addConfirmationOptions(command).action(runInstall);
}

async function runInstall(source: string | undefined, flags: Flags, command: Command): Promise<void> {
  const environment = getEnvironment();
  const { confirm, fromRecord, skill } = flags;
  if (confirm !== undefined) {
    return runConfirmation(environment, confirm, flags, (pending) => {
      const spec = source === undefined ? undefined : parseSourceFlags(environment, source, flags);
      return matchesInstallArguments(environment, pending, { ...flags, spec });
    });
  }
  if ((source === undefined) === (fromRecord === undefined))
    command.error("error: give either a source or --from-record");
  const directories = getDestinationDirectories(environment, flags);
  if (source === undefined) {
    const file = typeof fromRecord === "string" ? fromRecord : getRecordFile(environment, flags).file;
    const requests = await withFetchProgress(() => buildRequestsFromRecord(environment, file, directories, skill));
    return runProposal(environment, requests, flags, { allowPartial: true });
  }

  const { skills, notes } = await acquireSource(environment, source, flags);
  const available = deduplicateSkills(skills);
  const selected = available.length === 1 || flags.all || skill ? available : await promptForSkills(available, flags);
  if (flags.as !== undefined && selected.length > 1)
    command.error("error: --as names one skill, and there are several");
  for (const note of notes) printError(escapeLine(note));
  const requests = selected.flatMap((acquired) =>
    createRequests(directories, acquired, flags.as ?? getDirectoryName(acquired)),
  );
  await runProposal(environment, { requests, failures: [] }, flags, { allowPartial: false });
}

async function promptForSkills(skills: readonly AcquiredSkill[], { json }: Flags): Promise<AcquiredSkill[]> {
  if (json || !hasTerminal()) {
    const choices = skills.map(({ name, origin }) => {
      const isUnique = skills.filter((other) => other.name === name).length === 1;
      return `\n  --skill ${quoteShellWord(isUnique ? name : (origin.path ?? "."))}`;
    });
    throw new SkilltrustError("choose-skills", `that source holds ${skills.length} skills:${choices.join("")}`, {
      hint: "Add one or more of those, or --all. `skilltrust audit` gives each one's verdict.",
    });
  }
  const prompts = await import("@clack/prompts");
  const selected = await prompts.multiselect({
    message: "Which skills? Space marks one, and Enter goes on to the audit and the plan.",
    options: skills.map(({ name, origin }, value) => ({
      value,
      label: escapeLine(name),
      hint: escapeLine(origin.path ?? ""),
    })),
    output: process.stderr,
  });
  if (prompts.isCancel(selected)) throw new SkilltrustError("interrupted", "interrupted");
  return skills.filter((_, index) => selected.includes(index));
}
