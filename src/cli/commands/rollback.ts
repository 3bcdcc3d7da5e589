import { basename, dirname } from "node:path";
import type { Command } from "commander";
import {
  applyRollback,
  findRollbackRefusal,
  preparePlanRollback,
  prepareRollback,
  type PreparedRollback,
} from "../../install/undo.ts";
import type { RecordOptions } from "../../load/records.ts";
import { joinLines, renderSkill, suggestTrustCommand } from "../../report/text.ts";
import { getEnvironment } from "../../storage/environment.ts";
import { getRelativePath } from "../../storage/paths.ts";
import { escapeLine } from "../../util/escape.ts";
import { renderRefusal } from "../confirmation.ts";
import {
  addJsonOption,
  addRecordOptions,
  addScannerOptions,
  formatRecordFlags,
  type JsonFlag,
  type ScannerFlags,
} from "../options.ts";
import { colorize, printJson, printMessage, setFailureExitCode } from "../output.ts";
import { askConfirmation } from "../prompt.ts";
import { withEngines } from "../scanning.ts";

interface Flags extends JsonFlag, RecordOptions, ScannerFlags {
  readonly yes?: boolean;
  readonly plan?: string | true;
}

export function defineCommand(command: Command): void {
  command
    .description("Scan and restore a skill's latest backup, or undo a whole plan. What it replaces becomes a backup.")
    .argument("[skill]", "a name, or the path where it is or was")
    .option("--plan [id]", "undo every change of this plan, or none (default: the latest plan)")
    .option("-y, --yes", "do not ask");
  addScannerOptions(addJsonOption(addRecordOptions(command))).action(runRollback);
}

async function runRollback(query: string | undefined, flags: Flags, command: Command): Promise<void> {
  if ((query === undefined) === (flags.plan === undefined)) command.error("error: give either a skill or --plan");
  const environment = getEnvironment();
  const prepared = await withEngines(environment, flags, (engines) => {
    const options = { ...flags, ...engines, cache: true };
    return query === undefined
      ? preparePlanRollback(environment, flags.plan === true ? undefined : flags.plan, options)
      : prepareRollback(environment, query, options);
  });
  const { scanned, plan } = prepared;
  const refusal = findRollbackRefusal(environment, prepared, flags);
  printMessage(flags, refusal ? renderRefusal(refusal, flags) : renderPreview(prepared));
  const isConfirmed = !refusal && (await askConfirmation("Roll back?", flags.yes));
  const operations = isConfirmed ? await applyRollback(environment, prepared, flags) : [];
  const { removed = [], restored = [] } = Object.groupBy(operations, ({ destination }) =>
    plan?.additions.includes(destination) ? "removed" : "restored",
  );
  if (flags.json)
    printJson({
      restored,
      skills: scanned.map(({ result }) => result.report),
      ...(plan && { planId: plan.id, removed }),
    });
  if (!isConfirmed) {
    printMessage(flags, "Nothing was rolled back.");
    return setFailureExitCode();
  }
  const suggestions = scanned.map(({ result: { report }, backup }) =>
    suggestTrustCommand(
      { ...report, path: getRelativePath(environment.cwd, backup.destination) },
      formatRecordFlags(flags),
    ),
  );
  printMessage(flags, joinLines(["Rolled back.", ...suggestions]));
}

function renderPreview({ backups, scanned, plan }: PreparedRollback): string {
  const reports = scanned.map(({ result }) => result.report);
  if (!plan) {
    return joinLines([
      ...reports.map((report) => renderSkill(report, { colorize })),
      ...backups.map(({ destination, at }) => `This restores ${escapeLine(destination)} as it was until ${at}.`),
    ]);
  }
  const renderPaths = (verb: string, paths: readonly string[]): string[] =>
    [...Map.groupBy(paths, (path) => dirname(path))].map(([directory, group]) =>
      escapeLine(`  ${verb} ${directory}: ${group.map((path) => basename(path)).join(", ")}`),
    );
  const untrustedNames = new Set(reports.flatMap(({ name, trusted }) => (trusted ? [] : name)));
  const warnings = [
    ...renderPaths("Changed since the plan, in", plan.changed),
    ...(untrustedNames.size > 0 ? [escapeLine(`  Untrusted once restored: ${[...untrustedNames].join(", ")}`)] : []),
  ];
  return joinLines([
    `This undoes plan ${colorize("bold", plan.id)}. Whatever it replaces or removes moves to a backup.`,
    ...renderPaths(
      "Restores in",
      backups.map(({ destination }) => destination),
    ),
    ...renderPaths("Removes from", plan.additions),
    ...warnings.map((warning) => colorize("yellow", warning)),
  ]);
}
