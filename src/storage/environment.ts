import { homedir } from "node:os";
import { isAbsolute, join, parse, resolve } from "node:path";
import envPaths from "env-paths";

/** Everything that is read from the process environment, as one value, so that a hook can pin it and a test can replace it. */
export interface Environment {
  readonly cwd: string;
  readonly home: string;
  /** Replaces `/` in the system-wide skill directories. */
  readonly systemRoot: string;
  readonly variables: Readonly<Record<string, string | undefined>>;
  /** In a hook, the process's own variables. They may add directories to search, and must never remove one. */
  readonly unpinnedVariables?: Readonly<Record<string, string | undefined>>;
  /** A policy that applies in addition to the system's. Absolute. */
  readonly policyFile?: string;
  /** For `policy diff` only: a policy that is evaluated in place of the system's. Absolute. */
  readonly draftPolicyFile?: string;
  readonly recordFile: string;
  readonly configFile: string;
  /** Losing it never changes a decision. */
  readonly cacheDir: string;
  /** History, backups, quarantine, plans and a conversation's state. */
  readonly dataDir: string;
}

let policyFile: string | undefined;

/** For `--policy`. It is no environment variable, since a project can set those and a policy can lower a severity. */
export function setProcessPolicyFile(file: string): void {
  policyFile = resolve(file);
}

export function getEnvironment(): Environment {
  const { env } = process;
  const home = homedir();
  const agent = envPaths("agent", { suffix: "" });
  const own = envPaths("skilltrust", { suffix: "" });
  // env-paths ignores these variables on macOS and Windows. A relative one would put trust inside whichever project
  // is open, and the XDG specification says to ignore it.
  const resolveDirectory = (variable: string, name: string, platformDefault: string, homeFallback: string): string => {
    const base = env[variable];
    if (base && isAbsolute(base)) return join(base, name);
    return isAbsolute(platformDefault) ? platformDefault : join(home, homeFallback, name);
  };
  return {
    cwd: process.cwd(),
    home,
    systemRoot: resolve(env["SKILLTRUST_SYSTEM_ROOT"] || parse(home).root),
    variables: env,
    ...(policyFile !== undefined && { policyFile }),
    recordFile: join(resolveDirectory("XDG_CONFIG_HOME", "agent", agent.config, ".config"), "skills.trust.json"),
    configFile: join(resolveDirectory("XDG_CONFIG_HOME", "skilltrust", own.config, ".config"), "config.json"),
    cacheDir: resolveDirectory("XDG_CACHE_HOME", "skilltrust", own.cache, ".cache"),
    dataDir: resolveDirectory("XDG_DATA_HOME", "skilltrust", own.data, ".local/share"),
  };
}
