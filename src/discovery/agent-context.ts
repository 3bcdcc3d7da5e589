/** Selects agents, and computes the project directories that each of them searches. */
import { join } from "node:path";
import type { Environment } from "../storage/environment.ts";
import { isInside, listAncestors, tryResolveRealPath } from "../storage/paths.ts";
import type { Agent, AgentContext } from "./agent.ts";
import { CLAUDE_CODE } from "./agents/claude-code.ts";
import { existsOnDisk } from "./disk-paths.ts";

/** A hook call is for one agent, and loads no other agent's module or parser. Claude Code's is in the main bundle. */
const AGENT_LOADERS = new Map<string, () => Agent | Promise<Agent>>([
  ["claude-code", () => CLAUDE_CODE],
  ["codex", async () => (await import("./agents/codex.ts")).CODEX],
  ["gemini-cli", async () => (await import("./agents/gemini-cli.ts")).GEMINI_CLI],
  ["github-copilot", async () => (await import("./agents/github-copilot.ts")).GITHUB_COPILOT],
  ["opencode", async () => (await import("./agents/opencode.ts")).OPENCODE],
  ["pi", async () => (await import("./agents/pi.ts")).PI],
]);

/** The agents with these `ids`, or all of them. */
export async function loadAgents(ids?: readonly string[]): Promise<Agent[]> {
  const loadAgent = ids?.length === 1 ? AGENT_LOADERS.get(ids[0] ?? "") : undefined;
  if (loadAgent) return [await loadAgent()];
  const { AGENTS } = await import("./agent-directories.ts");
  return AGENTS.filter(({ id }) => ids?.includes(id) ?? true);
}

/** The file system is queried once, whatever the number of agents. */
export function createContextFactory(environment: Environment): (agent: Agent) => AgentContext {
  const { cwd } = environment;
  const ancestors = listAncestors(cwd);
  const repository = ancestors.find((directory) => existsOnDisk(join(directory, ".git")));
  const outermost = repository ?? listHomePaths(environment).find((home) => isInside(cwd, home)) ?? cwd;
  const boundedAncestors = ancestors.filter((directory) => isInside(directory, outermost));
  return ({ searchesAllAncestors }) => {
    const isUnbounded = searchesAllAncestors === "always" || (searchesAllAncestors && repository === undefined);
    return { environment, repository, projectDirectories: isUnbounded ? ancestors : boundedAncestors };
  };
}

/** The working directory is a real path, while the home directory is often reached through a link. */
export function listHomePaths({ home }: Environment): string[] {
  return [home, tryResolveRealPath(home) ?? home];
}
