import { parentPort } from "node:worker_threads";
import { drainQueue, type TaskQueue } from "./builtin/queue.ts";

// A rejection is deliberately unhandled: the main thread receives it as this worker's `error` event.
parentPort?.once("message", (queue: TaskQueue) => void drainQueue(queue, (batch) => parentPort?.postMessage(batch)));
