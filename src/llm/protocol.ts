/** What every provider implements, and the errors that it throws. */
import { SkilltrustError } from "../util/errors.ts";

export interface JsonRequest {
  readonly system: string;
  /** One JSON document. */
  readonly prompt: string;
  /** A JSON Schema. OpenAI requires `additionalProperties: false`, and every property in `required`. */
  readonly schema: object;
  readonly signal?: AbortSignal;
}

/** A request whose reply may call tools. No call is executed. */
export interface ToolRequest {
  readonly system: string;
  readonly prompt: string;
  /** Each tool takes one string, named `parameter`. */
  readonly tools: readonly { readonly name: string; readonly description?: string; readonly parameter: string }[];
}

export interface ToolReply {
  readonly text: string;
  readonly calls: readonly { readonly name: string; readonly input: unknown }[];
}

export interface ModelClient {
  /** The provider and the model, for display. */
  readonly label: string;
  /** The API's base URL. Undefined for an agent CLI. */
  readonly url?: string;
  readonly maxConcurrency: number;
  /** The limit on the length of one `prompt`. */
  readonly maxInputCharacters: number;
  /**
   * Returns the parsed answer, which the caller must validate. Throws `signal.reason` once aborted, and otherwise a
   * `SkilltrustError` with a `ModelErrorCode`.
   */
  requestJson(request: JsonRequest): Promise<unknown>;
  /** Undefined for an agent CLI, which takes no tool definitions. `timeoutSeconds` applies to each attempt. */
  readonly requestToolCalls?: (request: ToolRequest, timeoutSeconds: number) => Promise<ToolReply>;
}

/** After `llm-unavailable`, every other request would fail too. */
export type ModelErrorCode = "llm-refused" | "llm-timeout" | "llm-rate-limited" | "llm-malformed" | "llm-unavailable";

/** Node's `fetch` stops waiting for a response at 300 seconds. */
export const REQUEST_TIMEOUT_SECONDS = 290;

/** At most about 100,000 tokens of ASCII text, which fits the context window of every hosted model. */
export const HOSTED_MAX_INPUT_CHARACTERS = 200_000;

/** Takes no `cause`: a provider's errors hold the request, and with it the skill's text. */
export function createModelError(code: ModelErrorCode, message: string, hint?: string): SkilltrustError {
  return new SkilltrustError(code, message, { hint });
}

export function createTimeoutError(label: string, timeoutSeconds: number = REQUEST_TIMEOUT_SECONDS): SkilltrustError {
  return createModelError("llm-timeout", `${label} did not answer in ${timeoutSeconds} seconds`);
}

export function parseAnswer(label: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw createModelError("llm-malformed", `the answer from ${label} is not JSON`);
  }
}
