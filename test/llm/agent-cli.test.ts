import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { escapeMentions } from "../../src/llm/agent-cli.ts";
import { createModelClient } from "../../src/llm/client.ts";
import { createSandbox } from "../support/sandbox.ts";
import { REQUEST } from "./support.ts";

it("escapes every @ and $ without changing the JSON value", async () => {
  const text = fc.string({ unit: fc.constantFrom("@", "$", "$&", "\\", '"', "u0040", "a", "\n") });
  const property = fc.property(fc.dictionary(text, text, { noNullPrototype: true }), (value) => {
    const { prompt } = escapeMentions({ ...REQUEST, prompt: JSON.stringify(value) });
    expect(prompt).not.toMatch(/[@$]/);
    expect(JSON.parse(prompt)).toEqual(value);
  });
  await fc.assert(property, { seed: 1 });
});

describe.each(["claude-code", "codex"])("%s", (provider) => {
  it.each([
    ["a missing program", {}, "llm-unavailable"],
    ["a URL", { url: "http://127.0.0.1" }, "bad-url"],
  ])("refuses %s with a hint", async (_, options, code) => {
    const { environment, env, project } = createSandbox();
    env.PATH = project;
    await expect(createModelClient(environment, { provider, ...options })).rejects.toMatchObject({
      code,
      hint: expect.stringContaining("--llm"),
    });
  });
});
