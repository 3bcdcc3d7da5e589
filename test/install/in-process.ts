/** The real commands, run in this process against a sandbox, which is much quicker than starting Node for each. */
import { Readable } from "node:stream";
import { vi } from "vitest";
import { buildProgram } from "../../src/cli/program.ts";
import { createSandbox } from "../support/sandbox.ts";

const current = vi.hoisted(() => ({ environment: undefined, terminal: false }));
vi.mock("../../src/storage/environment.ts", async (original) => ({
  ...(await original()),
  getEnvironment: () => current.environment,
}));
vi.mock("../../src/cli/prompt.ts", async (original) => ({
  ...(await original()),
  hasTerminal: () => current.terminal,
}));

export function createCliSandbox() {
  const sandbox = createSandbox();

  /** `text` is stdout, stderr and the error's message. A command that throws has `error`, and exit code 2. */
  async function runCli(...args) {
    current.environment = sandbox.environment;
    const written = { stdout: "", stderr: "" };
    const spies = Object.keys(written).map((name) =>
      vi.spyOn(process[name], "write").mockImplementation((text) => Boolean((written[name] += text))),
    );
    const program = await buildProgram((name) => name === args[0]);
    const error = await program.parseAsync(args, { from: "user" }).then(
      () => undefined,
      (thrown) => thrown,
    );
    for (const spy of spies) spy.mockRestore();
    const exitCode = error ? 2 : (process.exitCode ?? 0);
    process.exitCode = undefined;
    const json = args.includes("--json") && !error ? JSON.parse(written.stdout) : undefined;
    return { exitCode, error, json, text: written.stdout + written.stderr + (error?.message ?? "") };
  }

  const createPlan = async (...args) => {
    const { json, text } = await runCli(...args, "--json");
    if (!json?.confirm) throw new Error(`no plan was made: ${text}`);
    return json;
  };

  /** Plans and confirms. */
  async function planAndConfirm(...args) {
    const planned = await createPlan(...args);
    const { json, text } = await runCli(args[0], "--confirm", planned.confirm, "--json");
    if (!json?.installed) throw new Error(`nothing was installed: ${text}`);
    return { ...json, planned };
  }

  /** Like `runCli`, in a terminal that receives `keys`. */
  async function runInTerminal(keys, ...args) {
    const stdin = vi.spyOn(process, "stdin", "get").mockReturnValue(Readable.from([keys]));
    const { isTTY } = process.stdout;
    process.stdout.isTTY = current.terminal = true;
    const result = await runCli(...args);
    Object.assign(process.stdout, { isTTY });
    current.terminal = false;
    stdin.mockRestore();
    return result;
  }

  const listSkills = async () => (await runCli("list", "--json")).json.skills;
  return { ...sandbox, runCli, runInTerminal, createPlan, planAndConfirm, listSkills };
}

/** The arguments of the command that a message suggests, with a reason in place of its placeholder. */
export function parseSuggestedCommand(text, command) {
  const line = new RegExp(`skilltrust (${command} .*)`).exec(text)[1].replace('"…"', '"A false positive."');
  return line.match(/'[^']*'|"[^"]*"|\S+/g).map((word) => word.replace(/^['"]|['"]$/g, ""));
}
