/** The one call to the AI SDK. */
import { APICallError, generateText, RetryError, type GenerateTextResult, type ToolSet } from "ai";
import { getErrorMessage } from "../util/errors.ts";
import type { Endpoint } from "./endpoint.ts";

const MAX_RETRIES = 3;

type CallSettings = Parameters<typeof generateText<ToolSet>>[0];

export interface GenerateRequest extends Pick<
  CallSettings,
  "tools" | "output" | "maxOutputTokens" | "providerOptions" | "abortSignal"
> {
  readonly instructions: string;
  readonly prompt: string;
}

export type Generation = GenerateTextResult<ToolSet, never, never>["steps"][number];

export interface GenerateFailure {
  readonly kind: "timeout" | "connection" | "response";
  readonly status?: number;
  /** The server's text, which can quote the request or the key. */
  readonly text: string;
}

export interface TimeoutOptions {
  /** For one attempt, including the response body. */
  readonly timeoutSeconds: number;
  readonly retriesOnTimeout: boolean;
}

/** Retries rate limits, server errors and failed connections. Throws only when `request.abortSignal` is aborted. */
export async function requestGeneration(
  endpoint: Endpoint,
  request: GenerateRequest,
  options: TimeoutOptions,
): Promise<{ generation: Generation } | { failure: GenerateFailure }> {
  const { model, url: baseURL, apiKey } = endpoint;
  const languageModel = await endpoint.createModel(model, { baseURL, apiKey, fetch: createFetch(options) });
  let generation: Generation | undefined;
  let failure: GenerateFailure = { kind: "response", text: "the response is empty" };
  try {
    await generateText({
      ...request,
      model: languageModel,
      maxRetries: MAX_RETRIES,
      include: { responseBody: true },
      telemetry: { isEnabled: false },
      // Without a handler, warnings are printed.
      onWarning: () => undefined,
      // The call throws when `output` does not parse, and the finish reason is what explains that.
      onStepEnd: (step) => void (generation = step as Generation),
    });
  } catch (error) {
    failure = describeFailure(RetryError.isInstance(error) ? error.lastError : error);
  }
  request.abortSignal?.throwIfAborted();
  return generation ? { generation } : { failure };
}

function describeFailure(error: unknown): GenerateFailure {
  if (!APICallError.isInstance(error)) return { kind: "response", text: getErrorMessage(error) };
  const { statusCode: status, message, responseBody, cause } = error;
  if (status !== undefined) return { kind: "response", status, text: responseBody || message };
  return { kind: isTimeout(cause) ? "timeout" : "connection", text: message };
}

function isTimeout(error: unknown): boolean {
  return error instanceof DOMException && error.name === "TimeoutError";
}

function createFetch({ timeoutSeconds, retriesOnTimeout }: TimeoutOptions): typeof fetch {
  return async (url, init) => {
    const signals = [AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000)), init?.signal ?? []].flat();
    try {
      // On a redirect to another host, `fetch` drops `Authorization` but resends `x-api-key` and the body.
      const response = await fetch(url, { ...init, redirect: "manual", signal: AbortSignal.any(signals) });
      return new Response(response.body && (await response.arrayBuffer()), response);
    } catch (cause) {
      if (!isTimeout(cause)) throw cause;
      throw new APICallError({
        message: "the request timed out",
        cause,
        url: "",
        requestBodyValues: undefined,
        isRetryable: retriesOnTimeout,
        responseHeaders: { "retry-after-ms": "0" },
      });
    }
  };
}
