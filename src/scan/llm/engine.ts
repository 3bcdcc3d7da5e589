/** The `llm` engine. It reuses stored reviews, and asks the model only about the rest. See docs/llm-review.md. */
import type { SkillHash } from "../../skill/content.ts";
import { LLM_ENGINE } from "../../skill/rules-version.ts";
import { readConfig } from "../../storage/config.ts";
import type { Environment } from "../../storage/environment.ts";
import type { RecordReader } from "../../trust/decide.ts";
import type { UndecidedResult } from "../result.ts";
import { buildAssessment, isAgentShell } from "./assessment.ts";
import { computeReviewerId, type ModelEngineOptions } from "./options.ts";
import type { PendingSkill, ReviewOutcome } from "./review-skills.ts";
import { EMPTY_REVIEW, markReviewed, readLastReviewedHashes, readReview } from "./store.ts";

/** Adds an `llm` assessment to each result that has a review. `record` is the record that the scan writes to. */
export async function runModelEngine(
  environment: Environment,
  results: readonly UndecidedResult[],
  record: RecordReader,
  options: ModelEngineOptions,
): Promise<UndecidedResult[]> {
  const { llm, cache } = options;
  const reviewer = llm ?? readConfig(environment).llm;
  const reviewerId = options.reviewerId ?? (reviewer && computeReviewerId(reviewer));
  const skills = results.map((result) => {
    const { hash } = result;
    const stored = hash === null ? undefined : readReview(environment, hash);
    const recordedScan = hash === null ? undefined : record.getEntry(hash)?.scans?.[LLM_ENGINE];
    // A verdict without a stored review comes from another machine that shares the record.
    const isComplete = stored
      ? reviewerId !== undefined && stored.reviewers[reviewerId]?.complete === true
      : recordedScan !== undefined && recordedScan.verdict !== "INCOMPLETE";
    return { result, stored, recordedScan, isComplete };
  });

  let outcomes: ReadonlyMap<SkillHash, ReviewOutcome> = new Map();
  if (llm) {
    const force = cache === false;
    const lastReviewedHashes = readLastReviewedHashes(environment);
    const pendingSkills = new Map<SkillHash, PendingSkill>();
    const changedHashes = new Map<string, SkillHash>();
    for (const { result, stored, isComplete } of skills) {
      const { hash, location } = result;
      if (hash === null) continue;
      const previousHash = lastReviewedHashes.get(location.identity);
      if (force || !isComplete) pendingSkills.getOrInsert(hash, { result, hash, previousHash });
      if (previousHash !== hash && (stored || pendingSkills.has(hash))) changedHashes.set(location.identity, hash);
    }
    if (pendingSkills.size > 0) {
      const { reviewSkills } = await import("./review-skills.ts");
      outcomes = await reviewSkills(environment, [...pendingSkills.values()], llm, force);
    }
    await markReviewed(environment, changedHashes);
  }

  const includeModelText = !isAgentShell(environment);
  return skills.map(({ result, stored, recordedScan, isComplete }) => {
    const outcome = result.hash === null ? undefined : outcomes.get(result.hash);
    let review = outcome?.review ?? stored ?? EMPTY_REVIEW;
    const error = outcome?.error;
    if (error) {
      llm?.onFailure?.(result.name, error);
      review = { ...review, unscanned: [{ file: ".", reason: `the model review failed: ${error.message}` }] };
    }
    const assessment = buildAssessment(review, recordedScan, includeModelText);
    // Any review's blocker or caution counts. A clear counts only from the chosen model, or once it is recorded.
    const hasVerdict =
      outcome !== undefined ||
      isComplete ||
      (stored !== undefined && recordedScan?.verdict === assessment.verdict) ||
      assessment.findings.some(({ severity }) => severity !== "note");
    if (!hasVerdict) return result;
    return {
      ...result,
      assessments: { ...result.assessments, [LLM_ENGINE]: assessment },
      ...(error && { error: { code: error.code, message: error.message } }),
    };
  });
}
