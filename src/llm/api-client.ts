/** The providers that are HTTP APIs. */
import { jsonSchema, Output, type Tool } from "ai";
import type { ApiProvider, Endpoint } from "./endpoint.ts";
import { classifyFailure, CONTEXT_WINDOW_HINT } from "./failures.ts";
import { requestGeneration, type GenerateRequest, type Generation, type TimeoutOptions } from "./generate.ts";
import {
  createModelError,
  createTimeoutError,
  HOSTED_MAX_INPUT_CHARACTERS,
  parseAnswer,
  REQUEST_TIMEOUT_SECONDS,
  type ModelClient,
  type ToolRequest,
} from "./protocol.ts";
import { isPromptTruncated } from "./truncation.ts";

/** Includes reasoning tokens. */
const MAX_OUTPUT_TOKENS = 16_384;

const HOSTED_LIMITS = { maxConcurrency: 4, maxInputCharacters: HOSTED_MAX_INPUT_CHARACTERS };
/** A local server queues concurrent requests, which would count against their timeout. Sized for 32,768 tokens. */
const COMPATIBLE_LIMITS = { maxConcurrency: 1, maxInputCharacters: 60_000 };

export function createApiClient(provider: ApiProvider, endpoint: Endpoint): ModelClient {
  const label = `${provider} (${endpoint.model})`;
  const isCompatible = provider === "openai-compatible";
  const hint = `Check ${endpoint.keyVariable}, --llm-model, and the server at ${new URL(endpoint.url).origin}.`;

  async function send(request: GenerateRequest, timeout: TimeoutOptions): Promise<Generation> {
    const result = await requestGeneration(endpoint, request, timeout);
    if ("generation" in result) return result.generation;
    const { failure } = result;
    if (failure.kind === "timeout") throw createTimeoutError(label, timeout.timeoutSeconds);
    if (failure.kind === "connection") throw createModelError("llm-unavailable", `cannot connect to ${label}`, hint);
    throw classifyFailure(label, failure, "llm-malformed", hint);
  }

  /** Throws unless the model read the whole prompt and finished its reply. */
  async function generate(content: GenerateRequest, timeout: TimeoutOptions): Promise<Generation> {
    const request: GenerateRequest = {
      ...content,
      // vLLM refuses a request whose prompt and output limit together exceed the context window.
      maxOutputTokens: isCompatible ? undefined : MAX_OUTPUT_TOKENS,
      providerOptions: { openai: { store: false } },
    };
    const generation = await send(request, timeout);
    if (isCompatible && (await isPromptTruncated(request, generation, (probe) => send(probe, timeout)))) {
      const message = `${label} truncated the prompt to ${generation.usage.inputTokens} tokens`;
      throw createModelError("llm-malformed", message, CONTEXT_WINDOW_HINT);
    }
    const { finishReason } = generation;
    if (finishReason === "content-filter") throw createModelError("llm-refused", `${label} refused the request`);
    if (finishReason === "stop" || (finishReason === "tool-calls" && request.tools)) return generation;
    throw createModelError("llm-malformed", `the answer from ${label} is incomplete (finish reason: ${finishReason})`);
  }

  return {
    label,
    url: endpoint.url,
    ...(isCompatible ? COMPATIBLE_LIMITS : HOSTED_LIMITS),
    async requestJson({ system, prompt, schema, signal }) {
      const { text } = await generate(
        { instructions: system, prompt, output: Output.object({ schema: jsonSchema(schema) }), abortSignal: signal },
        { timeoutSeconds: REQUEST_TIMEOUT_SECONDS, retriesOnTimeout: false },
      );
      return parseAnswer(label, text);
    },
    async requestToolCalls({ system, prompt, tools }, timeoutSeconds) {
      const { text, toolCalls } = await generate(
        { instructions: system, prompt, tools: Object.fromEntries(tools.map(defineTool)) },
        { timeoutSeconds, retriesOnTimeout: true },
      );
      return { text, calls: toolCalls.map(({ toolName, input }) => ({ name: toolName, input })) };
    },
  };
}

function defineTool({ name, description, parameter }: ToolRequest["tools"][number]): [string, Tool] {
  const properties = { [parameter]: { type: "string" } } as const;
  return [name, { description, inputSchema: jsonSchema({ type: "object", properties, required: [parameter] }) }];
}
