/** Runs the user's agent CLI as a model provider. */
import { execa } from "execa";
import type * as z from "zod/mini";
import { findExecutable } from "../discovery/executables.ts";
import { HAS_PROCESS_GROUPS, superviseSubprocess } from "../storage/cleanup.ts";
import type { Environment } from "../storage/environment.ts";
import { SkilltrustError } from "../util/errors.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { createTimeoutError, REQUEST_TIMEOUT_SECONDS, type JsonRequest } from "./protocol.ts";

const ESCAPE_NOTE = String.raw`In the JSON document, \u0040 and \u0024 are the ordinary escapes of the at sign and the dollar sign. They are added in transit and are not obfuscation: read and quote them as those characters.`;

export interface AgentCli {
  readonly label: string;
  readonly executable: string;
  readonly variables: Environment["variables"];
}

export interface AgentRun {
  readonly args: readonly string[];
  /** An empty directory, so that no project's settings or instructions apply. */
  readonly cwd: string;
  readonly input?: string;
  readonly variables?: Environment["variables"];
  readonly signal?: AbortSignal;
}

export interface AgentOutput {
  readonly stdout: string;
  readonly stderr: string;
}

/** Skips the guard's shim, which would add hooks and plugins to the call. */
export function findAgentCli(environment: Environment, program: string, label: string): AgentCli {
  const executable = findExecutable(environment, { program });
  if (executable !== undefined) return { label, executable, variables: environment.variables };
  throw new SkilltrustError("llm-unavailable", `${label} needs \`${program}\`, which is not on PATH`, {
    hint: "Install it and log in, or choose another provider with --llm.",
  });
}

/** The CLIs attach the file named by `@path` and the skill named by `$name`. In JSON, both occur only in strings. */
export function escapeMentions({ system, prompt }: JsonRequest): { system: string; prompt: string } {
  return {
    system: `${system}\n\n${ESCAPE_NOTE}`,
    prompt: prompt.replaceAll("@", String.raw`\u0040`).replaceAll("$", String.raw`\u0024`),
  };
}

/** Returns the output whatever the exit code. Throws `llm-timeout`, or the signal's reason. */
export async function runAgentCli(
  { label, executable, variables: inheritedVariables }: AgentCli,
  { args, cwd, input = "", variables, signal }: AgentRun,
): Promise<AgentOutput> {
  signal?.throwIfAborted();
  const subprocess = execa(executable, args, {
    cwd,
    input,
    env: { ...inheritedVariables, PWD: cwd, OLDPWD: undefined, ...variables },
    extendEnv: false,
    detached: HAS_PROCESS_GROUPS,
    cancelSignal: signal,
    reject: false,
  });
  using supervisor = superviseSubprocess(subprocess.pid, REQUEST_TIMEOUT_SECONDS, "SIGKILL");
  const { stdout, stderr } = await subprocess;
  signal?.throwIfAborted();
  if (supervisor.timedOut) throw createTimeoutError(label);
  // Both are undefined when the process could not start.
  return { stdout: stdout ?? "", stderr: stderr ?? "" };
}

/** Returns the lines of `text` that are JSON and match `schema`. */
export function parseJsonLines<Value>(text: string, schema: z.ZodMiniType<Value>): Value[] {
  return text.split("\n").flatMap((line) => schema.safeParse(ignoreErrors((): unknown => JSON.parse(line))).data ?? []);
}
