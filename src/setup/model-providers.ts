/** The model providers that `setup` can offer, and the config entry that requires one. */
import { findExecutable } from "../discovery/executables.ts";
import { resolveEndpoint, type ApiProvider } from "../llm/endpoint.ts";
import type { Provider } from "../llm/options.ts";
import type { ModelReviewSettings } from "../scan/llm/options.ts";
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES } from "../storage/formats.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";

const AGENT_PROGRAMS = { "claude-code": "claude", codex: "codex" } as const;
const HOSTED_APIS: readonly ApiProvider[] = ["anthropic", "openai", "google"];

/** The providers whose program is on PATH or whose key is set. It reads no login and sends no request. */
export function listAvailableProviders(environment: Environment): Provider[] {
  return [
    ...(["claude-code", "codex"] as const).filter((provider) =>
      findExecutable(environment, { program: AGENT_PROGRAMS[provider] }),
    ),
    ...HOSTED_APIS.filter((provider) => ignoreErrors(() => resolveEndpoint(environment, provider, {}))),
  ];
}

/** Sets `llm` in the user's config, and keeps its other keys. */
export async function saveModelReview(environment: Environment, settings: ModelReviewSettings): Promise<void> {
  const { provider, model, url, tokenBudget } = settings;
  await STORED_FILES.config(environment).update((config) => ({
    ...config,
    llm: { provider, model, url, tokenBudget },
  }));
}
