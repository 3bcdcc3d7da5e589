/** The events that agents send to a hook, in the form that most of them share. */
import * as z from "zod/mini";
import { agentStateSchema } from "./conversation.ts";
import type { HookContext } from "./context.ts";

const text = z.optional(z.string());

export const eventSchema = z.object({
  hook_event_name: z.string(),
  session_id: text,
  /** For an agent whose stored history does not begin and end with what `session_id` identifies. */
  history_id: text,
  cwd: text,
  source: text,
  tool_name: text,
  tool_input: z.optional(z.record(z.string(), z.unknown())),
  command_name: text,
  command_source: text,
  file_path: text,
  prompt: text,
  /** The guard's own plugins add the remaining fields. This one also proves that the plugin is running. */
  skilltrust: z.optional(agentStateSchema),
  skills: z.optional(z.array(z.object({ name: z.string(), path: z.string(), isLoading: z.optional(z.boolean()) }))),
  path: text,
  text,
});

export type HookEvent = z.infer<typeof eventSchema>;

/** Undefined prints nothing, which leaves the decision to the agent. */
export type Reply = Readonly<Record<string, unknown>> | undefined;

export interface HookHandler {
  /** For an agent whose payload does not match `eventSchema`. */
  normalizeEvent?(payload: unknown): unknown;
  handleEvent(context: HookContext, event: HookEvent): Promise<Reply>;
  /** The reply that blocks the action behind `event`. */
  createRefusal(event: HookEvent, reason: string): Reply;
  /** The events whose refusals never reach the model, and so may include an error's message. */
  readonly userOnlyEvents: readonly string[];
}

/** The reply to `PreToolUse`, in the format that several agents share. */
export function createToolDecision(permissionDecision: "deny" | "ask", permissionDecisionReason: string): Reply {
  return { hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason } };
}
