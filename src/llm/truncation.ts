/** Detects a server that drops part of a prompt without an error, as Ollama does beyond its context window. */
import { isFields } from "../skill/fields.ts";
import type { GenerateRequest, Generation } from "./generate.ts";

export async function isPromptTruncated(
  request: GenerateRequest,
  { usage: { inputTokens = 0, outputTokens = 0 }, response: { body } }: Generation,
  send: (request: GenerateRequest) => Promise<Generation>,
): Promise<boolean> {
  if (isFields(body) && body["system_fingerprint"] === "fp_ollama") {
    // The reported count grows by the padding only if the prompt and the answer both fit. The server has cached the
    // prompt, so only the padding is processed.
    const paddingTokenCount = Math.max(outputTokens, 1);
    const prompt = request.prompt + " x".repeat(paddingTokenCount);
    const { usage } = await send({ ...request, prompt, maxOutputTokens: 1 });
    return (usage.inputTokens ?? 0) < inputTokens + paddingTokenCount;
  }
  // Another server may charge for a second request. Each word is at least one token, which detects a large loss.
  const wordCount = `${request.instructions} ${request.prompt}`.match(/[\p{L}\p{M}\p{N}']+/gu)?.length ?? 0;
  return inputTokens > 0 && inputTokens < wordCount;
}
