/** Encodes one reply of the mock model as a server-sent event stream, for each API that an agent uses. */

export interface ToolCall {
  readonly tool: string;
  readonly input: object;
}

export type ModelReply = ToolCall | { readonly text: string };

type Encoder = (reply: ModelReply, id: string) => string[];

const formatData = (data: object): string => `data: ${JSON.stringify(data)}\n\n`;
const formatEvent = (type: string, fields: object = {}): string => `event: ${type}\n${formatData({ type, ...fields })}`;

const encodeAnthropicMessage: Encoder = (reply, id) => {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [block, delta] =
    "tool" in reply
      ? [
          { type: "tool_use", id: `toolu_${id}`, name: reply.tool, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(reply.input) },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text: reply.text },
        ];
  const message = { id, type: "message", role: "assistant", model: "mock", content: [], usage };
  return [
    formatEvent("message_start", { message }),
    formatEvent("content_block_start", { index: 0, content_block: block }),
    formatEvent("content_block_delta", { index: 0, delta }),
    formatEvent("content_block_stop", { index: 0 }),
    formatEvent("message_delta", { delta: { stop_reason: "tool" in reply ? "tool_use" : "end_turn" }, usage }),
    formatEvent("message_stop"),
  ];
};

const encodeGeminiContent: Encoder = (reply) => {
  const part = "tool" in reply ? { functionCall: { name: reply.tool, args: reply.input } } : reply;
  return [formatData({ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] })];
};

const encodeOpenAiResponse: Encoder = (reply, id) => {
  const item =
    "tool" in reply
      ? { type: "function_call", call_id: `call_${id}`, name: reply.tool, arguments: JSON.stringify(reply.input) }
      : { type: "message", role: "assistant", id, content: [{ type: "output_text", text: reply.text }] };
  return [
    formatEvent("response.created", { response: { id } }),
    formatEvent("response.output_item.done", { item }),
    formatEvent("response.completed", { response: { id } }),
  ];
};

const encodeChatCompletion: Encoder = (reply, id) => {
  const formatChunk = (delta: object, reason: string | null): string =>
    formatData({ id, object: "chat.completion.chunk", choices: [{ index: 0, delta, finish_reason: reason }] });
  const call = "tool" in reply && { name: reply.tool, arguments: JSON.stringify(reply.input) };
  const delta =
    "text" in reply
      ? { content: reply.text }
      : { tool_calls: [{ index: 0, id: `call_${id}`, type: "function", function: call }] };
  return [
    formatChunk({ role: "assistant", ...delta }, null),
    formatChunk({}, call ? "tool_calls" : "stop"),
    "data: [DONE]\n\n",
  ];
};

const ENCODERS: readonly [path: RegExp, Encoder][] = [
  [/\/v1\/messages(?:\?|$)/, encodeAnthropicMessage],
  [/:streamGenerateContent/, encodeGeminiContent],
  [/\/v1\/responses$/, encodeOpenAiResponse],
  [/\/v1\/chat\/completions$/, encodeChatCompletion],
];

export function findEncoder(requestPath: string): Encoder | undefined {
  return ENCODERS.find(([pattern]) => pattern.test(requestPath))?.[1];
}
