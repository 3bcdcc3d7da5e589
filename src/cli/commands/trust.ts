import { resolve } from "node:path";
import { Option, type Command } from "commander";
import { discoverPaths } from "../../discovery/discover.ts";
import { resolveSkill } from "../../load/names.ts";
import { renderCandidate } from "../../report/candidate.ts";
import { joinLines, suggestTrustCommand } from "../../report/text.ts";
import { createAttribution } from "../../review/attribution.ts";
import { markOwnWork, selectAcceptedIds, selectDirectoriesToMark } from "../../review/own-work.ts";
import {
  findVouchRefusal,
  getOpenBlockers,
  prepareVouches,
  recordVouches,
  type VouchOptions,
  type VouchRequest,
  type VouchResult,
} from "../../review/vouch.ts";
import type { ScanResult } from "../../scan/result.ts";
import type { SkillLocation } from "../../skill/location.ts";
import { getEnvironment, type Environment } from "../../storage/environment.ts";
import { resolveRealPath } from "../../storage/paths.ts";
import { readSkill } from "../../storage/read-skill.ts";
import type { SkillReport } from "../../trust/scan-report.ts";
import { SIGNATURE_NAMESPACE } from "../../trust/signed-decision.ts";
import { SkilltrustError } from "../../util/errors.ts";
import { escapeLine, quoteShellWord } from "../../util/escape.ts";
import { addSigningOptions, formatSigningFlags, locateTargets, validateDecisionFlags } from "../decision-options.ts";
import {
  addAttributionOptions,
  addJsonOption,
  addRecordOptions,
  addScannerOptions,
  collectValues,
  formatRecordFlags,
  type JsonFlag,
  type ScannerFlags,
} from "../options.ts";
import { colorize, printJson, printMessage, setFailureExitCode } from "../output.ts";
import { askConfirmation } from "../prompt.ts";
import { withEngines } from "../scanning.ts";

interface Flags extends VouchOptions, JsonFlag, ScannerFlags {
  readonly hash?: readonly string[];
  readonly mine?: boolean;
}

type Outcome = SkillReport & { readonly vouched: boolean };

interface Candidate extends VouchRequest {
  readonly isRefused: boolean;
}

export function defineCommand(command: Command): void {
  command
    .description("Scan skills without the cache, show them, and vouch for exactly the bytes shown")
    .argument("<skill...>", "a name, a path, or a source as audit shows it; with --mine, also a directory of skills")
    .option("--accept <id>", "accept a finding as a false positive; needs --reason, and may be repeated", collectValues)
    .option("--hash <hash>", "vouch only if each skill still has one of these hashes; may be repeated", collectValues)
    .addOption(
      new Option(
        "--mine",
        "mark it as your own work: agents may edit it, and accepted findings outlast edits",
      ).conflicts("record"),
    )
    .option("-y, --yes", "do not ask");
  addSigningOptions(addAttributionOptions(command));
  addScannerOptions(addJsonOption(addRecordOptions(command))).action(runTrust);
}

async function runTrust(queries: string[], flags: Flags): Promise<void> {
  const environment = getEnvironment();
  await validateDecisionFlags(environment, flags);
  const outcomes = await (flags.mine ? trustOwnWork : trustSkills)(environment, queries, flags);
  if (flags.json) printJson({ skills: outcomes });
  // A vouch in a named record is for other machines, which may have another policy.
  const isWithheld = ({ policy }: Outcome): boolean => policy !== undefined && flags.record === undefined;
  if (outcomes.some((outcome) => !outcome.vouched || isWithheld(outcome))) setFailureExitCode();
}

async function trustSkills(environment: Environment, queries: readonly string[], flags: Flags): Promise<Outcome[]> {
  const locations = (await locateTargets(environment, queries, flags)).map(({ location }) => location);
  const candidates = await scanAndPrint(environment, locations, flags);
  const allowed = candidates.filter(({ isRefused }) => !isRefused).map(({ result }) => result);
  const question =
    candidates.length === 1
      ? "Have you read it, and do you vouch for it?"
      : `Have you read ${escapeLine(allowed.map(({ name }) => name).join(", "))}, and do you vouch for each?`;
  const hashes = new Set(candidates.flatMap(({ result }) => result.hash ?? []));
  const hint = `To vouch for the bytes above, add: --yes --hash ${[...hashes].join(" --hash ")}`;
  const shouldRecord = allowed.length === 0 || (await askConfirmation(question, flags.yes, hint));
  return shouldRecord ? recordOutcomes(environment, candidates, flags) : reportDeclined(candidates, flags);
}

