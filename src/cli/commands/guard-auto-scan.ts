import { text } from "node:stream/consumers";
import * as z from "zod/mini";
import { getAgent } from "../../guard/agents/registry.ts";
import { openHookContext } from "../../guard/hook/handle-event.ts";
import { eventSchema } from "../../guard/hook/event.ts";
import { LAUNCH_EVENT } from "../../guard/launch-note.ts";
import { enableDecisionLog } from "../../storage/decision-log.ts";
import { getEnvironment } from "../../storage/environment.ts";
import { printError } from "../output.ts";

/** It prints nothing of a skill, since an agent may pass a hook's output to the model. */
export async function runAutoScan(agent: string, pin: string): Promise<void> {
  try {
    const event = z.partial(eventSchema).parse(JSON.parse(await text(process.stdin)));
    const context = openHookContext(getAgent(agent), pin, getEnvironment(), event);
    enableDecisionLog(context.environment, "guard auto-scan", agent);
    const skills = await (event.hook_event_name === LAUNCH_EVENT ? context.listNestedSkills() : context.listSkills());
    const changed = context
      .getListingStatuses(skills)
      .flatMap(({ location, decision }) => (decision.code === "not-scanned" ? location : []));
    if (changed.length > 0) await (await import("../../scan/automatic.ts")).scanChanges(context.environment, changed);
  } catch {
    // Exit code 2 would stop the agent, although the only consequence is that the changed skills stay untrusted.
    printError("skilltrust: the automatic scan failed. To see why: skilltrust scan");
  }
}
