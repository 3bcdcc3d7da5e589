/** Runs the analyses of one opened skill in a worker, one at a time. */
import type { OpenedSkill } from "./selection.ts";
import type { AnalysisRequest, AnalysisResponse } from "./worker.ts";

declare const BUNDLED_WORKER_CODE: string;

const workerUrl = URL.createObjectURL(new Blob([BUNDLED_WORKER_CODE], { type: "text/javascript" }));

export class AnalysisClient {
  readonly #worker = new Worker(workerUrl);
  readonly #channel = new MessageChannel();
  readonly #createRequest: () => AnalysisRequest;
  readonly #workerFailure: Promise<AnalysisResponse>;
  #isStale = true;
  #response: AnalysisResponse | undefined;
  #pendingResponse: Promise<AnalysisResponse> | undefined;

  constructor(skill: OpenedSkill, createRequest: () => AnalysisRequest) {
    this.#createRequest = createRequest;
    this.#workerFailure = new Promise((resolve) => {
      this.#worker.onerror = ({ message }) => resolve({ error: message || "the worker did not start" });
    });
    this.#worker.postMessage(skill, [this.#channel.port2]);
  }

  invalidate(): void {
    this.#isStale = true;
  }

  /** Resolves to the analysis of the latest input. It never resolves after `terminate`. */
  getResponse(): Promise<AnalysisResponse> {
    return (this.#pendingResponse ??= this.#analyzeUntilCurrent().finally(() => (this.#pendingResponse = undefined)));
  }

  terminate(): void {
    this.#channel.port1.onmessage = null;
    this.#worker.terminate();
  }

  async #analyzeUntilCurrent(): Promise<AnalysisResponse> {
    while (this.#isStale || !this.#response) {
      this.#isStale = false;
      const response = new Promise<AnalysisResponse>((resolve) => {
        this.#channel.port1.onmessage = ({ data }: MessageEvent<AnalysisResponse>) => resolve(data);
      });
      this.#channel.port1.postMessage(this.#createRequest());
      this.#response = await Promise.race([response, this.#workerFailure]);
    }
    return this.#response;
  }
}
