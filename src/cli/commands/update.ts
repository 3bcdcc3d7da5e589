import { Option, type Command } from "commander";
import { summarizeUpdateStatus } from "../../install/documents.ts";
import { listInstalled } from "../../install/installed.ts";
import { checkForUpdates } from "../../install/outdated.ts";
import {
  buildSourceChangeRequests,
  buildUpdateRequests,
  type UpdateRequestOptions,
} from "../../install/update-requests.ts";
import { matchesUpdateArguments } from "../../install/workflow.ts";
import { renderUpdateCheck } from "../../report/updates.ts";
import { getEnvironment, type Environment } from "../../storage/environment.ts";
import { quoteShellWord } from "../../util/escape.ts";
import { addConfirmationOptions, runConfirmation, runProposal, type ConfirmationFlags } from "../confirmation.ts";
import { formatRecordFlags } from "../options.ts";
import { colorize, printJson, printLine, printMessage, setErrorExitCode, setFailureExitCode } from "../output.ts";
import { withFetchProgress } from "../source-options.ts";

interface Flags extends ConfirmationFlags, UpdateRequestOptions {
  readonly all?: boolean;
  readonly check?: boolean;
  readonly source?: string;
}

export function defineCommand(command: Command): void {
  command
    .description("Audit the current version of a skill's source, and show the changes in a plan to confirm")
    .argument("[skill...]", "names or paths of installed skills")
    .addOption(new Option("--all", "one plan for every skill whose source is known").conflicts(["source", "ref"]))
    .addOption(
      new Option("--check", "only list the outdated skills; exit 1 if there is one").conflicts([
        "source",
        "ref",
        "confirm",
        "discardLocal",
      ]),
    )
    .option("--source <source>", "set the source of a skill that has none, or change it")
    .option("--ref <ref>", "move to this branch, tag or full commit id")
    .option("--discard-local", "move files that you added to the backup, instead of keeping them");
  addConfirmationOptions(command).action(runUpdate);
}

async function runUpdate(queries: string[], flags: Flags, command: Command): Promise<void> {
  const environment = getEnvironment();
  const { confirm, source, all = false } = flags;
  if (confirm !== undefined)
    return runConfirmation(environment, confirm, flags, (pending) =>
      matchesUpdateArguments(environment, pending, queries),
    );
  if (queries.length > 0 ? all : !all && !flags.check)
    command.error("error: name the skills to update, or give --all or --check");
  if (flags.check) return runCheck(environment, queries, flags);
  if (source !== undefined && queries.length > 1) command.error("error: --source is for one skill");
  const updates = await withFetchProgress(() =>
    source === undefined
      ? buildUpdateRequests(environment, queries, flags)
      : buildSourceChangeRequests(environment, queries[0] ?? "", source, flags),
  );
  if (updates.requests.length + updates.failures.length === 0 && !updates.skipped?.length)
    printMessage(
      flags,
      "No installed skill has a known source. To set one: skilltrust update <skill> --source <source>",
    );
  await runProposal(environment, updates, flags, { allowPartial: all });
}

async function runCheck(environment: Environment, queries: readonly string[], flags: Flags): Promise<void> {
  const installed = await listInstalled(environment, queries);
  const statuses = await withFetchProgress(() => checkForUpdates(environment, installed, flags));
  const skills = statuses.map(summarizeUpdateStatus);
  const updateCommand = `skilltrust update ${queries.map(quoteShellWord).join(" ") || "--all"}${formatRecordFlags(flags)}`;
  if (flags.json) printJson({ skills });
  else printLine(renderUpdateCheck(skills, updateCommand, colorize));
  if (skills.some(({ status }) => status === "outdated" || status === "denied")) setFailureExitCode();
  if (skills.some(({ status }) => status === "failed" || (status === "no-source" && queries.length > 0)))
    setErrorExitCode();
}
