/** A sandbox in which a real agent runs: a throwaway home, a scrubbed environment, and the mock as its model. */
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { onTestFinished } from "vitest";
import { MockModel } from "../../../src/guard/probe/mock-model.ts";
import { configureMockModel } from "../../../src/guard/probe/sandbox.ts";
import { createSandbox } from "../../support/sandbox.ts";
import { createPath } from "./packages.ts";

export { installAgent } from "./packages.ts";

/** A step of the mock model's script. */
export const callTool = (tool, input) => ({ tool, input });

/** Call it inside a test, after `installAgent(driver)`. It extends `createSandbox`. */
export async function createAgentSandbox(driver) {
  const { program } = driver.agent;
  const { probe } = await driver.agent.loadSetup();
  const sandbox = createSandbox();
  const model = await MockModel.start();
  onTestFinished(() => model[Symbol.dispose]());
  mkdirSync(join(sandbox.root, "tmp"));
  Object.assign(sandbox.env, {
    PATH: createPath(join(sandbox.root, "bin"), driver),
    TMPDIR: join(sandbox.root, "tmp"),
    LANG: "C.UTF-8",
    SHELL: "/bin/bash",
    PWD: sandbox.project,
  });
  const probeContext = { environment: sandbox.environment, modelUrl: model.url, version: driver.version };
  Object.assign(sandbox.env, configureMockModel(probe, probeContext));

  /** Runs any program on the sandbox's PATH, such as `exec("claude", ["plugin", "list"])`. */
  const exec = (file, args, options = {}) =>
    execa(file, args, {
      cwd: sandbox.project,
      extendEnv: false,
      reject: false,
      timeout: 100_000,
      ...("input" in options ? {} : { stdin: "ignore" }),
      ...options,
      env: { ...sandbox.env, ...options.env },
    });
  await exec("git", ["init", "--quiet"]);

  /** Runs `words` in a shell that has read the user's startup file, and so finds a shim. */
  const execInShell = (words, options) => exec("bash", ["-c", '. ~/.bashrc && exec "$@"', "bash", ...words], options);
  const launchers = {
    executable: (words, { wrapper = [], ...options }) => {
      const [file, ...args] = [...wrapper, program, ...words];
      return exec(file, args, options);
    },
    run: (words, options) => exec("skilltrust", ["run", program, ...words], options),
    shim: (words, options) => execInShell([program, ...words], options),
  };

  /** One conversation, in which the model follows `steps`. `sent` is all that reached the model. */
  async function sendPrompt(prompt, steps = [], { args = [], via = "executable", ...options } = {}) {
    model.setScript(steps);
    const words = [...probe.createArguments(prompt, probeContext), ...(driver.extraArguments ?? []), ...args];
    const { stdout, stderr, exitCode } = await launchers[via](words, options);
    return { stdout, stderr, exitCode, requests: model.requests, sent: model.requests.join("\n") };
  }

  return { ...sandbox, model, exec, execInShell, sendPrompt };
}
