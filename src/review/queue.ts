/** The queue of skills that need review. */
import { createEvaluator } from "../load/evaluate.ts";
import { getDisplayPath } from "../load/names.ts";
import { openRecords, type RecordOptions } from "../load/records.ts";
import { getDeclaredName } from "../skill/declared-name.ts";
import { getDisplayName, type SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { createDamagedRecordError } from "../trust-store.ts";
import type { DecisionCode } from "../trust/decide.ts";
import type { WaitingSkill } from "../trust/review.ts";
import { measureChange } from "./compare.ts";
import { findEarlierVersion, openHistory } from "./last-trusted.ts";

export interface ReviewQueueItem extends WaitingSkill {
  readonly location: SkillLocation;
}

// An update that an automatic scan held is `not-scanned`. For `plugin-untrusted`, the plugin's own unit is queued.
const REVIEWABLE_CODES: ReadonlySet<DecisionCode> = new Set([
  "needs-review",
  "not-scanned",
  "not-reviewed",
  "rejected",
  "unhashable",
]);

/** Smallest first. It scans nothing and writes nothing. */
export async function buildReviewQueue(
  environment: Environment,
  locations: readonly SkillLocation[],
  options: RecordOptions = {},
): Promise<ReviewQueueItem[]> {
  const evaluate = createEvaluator(environment, openRecords(environment, options));
  const readLastTrusted = openHistory(environment);
  const queue: ReviewQueueItem[] = [];
  for (const location of locations) {
    const { content, decision } = evaluate(location);
    const { code, reason } = decision;
    if (code === "record-damaged") throw createDamagedRecordError(reason);
    if (!REVIEWABLE_CODES.has(code)) continue;
    const earlier = findEarlierVersion(readLastTrusted, location, content);
    queue.push({
      location,
      name: getDisplayName(location, await getDeclaredName(content)),
      path: getDisplayPath(location, environment.cwd),
      hash: content.hash,
      kind: location.kind,
      code,
      reason,
      lastTrusted: earlier?.hash ?? null,
      ...measureChange(earlier, content),
    });
  }
  return queue.sort((a, b) => a.lines + a.files - (b.lines + b.files));
}

/** Counts the skills in `queue` that still need review. Identical copies count once. */
export function countWaiting(
  environment: Environment,
  queue: readonly ReviewQueueItem[],
  options: RecordOptions,
): number {
  const evaluate = createEvaluator(environment, openRecords(environment, options));
  const waiting = queue
    .values()
    .map(({ location }) => evaluate(location))
    .filter(({ decision }) => REVIEWABLE_CODES.has(decision.code));
  return new Set(waiting.map(({ content, location }) => content.hash ?? location.realPath)).size;
}
