/** Sends the skills that need a review to the model, and stores each result as it arrives. */
import { sep } from "node:path";
import pLimit from "p-limit";
import { createModelClient, type ModelClient } from "../../llm/client.ts";
import type { SkillHash, UnscannedFile } from "../../skill/content.ts";
import { maskAssessment } from "../../skill/mask-assessment.ts";
import { BUILTIN_ENGINE } from "../../skill/rules-version.ts";
import type { Environment } from "../../storage/environment.ts";
import { SkilltrustError } from "../../util/errors.ts";
import { rereadContent } from "../reread.ts";
import type { UndecidedResult } from "../result.ts";
import { prepareInput, replacePaths, type LocalPaths, type ReviewInput } from "./documents.ts";
import { parseAnswer } from "./findings.ts";
import { computeReviewerId, DEFAULT_TOKEN_BUDGET, type CostEstimate, type ModelReviewOptions } from "./options.ts";
import { buildRequests, type ReviewRequest } from "./requests.ts";
import { ANSWER_JSON_SCHEMA, SYSTEM_PROMPT } from "./rubric.ts";
import { carryOverReview, EMPTY_REVIEW, mergeReviews, readReview, saveReview, type StoredReview } from "./store.ts";

const UTF8_BYTES_PER_TOKEN = 3.5;
// A provider that fails this many requests in a row is treated as unavailable, since each failure can take minutes.
const MAX_CONSECUTIVE_FAILURES = 5;

export interface PendingSkill {
  readonly result: UndecidedResult;
  readonly hash: SkillHash;
  /** The version that was reviewed last under the same identity. */
  readonly previousHash: SkillHash | undefined;
}

export interface ReviewOutcome {
  readonly review: StoredReview;
  /** The first failure among the skill's requests. */
  readonly error?: SkilltrustError;
}

interface ReviewJob {
  readonly input: ReviewInput;
  /** What is known before any request. */
  readonly baseline: StoredReview;
  readonly requests: readonly ReviewRequest[];
  readonly unscanned: UnscannedFile[];
}

/** `force` also sends the files that this model has reviewed before. */
export async function reviewSkills(
  environment: Environment,
  skills: readonly PendingSkill[],
  options: ModelReviewOptions,
  force: boolean,
): Promise<Map<SkillHash, ReviewOutcome>> {
  const client = await createModelClient(environment, options);
  const reviewerId = computeReviewerId(options);
  // Each job is built twice, for the estimate and for sending, so that only a few skills are in memory at once.
  const buildJob = async ({ result, hash, previousHash }: PendingSkill): Promise<ReviewJob> => {
    const localPaths = listLocalPaths(environment, result);
    const input = await prepareInput(rereadContent(result), localPaths);
    const previous = previousHash && readReview(environment, previousHash);
    const baseline = readReview(environment, hash) ?? (previous ? carryOverReview(previous, input) : EMPTY_REVIEW);
    const reviewedKeys = new Set(force ? [] : baseline.reviewers[reviewerId]?.keys);
    const pendingFiles = input.files.filter(({ key }) => !reviewedKeys.has(key));
    const { capabilities, hosts, tools, unscanned } = maskAssessment(result.assessments[BUILTIN_ENGINE]);
    const analysis = { capabilities, hosts, tools: tools.map((tool) => replacePaths(tool, localPaths)) };
    const requests = buildRequests(input, pendingFiles, analysis, client.maxInputCharacters);
    // What the built-in engine could not extract or decode was not sent either.
    return { input, baseline, requests, unscanned: [...unscanned, ...input.unscanned] };
  };

  let [skillCount, requestCount, byteCount] = [0, 0, 0];
  for (const skill of skills) {
    const { requests } = await buildJob(skill);
    skillCount += Math.sign(requests.length);
    requestCount += requests.length;
    for (const { prompt } of requests) byteCount += SYSTEM_PROMPT.length + Buffer.byteLength(prompt);
  }
  const { confirmCost = assertWithinBudget, tokenBudget = DEFAULT_TOKEN_BUDGET, onProgress } = options;
  const tokenCount = Math.ceil(byteCount / UTF8_BYTES_PER_TOKEN);
  if (requestCount > 0) await confirmCost({ label: client.label, skillCount, requestCount, tokenCount, tokenBudget });

  using cancellation = new DisposableStack();
  const { signal } = cancellation.adopt(new AbortController(), (controller) => controller.abort());
  const sendRequest = createRequestSender(client, signal);
  const outcomes = new Map<SkillHash, ReviewOutcome>();
  onProgress?.(0, skills.length);
  await pLimit(client.maxConcurrency).map(skills, async (skill) => {
    signal.throwIfAborted();
    const { review, error } = await runJob(await buildJob(skill), reviewerId, sendRequest);
    outcomes.set(skill.hash, { review: await saveReview(environment, skill.hash, review), error });
    onProgress?.(outcomes.size, skills.length);
  });
  return outcomes;
}

