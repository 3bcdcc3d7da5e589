import type { Agent } from "../../agent.ts";
import { clientEventHandler as hook } from "../../hook/client-events.ts";
import { profile } from "./profile.ts";

export const pi: Agent = { ...profile, hook, loadSetup: async () => (await import("./setup.ts")).setup };
