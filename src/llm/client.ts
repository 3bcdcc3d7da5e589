/** The one model client. Each provider's code is imported when it is chosen. */
import type { Environment } from "../storage/environment.ts";
import { SkilltrustError } from "../util/errors.ts";
import { resolveEndpoint } from "./endpoint.ts";
import type { ModelOptions } from "./options.ts";
import type { ModelClient } from "./protocol.ts";

export type { JsonRequest, ModelClient, ModelErrorCode } from "./protocol.ts";

/** Sends nothing. Throws when the provider's key, program, model or URL is missing. */
export async function createModelClient(environment: Environment, options: ModelOptions): Promise<ModelClient> {
  const { provider, model, url } = options;
  if (provider === "claude-code" || provider === "codex") {
    if (url !== undefined) {
      throw new SkilltrustError("bad-url", `the ${provider} provider takes no URL`, {
        hint: "It connects as the agent's own settings say. Remove --llm-url, or `llm.url` from the config.",
      });
    }
    if (provider === "codex") return (await import("./codex.ts")).createCodexClient(environment, model);
    return (await import("./claude-code.ts")).createClaudeCodeClient(environment, model);
  }
  const endpoint = resolveEndpoint(environment, provider, options);
  return (await import("./api-client.ts")).createApiClient(provider, endpoint);
}
