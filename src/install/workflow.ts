/** The workflow of `install` and `update`: propose a plan, and apply it only on its exact confirmation line. */
import { basename, dirname, resolve } from "node:path";
import type { RecordOptions } from "../load/records.ts";
import { createAttribution, type AttributionOptions } from "../review/attribution.ts";
import { runBuiltinEngine } from "../scan/builtin/run.ts";
import type { SkillDiff } from "../skill/diff.ts";
import { createInMemoryLocation } from "../skill/location.ts";
import { BUILTIN_ENGINE } from "../skill/rules-version.ts";
import type { Environment } from "../storage/environment.ts";
import { getErrorCode, getErrorMessage } from "../util/errors.ts";
import { formatConfirmation, parseConfirmation } from "./confirmation.ts";
import { lacksUserConfirmation } from "./conversation.ts";
import { getDestinationDirectories, type DestinationOptions } from "./destination.ts";
import { listInstalled } from "./installed.ts";
import { deletePendingPlan, readPendingPlan, savePendingPlan, verifyPlan, type PendingPlan } from "./pending.ts";
import { applyPlan, buildPlan, type InstallStep, type Plan, type PlanOutcome } from "./plan.ts";
import type { InstallRequests, RequestFailure, SkippedSkill } from "./requests.ts";
import type { InstallScanOptions } from "./scan-incoming.ts";
import { isSubpath, type SourceSpec } from "./source.ts";
import type { OperationResult } from "./transaction.ts";

export interface ProposalOptions extends InstallScanOptions, AttributionOptions {
  /** Omit a refused or failed skill from the plan. Otherwise one such skill prevents the plan. */
  readonly allowPartial: boolean;
  /** Do not save the plan, so it cannot be confirmed. */
  readonly dryRun?: boolean;
}

export interface Proposal extends Omit<PlanOutcome, "unchanged"> {
  readonly unchanged: readonly SkippedSkill[];
  readonly failures: readonly RequestFailure[];
  /** Keyed by destination, for the steps that replace different content. */
  readonly diffs: ReadonlyMap<string, SkillDiff>;
  /** The line that confirms `plan`. Absent without a plan, and in a dry run. */
  readonly confirmation?: string;
}

export async function proposePlan(
  environment: Environment,
  { requests, failures, skipped = [] }: InstallRequests,
  options: ProposalOptions,
): Promise<Proposal> {
  const { allowPartial, dryRun } = options;
  if (failures[0] && !allowPartial) throw failures[0].error;
  // Validates `expires` before the scan.
  createAttribution(options, new Date());
  const outcome = await buildPlan(environment, requests, { ...options, cache: true });
  const { refused } = outcome;
  const canPlan = outcome.plan !== undefined && (refused.length === 0 || allowPartial);
  const plan = canPlan ? await annotatePlan(environment, outcome.plan) : undefined;
  const unchanged = [...outcome.unchanged.map(({ name, destination }) => ({ name, destination })), ...skipped];
  const proposal = { plan, refused, unchanged, failures, diffs: await diffSteps(environment, plan?.steps ?? []) };
  if (!plan || dryRun) return proposal;
  await savePendingPlan(environment, plan, options);
  return { ...proposal, confirmation: formatConfirmation(plan.id) };
}

/** Loaded lazily, since a confirmation needs no notes. */
async function annotatePlan(environment: Environment, plan: Plan): Promise<Plan> {
  const { addPlanNotes } = await import("./plan-notes.ts");
  return { ...plan, steps: addPlanNotes(environment, plan.steps) };
}

async function diffSteps(environment: Environment, steps: readonly InstallStep[]): Promise<Map<string, SkillDiff>> {
  const diffs = new Map<string, SkillDiff>();
  const changes = steps.flatMap(({ current, ...step }) =>
    current && step.replaces !== step.content.hash ? { ...step, current } : [],
  );
  if (changes.length === 0) return diffs;
  const { compareSkills } = await import("../review/compare.ts");
  // The installed versions were scanned earlier, so the cache usually has them.
  const locations = changes.map(({ name, current }) => createInMemoryLocation(name, current));
  const earlierResults = await runBuiltinEngine(environment, locations, { cache: true }, undefined);
  const diffsByChange = new Map<string, SkillDiff>();
  for (const [index, { current, content, destination, replaces, result }] of changes.entries()) {
    const key = `${replaces} ${content.hash}`;
    const assessment = result.assessments[BUILTIN_ENGINE];
    const earlierAssessment = earlierResults[index]?.assessments[BUILTIN_ENGINE];
    const diff = diffsByChange.get(key) ?? (await compareSkills(current, content, { assessment, earlierAssessment }));
    diffsByChange.set(key, diff);
    diffs.set(destination, diff);
  }
  return diffs;
}

