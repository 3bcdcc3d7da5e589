import { existsSync } from "node:fs";
import { resolve } from "node:path";
import * as z from "zod/mini";
import type { HookContext } from "../../hook/context.ts";
import type { HookEvent, HookHandler, Reply } from "../../hook/event.ts";
import { formatBlockedPrompt } from "../../hook/messages.ts";
import { disableUntrustedSkills, refusePrompt, startConversation } from "../../hook/static-listing.ts";
import { filterText, filterToolOutput, refuseToolCall } from "../../hook/tool-calls.ts";
import { getLaunchDirectory } from "../../launch-note.ts";

const REPLACED_LIST_REMEDY = "Remove `skills` from this project's .gemini/settings.json, and restart Gemini CLI.";

const toolResultSchema = z.looseObject({
  tool_response: z.object({
    llmContent: z.unknown(),
    error: z.optional(z.object({ message: z.string() })),
  }),
});

/** `llmContent` is a string, a part, or a list of either. For a failed call, the model receives `error` too. */
function normalizeEvent(payload: unknown): unknown {
  const result = toolResultSchema.safeParse(payload).data;
  if (!result) return payload;
  const { llmContent, error } = result.tool_response;
  const texts = [llmContent, error?.message]
    .flat()
    .map((part) => (typeof part === "object" ? (part as { text?: unknown } | null)?.text : part));
  return { ...result, text: texts.filter((text) => typeof text === "string").join("\n") };
}

/** After a tool call, the model receives `reason` instead of the output. */
function createRefusal(event: HookEvent, reason: string): Reply {
  return event.hook_event_name === "SessionStart" ? { systemMessage: reason } : { decision: "deny", reason };
}

async function handleEvent(context: HookContext, event: HookEvent): Promise<Reply> {
  if (event.hook_event_name === "SessionStart") return handleSessionStart(context, event);
  const reason = await findRefusalReason(context, event);
  return reason === undefined ? undefined : createRefusal(event, reason);
}

async function findRefusalReason(context: HookContext, event: HookEvent): Promise<string | undefined> {
  const { tool_name: toolName, tool_input: input = {}, text = "" } = event;
  if (toolName === undefined) return (await refuseListing(context)) ?? refuseMentions(context, event);
  if (event.hook_event_name !== "AfterTool") return (await refuseToolCall(context, toolName, input))?.reason;
  // The input of `read_background_output` does not name the command that produced the output.
  const filtered = await (toolName === "read_background_output"
    ? filterText(context, text)
    : filterToolOutput(context, toolName, input, text));
  return filtered === text ? undefined : filtered;
}

/**
 * `/skills reload` reads the skills and `skills.disabled` again, and fires no hook. So any prompt may follow one, and a
 * skill stays hidden only while its current name is disabled.
 */
async function refuseListing(context: HookContext): Promise<string | undefined> {
  const { hidden } = context.conversation;
  if (hidden.length > 0) {
    if (await isDisabledListReplaced(context)) {
      context.conversation.append({ hidden: [] });
      const exposedCount = context.listExposedPaths(await context.recordUntrustedSkills()).length;
      if (exposedCount > 0)
        return context.audit.addPromptOutcome(formatBlockedPrompt(exposedCount, REPLACED_LIST_REMEDY));
      return undefined;
    }
    const untrusted = context.selectWithheld(await context.listTrustStatuses()).map(({ realPath }) => realPath);
    const { alreadyDisabled } = await disableUntrustedSkills(context);
    const stillHidden = hidden.filter((path) => alreadyDisabled.includes(path) || !untrusted.includes(path));
    if (stillHidden.length < hidden.length) context.conversation.append({ hidden: stillHidden });
  }
  return refusePrompt(context, { reloadsSkills: true });
}

/** A project's `"skills": null` discards the user's `skills.disabled`, unless a launcher substituted a copy without it. */
async function isDisabledListReplaced({ environment, agent }: HookContext): Promise<boolean> {
  const launchDirectory = getLaunchDirectory(environment, agent);
  if (launchDirectory !== undefined && existsSync(launchDirectory)) return false;
  const { getProjectSettingsFile, readSanitizedSettings } = await import("./hook-settings.ts");
  const file = getProjectSettingsFile(environment);
  return file !== undefined && readSanitizedSettings(file).removed.includes("skills");
}

async function handleSessionStart(context: HookContext, { source }: HookEvent): Promise<Reply> {
  if (source === "compact") return undefined;
  if (source !== "clear") return startConversation(context);
  // A cleared conversation gets a new id, but Gemini CLI keeps the skills that it read for the previous one.
  const previous = context.conversation.findPrevious(context.cwd);
  if (previous)
    context.conversation.append({ project: context.cwd, hidden: [...previous.hidden], untrusted: previous.untrusted });
  return undefined;
}

/**
 * Gemini CLI attaches each `@path` without a tool call, and the prompt has a heading for each attached file. When no such
 * path exists, it attaches a file whose name contains the mention, under the mention's heading.
 */
async function refuseMentions(context: HookContext, { prompt = "" }: HookEvent): Promise<string | undefined> {
  const headings = prompt.matchAll(/\nContent from @([^\n]{1,4096}):(?=\n)/g).map(([, path = ""]) => path);
  const include = [...headings].map((path) => (existsSync(resolve(context.cwd, path)) ? path : `**/*${path}*`));
  return include.length === 0 ? undefined : (await refuseToolCall(context, "read_many_files", { include }))?.reason;
}

export const hook: HookHandler = {
  normalizeEvent,
  handleEvent,
  createRefusal,
  userOnlyEvents: ["SessionStart", "BeforeAgent"],
};