async function trustOwnWork(environment: Environment, queries: readonly string[], flags: Flags): Promise<Outcome[]> {
  const locations = new Map<string, SkillLocation>();
  const directories = new Set<string>();
  for (const query of queries) {
    const discovered = await discoverPaths(environment, [query]);
    const skills = discovered.length > 0 ? discovered : [await resolveSkill(environment, query)];
    const namedDirectory = discovered.length > 0 ? resolveRealPath(resolve(environment.cwd, query)) : undefined;
    const root = namedDirectory ?? skills[0]?.realPath ?? "";
    for (const directory of await selectDirectoriesToMark(environment, root, skills)) directories.add(directory);
    for (const skill of skills) locations.set(`${skill.kind}\0${skill.realPath}`, skill);
  }
  const candidates = await scanAndPrint(environment, [...locations.values()], flags);
  const refused = candidates.filter(({ isRefused }) => isRefused);
  if (refused.length > 0) return recordOutcomes(environment, refused, flags);

  printMessage(
    flags,
    joinLines([
      "Your own work would be all that is, or is later put, in:",
      ...[...directories].map((directory) => `  ${escapeLine(directory)}`),
    ]),
  );
  if (!(await askConfirmation("Is all of that your own work?", flags.yes))) return reportDeclined(candidates, flags);

  const outcomes = await recordOutcomes(environment, candidates, flags);
  if (outcomes.every(({ vouched }) => vouched)) {
    await markOwnWork(environment, [...directories], createAttribution(flags, new Date()));
    printMessage(
      flags,
      "Marked as your own work. To have edits scanned as you make them: skilltrust scan --watch, or skilltrust guard install --auto-scan",
    );
  }
  return outcomes;
}

async function scanAndPrint(
  environment: Environment,
  locations: readonly SkillLocation[],
  flags: Flags,
): Promise<Candidate[]> {
  const results = await withEngines(environment, flags, (engines) =>
    prepareVouches(environment, locations, { ...flags, ...engines }),
  );
  const changed = results.find(({ hash }) => flags.hash && !flags.hash.includes(hash ?? ""));
  if (changed) {
    throw new SkilltrustError("skill-changed", `${changed.name} now hashes to ${changed.hash}`, {
      hint: "Nothing was recorded. Read it again.",
    });
  }
  for (const { report, location } of results)
    printMessage(flags, `${renderCandidate(report, readSkill(location), { colorize })}\n`);
  return results.map((result) => {
    const accept = selectAcceptedIds(result, results, flags.accept);
    return { result, accept, isRefused: findVouchRefusal(result, { ...flags, accept }) !== undefined };
  });
}

async function recordOutcomes(
  environment: Environment,
  candidates: readonly Candidate[],
  flags: Flags,
): Promise<Outcome[]> {
  const outcomes = await recordVouches(environment, candidates, flags);
  return candidates.map(({ result }, index) => {
    const outcome = outcomes[index] as VouchResult;
    printMessage(flags, describeOutcome(result, outcome, flags));
    return outcome.ok ? { ...outcome.skill, vouched: true } : { ...result.report, vouched: false };
  });
}

function describeOutcome(result: ScanResult, outcome: VouchResult, flags: Flags): string {
  const { report, location } = result;
  const name = escapeLine(report.name);
  const recordFlags = formatRecordFlags(flags);
  if (!outcome.ok) {
    const refusal = `Did not vouch for ${name}: ${escapeLine(outcome.reason)}.`;
    if (outcome.code === "signature-needed") {
      const advice = flags.sign
        ? `Ask who maintains that file to list the key for the namespace ${SIGNATURE_NAMESPACE}, or give another with --signing-key.`
        : "If your SSH key is an allowed signer, add --sign. Otherwise ask an allowed signer to vouch for it.";
      return joinLines([refusal, advice]);
    }
    if (outcome.code !== "rejected")
      return joinLines([refusal, suggestTrustCommand({ ...report, code: outcome.code }, recordFlags)]);
    const retryFlags = recordFlags + formatSigningFlags(flags) + (flags.mine ? " --mine" : "");
    const rejected = { ...report, code: outcome.code, policy: undefined };
    return joinLines([refusal, suggestTrustCommand(rejected, retryFlags, getOpenBlockers(result, flags))]);
  }
  const { skill } = outcome;
  const signature = flags.sign ? ` (signed${skill.signer ? ` by ${escapeLine(skill.signer)}` : ""})` : "";
  const plugin = location.needs?.discoveredPaths[0].name;
  return joinLines([
    `Vouched for ${name} at ${report.hash}${signature}.`,
    !skill.trusted && `It does not load yet: ${escapeLine(skill.reason)}.`,
    !skill.trusted &&
      (suggestTrustCommand(skill, recordFlags) ??
        (plugin && `To see them: skilltrust trust ${quoteShellWord(plugin)}${recordFlags}`)),
  ]);
}

function reportDeclined(candidates: readonly Candidate[], flags: Flags): Outcome[] {
  printMessage(flags, "Nothing was recorded.");
  return candidates.map(({ result }) => ({ ...result.report, vouched: false }));
}
