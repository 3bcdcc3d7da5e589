import { join, resolve } from "node:path";
import type { Environment } from "../storage/environment.ts";

/** Variables that move an agent's directories, with the default of each. The guard pins them. */
export const DIRECTORY_VARIABLES: Readonly<Record<string, string>> = {
  AUTOHAND_HOME: "~/.autohand",
  CLAUDE_CONFIG_DIR: "~/.claude",
  CLAUDE_CODE_PLUGIN_CACHE_DIR: "$CLAUDE_CONFIG_DIR/plugins",
  CODEX_HOME: "~/.codex",
  COPILOT_HOME: "~/.copilot",
  GEMINI_CLI_HOME: "~",
  GROK_HOME: "~/.grok",
  HERMES_HOME: "~/.hermes",
  OPENCLAW_CONFIG_PATH: "$OPENCLAW_STATE_DIR/openclaw.json",
  OPENCLAW_HOME: "~",
  OPENCLAW_STATE_DIR: "$OPENCLAW_HOME/.openclaw",
  OPENCODE_CONFIG_DIR: "$XDG_CONFIG_HOME/opencode",
  PI_CODING_AGENT_DIR: "~/.pi/agent",
  QWEN_HOME: "~/.qwen",
  REASONIX_HOME: "~/.reasonix",
  VIBE_HOME: "~/.vibe",
  XDG_CACHE_HOME: "~/.cache",
  XDG_CONFIG_HOME: "~/.config",
};

/** The variables in which the agent itself expands a leading `~`. In the others it is a relative path. */
const TILDE_VARIABLE = /^(?:HERMES|OPENCLAW|PI|QWEN)_/;

/** The absolute path for a template such as `~/.cursor/skills` or `$CODEX_HOME/skills`. */
export function expandPathTemplate(template: string, environment: Environment): string {
  const [head = "", ...rest] = template.split("/");
  if (head === "~") return join(environment.home, ...rest);
  const variable = head.slice(1);
  const base = environment.variables[variable] || expandPathTemplate(DIRECTORY_VARIABLES[variable] ?? "~", environment);
  return resolve(environment.cwd, TILDE_VARIABLE.test(variable) ? expandTilde(base, environment) : base, ...rest);
}

export function expandTilde(path: string, { home }: Environment): string {
  return /^~(?:$|[\\/])/.test(path) ? home + path.slice(1) : path;
}

/** The entries of a variable that lists paths. Empty when it is unset. */
export function splitVariable({ variables }: Environment, name: string, separator: string): string[] {
  return (variables[name] ?? "").split(separator).filter(Boolean);
}
