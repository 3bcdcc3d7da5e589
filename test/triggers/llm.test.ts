import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { text as readAll } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import { discoverSkills } from "../../src/discovery/discover.ts";
import { blockSkill } from "../../src/review/block.ts";
import { requestToolCallsAsJson } from "../../src/triggers/json-tool-calls.ts";
import { runSuites } from "../../src/triggers/run.ts";
import { startServer } from "../llm/support.ts";
import {
  listCases,
  createProject,
  DESCRIPTION,
  HAIKU_PROMPT,
  createSkillFile,
  SLOW_QUERY_PROMPT,
  listStatuses,
  SUITE,
} from "./support.ts";

const KEY = "made-up-key";
const createTextReply = (text) => ({ content: [{ type: "text", text }], stop_reason: "end_turn" });
const createToolReply = (name, input) => ({
  content: [{ type: "tool_use", id: "toolu_1", name, input }],
  stop_reason: "tool_use",
});
const createSkillReply = (skill = "postgres-perf") => createToolReply("Skill", { skill });
const replyAsExpected = (prompt) => (prompt === SLOW_QUERY_PROMPT ? createSkillReply() : createTextReply("Waves."));
const createErrorReply = (status, headers = {}) => ({ status, headers: { "retry-after-ms": "1", ...headers } });