/** Longest first, since one may contain another. A path such as `/tmp` identifies no one, and is evidence in a skill. */
function listLocalPaths({ home, cwd }: Environment, { location }: UndecidedResult): LocalPaths {
  const directories = [
    [location.realPath, "<skill directory>"],
    [cwd, "<working directory>"],
  ] as const;
  const specificPaths = directories.filter(([path]) => path !== home && path.split(sep).length > 2);
  return [...specificPaths, ...(home.length > 1 ? [[home, "~"] as const] : [])].sort(([a], [b]) => b.length - a.length);
}

function assertWithinBudget({ tokenCount, tokenBudget }: CostEstimate): void {
  if (tokenCount <= tokenBudget) return;
  const message = `the model review needs about ${tokenCount} input tokens, and tokenBudget is ${tokenBudget}`;
  throw new SkilltrustError("llm-budget", message, {
    hint: "Nothing was sent. Raise tokenBudget, or scan fewer skills.",
  });
}

type RequestSender = (request: ReviewRequest) => Promise<unknown>;

/** Bounds the concurrency, and fails the remaining requests at once when the provider is unavailable. */
function createRequestSender(client: ModelClient, signal: AbortSignal): RequestSender {
  const limitConcurrency = pLimit(client.maxConcurrency);
  let consecutiveFailureCount = 0;
  let fatalError: SkilltrustError | undefined;
  return ({ prompt }) =>
    limitConcurrency(async () => {
      if (fatalError) throw fatalError;
      try {
        const answer = await client.requestJson({ system: SYSTEM_PROMPT, prompt, schema: ANSWER_JSON_SCHEMA, signal });
        consecutiveFailureCount = 0;
        return answer;
      } catch (error) {
        if (!(error instanceof SkilltrustError)) throw error;
        if (error.code === "llm-timeout" || error.code === "llm-rate-limited") consecutiveFailureCount++;
        if (error.code === "llm-unavailable" || consecutiveFailureCount >= MAX_CONSECUTIVE_FAILURES)
          fatalError ??= error;
        throw error;
      }
    });
}

/** A file counts as reviewed only if every request that holds a part of it was answered. */
async function runJob(
  { input, baseline, requests, unscanned }: ReviewJob,
  reviewerId: string,
  sendRequest: RequestSender,
): Promise<ReviewOutcome> {
  const settled = await Promise.allSettled(
    requests.map(async (request) => parseAnswer(await sendRequest(request), request, input)),
  );
  const answers = settled.flatMap((outcome) => (outcome.status === "fulfilled" ? outcome.value : []));
  const errors = settled.flatMap((outcome) => {
    if (outcome.status === "fulfilled") return [];
    if (outcome.reason instanceof SkilltrustError) return outcome.reason;
    throw outcome.reason;
  });
  const failedPaths = new Set(
    requests.flatMap(({ slices }, index) =>
      settled[index]?.status === "rejected" ? slices.map(({ path }) => path) : [],
    ),
  );
  const keys = input.files.filter(({ path }) => !failedPaths.has(path)).map(({ key }) => key);
  const review: StoredReview = {
    format: 1,
    summary: answers[0]?.summary,
    findings: answers.flatMap(({ findings }) => findings),
    unscanned,
    notAssessed: [...input.notAssessed],
    reviewers: { [reviewerId]: { complete: errors.length === 0, keys } },
  };
  return { review: mergeReviews(baseline, review), error: errors[0] };
}
