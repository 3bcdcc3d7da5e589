/** Turns acquired skills into a plan, and a confirmed plan into installed skills. */
import { basename, isAbsolute, join } from "node:path";
import { createEvaluator } from "../load/evaluate.ts";
import { getRecordFile, openRecords, type RecordOptions } from "../load/records.ts";
import { createAttribution, type AttributionOptions } from "../review/attribution.ts";
import { saveTrustedVersions } from "../scan/save-history.ts";
import { redecideResults } from "../scan/scan.ts";
import { recordVerdicts } from "../scan/verdicts.ts";
import { findEntryFile, type SkillContent } from "../skill/content.ts";
import { LFS_POINTER_HINT, listLfsPointers } from "../skill/git-lfs.ts";
import { formatManifest } from "../skill/manifest.ts";
import { pathExists } from "../storage/copy.ts";
import type { Environment } from "../storage/environment.ts";
import { isInside, listAncestors, resolveRealPath } from "../storage/paths.ts";
import { sha256 } from "../storage/sha256.ts";
import type { Entries, Source } from "../trust/entry.ts";
import { formatPlanText } from "../trust/plan-text.ts";
import type { PlanStep, ShownPlan } from "../trust/plan.ts";
import type { SkillReport } from "../trust/scan-report.ts";
import { SkilltrustError } from "../util/errors.ts";
import { compareCodePoints } from "../util/text.ts";
import { findNameProblem, findPathProblem, isLink, readContentIfPresent } from "./destination.ts";
import { removeLocalFiles } from "./local-changes.ts";
import { readProvenance, saveSourceManifest } from "./provenance.ts";
import {
  checkIncoming,
  flattenResults,
  readDirectoryBlocks,
  scanIncoming,
  type IncomingResults,
  type IncomingSkill,
  type InstallScanOptions,
} from "./scan-incoming.ts";
import { formatSource } from "./source.ts";
import { findWriteObstacle, runTransaction, type OperationResult } from "./transaction.ts";

/** A request to install `content`, acquired from `source`, at `destination`. */
export interface InstallRequest extends Pick<PlanStep, "content" | "source" | "destination" | "localFiles" | "notes"> {
  /** A source that names exactly this skill. */
  readonly displayPath?: string;
  /** See `AcquiredSkill`. */
  readonly siblingNames?: readonly string[];
}

export interface InstallStep extends PlanStep, InstallRequest, IncomingResults {
  /** What is at the destination now. */
  readonly current?: SkillContent;
  readonly currentSource?: Source;
}

export interface Plan extends ShownPlan {
  readonly steps: readonly InstallStep[];
}

export interface InstallRefusal {
  readonly report: SkillReport;
  readonly why: string;
  /** The refusal comes from a record, so `trust` or `forget` can override it. */
  readonly isOverridable: boolean;
  /** For a blocked directory: its path, or its record key if it no longer exists. */
  readonly forgetArgument?: string;
  /** The scanned content includes local files, so `report.path` names other bytes. */
  readonly hasLocalFiles?: boolean;
}

export interface PlanOutcome {
  /** Absent when there is nothing to install. It excludes `refused` and `unchanged`. */
  readonly plan?: Plan;
  readonly refused: readonly InstallRefusal[];
  /** Already installed and trusted, with the same source. */
  readonly unchanged: readonly InstallStep[];
}

