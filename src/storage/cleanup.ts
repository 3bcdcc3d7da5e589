/** Resources for `using` that are also released by `process.exit`, which is how the CLI handles Ctrl-C. */
import { mkdtempDisposableSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ignoreErrors } from "../util/ignore-errors.ts";

/** Calls `cleanUp` if the process exits before the result is disposed. Like `using`, the last registered runs first. */
function registerExitHandler(cleanUp: () => void): Disposable {
  process.prependOnceListener("exit", cleanUp);
  return { [Symbol.dispose]: () => void process.off("exit", cleanUp) };
}

export function createTemporaryDirectory(prefix: string, parent = tmpdir()): Disposable & { readonly path: string } {
  const resources = new DisposableStack();
  const { path } = resources.use(mkdtempDisposableSync(join(parent, prefix)));
  // A subprocess that has just been signaled may still be writing there.
  resources.use(registerExitHandler(() => rmSync(path, { recursive: true, force: true, maxRetries: 3 })));
  return Object.assign(resources, { path });
}

/** Pass it as `detached` to a subprocess that `superviseSubprocess` should kill with its descendants. */
export const HAS_PROCESS_GROUPS = process.platform !== "win32";

/** Until the result is disposed, sends `signal` to the process group of `pid` on timeout, or when this process exits. */
export function superviseSubprocess(
  pid: number | undefined,
  timeoutSeconds: number,
  signal: NodeJS.Signals,
): Disposable & { readonly timedOut: boolean } {
  const killGroup = (): void => {
    // It throws if the subprocess has already exited.
    if (pid !== undefined) ignoreErrors(() => process.kill(HAS_PROCESS_GROUPS ? -pid : pid, signal));
  };
  const supervisor = Object.assign(new DisposableStack(), { timedOut: false });
  const onTimeout = (): void => {
    supervisor.timedOut = true;
    killGroup();
  };
  supervisor.use(setTimeout(onTimeout, Math.ceil(timeoutSeconds * 1000)));
  supervisor.use(registerExitHandler(killGroup));
  return supervisor;
}
