import { InvalidArgumentError, type Command } from "commander";
import { SkilltrustError } from "../../util/errors.ts";
import { formatCount } from "../../util/text.ts";
import { buildCheckReport, type CheckPolicy } from "../../check/index.ts";
import { TARGETS, type TargetId } from "../../check/targets.ts";
import { renderCheckText } from "../../check/text.ts";
import { setFailureExitCode, colorize, printLine, printJson } from "../output.ts";
import { checkPath } from "../check-path.ts";

interface Flags {
  readonly lenient?: boolean;
  readonly failOnRepair?: boolean;
  readonly requirePinnedSources?: boolean;
  readonly failOnMissingFile?: boolean;
  readonly target?: TargetId[];
  readonly cwd?: string;
  readonly json?: boolean;
}

const TARGET_LIST = Object.keys(TARGETS).join(", ");
const HELP_FOOTER = `
It never changes a file, and fetches nothing.
Exit 0: every file passed. 1: one was rejected. 2: one could not be checked.`;

export function defineCommand(command: Command): void {
  command
    .usage("[options] <file...>")
    .argument("[file...]", "a SKILL.md, or a flat file such as review.md")
    .option("--lenient", "accept errors that can be repaired, such as a missing name")
    .option("--fail-on-repair", "reject a file that needs any repair")
    .option("--require-pinned-sources", "reject a URL that does not name a full commit on GitHub or Hugging Face")
    .option("--fail-on-missing-file", "reject a file that refers to a file that does not exist")
    .option("--target <ids>", `reject what these skip, drop or refuse (comma-separated): ${TARGET_LIST}`, parseTargets)
    .option("--cwd <dir>", "find the files from this directory")
    .option("--json", "print one JSON document")
    .addHelpText("after", HELP_FOOTER)
    .action(runCheck);
}

function parseTargets(text: string, previous: readonly TargetId[] = []): TargetId[] {
  const ids = text.split(",").map((id) => id.trim());
  if (!ids.every((id): id is TargetId => Object.hasOwn(TARGETS, id)))
    throw new InvalidArgumentError(`Use: ${TARGET_LIST}.`);
  return [...previous, ...ids];
}

async function runCheck(paths: string[], flags: Flags): Promise<void> {
  const policy: CheckPolicy = {
    mode: flags.lenient ? "lenient" : "strict",
    failOnRepair: flags.failOnRepair === true,
    requirePinnedSources: flags.requirePinnedSources === true,
    failOnMissingFile: flags.failOnMissingFile === true,
    targets: flags.target ?? [],
  };
  const files = await Array.fromAsync(paths, (path) => checkPath(flags.cwd, path, policy));
  const report = buildCheckReport(files, policy);

  if (paths.length === 0) {
    const error = { code: "usage", message: "no file was named", hint: "Try: skilltrust check my-skill/SKILL.md" };
    if (flags.json) printJson({ ...report, error });
    throw new SkilltrustError(error.code, error.message, error);
  }
  if (flags.json) printJson(report);
  else printLine(renderCheckText(report, colorize));

  const uncheckedCount = files.filter(({ status }) => status === "error").length;
  if (uncheckedCount > 0)
    throw new SkilltrustError("unchecked", `${formatCount(uncheckedCount, "file")} could not be checked`);
  if (!report.passed) setFailureExitCode();
}
