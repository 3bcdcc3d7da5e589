import * as z from "zod/mini";

const text = z.optional(z.string());

export const eventSchema = z.object({
  hook_event_name: z.string(),
  session_id: z.string(),
  transcript_path: z.string(),
  cwd: z.string(),
  prompt_id: text,
  agent_id: text,
  prompt: text,
  command_name: text,
  command_args: text,
  tool_name: text,
  tool_input: z.optional(z.unknown()),
  last_assistant_message: text,
  stop_hook_active: z.optional(z.boolean()),
});

export type HookEvent = z.infer<typeof eventSchema>;
