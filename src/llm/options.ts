export const PROVIDERS = ["claude-code", "codex", "anthropic", "openai", "google", "openai-compatible"] as const;

export type Provider = (typeof PROVIDERS)[number];

export interface ModelOptions {
  readonly provider: Provider;
  /** Required by `openai-compatible`. Every other provider has a default. */
  readonly model?: string;
  /** The API's base URL. Required by `openai-compatible`, and refused by the agent CLIs. */
  readonly url?: string;
}
