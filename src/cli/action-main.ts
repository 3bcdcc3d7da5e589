/** The entry of the single file that `team init` commits, which is also the script of its own worker threads. */
import { isMainThread } from "node:worker_threads";

const args = process.argv.length > 2 ? process.argv.slice(2) : ["--help"];
if (isMainThread) void import("./run.ts").then(({ runCli }) => runCli(args));
else void import("../scan/worker.ts");
