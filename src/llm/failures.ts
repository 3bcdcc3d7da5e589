/** Classifies a provider's failure. Its text can quote the request or the key, so it is matched and never repeated. */
import type { SkilltrustError } from "../util/errors.ts";
import { createModelError, type ModelErrorCode } from "./protocol.ts";

export interface Failure {
  readonly status?: number;
  readonly text: string;
}

interface FailureKind {
  readonly code: ModelErrorCode;
  readonly description: string;
  readonly statuses?: readonly number[];
  readonly pattern?: RegExp;
  readonly hint?: string;
}

export const CONTEXT_WINDOW_HINT =
  "Give the model a context window of 32,768 tokens or more: `--ctx-size` for llama.cpp, OLLAMA_CONTEXT_LENGTH for Ollama.";

/** The first match wins. */
const FAILURE_KINDS: readonly FailureKind[] = [
  {
    code: "llm-unavailable",
    description: "has no quota or credit left",
    statuses: [402],
    pattern: /insufficient_quota|credit balance|(?:hit|reached) your .{0,20}limit/i,
  },
  { code: "llm-rate-limited", description: "is still rate limited or overloaded", statuses: [429, 503, 529] },
  {
    code: "llm-unavailable",
    description: "has no valid login or API key",
    statuses: [401, 403],
    pattern: /API key not valid|not logged in|(?:log|sign) ?in again|\/login/i,
  },
  { code: "llm-unavailable", description: "has no such model or endpoint", statuses: [404, 405] },
  {
    code: "llm-unavailable",
    description: "answered with a redirect, which is not followed",
    statuses: [301, 302, 303, 307, 308],
  },
  {
    code: "llm-malformed",
    description: "has a context window that is too small for the prompt",
    statuses: [413],
    pattern: /context[ _](?:length|size|window)|prompt is too long|exceeds the maximum number of tokens/i,
    hint: CONTEXT_WINDOW_HINT,
  },
  {
    code: "llm-refused",
    description: "refused the request",
    pattern: /usage policy|content[ _](?:filter|policy)|invalid_prompt|cyber_policy/i,
  },
  {
    code: "llm-unavailable",
    description: "cannot connect to its server",
    pattern: /(?:couldn't|unable to|cannot) connect|connection (?:error|failed|refused)|error sending request/i,
  },
  { code: "llm-unavailable", description: "is too old", pattern: /unknown option|unexpected argument/ },
];

/** `fallbackCode` applies to a failure of no known kind. `setupHint` accompanies `llm-unavailable`. */
export function classifyFailure(
  label: string,
  { status, text }: Failure,
  fallbackCode: ModelErrorCode,
  setupHint: string,
): SkilltrustError {
  const {
    code = fallbackCode,
    description = "failed",
    hint,
  } = FAILURE_KINDS.find(({ statuses, pattern }) => statuses?.includes(status ?? 0) || pattern?.test(text)) ?? {};
  const message = `${label} ${description}${status === undefined ? "" : ` (HTTP ${status})`}`;
  return createModelError(code, message, code === "llm-unavailable" ? setupHint : hint);
}
