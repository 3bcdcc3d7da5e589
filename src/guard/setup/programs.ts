/** Runs an agent's own executable. execa is imported lazily, since most callers start no process. */
import type * as z from "zod/mini";
import { findExecutable } from "../../discovery/executables.ts";
import type { Environment } from "../../storage/environment.ts";
import type { AgentProfile } from "../agent-profile.ts";

const PROCESS_OPTIONS = { extendEnv: false, reject: false, timeout: 30_000 } as const;

/** Runs the agent in `environment.cwd`. Undefined when it is not on PATH. */
export async function runAgent(
  environment: Environment,
  agent: AgentProfile,
  args: readonly string[],
  timeoutMs: number = PROCESS_OPTIONS.timeout,
): Promise<{ stdout: string; stderr: string; timedOut: boolean } | undefined> {
  const executable = findExecutable(environment, agent);
  if (executable === undefined) return undefined;
  const { execa } = await import("execa");
  const { cwd, variables: env } = environment;
  const options = { ...PROCESS_OPTIONS, cwd, env, stdin: "ignore", timeout: timeoutMs } as const;
  const { stdout, stderr, timedOut } = await execa(executable, args, options);
  // Both are undefined when the process could not start.
  return { stdout: stdout ?? "", stderr: stderr ?? "", timedOut };
}

export function isOlderVersion(version: string, other: string): boolean {
  return version.localeCompare(other, "en", { numeric: true }) < 0;
}

/**
 * Sends `requests` as JSON lines, and returns the first line of output that matches `schema`. The agent runs in the home
 * directory, where no project's settings apply.
 */
export async function queryAgent<Value>(
  environment: Environment,
  agent: AgentProfile,
  args: readonly string[],
  requests: readonly object[],
  schema: z.ZodMiniType<Value>,
): Promise<Value | undefined> {
  const executable = findExecutable(environment, agent);
  if (executable === undefined) return undefined;
  const { execa } = await import("execa");
  const { home: cwd, variables: env } = environment;
  const server = execa(executable, args, { ...PROCESS_OPTIONS, cwd, env, stderr: "ignore" });
  server.stdin.write(requests.map((request) => `${JSON.stringify(request)}\n`).join(""));
  let response: Value | undefined;
  try {
    for await (const line of server) {
      response ??= line.startsWith("{") ? schema.safeParse(JSON.parse(line)).data : undefined;
      // The agent drops a pending request when its input ends, so the input stays open until the response.
      if (response !== undefined) server.stdin.end();
    }
  } catch {
    // Without a response, the caller reports what it could not confirm.
  }
  return response;
}
