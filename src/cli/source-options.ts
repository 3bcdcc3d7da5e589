import type { Command } from "commander";
import { acquireSkills, type AcquiredSource } from "../install/acquire.ts";
import { narrowSource, parseSource, type SourceSpec } from "../install/source.ts";
import type { RecordOptions } from "../load/records.ts";
import { suggestTrustCommand } from "../report/text.ts";
import type { Environment } from "../storage/environment.ts";
import type { SkillReport } from "../trust/scan-report.ts";
import { quoteShellWord } from "../util/escape.ts";
import { collectValues, formatRecordFlags } from "./options.ts";
import { withProgress } from "./progress.ts";

export const SOURCE_HELP =
  "a directory, a zip or tar archive, a git URL, owner/repo or a GitHub tree URL; add #ref, #ref:directory or #:directory to narrow it";

export interface SourceFlags {
  readonly ref?: string;
  readonly path?: string;
  readonly skill?: readonly string[];
}

export function addSourceOptions(command: Command): Command {
  return command
    .option("--ref <ref>", "a branch, a tag or a full commit id (default: the default branch)")
    .option("--path <directory>", "only this directory of the source")
    .option("--skill <name>", "only this skill of a pack; may be repeated", collectValues);
}

export function parseSourceFlags(environment: Environment, source: string, { ref, path }: SourceFlags): SourceSpec {
  return narrowSource(parseSource(environment, source), { ref, path });
}

export function withFetchProgress<Result>(fetchSource: () => Promise<Result>): Promise<Result> {
  return withProgress((show) => {
    show("Fetching");
    return fetchSource();
  });
}

export function acquireSource(
  environment: Environment,
  source: string,
  flags: SourceFlags,
  pluginFiles = false,
): Promise<AcquiredSource> {
  return withFetchProgress(() =>
    acquireSkills(environment, parseSourceFlags(environment, source, flags), { only: flags.skill, pluginFiles }),
  );
}

/** The command that overrides a record's refusal. `forget` takes a directory or a key, not a source. */
export function suggestOverrideCommand(
  skill: SkillReport,
  options: RecordOptions,
  forgetArgument?: string,
): string | undefined {
  if (skill.code !== "blocked-by-hand" && forgetArgument === undefined)
    return suggestTrustCommand(skill, formatRecordFlags(options));
  return `To lift the block: skilltrust forget ${quoteShellWord(forgetArgument ?? skill.hash ?? "")}${formatRecordFlags(options)}`;
}
