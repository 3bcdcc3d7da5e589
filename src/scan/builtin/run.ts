/** Runs the built-in engine on this thread and on worker threads, with a cache keyed by skill hash. */
import { getDisplayName, type SkillLocation } from "../../skill/location.ts";
import { BUILTIN_ENGINE } from "../../skill/rules-version.ts";
import { openCache } from "../../storage/cache.ts";
import type { Environment } from "../../storage/environment.ts";
import type { UndecidedResult } from "../result.ts";
import { drainQueue, type Batch, type TaskOutput, type TaskQueue } from "./queue.ts";
import { WorkerPool } from "./worker-pool.ts";

// A digest of the engine's source, set by the build. Unbundled source has none, and so no cache.
declare const BUNDLED_ENGINE_BUILD: string | undefined;
export const ENGINE_BUILD = typeof BUNDLED_ENGINE_BUILD === "string" ? BUNDLED_ENGINE_BUILD : undefined;

export const MAX_CACHE_ENTRIES = 50_000;
// Starting and warming up a thread costs about as much as scanning this many skills.
const SKILLS_PER_THREAD = 100;

export interface BuiltinOptions {
  /** Reuse the assessments of this build of the engine. Every file is still read and hashed. */
  readonly cache?: boolean;
  /** Without a pool, everything runs on the calling thread. */
  readonly workers?: WorkerPool;
  readonly onProgress?: (doneCount: number, totalCount: number) => void;
}

export async function runBuiltinEngine(
  { cacheDir }: Environment,
  locations: readonly SkillLocation[],
  options: BuiltinOptions,
  dataDir: string | undefined,
): Promise<UndecidedResult[]> {
  const cache =
    options.cache && ENGINE_BUILD
      ? openCache<[string, TaskOutput][]>(cacheDir, { name: "assessments", version: ENGINE_BUILD })
      : undefined;
  const outputsByHash = new Map(cache?.read());
  const queue: TaskQueue = {
    skills: locations.map(({ kind, realPath, excluded, content }) => ({ kind, realPath, excluded, content })),
    nextIndex: new Int32Array(new SharedArrayBuffer(4)),
    cachedHashes: new Set(outputsByHash.keys()),
    dataDir,
  };
  const outputs = await runOnThreads(queue, options);

  const results = locations.map((location, index): UndecidedResult => {
    const hash = outputs[index]?.hash ?? null;
    const output = outputsByHash.get(hash ?? "") ?? outputs[index];
    if (!output?.assessment) throw new Error(`no thread returned an assessment for ${location.realPath}`);
    if (hash !== null && !output.failed) outputsByHash.set(hash, output);
    const name = getDisplayName(location, output.declaredName);
    return { location, name, hash, assessments: { [BUILTIN_ENGINE]: output.assessment } };
  });
  if (outputsByHash.size > queue.cachedHashes.size) void cache?.write([...outputsByHash].slice(-MAX_CACHE_ENTRIES));
  return results;
}

/** The outputs are in the order of `queue.skills`. */
async function runOnThreads(queue: TaskQueue, { workers: pool, onProgress }: BuiltinOptions): Promise<TaskOutput[]> {
  const { skills, cachedHashes } = queue;
  // Skills that are already in memory would have to be copied to every thread.
  const workerCount = skills.some(({ content }) => content) ? 0 : Math.floor(skills.length / SKILLS_PER_THREAD) - 1;
  const workers = pool?.acquireWorkers(workerCount) ?? [];
  const isLargeScan = skills.length - cachedHashes.size > 2 * SKILLS_PER_THREAD;
  if (isLargeScan) pool?.limitHeapGrowth();

  const outputs = new Array<TaskOutput>(skills.length);
  let doneCount = 0;
  try {
    await new Promise<void>((resolve, reject) => {
      const collectBatch = (batch: Batch): void => {
        for (const [index, output] of batch) outputs[index] = output;
        doneCount += batch.length;
        onProgress?.(doneCount, skills.length);
        if (doneCount === skills.length) resolve();
      };
      for (const worker of workers) worker.on("message", collectBatch).on("error", reject).postMessage(queue);
      // V8 retains a whole file's text for as long as a slice of it lives. Cloning copies the slices.
      drainQueue(queue, (batch) => collectBatch(structuredClone(batch))).catch(reject);
    });
  } finally {
    Atomics.store(queue.nextIndex, 0, skills.length);
    const terminated = Promise.all(workers.map((worker) => worker.terminate()));
    // In a large scan, free the workers' heaps before the record and the report are built.
    if (isLargeScan) await terminated;
  }
  return outputs;
}
