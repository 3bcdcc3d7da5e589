import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";

// Each thread has its own heap, so memory grows with the thread count.
const MAX_WORKERS = 3;
// Neither setting caps the heap. Each only makes V8 collect garbage sooner, and lower values cost CPU time.
const YOUNG_GENERATION_MIB = 48;
const HEAP_GROWTH_PERCENT = 30;

/** The worker threads of one scan. Their startup takes as long as a large discovery, so the two can overlap. */
export class WorkerPool {
  readonly #scriptUrl: URL;
  readonly #idleWorkers: Worker[] = [];

  /** `scriptUrl` is the bundled `worker.ts`. */
  constructor(scriptUrl: URL) {
    this.#scriptUrl = scriptUrl;
  }

  /** Starts up to `count` idle workers. An idle worker does not keep the process alive. */
  startWorkers(count: number): void {
    while (this.#idleWorkers.length < Math.min(count, availableParallelism() - 1, MAX_WORKERS)) {
      const worker = new Worker(this.#scriptUrl, {
        resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MIB },
      });
      worker.unref();
      this.#idleWorkers.push(worker);
    }
  }

  /**
   * By default V8 lets a heap grow to four times its live size, which after one large syntax tree is hundreds of
   * megabytes. This affects every thread of the process, and invalidates V8's code cache, so it suits large scans only.
   */
  limitHeapGrowth(): void {
    process.getBuiltinModule("node:v8").setFlagsFromString(`--heap-growing-percent=${HEAP_GROWTH_PERCENT}`);
  }

  /** Returns up to `count` workers, which the caller must terminate. */
  acquireWorkers(count: number): Worker[] {
    this.startWorkers(count);
    const workers = this.#idleWorkers.splice(0, Math.max(count, 0));
    for (const worker of workers) worker.ref();
    return workers;
  }
}
