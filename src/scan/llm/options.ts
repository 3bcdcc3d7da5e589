/** Which model reviews a scan's skills, from the flags and the user's config. */
import { PROVIDERS, type ModelOptions } from "../../llm/options.ts";
import { readConfig } from "../../storage/config.ts";
import type { Environment } from "../../storage/environment.ts";
import { sha256 } from "../../storage/sha256.ts";
import { SkilltrustError } from "../../util/errors.ts";

export const DEFAULT_TOKEN_BUDGET = 500_000;

export interface ModelReviewSettings extends ModelOptions {
  /** A scan that would send more input tokens than this needs confirmation. */
  readonly tokenBudget?: number;
}

export interface CostEstimate {
  /** The provider and the model. */
  readonly label: string;
  readonly skillCount: number;
  readonly requestCount: number;
  readonly tokenCount: number;
  readonly tokenBudget: number;
}

export interface ModelReviewOptions extends ModelReviewSettings {
  /** Called before the first request. It throws to cancel the scan. Without it, exceeding `tokenBudget` throws. */
  readonly confirmCost?: (estimate: CostEstimate) => Promise<void> | void;
  readonly onProgress?: (doneCount: number, totalCount: number) => void;
  /** Called for each skill whose review failed. */
  readonly onFailure?: (skillName: string, error: SkilltrustError) => void;
}

export interface ModelEngineOptions {
  /** The model to ask. Without it, only stored reviews are used. */
  readonly llm?: ModelReviewOptions;
  /** Without `llm`: the model whose stored clears count. The default is the one in the config. */
  readonly reviewerId?: string;
  /** False repeats every review. Earlier findings still count. */
  readonly cache?: boolean;
}

export interface ModelReviewFlags {
  /** A provider, or false for `--no-llm`. */
  readonly llm?: string | false;
  readonly llmModel?: string;
  readonly llmUrl?: string;
  readonly llmBudget?: number;
}

/** Undefined when no model is to be asked. Flags override the user's config. */
export function resolveModelReview(
  environment: Environment,
  { llm, llmModel, llmUrl, llmBudget }: ModelReviewFlags = {},
): ModelReviewSettings | undefined {
  if (llm === false) return undefined;
  const config = readConfig(environment).llm;
  const providerName = llm ?? config?.provider;
  if (providerName === undefined) {
    if ((llmModel ?? llmUrl ?? llmBudget) === undefined) return undefined;
    throw new SkilltrustError("usage", "--llm-model, --llm-url and --llm-budget need a provider", {
      hint: `Add --llm with one of: ${PROVIDERS.join(", ")}.`,
    });
  }
  const provider = PROVIDERS.find((name) => name === providerName);
  if (!provider) {
    const source = llm === undefined ? ` in ${environment.configFile}` : "";
    throw new SkilltrustError("usage", `unknown llm provider "${providerName}"${source}`, {
      hint: `Use one of: ${PROVIDERS.join(", ")}.`,
    });
  }
  // One provider's key must never be sent to the URL that is configured for another.
  const defaults = config?.provider === provider ? config : undefined;
  return {
    provider,
    model: llmModel ?? defaults?.model,
    url: llmUrl ?? defaults?.url,
    tokenBudget: llmBudget ?? config?.tokenBudget,
  };
}

/** Identifies a provider, model and URL in a stored review. */
export function computeReviewerId({
  provider,
  model,
  url,
}: {
  provider: string;
  model?: string;
  url?: string;
}): string {
  return sha256(JSON.stringify([provider, model, url])).slice(0, 16);
}
