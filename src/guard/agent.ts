import type { AgentProfile } from "./agent-profile.ts";
import type { HookHandler } from "./hook/event.ts";
import type { AgentSetup } from "./setup/agent-setup.ts";

/** Everything about one agent. `agents/<id>/index.ts` exports it, and `agents/registry.ts` lists it. */
export interface Agent extends AgentProfile {
  readonly hook: HookHandler;
  /** Imports the agent's `setup.ts`, which may start processes and is therefore left out of the hook's bundle. */
  loadSetup(): Promise<AgentSetup>;
}
