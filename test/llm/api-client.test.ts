import { inspect } from "node:util";
import { describe, expect, it } from "vitest";
import { createModelClient } from "../../src/llm/client.ts";
import { ANSWER, REQUEST, SCHEMA, startServer } from "./support.ts";

const KEY = "made-up-key";

/** Each API's wire format. `finish` is "stop", "length" or "refusal". */
const APIS = {
  anthropic: {
    keyVariable: "ANTHROPIC_API_KEY",
    path: "/v1/messages",
    getSchema: (body) => body.output_config.format.schema,
    createBody: (text, finish) => ({
      type: "message",
      content: [{ type: "text", text }],
      stop_reason: { stop: "end_turn", length: "max_tokens", refusal: "refusal" }[finish],
      usage: { input_tokens: 100, output_tokens: 10 },
    }),
  },
  openai: {
    keyVariable: "OPENAI_API_KEY",
    path: "/responses",
    getSchema: (body) => body.text.format.schema,
    createBody: (text, finish) => ({
      id: "resp_1",
      output: [
        {
          type: "message",
          role: "assistant",
          id: "msg_1",
          content: [
            finish === "refusal" ? { type: "refusal", refusal: text } : { type: "output_text", text, annotations: [] },
          ],
        },
      ],
      incomplete_details: finish === "length" ? { reason: "max_output_tokens" } : null,
      usage: { input_tokens: 100, output_tokens: 10 },
    }),
  },
  google: {
    keyVariable: "GOOGLE_GENERATIVE_AI_API_KEY",
    path: "/models/gemini-pro-latest:generateContent",
    getSchema: ({ generationConfig }) => generationConfig.responseJsonSchema,
    createBody: (text, finish) => ({
      candidates: [
        {
          content: { role: "model", parts: [{ text }] },
          finishReason: { stop: "STOP", length: "MAX_TOKENS", refusal: "SAFETY" }[finish],
        },
      ],
    }),
  },
  "openai-compatible": {
    keyVariable: "OPENAI_COMPATIBLE_API_KEY",
    model: "a-model",
    path: "/chat/completions",
    getSchema: (body) => body.response_format.json_schema.schema,
    createBody: (text, finish) => ({
      choices: [
        {
          message: { role: "assistant", [finish === "refusal" ? "refusal" : "content"]: text },
          finish_reason: finish === "length" ? "length" : "stop",
        },
      ],
    }),
  },
};

async function connect(provider, respond, variables = { [APIS[provider].keyVariable]: KEY }) {
  const { url, requests } = await startServer(respond);
  return { requests, client: await createModelClient({ variables }, { provider, url, model: APIS[provider].model }) };
}

async function expectFailure(promise, code) {
  const error = await promise.catch((thrown) => thrown);
  expect(error).toMatchObject({ name: "SkilltrustError", code });
  expect(inspect(error, { depth: null })).not.toMatch(/made-up-key|canary/);
  return error;
}

