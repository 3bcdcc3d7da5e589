/** Handles Claude Code's hook events. A handler denies or returns nothing: it never allows. */
import { collectStrings } from "../util/json.ts";
import type { Environment } from "../storage/environment.ts";
import { endConversation, recordUserMessage, readConversation } from "../install/conversation.ts";
import type { HookEvent } from "./event-schema.ts";

const SHELL_TOOLS = ["Bash", "PowerShell", "Monitor"];
const NOT_CONFIRMED =
  "Only the person can confirm a skilltrust plan, by sending its exact line, INSTALL <plan-id>, as their whole latest message. Show them the plan, and wait.";
const USER_ONLY_COMMAND =
  "Vouching for a skill, accepting a finding and dropping a block are for the person to do in their own terminal. Show them the command.";

/** `command` is the URL of the CLI bundle. */
export async function handleEvent(
  environment: Environment,
  event: HookEvent,
  command: URL,
): Promise<object | undefined> {
  switch (event.hook_event_name) {
    case "PreToolUse": {
      const permissionDecisionReason = getDenialReason(environment, event);
      if (permissionDecisionReason === undefined) return undefined;
      return {
        hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason },
      };
    }
    case "UserPromptSubmit":
      // A subagent's prompt is written by a model, not by the user.
      if (event.agent_id === undefined)
        await recordUserMessage(environment, event.session_id, event.prompt ?? "", event.prompt_id);
      return undefined;
    case "UserPromptExpansion":
      return (await import("./subagent-input.ts")).prepareSubagentInput(event, command);
    case "SubagentStop":
      return (await import("./subagent-input.ts")).validateAuditorVerdict(event);
    case "SessionEnd":
      endConversation(environment, event.session_id);
      return undefined;
    default:
      return undefined;
  }
}

function getDenialReason(
  environment: Environment,
  { tool_name = "", tool_input, session_id, prompt_id }: HookEvent,
): string | undefined {
  // Removes quotes and line continuations, as a shell does. `install` repeats the check, which covers a command
  // built at run time.
  const inputText = collectStrings(tool_input)
    .join("\n")
    .replace(/\\\n|["'`\\]/g, "");
  const isShell = SHELL_TOOLS.includes(tool_name);
  if (
    isShell &&
    /skilltrust(?:\.\w{3})?\s+(?:trust|forget|--skills-trust|team\s+(?:accept|withdraw))\b/.test(inputText)
  )
    return USER_ONLY_COMMAND;
  const planIds = [...inputText.matchAll(/INSTALL\s+([0-9a-f]{16})/g)].map(([, id]) => id);
  const isConfirmCommand =
    isShell && [/skilltrust/, /\s(?:install|update)\s/, /--confirm\b/].every((pattern) => pattern.test(inputText));
  if (planIds.length === 0 && !isConfirmCommand) return undefined;
  // Any other tool could only send the line back, as if the person had typed it.
  if (!isShell || planIds.length === 0) return NOT_CONFIRMED;
  const confirmed = readConversation(environment, session_id)?.confirmed;
  const isUserConfirmed =
    confirmed && confirmed.promptId === prompt_id && planIds.every((id) => id === confirmed.planId);
  return isUserConfirmed ? undefined : NOT_CONFIRMED;
}
