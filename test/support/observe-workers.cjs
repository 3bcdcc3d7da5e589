// Preloaded into the command. Appends to WORKER_LOG the index of each skill that a worker thread scanned.
const { appendFileSync, existsSync } = require("node:fs");
const os = require("node:os");
const { isMainThread, parentPort } = require("node:worker_threads");

const log = process.env.WORKER_LOG;
if (isMainThread) {
  os.availableParallelism = () => 2;
  // The main thread takes no skill until a worker has reported one, or it could finish before the worker starts.
  const { add } = Atomics;
  const deadline = Date.now() + 30_000;
  Atomics.add = (...args) => {
    while (!existsSync(log) && Date.now() < deadline) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    return add(...args);
  };
} else {
  const post = parentPort.postMessage.bind(parentPort);
  parentPort.postMessage = (batch) => {
    appendFileSync(log, batch.map(([index]) => `${index}\n`).join(""));
    post(batch);
  };
}
