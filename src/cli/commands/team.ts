import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { TEAM_RECORD } from "../../load/team-record.ts";
import { renderRecordChanges } from "../../report/record-changes.ts";
import { joinLines, joinParagraphs } from "../../report/text.ts";
import { getEnvironment } from "../../storage/environment.ts";
import { getRelativePath } from "../../storage/paths.ts";
import { prepareAcceptance, saveAcceptance, withdrawAcceptance } from "../../team/accept.ts";
import { initTeam } from "../../team/init.ts";
import { resolveConflict } from "../../team/merge.ts";
import type { SkillReport } from "../../trust/scan-report.ts";
import { escapeLine, quoteShellPath } from "../../util/escape.ts";
import { formatCount } from "../../util/text.ts";
import {
  addIgnoredYesOption,
  addJsonOption,
  addScannerOptions,
  collectValues,
  formatRecordFlags,
  type JsonFlag,
  type ScannerFlags,
} from "../options.ts";
import { colorize, printError, printJson, printLine, setFailureExitCode } from "../output.ts";
import { askConfirmation } from "../prompt.ts";
import { withEngines } from "../scanning.ts";

export function defineCommand(command: Command): void {
  const initCommand = command
    .command("init")
    .summary("Write this repository's record, a workflow, CODEOWNERS and .gitattributes")
    .description(
      `Write ${TEAM_RECORD} from a scan, a workflow that verifies it, and lines for CODEOWNERS and .gitattributes. Run it again to upgrade the committed copy of skilltrust. It overwrites nothing that you wrote`,
    )
    .option(
      "--owner <owner>",
      "who must approve changes to the record; may be repeated (default: its present owners, or your git email)",
      collectValues,
    )
    .option(
      "--action <repository@commit>",
      "run your own hosted copy of skilltrust, and put none into this repository",
    );
  addScannerOptions(addJsonOption(initCommand)).action(runInit);

  const acceptCommand = command
    .command("accept")
    .summary("Let this repository's record count on this machine")
    .description(
      "Show this repository's vouches, acceptances and blocks, and let them count on this machine, inside this repository only. A changed record needs accepting again",
    )
    .option("--hash <hash>", "accept only if the record still has this hash")
    .option("-y, --yes", "do not ask, unless a block would be lifted");
  addJsonOption(acceptCommand).action(runAccept);

  addIgnoredYesOption(addJsonOption(command.command("withdraw")))
    .description("Stop this repository's record counting on this machine, its blocks included")
    .action(runWithdraw);
  addJsonOption(command.command("merge"))
    .description("Resolve a git conflict in the record, keeping both sides' decisions")
    .action(runMerge);
}

async function runInit(flags: JsonFlag & ScannerFlags & { owner?: string[]; action?: string }): Promise<void> {
  const environment = getEnvironment();
  // Every chunk of the bundle is in dist/cli.
  const packageDirectory = fileURLToPath(new URL("../..", import.meta.url));
  const result = await withEngines(environment, flags, (engines) =>
    initTeam(environment, { ...flags, ...engines, packageDirectory }),
  );
  if (flags.json) return printJson(result);
  const { files, owners, waiting, skills, record, warnings } = result;
  printLine(
    joinParagraphs([
      joinLines(files.map(({ path, outcome }) => `${outcome.padEnd(8)}  ${path}`)),
      joinLines(warnings.map((warning) => colorize("yellow", escapeLine(warning)))),
      joinLines([
        `The record trusts ${skills - waiting.length} of ${formatCount(skills, "skill")}.`,
        waiting.length > 0 && "These still need a person:",
        ...waiting.map(describeUntrusted),
        waiting.length > 0 && `To go through them: skilltrust review${formatRecordFlags({ record })}`,
      ]),
      joinLines([
        owners.length === 0 &&
          "No owner is known, so the CODEOWNERS lines are comments. Run this again with --owner @org/team.",
        "Commit these files. On GitHub, require the verify check and a code owner's review.",
      ]),
    ]),
  );
}

async function runAccept(flags: JsonFlag & { yes?: boolean; hash?: string }): Promise<void> {
  const environment = getEnvironment();
  const pending = await prepareAcceptance(environment, flags.hash);
  const { repository, digest, state, changes, liftsBlock } = pending;
  const printText = flags.json ? printError : printLine;
  const decisionCount = formatCount(changes.length, "decision");
  printText(
    joinLines([
      state === "not-accepted" && `${TEAM_RECORD} in ${escapeLine(repository)} holds ${decisionCount}.`,
      state === "changed" && `${TEAM_RECORD} has changed since you accepted it, in ${decisionCount}.`,
      state === "accepted" && `${TEAM_RECORD} has not changed since you accepted it.`,
      renderRecordChanges(changes, colorize),
    ]),
  );

  const hint = `${liftsBlock ? "This lifts a block, which --yes alone never does. " : ""}To accept the record above, add: --yes --hash ${digest}`;
  // A script that accepts after every pull must not let a push lift a block.
  const isPreapproved = state === "accepted" || (flags.yes && (!liftsBlock || flags.hash !== undefined));
  if (!(await askConfirmation("Let these count on this machine, inside this repository?", isPreapproved, hint))) {
    if (flags.json) printJson({ accepted: false, repository, hash: digest, changes, skills: [] });
    printText("Nothing was accepted.");
    return setFailureExitCode();
  }

  const { skills } = await withEngines(environment, {}, (engines) => saveAcceptance(environment, pending, engines));
  if (flags.json) printJson({ accepted: true, repository, hash: digest, changes, skills });
  const refused = skills.filter(({ trusted }) => !trusted);
  printText(
    joinLines([
      `Accepted, with ${formatCount(skills.length - refused.length, "vouched skill")} trusted here. To undo it: skilltrust team withdraw`,
      refused.length > 0 && "The record vouches for these, but they do not load on this machine:",
      ...refused.map(describeUntrusted),
      "A record's clears never count. To clear the other skills yourself: skilltrust scan",
    ]),
  );
}

function runWithdraw(flags: JsonFlag): void {
  const withdrawn = withdrawAcceptance(getEnvironment());
  if (flags.json) printJson({ withdrawn });
  else printLine(`This repository's record ${withdrawn ? "no longer counts" : "did not count"} on this machine.`);
}

async function runMerge(flags: JsonFlag): Promise<void> {
  const environment = getEnvironment();
  const record = getRelativePath(environment.cwd, await resolveConflict(environment));
  if (flags.json) printJson({ record });
  else printLine(`Merged both sides' decisions. To finish: git add ${quoteShellPath(record)}`);
}

function describeUntrusted({ verdict, path, reason }: SkillReport): string {
  return `  ${colorize("yellow", verdict)}  ${escapeLine(`${path}: ${reason}`)}`;
}
