/** The options, prompt and output of the plan workflow in `install/workflow.ts`. */
import { dirname } from "node:path";
import { Option, type Command } from "commander";
import { buildConfirmationDocument, buildProposalDocument } from "../install/documents.ts";
import { deletePendingPlan } from "../install/pending.ts";
import type { InstallRefusal } from "../install/plan.ts";
import type { InstallRequests, SkippedSkill } from "../install/requests.ts";
import { isSourceDenial } from "../install/source-policy.ts";
import {
  confirmPlan,
  proposePlan,
  type AppliedPlan,
  type ConfirmationResult,
  type PlanMatcher,
  type ProposalOptions,
} from "../install/workflow.ts";
import type { RecordOptions } from "../load/records.ts";
import { groupCopies, renderPlan } from "../report/plan.ts";
import { formatTruncatedList } from "../report/summary.ts";
import { joinLines, renderSkill } from "../report/text.ts";
import type { AttributionOptions } from "../review/attribution.ts";
import type { Environment } from "../storage/environment.ts";
import { isInside } from "../storage/paths.ts";
import { getErrorMessage, SkilltrustError } from "../util/errors.ts";
import { escapeLine, escapeLines } from "../util/escape.ts";
import { formatCount } from "../util/text.ts";
import {
  addAttributionOptions,
  addJsonOption,
  addRecordOptions,
  addScannerOptions,
  formatRecordFlags,
  type JsonFlag,
  type ScannerFlags,
} from "./options.ts";
import {
  colorize,
  printError,
  printJson,
  printLine,
  printMessage,
  setErrorExitCode,
  setFailureExitCode,
} from "./output.ts";
import { hasTerminal } from "./prompt.ts";
import { withEngines } from "./scanning.ts";
import { suggestOverrideCommand } from "./source-options.ts";

const MAX_NAMES_SHOWN = 8;

export interface ConfirmationFlags extends JsonFlag, ScannerFlags, RecordOptions, AttributionOptions {
  readonly dryRun?: boolean;
  readonly confirm?: string;
  readonly verbose?: boolean;
}

export function addConfirmationOptions(command: Command): Command {
  command
    .option("--confirm <line>", 'carry out a plan that has been shown; the line is exactly "INSTALL <plan-id>"')
    .addOption(new Option("--dry-run", "show a plan that cannot be confirmed").conflicts("confirm"))
    .option("--verbose", "show the plan text with every hash, and every finding and changed line");
  return addScannerOptions(addJsonOption(addRecordOptions(addAttributionOptions(command))));
}

/** Prints a plan and, in a terminal, prompts for its confirmation line. */
export async function runProposal(
  environment: Environment,
  requests: InstallRequests,
  flags: ConfirmationFlags,
  { allowPartial }: Pick<ProposalOptions, "allowPartial">,
): Promise<void> {
  const proposal = await withEngines(environment, flags, (engines) =>
    proposePlan(environment, requests, { ...flags, ...engines, allowPartial }),
  );
  const { plan, refused, unchanged, failures, diffs, confirmation } = proposal;
  if (flags.json) printJson(buildProposalDocument(proposal));
  else if (plan) {
    const formatDirectory = (destination: string): string => abbreviateHome(environment, dirname(destination));
    printLine(`${renderPlan(plan, { diffs, confirmation, formatDirectory, colorize, verbose: flags.verbose })}\n`);
    if (!flags.verbose) printLine(colorize("dim", "For every finding, diff, file and hash, add --verbose."));
  }
  // Identical copies are refused in the same words.
  for (const text of new Set(refused.map((refusal) => renderRefusal(refusal, flags)))) printMessage(flags, text);
  for (const [message, group] of Map.groupBy(failures, ({ error }) => getErrorMessage(error)))
    printError(escapeLines(`Left out ${formatNames(group)}: ${message}`));
  printMessage(flags, renderUnchanged(unchanged, flags));
  if (refused.length + failures.length > 0) setFailureExitCode();
  if (failures.some(({ error }) => !isSourceDenial(error))) setErrorExitCode();

  if (!plan) return printMessage(flags, refused.length > 0 ? "No plan was made, and nothing was installed." : "");
  if (confirmation === undefined)
    return printMessage(flags, "This is a dry run: nothing was installed, and the plan cannot be confirmed.");

  // The user has not seen a plan that was written to a pipe or a file.
  if (flags.json || !hasTerminal() || !process.stdout.isTTY)
    return printMessage(flags, `Nothing is installed yet. To go ahead: skilltrust install --confirm "${confirmation}"`);
  const answer = await promptForLine(confirmation);
  if (answer === confirmation) return runConfirmation(environment, answer, flags);
  deletePendingPlan(environment, plan.id);
  printConfirmationResult({ installed: false, cancelled: "that was not the exact line" }, flags);
}

