/** An HTTP API's URL, key and model. The key comes only from the provider's environment variable. */
import type { LanguageModel } from "ai";
import type { Environment } from "../storage/environment.ts";
import { SkilltrustError } from "../util/errors.ts";
import type { Provider } from "./options.ts";

export type ApiProvider = Exclude<Provider, "claude-code" | "codex">;

interface ModelSettings {
  readonly baseURL: string;
  readonly apiKey: string;
  readonly fetch: typeof fetch;
}

interface ApiDefinition {
  readonly keyVariable: string;
  readonly isKeyOptional?: boolean;
  readonly urlVariable?: string;
  readonly defaultUrl?: string;
  readonly defaultModel?: string;
  readonly createModel: (model: string, settings: ModelSettings) => Promise<LanguageModel>;
}

const APIS: Readonly<Record<ApiProvider, ApiDefinition>> = {
  anthropic: {
    keyVariable: "ANTHROPIC_API_KEY",
    urlVariable: "ANTHROPIC_BASE_URL",
    defaultUrl: "https://api.anthropic.com",
    defaultModel: "claude-sonnet-5-6",
    async createModel(model, settings) {
      const { createAnthropic } = await import("@ai-sdk/anthropic");
      // Anthropic's own tools expect ANTHROPIC_BASE_URL without the version, and this package expects it with.
      return createAnthropic({ ...settings, baseURL: settings.baseURL.replace(/(?:\/v1)?\/?$/, "/v1") })(model);
    },
  },
  openai: {
    keyVariable: "OPENAI_API_KEY",
    urlVariable: "OPENAI_BASE_URL",
    defaultUrl: "https://api.openai.com/v1",
    defaultModel: "gpt-6.2-sol",
    createModel: async (model, settings) => (await import("@ai-sdk/openai")).createOpenAI(settings)(model),
  },
  google: {
    keyVariable: "GOOGLE_GENERATIVE_AI_API_KEY",
    defaultUrl: "https://generativelanguage.googleapis.com/v1beta",
    defaultModel: "gemini-pro-latest",
    createModel: async (model, settings) => (await import("@ai-sdk/google")).createGoogle(settings)(model),
  },
  "openai-compatible": {
    // Not OPENAI_API_KEY, which would send an OpenAI key to another company's server.
    keyVariable: "OPENAI_COMPATIBLE_API_KEY",
    isKeyOptional: true,
    async createModel(model, settings) {
      const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
      // Without `supportsStructuredOutputs`, the schema is dropped.
      return createOpenAICompatible({ ...settings, name: "compatible", supportsStructuredOutputs: true })(model);
    },
  },
};

export interface Endpoint extends Pick<ApiDefinition, "keyVariable" | "createModel"> {
  readonly url: string;
  /** Empty when the key is optional and not set. */
  readonly apiKey: string;
  readonly model: string;
}

/** Throws `no-api-key`, `no-model` or `bad-url`. */
export function resolveEndpoint(
  { variables }: Environment,
  provider: ApiProvider,
  options: { readonly model?: string; readonly url?: string },
): Endpoint {
  const { keyVariable, isKeyOptional, urlVariable, defaultUrl, defaultModel, createModel } = APIS[provider];
  const apiKey = variables[keyVariable]?.trim() ?? "";
  if (apiKey === "" && !isKeyOptional) {
    throw new SkilltrustError("no-api-key", `the ${provider} provider needs ${keyVariable}`, {
      hint: "Set it, or use your agent's saved login with --llm claude-code or --llm codex.",
    });
  }
  const url = options.url || (urlVariable && variables[urlVariable]?.trim()) || defaultUrl || "";
  const parsedUrl = URL.parse(url);
  if (!parsedUrl || !/^https?:$/.test(parsedUrl.protocol) || parsedUrl.username || parsedUrl.password) {
    throw new SkilltrustError("bad-url", `the ${provider} provider needs an http or https URL without credentials`, {
      hint: urlVariable
        ? `Check --llm-url and ${urlVariable}.`
        : "Pass the API's base URL, such as --llm-url http://localhost:11434/v1 for Ollama.",
    });
  }
  const model = options.model || defaultModel;
  if (model === undefined) {
    throw new SkilltrustError("no-model", `the ${provider} provider needs a model name`, {
      hint: "Pass --llm-model NAME.",
    });
  }
  return { url, apiKey, model, keyVariable, createModel };
}
