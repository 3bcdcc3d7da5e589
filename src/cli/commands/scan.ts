import { Option, type Command } from "commander";
import { createSkillGrouper } from "../../load/groups.ts";
import { scanWithHeldUpdates } from "../../scan/automatic.ts";
import { getEnvironment } from "../../storage/environment.ts";
import { SkilltrustError } from "../../util/errors.ts";
import { formatScopeArguments, locateSkills } from "../locate.ts";
import {
  addRecordOptions,
  addScannerOptions,
  formatRecordFlags,
  resolveScannerOptions,
  type ScannerFlags,
} from "../options.ts";
import { setFailureExitCode } from "../output.ts";
import { addFormatOptions, createWorkerPrestarter, printReport, withEngines, type FormatFlags } from "../scanning.ts";

interface Flags extends FormatFlags, ScannerFlags {
  readonly record?: string | false;
  readonly cache: boolean;
  readonly watch?: boolean;
  readonly failOn?: "caution";
}

export function defineCommand(command: Command): void {
  command.argument("[path...]", "scan every skill beneath these (default: every agent's directories)");
  addRecordOptions(command)
    .option("--no-record", "write no record, and read none but --shared")
    .addOption(
      new Option(
        "--watch",
        "then rescan what changes; an update that gains a capability, host or tool waits for you",
      ).conflicts(["json", "format"]),
    )
    .option("--no-cache", "scan every skill again, ignoring cached results")
    .addOption(
      new Option("--fail-on <verdict>", "also exit 1 for a CAUTION that no one has vouched for").choices(["caution"]),
    );
  addScannerOptions(addFormatOptions(command)).action(runScanCommand);
}

async function runScanCommand(paths: string[], flags: Flags): Promise<void> {
  if (flags.watch && flags.record === false)
    throw new SkilltrustError("usage", "--watch records what it scans, so it cannot go with --no-record");
  const environment = getEnvironment();
  const options = { ...flags, record: flags.record === false ? undefined : flags.record };
  const locations = await locateSkills(environment, paths, options, { onDirectory: createWorkerPrestarter() });
  const report = await withEngines(environment, flags, (engines) =>
    scanWithHeldUpdates(environment, locations, {
      ...options,
      ...engines,
      recording: flags.record === false ? "ignore" : "write",
      failOnCaution: flags.failOn === "caution",
    }),
  );
  const grouping = {
    findGroup: createSkillGrouper(environment, report.skills, locations, flags.record === false ? undefined : options),
    reviewCommand: flags.record === false ? undefined : `skilltrust review${formatScopeArguments(paths, options)}`,
  };
  await printReport(environment, report, locations, flags, { recordFlags: formatRecordFlags(options), grouping });
  if (!report.passed) setFailureExitCode();
  if (!flags.watch) return;
  const { watchAndScan } = await import("../watch.ts");
  await watchAndScan(environment, paths, {
    ...options,
    llm: undefined,
    mcpScanner: resolveScannerOptions(environment, flags),
  });
}
