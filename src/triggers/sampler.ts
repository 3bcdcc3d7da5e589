/** Samples a model through any provider, and caches the replies. */
import pLimit, { type LimitFunction } from "p-limit";
import { createModelClient, type ModelClient } from "../llm/client.ts";
import type { ModelOptions } from "../llm/options.ts";
import type { ToolReply, ToolRequest } from "../llm/protocol.ts";
import { openCache, type Cache } from "../storage/cache.ts";
import type { Environment } from "../storage/environment.ts";
import { SkilltrustError } from "../util/errors.ts";
import { requestToolCallsAsJson } from "./json-tool-calls.ts";

export interface SamplerOptions extends ModelOptions {
  /** The default is the provider's. */
  readonly concurrency?: number;
  /** Seconds for one attempt at one request. */
  readonly timeout: number;
  readonly cache: boolean;
}

export type Sample = ToolReply | { readonly error: string };

export class Sampler {
  readonly #client: ModelClient;
  readonly #options: SamplerOptions;
  readonly #cacheDir: string;
  readonly #limit: LimitFunction;
  readonly #samplesByKey = new Map<string, Promise<Sample>>();
  #fatalError: SkilltrustError | undefined;

  /** Sends nothing. Throws when the provider's key, program, model or URL is missing. */
  static async create(environment: Environment, options: SamplerOptions): Promise<Sampler> {
    return new Sampler(await createModelClient(environment, options), options, environment.cacheDir);
  }

  private constructor(client: ModelClient, options: SamplerOptions, cacheDir: string) {
    this.#client = client;
    this.#options = options;
    this.#cacheDir = cacheDir;
    this.#limit = pLimit(options.concurrency ?? client.maxConcurrency);
  }

  get label(): string {
    return this.#client.label;
  }

  /** Each run is a separate sample, so raising `--runs` reuses the cached ones. */
  #getCacheKey(request: ToolRequest, run: number): string {
    return JSON.stringify([this.#client.label, this.#client.url, request, run]);
  }

  #openCache(key: string): Cache<ToolReply> {
    return openCache(this.#cacheDir, { name: "replies", key, version: 2 });
  }

  readCachedReply(request: ToolRequest, run: number): ToolReply | undefined {
    return this.#options.cache ? this.#openCache(this.#getCacheKey(request, run)).read() : undefined;
  }

  /** A per-request failure is returned and never cached. A failure that affects all requests throws. */
  getSample(request: ToolRequest, run: number): Promise<Sample> {
    const key = this.#getCacheKey(request, run);
    return this.#samplesByKey.getOrInsertComputed(key, () =>
      this.#limit(async () => this.readCachedReply(request, run) ?? this.#sendRequest(request, key)),
    );
  }

  async #sendRequest(request: ToolRequest, cacheKey: string): Promise<Sample> {
    if (this.#fatalError) throw this.#fatalError;
    const { timeout } = this.#options;
    try {
      const reply = await (this.#client.requestToolCalls?.(request, timeout) ??
        requestToolCallsAsJson(this.#client, request, timeout));
      await this.#openCache(cacheKey).write(reply);
      return reply;
    } catch (error) {
      if (!(error instanceof SkilltrustError)) throw error;
      if (error.code !== "llm-unavailable") return { error: error.message };
      const hint = [error.hint, "Completed replies are cached."].filter(Boolean).join(" ");
      throw (this.#fatalError ??= new SkilltrustError("api-failed", error.message, { hint }));
    }
  }
}
