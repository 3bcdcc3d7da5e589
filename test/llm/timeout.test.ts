import { chmodSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { createModelClient } from "../../src/llm/client.ts";
import { createSandbox } from "../support/sandbox.ts";
import { REQUEST, startServer } from "./support.ts";

vi.mock("../../src/llm/protocol.ts", async (importOriginal) => ({
  ...(await importOriginal()),
  REQUEST_TIMEOUT_SECONDS: 1,
}));

it("times out an API request, and does not send it again", async () => {
  const { url, requests } = await startServer(() => undefined);
  const client = await createModelClient({ variables: {} }, { provider: "openai-compatible", model: "a-model", url });
  await expect(client.requestJson(REQUEST)).rejects.toMatchObject({ code: "llm-timeout" });
  expect(requests.length).toBeLessThanOrEqual(1);
});

it.skipIf(process.platform === "win32")(
  "times out an agent CLI whose child process holds its output open",
  async () => {
    const { environment, env, write, path } = createSandbox();
    write({ "bin/claude": "#!/bin/sh\n/bin/sleep 600 &\nwait\n" });
    chmodSync(path("bin/claude"), 0o755);
    env.PATH = path("bin");
    const client = await createModelClient(environment, { provider: "claude-code" });
    await expect(client.requestJson(REQUEST)).rejects.toMatchObject({ code: "llm-timeout" });
  },
);
