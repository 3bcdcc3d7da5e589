import { createServer } from "node:http";
import { json as readJson } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const SCHEMA = {
  type: "object",
  properties: { summary: { type: "string" } },
  required: ["summary"],
  additionalProperties: false,
};
export const ANSWER = { summary: "Formats tables." };
export const REQUEST = { system: "Review the skill.", prompt: '{"text":"skill-text-canary"}', schema: SCHEMA };

/** `respond` gets each request and its index, and returns `{ status, headers, body }`, or undefined to never answer. */
export async function startServer(respond) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const received = {
      url: request.url,
      headers: request.headers,
      body: await readJson(request).catch(() => undefined),
    };
    const reply = await respond(received, requests.push(received) - 1);
    if (!reply) return;
    const { status = 200, headers, body = {} } = reply;
    response.writeHead(status, { "content-type": "application/json", "retry-after-ms": "1", ...headers });
    response.end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
