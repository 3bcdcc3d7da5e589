/** Plans that await confirmation. Each stores the acquired bytes in the data directory, which no agent searches. */
import { readdirSync, rmSync, statSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import { createAttribution, type AttributionOptions } from "../review/attribution.ts";
import { computeReviewerId } from "../scan/llm/options.ts";
import { STORED_DIRECTORIES } from "../storage/directories.ts";
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES, type Stored } from "../storage/formats.ts";
import { readSnapshot, saveSnapshot } from "../storage/snapshot.ts";
import { getErrorMessage } from "../util/errors.ts";
import { removeLocalFiles } from "./local-changes.ts";
import { buildPlan, createDriftError, type InstallRequest, type Plan } from "./plan.ts";
import { reacquireSkills } from "./reacquire.ts";
import type { InstallScanOptions } from "./scan-incoming.ts";

const PLAN_TTL_DAYS = 7;

export type PendingPlan = Stored<"plan">;

const getPlanDirectory = (environment: Environment, id = ""): string => join(STORED_DIRECTORIES.plans(environment), id);
const getSnapshotDirectory = (environment: Environment, id: string): string =>
  join(getPlanDirectory(environment, id), "history");

export async function savePendingPlan(
  environment: Environment,
  { id, steps }: Plan,
  options: InstallScanOptions & AttributionOptions,
): Promise<void> {
  const { by, reason, expires } = createAttribution(options, new Date());
  for (const { content } of steps) saveSnapshot(getSnapshotDirectory(environment, id), content);
  await STORED_FILES.plan(environment, id).update(() => ({
    format: 1,
    record: options.record && resolve(environment.cwd, options.record),
    shared: options.shared && resolve(environment.cwd, options.shared),
    policy: environment.policyFile,
    signing: { by, reason, expires },
    mcpScanner: options.mcpScanner,
    reviewerId: options.llm && computeReviewerId(options.llm),
    skills: steps.flatMap(({ content: { hash }, source, destination, localFiles }) =>
      hash ? { hash, source, destination, localFiles: localFiles?.slice() } : [],
    ),
  }));
  for (const otherId of readdirSync(getPlanDirectory(environment))) deleteIfExpired(environment, otherId);
}

function deleteIfExpired(environment: Environment, id: string): void {
  const ageMilliseconds =
    Date.now() - (statSync(getPlanDirectory(environment, id), { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
  if (ageMilliseconds > PLAN_TTL_DAYS * 24 * 60 * 60 * 1000) deletePendingPlan(environment, id);
}

export function deletePendingPlan(environment: Environment, id: string): void {
  try {
    rmSync(getPlanDirectory(environment, id), { recursive: true, force: true });
  } catch {
    // A leftover plan is verified again before use, and the caller must still report its result.
  }
}

/** Undefined when no such plan is pending. */
export function readPendingPlan(environment: Environment, id: string): PendingPlan | undefined {
  deleteIfExpired(environment, id);
  return STORED_FILES.plan(environment, id).read();
}

/** Builds the plan again, from the stored bytes and the current destinations. Any difference throws `plan-drift`. */
export async function verifyPlan(environment: Environment, id: string, pending: PendingPlan): Promise<Plan> {
  const requests = pending.skills.map(({ hash, ...request }): InstallRequest => {
    const content = readSnapshot(getSnapshotDirectory(environment, id), hash);
    if (!content) throw createDriftError("the stored snapshot has changed");
    return { ...request, content };
  });
  // A commit is immutable. A directory or an archive is not, and the user may have read its newer content.
  const localSkills = requests.filter(({ source }) => isAbsolute(source.url));
  for (const { skill, found, error } of await reacquireSkills(environment, localSkills)) {
    if (found?.content.hash !== removeLocalFiles(skill.content, skill.localFiles).hash)
      throw createDriftError(error ? getErrorMessage(error) : `${skill.source.url} has changed`);
  }
  const {
    plan,
    refused: [refusal],
  } = await buildPlan(environment, requests, { ...pending, cache: true });
  if (refusal) throw createDriftError(`${refusal.report.name}: ${refusal.why}`);
  if (plan?.id !== id) throw createDriftError("what it replaces, a verdict or the stored plan has changed");
  return plan;
}
