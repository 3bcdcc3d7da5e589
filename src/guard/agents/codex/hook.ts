import * as z from "zod/mini";
import type { HookContext } from "../../hook/context.ts";
import { createToolDecision, type HookEvent, type HookHandler, type Reply } from "../../hook/event.ts";
import { formatWithheldNotice } from "../../hook/messages.ts";
import { refusePrompt, startConversation } from "../../hook/static-listing.ts";
import { filterToolOutput, refuseToolCall } from "../../hook/tool-calls.ts";

const toolResultSchema = z.looseObject({ tool_response: z.string() });

function normalizeEvent(payload: unknown): unknown {
  const result = toolResultSchema.safeParse(payload).data;
  return result && { ...result, text: result.tool_response };
}

/** After a tool call, the model receives `reason` instead of the output. */
function createRefusal({ hook_event_name: name }: HookEvent, reason: string): Reply {
  if (name === "PreToolUse") return createToolDecision("deny", reason);
  return name === "SessionStart" ? { systemMessage: reason } : { decision: "block", reason };
}

/** Codex inserts the body of each `$name` in a prompt, with no event. A disabled skill's mention stays plain text. */
async function auditMentions(context: HookContext, prompt: string): Promise<void> {
  for (const name of new Set(prompt.match(/(?<=\$)[\w:-]{1,128}/g))) {
    for (const location of await context.findSkillsByName(name)) {
      if (!context.conversation.hidden.includes(location.realPath))
        context.audit.addSkill("load", context.evaluateSkill(location));
    }
  }
}

async function checkPrompt(context: HookContext, { prompt = "" }: HookEvent): Promise<string | undefined> {
  const reason = await refusePrompt(context, { reloadsSkills: true });
  if (reason === undefined) {
    // A failure to log must not block the prompt.
    await auditMentions(context, prompt).catch(() => undefined);
    return undefined;
  }
  const notice = formatWithheldNotice(await context.recordUntrustedSkills());
  const { failHeadlessRun } = await import("./headless.ts");
  await failHeadlessRun([reason, notice ?? []].flat().join("\n"));
  return reason;
}

async function findRefusalReason(context: HookContext, event: HookEvent): Promise<string | undefined> {
  const { tool_name: toolName, tool_input: input = {}, text = "" } = event;
  if (toolName === undefined) return checkPrompt(context, event);
  if (event.hook_event_name !== "PostToolUse") return (await refuseToolCall(context, toolName, input))?.reason;
  const filtered = await filterToolOutput(context, toolName, input, text);
  return filtered === text ? undefined : filtered;
}

async function handleEvent(context: HookContext, event: HookEvent): Promise<Reply> {
  if (event.hook_event_name === "SessionStart")
    return event.source === "compact" ? undefined : startConversation(context);
  const reason = await findRefusalReason(context, event);
  return reason === undefined ? undefined : createRefusal(event, reason);
}

export const hook: HookHandler = {
  normalizeEvent,
  handleEvent,
  createRefusal,
  userOnlyEvents: ["SessionStart", "UserPromptSubmit"],
};