export interface AppliedPlan {
  readonly installed: true;
  readonly planId: string;
  readonly steps: readonly (InstallStep & OperationResult)[];
  /** The records that the plan was made for. */
  readonly records: RecordOptions;
}

export type ConfirmationResult = AppliedPlan | { readonly installed: false; readonly cancelled: string };

/** Whether the other arguments of the confirming command agree with the plan. */
export type PlanMatcher = (pending: PendingPlan) => boolean | Promise<boolean>;

export async function confirmPlan(
  environment: Environment,
  line: string,
  options: RecordOptions & AttributionOptions,
  matchesArguments: PlanMatcher = () => true,
): Promise<ConfirmationResult> {
  const cancelWith = (reason: string): ConfirmationResult => ({ installed: false, cancelled: reason });
  const planId = parseConfirmation(line);
  if (planId === undefined) return cancelWith('only the exact line "INSTALL <plan-id>" confirms a plan');
  if (lacksUserConfirmation(environment, planId))
    return cancelWith(`in this conversation, only the person can confirm, by sending "${line}" as a message`);
  const pending = readPendingPlan(environment, planId);
  if (!pending)
    return cancelWith(
      `no plan ${planId} is waiting: it was never shown, was a dry run, has been used, or is over a week old`,
    );
  const hasSameRecords = (["record", "shared"] as const).every(
    (key) => options[key] === undefined || resolve(environment.cwd, options[key]) === pending[key],
  );
  const policyFile = environment.policyFile ?? pending.policy;
  if (!hasSameRecords || policyFile !== (pending.policy ?? policyFile) || !(await matchesArguments(pending)))
    return cancelWith(`plan ${planId} is not for what this command names`);

  const records = { record: pending.record, shared: pending.shared };
  try {
    const plan = await verifyPlan({ ...environment, policyFile }, planId, pending);
    const operations = await applyPlan({ ...environment, policyFile }, plan, {
      ...pending.signing,
      ...options,
      ...records,
    });
    deletePendingPlan(environment, planId);
    const steps = plan.steps.map((step, index) => ({ ...step, backup: operations[index]?.backup }));
    return { installed: true, planId, steps, records };
  } catch (error) {
    if (getErrorCode(error) !== "plan-drift") throw error;
    deletePendingPlan(environment, planId);
    return cancelWith(getErrorMessage(error));
  }
}

export interface InstallArguments extends DestinationOptions {
  readonly spec?: SourceSpec;
  readonly as?: string;
  readonly skill?: readonly string[];
}

/** Every argument is optional beside the confirmation line, but none may contradict the plan. */
export function matchesInstallArguments(
  environment: Environment,
  { skills }: PendingPlan,
  args: InstallArguments,
): boolean {
  const { spec } = args;
  const directories = args.agent || args.project ? getDestinationDirectories(environment, args) : undefined;
  const isAbsentOrEqual = (argument: string | undefined, planned: string | undefined): boolean =>
    argument === undefined || argument === planned;
  return skills.every(({ source: { url, ref, commit, path = "" }, destination }) => {
    const names = [basename(destination), basename(path), path || "."];
    return (
      isAbsentOrEqual(spec?.url, url) &&
      isAbsentOrEqual(spec?.ref, ref) &&
      isAbsentOrEqual(spec?.commit?.toLowerCase(), commit) &&
      isAbsentOrEqual(args.as, basename(destination)) &&
      (spec?.refAndPath !== undefined || isSubpath(path, spec?.path ?? "")) &&
      (directories?.includes(dirname(destination)) ?? true) &&
      (args.as !== undefined || (args.skill?.some((name) => names.includes(name) || name.includes(":")) ?? true))
    );
  });
}

/** If `queries` names any skill, the plan may update only those. */
export async function matchesUpdateArguments(
  environment: Environment,
  { skills }: PendingPlan,
  queries: readonly string[],
): Promise<boolean> {
  if (queries.length === 0) return true;
  const namedPaths = new Set((await listInstalled(environment, queries)).flatMap(({ entries }) => entries));
  return skills.every(({ destination }) => namedPaths.has(destination));
}
