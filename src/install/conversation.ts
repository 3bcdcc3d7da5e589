/** The user's last message in a conversation that the plugin tracks. Only whether it was a confirmation is stored. */
import { rmSync } from "node:fs";
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES, type Stored } from "../storage/formats.ts";
import { parseConfirmation } from "./confirmation.ts";

/** Undefined for a conversation that the plugin does not track. */
export function readConversation(environment: Environment, sessionId: string): Stored<"confirmation"> | undefined {
  return STORED_FILES.confirmation(environment, sessionId).read();
}

export async function recordUserMessage(
  environment: Environment,
  sessionId: string,
  text: string,
  promptId?: string,
): Promise<void> {
  const planId = parseConfirmation(text);
  const stored = readConversation(environment, sessionId);
  if (stored && !stored.confirmed && planId === undefined) return;
  const confirmed = planId === undefined ? undefined : { planId, promptId };
  await STORED_FILES.confirmation(environment, sessionId).update(() => ({ format: 1, confirmed }));
}

export function endConversation(environment: Environment, sessionId: string): void {
  rmSync(STORED_FILES.confirmation(environment, sessionId).path, { force: true });
}

/** True in the shell of a tracked conversation whose last user message is not the confirmation of `planId`. */
export function lacksUserConfirmation(environment: Environment, planId: string): boolean {
  const sessionId = environment.variables["CLAUDE_CODE_SESSION_ID"];
  const conversation = sessionId ? readConversation(environment, sessionId) : undefined;
  return conversation !== undefined && conversation.confirmed?.planId !== planId;
}
