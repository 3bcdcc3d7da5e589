/** The agents that have a guard. */
import { SkilltrustError } from "../../util/errors.ts";
import type { Agent } from "../agent.ts";
import { claudeCode } from "./claude-code/index.ts";
import { codex } from "./codex/index.ts";
import { geminiCli } from "./gemini-cli/index.ts";
import { githubCopilot } from "./github-copilot/index.ts";
import { opencode } from "./opencode/index.ts";
import { pi } from "./pi/index.ts";

export const GUARDED_AGENTS: readonly Agent[] = [claudeCode, opencode, geminiCli, codex, githubCopilot, pi];

export const AGENT_IDS: readonly string[] = GUARDED_AGENTS.map(({ id }) => id);

/** `name` is an agent's id or the name of its program. */
export function getAgent(name: string): Agent {
  const agent = GUARDED_AGENTS.find(({ id, program }) => id === name || program === name);
  if (agent) return agent;
  throw new SkilltrustError("unknown-agent", `there is no guard for ${name}`, {
    hint: `There is one for ${AGENT_IDS.join(", ")}. For any other agent: skilltrust quarantine`,
  });
}
