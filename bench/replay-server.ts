/** An OpenAI-compatible server on loopback that replays stored answers, and collects the requests that have none. */
import { hash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

interface ChatRequest {
  readonly messages: readonly { readonly role: string; readonly content: string }[];
  readonly response_format: { readonly json_schema: { readonly schema: unknown } };
}

interface Prompt {
  readonly files: readonly { readonly path: string; readonly text: string; readonly decodedFromLine?: number }[];
}

export interface SavedRequest {
  readonly id: string;
  readonly system: string;
  readonly schema: unknown;
  readonly prompt: string;
}

export interface ReplayServer extends AsyncDisposable {
  readonly url: string;
  /** Keyed by id. */
  readonly unanswered: ReadonlyMap<string, SavedRequest>;
}

/** A digest of the skill's own files, so that a change to the built-in engine's output keeps the id. */
function computeRequestId(prompt: string): string {
  const files = (JSON.parse(prompt) as Prompt).files.filter(({ decodedFromLine }) => decodedFromLine === undefined);
  return hash("sha256", JSON.stringify(files.map(({ path, text }) => [path, text]))).slice(0, 12);
}

/** A request without an answer gets an empty object, which fails that skill's review and no other. */
export async function startReplayServer(answersById: ReadonlyMap<string, unknown>): Promise<ReplayServer> {
  const unanswered = new Map<string, SavedRequest>();
  const createCompletion = ({ messages, response_format }: ChatRequest): object => {
    const getContent = (expectedRole: string): string =>
      messages.find(({ role }) => role === expectedRole)?.content ?? "";
    const prompt = getContent("user");
    const id = computeRequestId(prompt);
    if (!answersById.has(id))
      unanswered.set(id, { id, system: getContent("system"), schema: response_format.json_schema.schema, prompt });
    const message = { role: "assistant", content: JSON.stringify(answersById.get(id) ?? {}) };
    return { choices: [{ index: 0, message, finish_reason: "stop" }] };
  };
  const server = createServer((request, response) => {
    void json(request).then((body) =>
      response.setHeader("content-type", "application/json").end(JSON.stringify(createCompletion(body as ChatRequest))),
    );
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return { url, unanswered, [Symbol.asyncDispose]: () => server[Symbol.asyncDispose]() };
}
