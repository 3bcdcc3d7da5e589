/** Options that several commands share, so that they read and behave alike. */
import { InvalidArgumentError, Option, type Command } from "commander";
import { PROVIDERS } from "../llm/options.ts";
import { getEnvironment, setProcessPolicyFile } from "../storage/environment.ts";
import { getRelativePath } from "../storage/paths.ts";
import { quoteShellWord } from "../util/escape.ts";
import type { RecordOptions } from "../load/records.ts";

export { resolveScannerOptions, type ScannerFlags } from "../scan/scanner-options.ts";

export interface JsonFlag {
  readonly json?: boolean;
}

export function addJsonOption(command: Command): Command {
  return command.option("--json", "print one JSON document");
}

export function addRecordOptions(command: Command): Command {
  return addSharedOption(command.option("--record <file>", "use this record in place of your own"));
}

export function addSharedOption(command: Command): Command {
  return addPolicyOption(
    command.option("--shared <file>", "also obey an organisation's record, which is never written to"),
  );
}

/** The file reaches every part of the command through `getEnvironment`, so no call can leave it out. */
export function addPolicyOption(command: Command): Command {
  return command.option("--policy <file>", "also obey this policy, in addition to the system's", (file) => {
    // An unset variable in a script must not turn the policy off.
    if (file === "") throw new InvalidArgumentError("The file name is empty.");
    setProcessPolicyFile(file);
    return file;
  });
}

/** What a suggested command needs in order to reach the same record and policy. */
export function formatRecordFlags({ record, shared }: RecordOptions): string {
  const formatFlag = (name: string, file?: string): string =>
    file === undefined ? "" : ` --${name} ${quoteShellWord(file)}`;
  const { cwd, policyFile } = getEnvironment();
  const policy = policyFile && getRelativePath(cwd, policyFile);
  return formatFlag("record", record) + formatFlag("shared", shared) + formatFlag("policy", policy);
}

export function addAttributionOptions(command: Command): Command {
  return command
    .option("--reason <text>", "why, for whoever reads the record")
    .option("--by <name>", "who is deciding (default: your account's name)")
    .option("--expires <when>", "when the decision lapses: YYYY-MM-DD, or days such as 90d");
}

export function addScannerOptions(command: Command): Command {
  if (!command.options.some(({ long }) => long === "--yes"))
    command.option("-y, --yes", "do not ask before a model review that exceeds its budget");
  return command
    .addOption(new Option("--llm <provider>", "also send each skill's text to a model for review").choices(PROVIDERS))
    .option("--no-llm", "send nothing to a model, whatever your config says")
    .option("--llm-model <name>", "the model (default: the provider's)")
    .option("--llm-url <url>", "the base URL of the provider's API")
    .option("--llm-budget <tokens>", "ask before sending more input tokens (default: 500000)", parseTokenCount)
    .option("--rules <dir>", "also run your own rules, from <dir>/<category>/<name>.yaml")
    .option("--mcp-scanner", "also run Cisco's mcp-scanner; whatever it flags is blocked")
    .option("--no-mcp-scanner", "do not run it, whatever your config says")
    .option("--yara-rules <dir>", "run these YARA rules through mcp-scanner, in place of its stock ones")
    .option(
      "--scanner-timeout <seconds>",
      "how long to wait for mcp-scanner (default: 60, and 2 more a MiB)",
      parsePositiveNumber,
    );
}

export function parsePositiveNumber(text: string): number {
  const value = Number(text);
  if (!(value > 0 && value < 1e6)) throw new InvalidArgumentError("It must be a positive number.");
  return value;
}

function parseTokenCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

/** For an option that may be given more than once. */
export function collectValues(value: string, previous: readonly string[] = []): string[] {
  return [...previous, value];
}

/** For a command that changes a record without asking, so that a script can pass `--yes` to all of them alike. */
export function addIgnoredYesOption(command: Command): Command {
  return command.addOption(new Option("-y, --yes").hideHelp());
}
