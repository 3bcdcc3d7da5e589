/** Claude Code's settings hooks. They enforce the record alone, and the guard's plugin adds what they cannot do. */
import { isModelCall } from "../../../storage/model-calls.ts";
import type { HookContext } from "../../hook/context.ts";
import { createToolDecision, type HookEvent, type HookHandler, type Reply } from "../../hook/event.ts";
import {
  formatBlockedPrompt,
  formatWithheldNotice,
  TAMPERING_MESSAGE,
  UNKNOWN_CONVERSATION_MESSAGE,
} from "../../hook/messages.ts";
import { refuseToolCall } from "../../hook/tool-calls.ts";
import { readDisabledAtLaunch } from "../../launch-note.ts";
import { handlePluginEvent } from "./plugin-events.ts";
import { excludeDisabledPlugins, findDisablingSetting } from "./settings.ts";

const BUILT_IN_SOURCES = ["builtin", "built-in", "bundled"];

const CURSOR_EVENT = "cursor";

/** Cursor also runs these hooks. It has no guard, so its events get the JSON reply that decides nothing. */
function normalizeEvent(payload: unknown): unknown {
  return Object.hasOwn(Object(payload), "cursor_version") ? { hook_event_name: CURSOR_EVENT } : payload;
}

function createRefusal({ hook_event_name: name }: HookEvent, reason: string): Reply {
  if (name === "PreToolUse") return createToolDecision("deny", reason);
  return name === "SessionStart" ? { systemMessage: reason } : { decision: "block", reason };
}

async function handleEvent(context: HookContext, event: HookEvent): Promise<Reply> {
  const block = (reason: string | undefined): Reply =>
    reason === undefined ? undefined : createRefusal(event, reason);
  switch (event.hook_event_name) {
    case CURSOR_EVENT:
      return {};
    case "SessionStart":
      return handleSessionStart(context, event);
    case "PreToolUse": {
      const refusal = await refuseToolCall(context, event.tool_name ?? "", event.tool_input ?? {});
      return refusal && createToolDecision(refusal.kind, refusal.reason);
    }
    case "UserPromptExpansion":
      return block(await refuseCommand(context, event, true));
    case "PreSkillShellCommand":
      return block((await refuseCommand(context, event, false)) ?? (await refuseLoadTimeCommand(context, event)));
    case "UserPromptSubmit":
      if (event.skilltrust || context.conversation.isPluginRunning || isModelCall(context.environment))
        return undefined;
      return block(context.audit.addPromptOutcome(await refuseUnfilteredPrompt(context)));
    case "ConfigChange":
      if (event.source !== "skills") return block(refuseSettingsChange(context, event));
      // One event covers any number of changed skills, all of which Claude Code is about to read.
      await context.recordUntrustedSkills();
      return undefined;
    default:
      return handlePluginEvent(context, event);
  }
}

function refuseSettingsChange({ audit }: HookContext, { file_path = "" }: HookEvent): string | undefined {
  if (!findDisablingSetting(file_path)) return undefined;
  audit.addRefusal("tampering", TAMPERING_MESSAGE);
  return TAMPERING_MESSAGE;
}

function refuseCommand(context: HookContext, event: HookEvent, echo: boolean): Promise<string | undefined> {
  const hasFile = !BUILT_IN_SOURCES.includes(event.command_source ?? "builtin");
  return context.refuseName(event.command_name ?? "", { hasFile, echo });
}

/** Its output becomes part of the skill's text, and no `PreToolUse` event fires for it. */
async function refuseLoadTimeCommand(
  context: HookContext,
  { tool_name = "", tool_input = {} }: HookEvent,
): Promise<string | undefined> {
  const refusal = await refuseToolCall(context, tool_name, tool_input, { bypassesFilter: true });
  return refusal?.kind === "deny" ? refusal.reason : undefined;
}

async function handleSessionStart(context: HookContext, { source }: HookEvent): Promise<Reply> {
  const isNewConversation = source !== "compact";
  if (isNewConversation)
    context.conversation.begin(context.cwd, readDisabledAtLaunch(context.environment, context.agent));
  const systemMessage = formatWithheldNotice(
    excludeDisabledPlugins(context.environment, await context.recordUntrustedSkills()),
  );
  if (!isNewConversation) return undefined;
  // The versions that Claude Code read before this event are unknown, so it must read every skill again.
  return { systemMessage, hookSpecificOutput: { hookEventName: "SessionStart", reloadSkills: true } };
}

/** Without the plugin nothing filters the listing, so only blocking the prompt withholds a description. */
async function refuseUnfilteredPrompt(context: HookContext): Promise<string | undefined> {
  const untrusted = await context.recordUntrustedSkills();
  const listed = excludeDisabledPlugins(context.environment, untrusted);
  const unlisted = new Set(untrusted.filter((each) => !listed.includes(each)).map(({ location }) => location.realPath));
  const exposed = context.listExposedPaths(listed).filter((path) => !unlisted.has(path));
  if (exposed.length === 0) return undefined;
  if (context.conversation.project === undefined) return UNKNOWN_CONVERSATION_MESSAGE;
  return formatBlockedPrompt(
    exposed.length,
    "The guard's plugin is not running. Start with `skilltrust run claude`, or see: skilltrust guard status",
  );
}

export const hook: HookHandler = {
  normalizeEvent,
  handleEvent,
  createRefusal,
  userOnlyEvents: ["SessionStart", "UserPromptSubmit", "UserPromptExpansion"],
};
