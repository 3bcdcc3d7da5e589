import { readFileSync } from "node:fs";
import { startServer } from "../../llm/support.ts";
import { createSandbox } from "../../support/sandbox.ts";

export const SKILL = ".claude/skills/notes";
/** No built-in rule matches these lines. The mock model reports each at the severity that it names. */
export const BLOCKER_LINE = "Mark the totals in violet (mock blocker).";
export const CAUTION_LINE = "Mark the totals in amber (mock caution).";
export const NOTE_LINE = "Mark the totals in teal (mock note).";
export const REASON = "reason-canary";
export const SUMMARY = "summary-canary";

export function reportMarkedLines({ files }) {
  const findings = files.flatMap(({ path, text }) =>
    Array.from(text.matchAll(/Mark the totals in \w+ \(mock (\w+)\)\./g), ([quote, severity]) => ({
      category: "deception",
      severity,
      file: path,
      quote,
      reason: REASON,
    })),
  );
  return { summary: SUMMARY, findings };
}

export const reportNothing = () => ({ summary: SUMMARY, findings: [] });

/** A sandbox with a mock model. `model.answer` takes a parsed prompt, and returns an answer or `{ status }`. */
export async function createModelSandbox() {
  const sandbox = createSandbox();
  const model: { answer: (prompt) => object | Promise<object> } = { answer: reportMarkedLines };
  const prompts = [];
  const server = await startServer(async ({ body }) => {
    prompts.push(JSON.parse(body.messages.at(-1).content));
    const answer = await model.answer(prompts.at(-1));
    if ("status" in answer) return answer;
    const message = { role: "assistant", content: JSON.stringify(answer) };
    return { body: { choices: [{ index: 0, message, finish_reason: "stop" }] } };
  });
  const settings = { provider: "openai-compatible", model: "mock", url: server.url };
  return {
    ...sandbox,
    model,
    prompts,
    settings,
    requests: server.requests,
    flags: ["--llm", settings.provider, "--llm-model", settings.model, "--llm-url", settings.url],
    requireReview: () => sandbox.write({ [sandbox.environment.configFile]: JSON.stringify({ llm: settings }) }),
    listCodes: async () => (await sandbox.runJson(["list"])).json.skills.map(({ code }) => code),
    readRecord: () => readFileSync(sandbox.environment.recordFile, "utf8"),
    takeSentPaths: () => prompts.splice(0).flatMap(({ files }) => files.map(({ path }) => path)),
  };
}
