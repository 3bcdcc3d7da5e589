/** For an agent whose hooks cannot filter the skill listing: prompts are blocked until the listing is clean. */
import { existsSync } from "node:fs";
import { formatCount } from "../../util/text.ts";
import { updateDisabledEntries, type DisabledEntryUpdate } from "../disabled-entries.ts";
import { readDisabledAtLaunch } from "../launch-note.ts";
import type { HookContext } from "./context.ts";
import type { Reply } from "./event.ts";
import { formatBlockedPrompt, formatWithheldNotice, UNKNOWN_CONVERSATION_MESSAGE } from "./messages.ts";

export async function startConversation(context: HookContext): Promise<Reply> {
  context.conversation.begin(context.cwd);
  const untrusted = await context.recordUntrustedSkills();
  const disabledAtLaunch = readDisabledAtLaunch(context.environment, context.agent);
  const { alreadyDisabled, enabledCount } = disabledAtLaunch
    ? { alreadyDisabled: disabledAtLaunch, enabledCount: 0 }
    : await disableUntrustedSkills(context, { isDeferred: mayHaveTwoGuards(context) });
  context.conversation.append({ hidden: alreadyDisabled });
  const enabledNotice =
    enabledCount > 0 && `skilltrust re-enabled ${formatCount(enabledCount, "skill")}, from the next start.`;
  const systemMessage = [formatWithheldNotice(untrusted), enabledNotice].filter(Boolean).join(". ");
  return systemMessage === "" ? undefined : { systemMessage };
}

/**
 * A managed guard and a user's both handle the start, and the second would take an entry that the first had just added
 * for one that the agent has read. So new entries then wait for the first prompt.
 */
function mayHaveTwoGuards({ agent, environment }: HookContext): boolean {
  return agent.disabledEntries !== undefined && existsSync(agent.disabledEntries.getManagedFile(environment));
}

/** Updates the agent's settings for its next start. */
export async function disableUntrustedSkills(
  context: HookContext,
  options: { isDeferred?: boolean } = {},
): Promise<DisabledEntryUpdate> {
  const untrusted = context.selectWithheld(await context.listTrustStatuses());
  return updateDisabledEntries(context.environment, context.agent, await context.listSkills(), untrusted, options);
}

/** `reloadsSkills`: the agent reads skills again when they change, where the default is to read them once at start. */
export async function refusePrompt(context: HookContext, { reloadsSkills = false } = {}): Promise<string | undefined> {
  return context.audit.addPromptOutcome(await findPromptRefusal(context, reloadsSkills));
}

async function findPromptRefusal(context: HookContext, reloadsSkills: boolean): Promise<string | undefined> {
  if (context.conversation.project === undefined) return UNKNOWN_CONVERSATION_MESSAGE;
  const exposed = context.listExposedPaths(reloadsSkills ? await context.recordUntrustedSkills() : []);
  if (exposed.length === 0) return undefined;
  if (readDisabledAtLaunch(context.environment, context.agent) === undefined) await disableUntrustedSkills(context);
  return formatBlockedPrompt(
    exposed.length,
    `Restart ${context.agent.label} to continue without the untrusted skills, or see: skilltrust list`,
  );
}