/** A mock of the Messages API. `answer` gets the prompt and how often it has been asked; undefined never answers. */
async function startMockApi(sandbox, answer = replyAsExpected) {
  const api = { requests: [], maxConcurrency: 0, answer };
  let activeCount = 0;
  const server = createServer(async (request, response) => {
    api.maxConcurrency = Math.max(api.maxConcurrency, ++activeCount);
    const body = JSON.parse(await readAll(request));
    const prompt = body.messages[0].content[0].text;
    api.requests.push({ url: request.url, headers: request.headers, body, prompt });
    const reply = api.answer(prompt, api.requests.filter((previous) => previous.prompt === prompt).length);
    if (!reply) return;
    await new Promise((resolve) => setTimeout(resolve, 5));
    activeCount--;
    const { status = 200, headers, ...message } = reply;
    const usage = { input_tokens: 1, output_tokens: 1 };
    const error = { type: "error", error: { type: "api_error", message: `refused ${KEY}` } };
    response.writeHead(status, { "content-type": "application/json", ...headers });
    response.end(JSON.stringify(status === 200 ? { type: "message", role: "assistant", usage, ...message } : error));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  Object.assign(sandbox.env, {
    ANTHROPIC_API_KEY: KEY,
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}`,
  });
  return api;
}

const DEFAULTS = {
  provider: "anthropic",
  model: "a-model",
  runs: 5,
  concurrency: 3,
  timeout: 30,
  cache: true,
  maxRequests: 500,
};
const runWithClaude = (sandbox, options = {}, paths = []) =>
  runSuites(sandbox.environment, paths, { llm: { ...DEFAULTS, ...options } });

describe("--engine claude", () => {
  it("asks a pinned model about the skill and its decoys alone, with no temperature", async () => {
    const sandbox = createProject("decoys:\n  - {name: backups, description: Takes backups.}\n");
    sandbox.addSkill("~/.claude/skills/private-canary");
    sandbox.write({ "mine/postgres-perf/notes.md": "canary" });
    const api = await startMockApi(sandbox);
    const { stdout, exitCode } = await sandbox.run(["test", "run", "--engine", "claude"]);
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/loaded in 5 of 5 runs[\s\S]*loaded in 0 of 5 runs[\s\S]*proxy for a real agent/);
    expect(api.requests).toHaveLength(10);
    expect(api.maxConcurrency).toBeLessThanOrEqual(4);
    const [{ url, headers, body }] = api.requests;
    expect([url, body.model]).toEqual(["/v1/messages", "claude-sonnet-5-6"]);
    expect(JSON.stringify(headers)).toContain(KEY);
    expect(Object.keys(body).sort()).toEqual([
      "max_tokens",
      "messages",
      "model",
      "system",
      "thinking",
      "tool_choice",
      "tools",
    ]);
    // Both are this model's defaults, which the client library spells out.
    expect([body.thinking.type, body.tool_choice.type]).toEqual(["adaptive", "auto"]);
    expect(body.system[0].text).toContain(`- backups: Takes backups.\n- postgres-perf: ${DESCRIPTION}`);
    expect(JSON.stringify(api.requests)).not.toMatch(/canary|Read the plan/);
  });

  it("reports a 60/40 case as ambiguous, and names the winning decoy", async () => {
    const sandbox = createProject("decoys:\n  - {name: backups, description: Takes backups.}\n");
    await startMockApi(sandbox, (prompt, requestCount) =>
      prompt === HAIKU_PROMPT ? createSkillReply() : createSkillReply(requestCount <= 3 ? "postgres-perf" : "backups"),
    );
    const report = await runWithClaude(sandbox);
    expect(report.passed).toBe(false);
    expect(listCases(report)).toMatchObject([
      { status: "ambiguous", passRate: 0.6, collisions: [{ name: "backups" }] },
      { status: "failed", passRate: 0 },
    ]);
  });

  it("records a call of a tool that was not offered, and makes no second request", async () => {
    const sandbox = createProject();
    sandbox.write({ "skillcheck.yaml": "path: mine/postgres-perf\nbehavior: [{prompt: tune it}]\n" });
    const api = await startMockApi(sandbox, () => createToolReply("Unlisted", { other: 1 }));
    const [{ reason }] = listCases(await runWithClaude(sandbox, { runs: 1, updateSnapshots: true }));
    expect([reason, api.requests.length]).toEqual(["baseline set: it calls Unlisted", 1]);
  });

  it("caches each sample, and invalidates it when the request changes", async () => {
    const sandbox = createProject();
    const api = await startMockApi(sandbox);
    const countRequests = async (options) => {
      const before = api.requests.length;
      expect((await runWithClaude(sandbox, options)).passed).toBe(true);
      return api.requests.length - before;
    };
    expect([await countRequests(), await countRequests(), await countRequests({ runs: 6 })]).toEqual([10, 0, 2]);
    expect([await countRequests({ model: "other" }), await countRequests({ cache: false })]).toEqual([10, 10]);
    sandbox.write({ "mine/postgres-perf/SKILL.md": createSkillFile("postgres-perf", "Tunes queries.") });
    expect(await countRequests()).toBe(10);
    sandbox.write({ "skillcheck.yaml": `${SUITE}decoys: [{name: a, description: b}]\n` });
    await expect(runWithClaude(sandbox, { maxRequests: 9 })).rejects.toMatchObject({ code: "too-many-requests" });
    expect(await countRequests()).toBe(10);
    expect(api.maxConcurrency).toBeLessThanOrEqual(3);
  });

  it("retries after a rate limit", async () => {
    const sandbox = createProject();
    const api = await startMockApi(sandbox, (prompt, requestCount) =>
      requestCount <= 2 ? createErrorReply(429) : replyAsExpected(prompt),
    );
    expect(listStatuses(await runWithClaude(sandbox))).toEqual(["passed", "passed"]);
    expect(api.requests).toHaveLength(14);
  });

  it.each([
    ["a persistent rate limit", createErrorReply(429)],
    ["a truncated reply", { ...createTextReply("Wa"), stop_reason: "max_tokens" }],
    ["a refusal", { ...createTextReply(""), stop_reason: "refusal" }],
  ])("reports %s as an error, not as a skip, and does not cache it", async (_, reply) => {
    const sandbox = createProject();
    const api = await startMockApi(sandbox, (prompt) => (prompt === HAIKU_PROMPT ? reply : createSkillReply()));
    const report = await runWithClaude(sandbox, { runs: 1 });
    expect([listStatuses(report), report.passed]).toEqual([["passed", "error"], false]);
    expect(JSON.stringify(report)).not.toContain(KEY);
    api.answer = replyAsExpected;
    expect(listStatuses(await runWithClaude(sandbox, { runs: 1 }))).toEqual(["passed", "passed"]);
  });

  it("reports a timeout as an error, with exit 2", async () => {
    const sandbox = createProject();
    await startMockApi(sandbox, () => undefined);
    const { json, exitCode } = await sandbox.runJson([
      "test",
      "run",
      "--engine",
      "claude",
      "--runs",
      "1",
      "--timeout",
      "0.05",
    ]);
    expect([listStatuses(json), exitCode]).toEqual([["error", "error"], 2]);
    expect(listCases(json)[1].reason).toContain("did not answer in 0.05 seconds");
  });

  it("stops at a redirect, and does not follow it", async () => {
    const sandbox = createProject();
    const api = await startMockApi(sandbox, () => createErrorReply(307, { location: "/elsewhere" }));
    await expect(runWithClaude(sandbox, { concurrency: 1 })).rejects.toMatchObject({ code: "api-failed" });
    expect(api.requests.map(({ url }) => url)).toEqual(["/v1/messages"]);
  });

  it("fails on an invalid or missing API key", async () => {
    const sandbox = createProject();
    const api = await startMockApi(sandbox, () => createErrorReply(401));
    await expect(runWithClaude(sandbox, { concurrency: 1 })).rejects.toMatchObject({ code: "api-failed" });
    delete sandbox.env.ANTHROPIC_API_KEY;
    await expect(runWithClaude(sandbox)).rejects.toMatchObject({ code: "no-api-key" });
    expect(api.requests).toHaveLength(1);
  });
});

describe("--llm", () => {
  const respondWithChat = ({ body }) => {
    const call = { id: "1", type: "function", function: { name: "Skill", arguments: '{"skill":"postgres-perf"}' } };
    const loads = body.messages.at(-1).content === SLOW_QUERY_PROMPT;
    const message = { role: "assistant", ...(loads ? { tool_calls: [call] } : { content: "Waves." }) };
    return { body: { choices: [{ index: 0, message, finish_reason: loads ? "tool_calls" : "stop" }] } };
  };

  it("runs on a local server with no API key, from flags or from the config", async () => {
    const sandbox = createProject();
    const { url, requests } = await startServer(respondWithChat);
    const flags = ["--llm", "openai-compatible", "--llm-url", url, "--llm-model", "local", "--runs", "1"];
    const { json, exitCode } = await sandbox.runJson(["test", "run", ...flags]);
    expect([exitCode, json.engine, json.model, listStatuses(json)]).toEqual([0, "llm", "local", ["passed", "passed"]]);
    expect(requests[0].body.tools).toMatchObject([{ function: { name: "Skill" } }]);

    const llm = { provider: "openai-compatible", url, model: "other" };
    sandbox.write({ [sandbox.environment.configFile]: JSON.stringify({ llm }) });
    expect((await sandbox.runJson(["test", "run"])).json.engine).toBe("heuristic");
    expect(requests).toHaveLength(2);
    expect((await sandbox.runJson(["test", "run", "--engine", "llm", "--runs", "1"])).json.model).toBe("other");
    expect(requests).toHaveLength(4);
  });

  it.each([
    [["--engine", "llm"], "needs a provider"],
    [["--engine", "heuristic", "--llm", "codex"], "cannot be combined"],
  ])("rejects %j", async (flags, message) => {
    const { json, exitCode } = await createProject().runJson(["test", "run", ...flags]);
    expect([exitCode, json.error.message]).toEqual([2, expect.stringContaining(message)]);
  });

  it("reports an agent CLI's timeout or malformed answer as an error", async () => {
    const request = { system: "", prompt: "", tools: [] };
    const requestJson = ({ signal }) => once(signal, "abort").then(() => signal.throwIfAborted());
    await expect(requestToolCallsAsJson({ requestJson }, request, 0.01)).rejects.toMatchObject({ code: "llm-timeout" });
    await expect(requestToolCallsAsJson({ requestJson: async () => ({}) }, request, 1)).rejects.toMatchObject({
      code: "llm-malformed",
    });
  });
});

describe("send policy", () => {
  const PRIVATE = "~/.claude/skills/private";
  it.each([
    ["its path", "path: ../home/.claude/skills/private\ntriggers: [{prompt: a, expect: load}]"],
    ["its name", "skill: private\nbehavior: [{prompt: a}]"],
    ["a decoy", `${SUITE}decoys: [private]`],
    ["a linked directory", `${SUITE}decoys: [./directory]`],
    ["a linked SKILL.md", `${SUITE}decoys: [./file]`],
  ])("sends nothing when a suite refers outside its project through %s", async (_, suite) => {
    const sandbox = createProject();
    const outside = sandbox.addSkill(PRIVATE);
    sandbox.write({ "skillcheck.yaml": suite, "file/other.md": "." });
    if (suite.includes("./directory")) symlinkSync(outside, sandbox.path("directory"));
    if (suite.includes("./file")) symlinkSync(`${outside}/SKILL.md`, sandbox.path("file/SKILL.md"));
    const api = await startMockApi(sandbox);
    await expect(runWithClaude(sandbox)).rejects.toMatchObject({ code: "outside-project" });
    expect(api.requests).toEqual([]);
    await runWithClaude(sandbox, { allowOutside: true, runs: 1 });
    expect(api.requests[0].body.system[0].text).toContain("private");
  });

  it("sends nothing when SKILL.md links to some other file", async () => {
    const sandbox = createProject("decoys: [./stray]");
    sandbox.write({ "~/diary.txt": "private" });
    mkdirSync(sandbox.path("stray"));
    symlinkSync(sandbox.path("~/diary.txt"), sandbox.path("stray/SKILL.md"));
    const api = await startMockApi(sandbox);
    await expect(runWithClaude(sandbox, { allowOutside: true })).rejects.toMatchObject({ code: "unreadable" });
    expect(api.requests).toEqual([]);
  });

  it.each(["mine/postgres-perf", "mine/decoy"])("sends nothing when the record blocks %s", async (path) => {
    const sandbox = createProject("decoys: [./mine/decoy]");
    sandbox.addSkill("mine/decoy");
    await blockSkill(sandbox.environment, (await discoverSkills(sandbox.environment, [path]))[0]);
    const api = await startMockApi(sandbox);
    await expect(runWithClaude(sandbox)).rejects.toMatchObject({ code: "blocked" });
    sandbox.write({ [sandbox.environment.recordFile]: "{" });
    await expect(runWithClaude(sandbox)).rejects.toMatchObject({ code: "record-damaged" });
    expect(api.requests).toEqual([]);
  });
});

describe("behavior snapshots", () => {
  const BEHAVIOR = "path: mine/postgres-perf\nbehavior:\n  - {prompt: tune it, contains: [EXPLAIN]}\n";

  it("hold a reply's structure, and not its wording", async () => {
    const sandbox = createProject();
    sandbox.write({ "skillcheck.yaml": BEHAVIOR });
    const api = await startMockApi(sandbox, () => createToolReply("Bash", { input: "psql -c 'explain select 1'" }));
    const runFirstCase = async (options) => listCases(await runWithClaude(sandbox, { cache: false, ...options }))[0];
    expect(await runFirstCase()).toMatchObject({ status: "failed", reason: expect.stringContaining("no baseline") });
    expect(await runFirstCase({ updateSnapshots: true })).toMatchObject({ status: "passed" });
    expect(api.requests[0].body.system[0].text).toContain("Read the plan first.");
    const readStoredSnapshots = () => JSON.parse(readFileSync(sandbox.path("skillcheck.snapshots.json"), "utf8"));
    const baseline = { format: 1, snapshots: [{ prompt: "tune it", tools: ["Bash"], contains: ["EXPLAIN"] }] };
    expect(readStoredSnapshots()).toEqual(baseline);

    api.answer = () => createToolReply("Bash", { input: "EXPLAIN ANALYZE, in other words" });
    expect(await runFirstCase()).toMatchObject({ status: "passed" });
    api.answer = () => createTextReply("No idea.");
    expect(await runFirstCase({ updateSnapshots: true })).toMatchObject({ status: "failed" });
    expect(readStoredSnapshots()).toEqual(baseline);
    api.answer = () => createTextReply("Run EXPLAIN yourself.");
    expect((await runFirstCase()).reason).toContain("it called no tool, and the baseline Bash");
    await runFirstCase({ updateSnapshots: true });
    expect(await runFirstCase()).toMatchObject({ status: "passed" });
  });

  it("are never written over a newer file, or into a skill", async () => {
    const sandbox = createProject();
    const inside = "mine/postgres-perf/skillcheck.yaml";
    sandbox.write({
      "skillcheck.yaml": BEHAVIOR,
      "skillcheck.snapshots.json": '{"format": 2}',
      [inside]: "behavior: [{prompt: a}]",
    });
    await startMockApi(sandbox);
    await expect(runWithClaude(sandbox, { updateSnapshots: true }, ["skillcheck.yaml"])).rejects.toMatchObject({
      code: "file-damaged",
    });
    expect(readFileSync(sandbox.path("skillcheck.snapshots.json"), "utf8")).toBe('{"format": 2}');
    await expect(runWithClaude(sandbox, { updateSnapshots: true }, [inside])).rejects.toMatchObject({
      code: "suite-in-skill",
    });
    expect(existsSync(sandbox.path("mine/postgres-perf/skillcheck.snapshots.json"))).toBe(false);
  });
});
