import type { Agent } from "../../agent.ts";
import { hook } from "./hook.ts";
import { profile } from "./profile.ts";

export const githubCopilot: Agent = { ...profile, hook, loadSetup: async () => (await import("./setup.ts")).setup };