describe.each(Object.entries(APIS))("%s", (provider, { path, getSchema, createBody }) => {
  const success = { body: createBody(JSON.stringify(ANSWER), "stop") };

  it("sends the key, the schema and no tools, and returns the answer", async () => {
    const { client, requests } = await connect(provider, () => success);
    expect(await client.requestJson(REQUEST)).toEqual(ANSWER);
    const [{ url, headers, body }] = requests;
    expect([url, getSchema(body), body.tools]).toEqual([path, SCHEMA, undefined]);
    expect(JSON.stringify(headers)).toContain(KEY);
    expect(JSON.stringify(body)).toContain(REQUEST.system);
    expect(JSON.stringify(body)).toContain(JSON.stringify(REQUEST.prompt));
  });

  it.each([
    ["a refusal", createBody("I decline skill-text-canary.", "refusal"), "llm-refused"],
    ["a truncated answer that parses", createBody(JSON.stringify(ANSWER), "length"), "llm-malformed"],
    ["prose", createBody("skill-text-canary is fine", "stop"), "llm-malformed"],
    ["an empty answer", createBody("", "stop"), "llm-malformed"],
    ["an HTML page", "<html>skill-text-canary", "llm-malformed"],
  ])("rejects %s", async (_, body, code) => {
    const { client } = await connect(provider, () => ({ body }));
    await expectFailure(client.requestJson(REQUEST), code);
  });

  it("retries after a rate limit", async () => {
    const { client } = await connect(provider, (_, index) => (index < 2 ? { status: 429 } : success));
    expect(await client.requestJson(REQUEST)).toEqual(ANSWER);
  });

  it.each([
    [429, "slow down", "llm-rate-limited", 4],
    [500, "internal error", "llm-malformed", 4],
    [401, "invalid key", "llm-unavailable", 1],
    [404, "no model", "llm-unavailable", 1],
    [400, "API key not valid", "llm-unavailable", 1],
    [400, "the request exceeds the available context size", "llm-malformed", 1],
  ])("classifies HTTP %i (%s) without repeating the server's text", async (status, text, code, requestCount) => {
    const body = { error: { message: `${text}: ${KEY} skill-text-canary` } };
    const { client, requests } = await connect(provider, () => ({ status, body }));
    await expectFailure(client.requestJson(REQUEST), code);
    expect(requests).toHaveLength(requestCount);
  });

  it("does not follow a redirect", async () => {
    const otherServer = await startServer(() => success);
    const { client } = await connect(provider, () => ({ status: 307, headers: { location: otherServer.url } }));
    await expectFailure(client.requestJson(REQUEST), "llm-unavailable");
    expect(otherServer.requests).toEqual([]);
  });

  it("throws the signal's reason when aborted", async () => {
    const controller = new AbortController();
    const reason = new Error("interrupted");
    const { client } = await connect(provider, () => controller.abort(reason));
    await expect(client.requestJson({ ...REQUEST, signal: controller.signal })).rejects.toBe(reason);
  });
});

describe("openai-compatible", () => {
  const body = APIS["openai-compatible"].createBody(JSON.stringify(ANSWER), "stop");

  it("needs no key, and never sends OPENAI_API_KEY", async () => {
    const { client, requests } = await connect("openai-compatible", () => ({ body }), { OPENAI_API_KEY: KEY });
    await client.requestJson(REQUEST);
    expect(requests[0].headers.authorization).toBeUndefined();
  });

  it("rejects an answer to a prompt that the server truncated", async () => {
    const usage = { prompt_tokens: 4096, completion_tokens: 10 };
    const { client } = await connect("openai-compatible", () => ({ body: { ...body, usage } }));
    const requestWords = (count) => client.requestJson({ ...REQUEST, prompt: JSON.stringify("word ".repeat(count)) });
    expect(await requestWords(4000)).toEqual(ANSWER);
    expect((await expectFailure(requestWords(5000), "llm-malformed")).message).toContain("truncated the prompt");
  });

  // By version, Ollama cuts a prompt that is too long to its context window, or to about half of it.
  it.each([4096, 2050])("detects the smallest truncation by Ollama, to %i tokens", async (truncatedCount) => {
    const { client } = await connect("openai-compatible", ({ body: { messages } }) => {
      const tokenCount = messages.at(-1).content.split(/[ .]/).length;
      const usage = { prompt_tokens: tokenCount > 4096 ? truncatedCount : tokenCount, completion_tokens: 10 };
      return { body: { ...body, usage, system_fingerprint: "fp_ollama" } };
    });
    const requestTokens = (count) => client.requestJson({ ...REQUEST, prompt: JSON.stringify(".".repeat(count - 1)) });
    expect(await requestTokens(4086)).toEqual(ANSWER);
    // The first leaves no room for the answer.
    for (const count of [4087, 4097]) await expectFailure(requestTokens(count), "llm-malformed");
  });
});

it.each([
  [{ provider: "anthropic" }, "no-api-key"],
  [{ provider: "openai-compatible", model: "a-model" }, "bad-url"],
  [{ provider: "openai-compatible", model: "a-model", url: "localhost:11434" }, "bad-url"],
  [{ provider: "openai-compatible", model: "a-model", url: `http://user:${KEY}@127.0.0.1` }, "bad-url"],
  [{ provider: "openai-compatible", url: "http://127.0.0.1" }, "no-model"],
])("refuses %j with a hint", async (options, code) => {
  expect((await expectFailure(createModelClient({ variables: {} }, options), code)).hint).toBeTruthy();
});