export async function buildPlan(
  environment: Environment,
  requests: readonly InstallRequest[],
  options: InstallScanOptions,
): Promise<PlanOutcome> {
  const sorted = requests.toSorted((a, b) => compareCodePoints(a.destination, b.destination));
  assertDistinctDestinations(environment, sorted);
  const incoming = sorted.map((skill) => ({
    ...skill,
    displayPath: skill.displayPath ?? formatSource(environment, skill.source),
  }));
  const findSource = readProvenance(environment, options);
  const record = getRecordFile(environment, options);
  const evaluate = createEvaluator(environment, openRecords(environment, options));
  const findDirectoryBlock = readDirectoryBlocks(environment, options);

  const sourceRefusals = await findSourceRefusals(environment, incoming, options);

  const refused: InstallRefusal[] = [];
  const unchanged: InstallStep[] = [];
  const steps: InstallStep[] = [];
  for (const skill of await scanIncoming(environment, incoming, options)) {
    const {
      destination,
      source,
      result: { report },
    } = skill;
    const current = readContentIfPresent(destination);
    const step: InstallStep = {
      ...skill,
      report,
      name: basename(destination),
      current,
      currentSource: findSource(destination, current?.hash),
      replaces: describeDestinationState(destination, current),
      vouches: !report.trusted,
    };
    const refusal = findRefusal(
      step,
      findDirectoryBlock(destination) ?? findDirectoryBlock(join(source.url, source.path ?? "")),
    );
    const hasSameSource = (["url", "ref", "path"] as const).every((key) => step.currentSource?.[key] === source[key]);
    // As a load would decide it, without this fetch.
    const isTrustedNow = evaluate({ ...step.result.location, source: undefined }).decision.trusted;
    const sourceRefusal = sourceRefusals.get(destination);
    if (sourceRefusal) refused.push(sourceRefusal);
    else if (refusal) refused.push({ ...refusal, hasLocalFiles: Boolean(skill.localFiles?.length) });
    else (isAlreadyInstalled(step) && hasSameSource && isTrustedNow && report.trusted ? unchanged : steps).push(step);
  }
  if (steps.length === 0) return { refused, unchanged };
  const text = formatPlanText(steps, record.file);
  return { plan: { id: sha256(text).slice(0, 16), text, steps }, refused, unchanged };
}

/** Local files change the hash, and must not get an update past a block on the source's own bytes. Keyed by destination. */
async function findSourceRefusals(
  environment: Environment,
  skills: readonly IncomingSkill[],
  options: InstallScanOptions,
): Promise<Map<string, InstallRefusal>> {
  const unmerged = skills.flatMap(({ localFiles = [], ...skill }) =>
    localFiles.length > 0 ? { ...skill, content: removeLocalFiles(skill.content, localFiles) } : [],
  );
  const refusals = new Map<string, InstallRefusal>();
  if (unmerged.length === 0) return refusals;
  // A model reviews the same files in the merged skill. Its stored reviews count here too.
  for (const skill of await scanIncoming(environment, unmerged, { ...options, llm: undefined })) {
    const obstacle = checkIncoming(skill);
    if (obstacle?.code === "blocked")
      refusals.set(skill.destination, { report: obstacle.cause, why: obstacle.cause.reason, isOverridable: true });
  }
  return refusals;
}

function findRefusal(step: InstallStep, forgetArgument: string | undefined): InstallRefusal | undefined {
  const { report, content, name } = step;
  const obstacle = checkIncoming(step);
  if (forgetArgument !== undefined)
    return { report, why: "a person blocked its directory, whatever that holds", isOverridable: true, forgetArgument };
  if (obstacle?.code === "blocked") return { report: obstacle.cause, why: obstacle.cause.reason, isOverridable: true };
  const [pointer] = listLfsPointers(content);
  const nameProblem = findNameProblem(name);
  const problem =
    (report.error && `its model review failed: ${report.error.message}`) ??
    findWriteObstacle(content) ??
    (pointer && `${pointer.file} is a Git LFS pointer, which is never installed. ${LFS_POINTER_HINT}`) ??
    findSourceEscape(step) ??
    findPathProblem(removeLocalFiles(content, step.localFiles)) ??
    (nameProblem && `${name}: ${nameProblem} (--as gives it another)`);
  if (problem) return { report, why: problem, isOverridable: false };
  return obstacle && { report, why: report.reason, isOverridable: true };
}

