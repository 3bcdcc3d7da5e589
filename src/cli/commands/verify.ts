import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { Option, type Command } from "commander";
import type { RecordOptions } from "../../load/records.ts";
import { NO_COLOR } from "../../report/color.ts";
import type { Format } from "../../report/formats.ts";
import { joinLines, joinParagraphs, suggestTrustCommand } from "../../report/text.ts";
import { renderAnnotations, renderBaseMarkdown, renderVerification } from "../../report/verification.ts";
import { getEnvironment } from "../../storage/environment.ts";
import { verifyRepository } from "../../team/verify.ts";
import type { SkillReport } from "../../trust/scan-report.ts";
import { escapeLine, quoteShellPath } from "../../util/escape.ts";
import { addScannerOptions, addSharedOption, formatRecordFlags, type ScannerFlags } from "../options.ts";
import { colorize, printLine, setFailureExitCode } from "../output.ts";
import { addFormatOptions, renderReport, withEngines, type FormatFlags } from "../scanning.ts";

interface Flags extends FormatFlags, ScannerFlags, RecordOptions {
  readonly base?: string;
  readonly tracked?: boolean;
  readonly sarif?: string;
  readonly github?: boolean;
}

export function defineCommand(command: Command): void {
  command
    .description(
      "Fail for any skill in this repository that its committed record does not trust. " +
        "Every skill is scanned without the cache. Your own record is ignored, and no record is changed",
    )
    .argument("[path...]", "verify only the skills beneath these (default: the whole repository)")
    .option("--base <ref>", "list the vouches, acceptances and blocks that changed since this commit")
    .option("--tracked", "leave out skills that git does not track")
    .option("--record <file>", "the committed record (default: .agents/skills.trust.json)");
  addScannerOptions(addFormatOptions(addSharedOption(command)))
    .option("--sarif <file>", "also write the report to this file as SARIF")
    .addOption(
      new Option("--github", "in GitHub Actions, also write the job summary and annotations").conflicts([
        "json",
        "format",
      ]),
    )
    .action(runVerify);
}

async function runVerify(paths: string[], flags: Flags): Promise<void> {
  const environment = getEnvironment();
  // GitHub obeys commands that it finds in a job's output, and both reports and errors quote the repository.
  const resumeToken = randomUUID();
  if (flags.github) printLine(`::stop-commands::${resumeToken}`);
  const { verification, locations, recordInRepository } = await withEngines(environment, flags, (engines) =>
    verifyRepository(environment, { ...flags, ...engines, paths }),
  );

  const recordFlags = formatRecordFlags({ record: verification.record, shared: flags.shared });
  const nextStep = (skill: SkillReport): string | undefined =>
    skill.code === "not-scanned" && !skill.policy
      ? `To record it: skilltrust scan ${quoteShellPath(skill.path)}${recordFlags}`
      : suggestTrustCommand(skill, recordFlags);
  const markdownPreface = renderBaseMarkdown(verification);
  const renderFormat = async (format: Format): Promise<string> => {
    const options = { recordFlags, nextStep, markdownPreface, colorize: format === "text" ? colorize : NO_COLOR };
    const renderedReport = await renderReport(
      environment,
      verification,
      locations,
      { format, verbose: flags.verbose },
      options,
    );
    if (format !== "text") return renderedReport;
    const head = locations.length > 0 ? renderedReport : joinLines(verification.warnings.map(escapeLine));
    return joinParagraphs([head, renderVerification(verification, colorize)]);
  };

  printLine(await renderFormat(flags.json ? "json" : flags.format));
  if (flags.sarif !== undefined) {
    const { writeAtomically } = await import("../../storage/write.ts");
    writeAtomically(flags.sarif, await renderFormat("sarif"));
  }
  if (flags.github) {
    printLine(joinLines([`::${resumeToken}::`, renderAnnotations(verification, recordInRepository)]));
    const summary = environment.variables["GITHUB_STEP_SUMMARY"];
    if (summary) appendFileSync(summary, `${await renderFormat("markdown")}\n`);
  }
  if (!verification.passed) setFailureExitCode();
}
