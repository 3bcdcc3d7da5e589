import { resolve } from "node:path";
import { Option, type Command } from "commander";
import type { AcquiredSource } from "../../install/acquire.ts";
import { auditSkills } from "../../install/audit.ts";
import { exportSkillFiles } from "../../install/export-files.ts";
import type { RecordOptions } from "../../load/records.ts";
import { renderCapabilities } from "../../report/candidate.ts";
import { joinLines, suggestTrustCommand } from "../../report/text.ts";
import { LFS_POINTER_HINT, LFS_POINTER_REASON } from "../../skill/git-lfs.ts";
import { getEnvironment } from "../../storage/environment.ts";
import type { SkillReport } from "../../trust/scan-report.ts";
import { quoteShellPath, quoteShellWord } from "../../util/escape.ts";
import { addRecordOptions, addScannerOptions, formatRecordFlags, type ScannerFlags } from "../options.ts";
import { printLine, setFailureExitCode } from "../output.ts";
import { addFormatOptions, printReport, withEngines, type FormatFlags } from "../scanning.ts";
import {
  acquireSource,
  addSourceOptions,
  SOURCE_HELP,
  suggestOverrideCommand,
  type SourceFlags,
} from "../source-options.ts";

interface Flags extends FormatFlags, ScannerFlags, SourceFlags, RecordOptions {
  readonly cache: boolean;
  readonly failOn?: "caution";
  readonly saveFiles?: string;
}

export function defineCommand(command: Command): void {
  command
    .description("Read every file of a source's skills, run none, and give each a verdict. No trust changes.")
    .argument("<source>", SOURCE_HELP);
  addSourceOptions(command)
    .option("--save-files <dir>", "also write the audited files there as numbered .txt files, to read")
    .option("--no-cache", "scan every skill again, ignoring cached results")
    .addOption(
      new Option("--fail-on <verdict>", "also exit 1 for a CAUTION that no one has vouched for").choices(["caution"]),
    );
  addScannerOptions(addFormatOptions(addRecordOptions(command))).action(runAudit);
}

async function runAudit(source: string, flags: Flags): Promise<void> {
  const environment = getEnvironment();
  const acquired = await acquireSource(environment, source, flags, true);
  const locations = acquired.skills.map(({ location }) => location);
  const report = await withEngines(environment, flags, (engines) =>
    auditSkills(environment, acquired, { ...flags, ...engines, failOnCaution: flags.failOn === "caution" }),
  );
  if (flags.saveFiles !== undefined) exportSkillFiles(resolve(environment.cwd, flags.saveFiles), acquired.skills);

  const nextStep = (skill: SkillReport): string | undefined => suggestNextCommand(skill, acquired, flags);
  await printReport(environment, report, locations, flags, { recordFlags: formatRecordFlags(flags), nextStep });
  if (!flags.json && flags.format === "text") printLine(renderFooter(report.skills, acquired, flags));
  if (!report.passed) setFailureExitCode();
}

function suggestNextCommand(skill: SkillReport, acquired: AcquiredSource, flags: Flags): string | undefined {
  if (skill.kind === "plugin")
    return "These are the plugin's files outside its skills. skilltrust install leaves them out.";
  if (hasLfsPointer(skill)) return LFS_POINTER_HINT;
  if (skill.trusted) return undefined;
  if (skill.code === "needs-review" && skill.verdict === "CAUTION")
    return `Once you have read it: ${formatInstallCommand(skill.path, acquired, flags)}`;
  return acquired.spec.kind === "directory"
    ? suggestTrustCommand(skill, formatRecordFlags(flags))
    : suggestOverrideCommand(skill, flags);
}

function hasLfsPointer({ unscanned }: SkillReport): boolean {
  return unscanned.some(({ reason }) => reason === LFS_POINTER_REASON);
}

function renderFooter(skills: readonly SkillReport[], acquired: AcquiredSource, flags: Flags): string {
  const installable = skills.filter((skill) => skill.kind === "skill" && skill.trusted && !hasLfsPointer(skill));
  const [first] = installable;
  return joinLines([
    skills[0] && skills.length === 1 && renderCapabilities(skills[0]).replace(/^ +/gm, ""),
    "Nothing was installed or recorded.",
    first &&
      `To plan ${installable.length > 1 ? "an install, give a path from above" : "its install"}: ${formatInstallCommand(first.path, acquired, flags)}`,
  ]);
}

/** `path` pins the audited commit, and `--ref` names what `update` follows. */
function formatInstallCommand(path: string, { spec: { ref } }: AcquiredSource, flags: Flags): string {
  return `skilltrust install ${quoteShellPath(path)}${ref === undefined ? "" : ` --ref ${quoteShellWord(ref)}`}${formatRecordFlags(flags)}`;
}
