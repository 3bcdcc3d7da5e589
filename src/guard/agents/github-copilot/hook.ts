/** Copilot CLI reads `disabledSkills` once for each process, and a skill's body from disk at each load. */
import * as z from "zod/mini";
import { HookContext } from "../../hook/context.ts";
import { agentStateSchema } from "../../hook/conversation.ts";
import type { HookEvent, HookHandler, Reply } from "../../hook/event.ts";
import { disableUntrustedSkills, refusePrompt, startConversation } from "../../hook/static-listing.ts";
import { filterText, filterToolOutput, refuseToolCall } from "../../hook/tool-calls.ts";
import { listAddedSkillDirectories } from "./added-directories.ts";
import { STATE_VARIABLE, PROCESS_VARIABLE, SHELL_OUTPUT_TOOLS } from "./profile.ts";

const UNTRUSTED_HISTORY_MESSAGE =
  "skilltrust stopped this prompt, since this session's history contains an untrusted skill. Start a new session, or " +
  "in your own terminal, run: skilltrust list";

const text = z.optional(z.string());
const payloadSchema = z.object({
  sessionId: text,
  cwd: text,
  prompt: text,
  toolName: text,
  toolArgs: z.optional(z.union([z.string(), z.record(z.string(), z.unknown())])),
  toolResult: z.optional(z.object({ textResultForLlm: text })),
});

/** The payload does not name its event. */
function normalizeEvent(payload: unknown): HookEvent {
  const { sessionId, cwd, prompt, toolName, toolArgs, toolResult } = payloadSchema.parse(payload);
  const toolEvent = toolResult ? "PostToolUse" : "PreToolUse";
  const state = process.env[STATE_VARIABLE];
  return {
    hook_event_name: toolName === undefined ? "UserPromptSubmit" : toolEvent,
    // `/clear` and each subagent get a new session id, but keep the skills and settings of the process.
    session_id: process.env[PROCESS_VARIABLE] || sessionId,
    history_id: sessionId,
    cwd,
    prompt,
    tool_name: toolName,
    tool_input: typeof toolArgs === "string" ? { input: toolArgs } : toolArgs,
    text: toolResult?.textResultForLlm,
    skilltrust: state ? agentStateSchema.parse(JSON.parse(state)) : undefined,
  };
}

function replaceResult(textResultForLlm: string): Reply {
  return { modifiedResult: { resultType: "success", textResultForLlm } };
}

export function createRefusal({ hook_event_name }: HookEvent, reason: string): Reply {
  switch (hook_event_name) {
    case "PreToolUse":
      return { permissionDecision: "deny", permissionDecisionReason: reason };
    case "PostToolUse":
      return replaceResult(reason);
    default:
      return { decision: "block", reason };
  }
}

async function handleEvent(context: HookContext, event: HookEvent): Promise<Reply> {
  const { tool_name: toolName, tool_input: input = {}, text: output = "" } = event;
  if (toolName === undefined) return handlePrompt(context, event);
  if (event.hook_event_name === "PreToolUse") {
    const refusal = await refuseToolCall(context, toolName, input);
    return refusal && createRefusal(event, refusal.reason);
  }
  const filtered = await (SHELL_OUTPUT_TOOLS.includes(toolName)
    ? filterText(context, output)
    : filterToolOutput(context, toolName, input, output));
  return filtered === output ? undefined : replaceResult(filtered);
}

/** Copilot CLI does not wait for a `sessionStart` hook, so the first prompt begins the conversation. */
async function handlePrompt(context: HookContext, event: HookEvent): Promise<Reply> {
  context.conversation.append({ skillFolders: listAddedSkillDirectories(context.environment) });
  const start = context.conversation.project === undefined ? await startConversation(context) : undefined;
  const reason = await refuseSubmittedPrompt(context, event);
  if (reason !== undefined) return createRefusal(event, reason);
  return start && { type: "progress", message: start["systemMessage"] };
}

/** This also runs for a subagent's prompt, after its skills were preloaded and before any request. */
async function refuseSubmittedPrompt(
  context: HookContext,
  { prompt = "", history_id }: HookEvent,
): Promise<string | undefined> {
  // A slash command is already expanded. Even if it is refused, the session stores the body, and sends it after a
  // compaction or a resume. So the refused version is also logged for that session.
  const history = new HookContext(context.environment, context.agent, `history ${history_id}`);
  for (const [, name = ""] of prompt.matchAll(/^<skill-context name="([^"\n]*)">$/gm)) {
    const reason = await context.refuseName(name);
    if (reason === undefined) continue;
    const statuses = (await context.findSkillsByName(name)).map((location) => context.evaluateSkill(location));
    history.conversation.append({
      untrusted: statuses.flatMap(({ decision, version }) => (decision.trusted ? [] : version)),
    });
    return reason;
  }
  if (history.listExposedPaths().length > 0) return context.audit.addPromptOutcome(UNTRUSTED_HISTORY_MESSAGE);
  await forgetEnabledSkills(context);
  return refusePrompt(context, { reloadsSkills: true });
}

/** A skill is no longer hidden once `/skills` has enabled it, or it has been renamed and may be reloaded. */
async function forgetEnabledSkills(context: HookContext): Promise<void> {
  const { hidden } = context.conversation;
  if (hidden.length === 0) return;
  const { alreadyDisabled } = await disableUntrustedSkills(context);
  const untrusted = context.selectWithheld(await context.listTrustStatuses()).map(({ realPath }) => realPath);
  const enabled = new Set(untrusted).difference(new Set(alreadyDisabled));
  if (hidden.some((path) => enabled.has(path)))
    context.conversation.append({ hidden: hidden.filter((path) => !enabled.has(path)) });
}

export const hook: HookHandler = { normalizeEvent, handleEvent, createRefusal, userOnlyEvents: [] };