/** The disk reader follows a linked skill to any target, as agents do. A source must not expose files outside itself. */
function findSourceEscape({ source: { url, path = "" }, content }: InstallStep): string | undefined {
  const entry = isAbsolute(url) ? resolveRealPath(join(url, path, findEntryFile(content)?.path ?? "")) : undefined;
  if (entry === undefined || isInside(entry, resolveRealPath(url) ?? url)) return undefined;
  return `it links out of the source, to ${entry}`;
}

function assertDistinctDestinations(environment: Environment, requests: readonly InstallRequest[]): void {
  const requestsByDestination = new Map<string, InstallRequest>();
  for (const skill of requests) {
    const conflict = listAncestors(skill.destination.toLowerCase()).flatMap(
      (directory) => requestsByDestination.get(directory) ?? [],
    )[0];
    if (conflict) {
      const sources = [conflict, skill].map(({ source }) => `\n  ${formatSource(environment, source)}`).join("");
      throw new SkilltrustError("ambiguous-skill", `two skills would go into ${conflict.destination}:${sources}`, {
        hint: "Name one of those as the source.",
      });
    }
    requestsByDestination.set(skill.destination.toLowerCase(), skill);
  }
}

/** A string that changes whenever the destination's content or link target does. */
function describeDestinationState(destination: string, content = readContentIfPresent(destination)): string | null {
  if (!pathExists(destination)) return null;
  const bytes = content
    ? (content.hash ?? `partly-read:${sha256(formatManifest(content.kind, content.files))}`)
    : "nothing";
  return isLink(destination) ? `link ${JSON.stringify(resolveRealPath(destination) ?? "")} to ${bytes}` : bytes;
}

function isAlreadyInstalled({ replaces, content }: InstallStep): boolean {
  return replaces === content.hash;
}

/** Installs every skill and records its trust, in one transaction. */
export async function applyPlan(
  environment: Environment,
  { id, steps }: Plan,
  options: RecordOptions & AttributionOptions,
): Promise<OperationResult[]> {
  const results = steps.map(({ result }) => result);
  const recordDecisions = (entries: Entries): void => {
    const now = new Date();
    const vouch = createAttribution({ ...options, reason: options.reason ?? `confirmed plan ${id}` }, now);
    recordVerdicts(entries, flattenResults(steps), now);
    for (const { content, name, vouches } of steps)
      Object.assign(entries.get(content.hash ?? "") ?? {}, { name }, vouches && { vouch });
    const refused = redecideResults(environment, results, entries, options).find(({ report }) => !report.trusted);
    if (refused) throw createDriftError(`${refused.name} is now ${refused.report.reason}`);
  };

  const changes = [];
  for (const { destination, source, content, localFiles, current } of steps) {
    // Only the fetched bytes are attributed to the source. With local files, the skill counts as edited.
    const sourceContent = removeLocalFiles(content, localFiles);
    await saveSourceManifest(environment, sourceContent);
    changes.push({ destination, source, hash: sourceContent.hash, replacedHash: current?.hash });
  }
  const operations = await runTransaction(
    environment,
    steps
      .filter((step) => !isAlreadyInstalled(step))
      .map(({ destination, content, localFiles, currentSource }) => ({
        destination,
        content,
        localFiles,
        replacedSource: currentSource,
      })),
    {
      before() {
        const changedStep = steps.find(
          ({ destination, replaces }) => describeDestinationState(destination) !== replaces,
        );
        if (changedStep) throw createDriftError(`${changedStep.destination} has changed`);
      },
      provenance: { ...options, changes, recordDecisions },
      plan: { id, action: "apply" },
    },
  );
  // The install is valid even if the snapshot for `diff` cannot be saved.
  await saveTrustedVersions(environment.dataDir, results).catch(() => undefined);
  return steps.map(
    ({ destination }) => operations.find((operation) => operation.destination === destination) ?? { destination },
  );
}

export function createDriftError(what: string): SkilltrustError {
  return new SkilltrustError("plan-drift", `the plan no longer holds: ${what}`);
}
