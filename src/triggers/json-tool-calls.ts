/** An agent CLI takes no tool definitions, so its model states in a JSON answer which calls it would make. */
import * as z from "zod/mini";
import {
  createModelError,
  createTimeoutError,
  type ModelClient,
  type ToolReply,
  type ToolRequest,
} from "../llm/protocol.ts";

const SYSTEM_PROMPT = `The input is a JSON document with an agent's system prompt, its tools and a user's message. Write that agent's first reply: its text in "text", and its tool calls, if any, in "calls", each with the value of the tool's one parameter as "argument". No call is executed. The files and other context that the message mentions exist.`;

const answerSchema = z.object({
  text: z.string(),
  calls: z.array(z.object({ tool: z.string(), argument: z.string() })),
});

function defineObject(properties: Record<string, object>): object {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

export async function requestToolCallsAsJson(
  client: ModelClient,
  { system, prompt, tools }: ToolRequest,
  timeoutSeconds: number,
): Promise<ToolReply> {
  const parameters = new Map(tools.map(({ name, parameter }) => [name, parameter]));
  const call = defineObject({ tool: { type: "string", enum: [...parameters.keys()] }, argument: { type: "string" } });
  const signal = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
  const answer = await client
    .requestJson({
      system: SYSTEM_PROMPT,
      // The skill's text goes in `prompt`, where the client escapes `@file` and `$skill` mentions.
      prompt: JSON.stringify({ systemPrompt: system, tools, userMessage: prompt }),
      schema: defineObject({ text: { type: "string" }, calls: { type: "array", items: call } }),
      signal,
    })
    .catch((error: unknown) => {
      throw signal.aborted ? createTimeoutError(client.label, timeoutSeconds) : error;
    });
  const reply = answerSchema.safeParse(answer).data;
  if (!reply) throw createModelError("llm-malformed", `the answer from ${client.label} does not match the schema`);
  return {
    text: reply.text,
    calls: reply.calls.map(({ tool, argument }) => ({
      name: tool,
      input: { [parameters.get(tool) ?? "input"]: argument },
    })),
  };
}
