/** The task queue that every thread of a scan consumes. A task reads, hashes and assesses one skill. */
import { setImmediate } from "node:timers/promises";
import { createAssessment } from "../../skill-scan.ts";
import type { Assessment } from "../../skill/assessment.ts";
import type { SkillContent, SkillHash } from "../../skill/content.ts";
import { getDeclaredName } from "../../skill/declared-name.ts";
import { saveVersion } from "../../storage/history.ts";
import { readSkill, type ReadableSkill } from "../../storage/read-skill.ts";
import { getErrorMessage } from "../../util/errors.ts";
import { ignoreErrors } from "../../util/ignore-errors.ts";
import { MIB } from "../../util/limits.ts";
import { assessContent } from "./assess.ts";

const BATCH_MILLISECONDS = 25;
const READ_BUFFER_BYTES = 2 * MIB;

export interface TaskQueue {
  readonly skills: readonly ReadableSkill[];
  /** The index of the next unclaimed skill, in shared memory. */
  readonly nextIndex: Int32Array;
  readonly cachedHashes: ReadonlySet<string>;
  /** Where to save a snapshot of each cleared skill, while its bytes are in memory. */
  readonly dataDir?: string;
}

/** A thread's message for one skill. It depends on the content alone, and holds none of its bytes. */
export interface TaskOutput {
  readonly hash: SkillHash | null;
  readonly declaredName?: string;
  /** Absent when `hash` is in `cachedHashes`. */
  readonly assessment?: Assessment;
  /** The engine threw, so the output must not be cached. */
  readonly failed?: boolean;
}

export type Batch = (readonly [index: number, output: TaskOutput])[];

/** Runs tasks until none is left. It yields to the event loop between batches, for messages and SIGINT. */
export async function drainQueue(queue: TaskQueue, onBatch: (batch: Batch) => void): Promise<void> {
  const readBuffer = Buffer.allocUnsafe(READ_BUFFER_BYTES);
  let batch: Batch = [];
  let batchStartTime = Date.now();
  for (;;) {
    const index = Atomics.add(queue.nextIndex, 0, 1);
    const skill = queue.skills[index];
    if (!skill) break;
    batch.push([index, await runTask(readSkill(skill, readBuffer), queue)]);
    if (Date.now() - batchStartTime < BATCH_MILLISECONDS) continue;
    onBatch(batch);
    await setImmediate();
    batch = [];
    batchStartTime = Date.now();
  }
  onBatch(batch);
}

async function runTask(content: SkillContent, { cachedHashes, dataDir }: TaskQueue): Promise<TaskOutput> {
  const { hash } = content;
  if (hash !== null && cachedHashes.has(hash)) return { hash };

  try {
    const declaredName = await getDeclaredName(content);
    const assessment = await assessContent(content);
    // `saveTrustedVersions` retries a failed write, and reports it.
    if (dataDir !== undefined && assessment.verdict === "NO-BLOCKER-FOUND")
      ignoreErrors(() => saveVersion(dataDir, content));
    return { hash, declaredName, assessment };
  } catch (error) {
    // An exception on one skill must not abort the scan of the others.
    const reason = `the engine failed on it: ${getErrorMessage(error)}`;
    return { hash, assessment: createAssessment([], [{ file: ".", reason }]), failed: true };
  }
}