function abbreviateHome({ home }: Environment, path: string): string {
  return isInside(path, home) ? `~${path.slice(home.length)}` : path;
}

function formatNames(skills: readonly { readonly name: string }[], maxCount = MAX_NAMES_SHOWN): string {
  return escapeLine(formatTruncatedList([...new Set(skills.map(({ name }) => name))], maxCount));
}

function renderUnchanged(skills: readonly SkippedSkill[], { verbose }: ConfirmationFlags): string {
  const maxCount = verbose ? Infinity : MAX_NAMES_SHOWN;
  const { current, pinned } = Object.groupBy(skills, ({ pinnedRef }) => (pinnedRef ? "pinned" : "current"));
  return joinLines([
    current && `Up to date: ${formatNames(current, maxCount)}.`,
    pinned && `Pinned by gh skill, until you give --ref: ${formatNames(pinned, maxCount)}.`,
  ]);
}

async function promptForLine(line: string): Promise<string> {
  const { createInterface } = await import("node:readline");
  using terminal = createInterface({ input: process.stdin, output: process.stderr });
  return await new Promise<string>((resolve, reject) => {
    terminal
      .on("close", () => resolve(""))
      .on("SIGINT", () => reject(new SkilltrustError("interrupted", "interrupted")));
    terminal.question(`\nTo go ahead, type ${colorize("bold", line)}\nAnything else cancels.\n> `, resolve);
  });
}

export async function runConfirmation(
  environment: Environment,
  line: string,
  flags: ConfirmationFlags,
  matchesArguments?: PlanMatcher,
): Promise<void> {
  printConfirmationResult(await confirmPlan(environment, line, flags, matchesArguments), flags);
}

function printConfirmationResult(result: ConfirmationResult, flags: JsonFlag): void {
  if (flags.json) printJson(buildConfirmationDocument(result));
  if (result.installed) return printMessage(flags, renderInstalled(result));
  printMessage(flags, `Cancelled: ${escapeLine(result.cancelled)}. Nothing was installed.`);
  setFailureExitCode();
}

export function renderRefusal(refusal: InstallRefusal, options: RecordOptions): string {
  const { report, why, isOverridable, forgetArgument, hasLocalFiles } = refusal;
  // The source's path names other bytes, so a vouch for it would not cover the local files.
  const isBlockedOutright = forgetArgument !== undefined || report.code === "policy-denied";
  const suggestion =
    hasLocalFiles && !isBlockedOutright
      ? "This includes your local files. To update without them, add --discard-local."
      : isOverridable && suggestOverrideCommand(report, options, forgetArgument);
  return joinLines([
    renderSkill(report, { colorize }),
    why !== report.reason && `  Refused: ${escapeLine(why)}`,
    suggestion && `  ${suggestion}`,
  ]);
}

function renderInstalled({ planId, steps, records }: AppliedPlan): string {
  const skills = groupCopies(steps).map(([step]) => step);
  const [{ name, vouches, report, backup }] = skills as [AppliedPlan["steps"][number]];
  const vouched = skills.filter((skill) => skill.vouches);
  const listPaths = (paths: readonly string[]): string => escapeLine([...new Set(paths)].join(", "));
  const destinations = steps.map(({ destination }) => destination);
  const lines =
    skills.length === 1
      ? [
          `Installed ${escapeLine(name)} in ${listPaths(destinations)} (${vouches ? "you vouched for it" : escapeLine(report.reason)}).`,
          backup && `The previous version is in ${escapeLine(backup)}`,
        ]
      : [
          `Installed ${formatCount(skills.length, "skill")} in ${listPaths(destinations.map(dirname))}.`,
          vouched.length > 0 && `You vouched for ${formatNames(vouched)}.`,
        ];
  const hasChanges = steps.some(({ replaces, content }) => replaces !== content.hash);
  return joinLines([
    ...lines,
    hasChanges && `To undo it: skilltrust rollback --plan ${planId}${formatRecordFlags(records)}`,
  ]);
}
