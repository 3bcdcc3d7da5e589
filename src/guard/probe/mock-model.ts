/** A model server on loopback that follows a script, and stores every request. It forwards nothing. */
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { findEncoder, type ModelReply } from "./model-protocols.ts";

export type ScriptStep = ModelReply | ((requestBody: string) => ModelReply | Promise<ModelReply>);

export class MockModel implements Disposable {
  /** The body of each request since the last call of `setScript`. */
  requests: string[] = [];
  #steps: ScriptStep[] = [];
  #replyCount = 0;
  readonly #server = createServer((request, response) => {
    this.#handleRequest(request, response).catch(() => response.destroy());
  });

  static async start(): Promise<MockModel> {
    const model = new MockModel();
    await once(model.#server.listen(0, "127.0.0.1"), "listening");
    return model;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** Each request that offers tools consumes one step. After the last one, the model replies "done". */
  setScript(steps: readonly ScriptStep[]): void {
    this.#steps = [...steps];
    this.requests = [];
  }

  async #handleRequest(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await text(request);
    this.requests.push(body);
    const encode = findEncoder(request.url ?? "");
    if (!encode) return void response.writeHead(404).end("{}");
    // Agents also request titles and summaries, with no tools.
    const { tools = [] } = JSON.parse(body) as { tools?: unknown[] };
    const step = tools.length > 0 ? this.#steps.shift() : undefined;
    const reply = (typeof step === "function" ? await step(body) : step) ?? { text: "done" };
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(encode(reply, `m${++this.#replyCount}`).join(""));
  }

  [Symbol.dispose](): void {
    this.#server.closeAllConnections();
    this.#server.close();
  }
}
