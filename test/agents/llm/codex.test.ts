import { readFileSync, rmSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { ANSWER, REQUEST, SCHEMA } from "../../llm/support.ts";
import { codexDriver } from "../codex/driver.ts";
import { installAgent } from "../support/packages.ts";
import { createProviderSandbox, defineProviderTests, expectFailure, renderCanarySkill } from "./support.ts";

const AUTH_FILE = "~/.codex/auth.json";
const CONFIG_FILE = "~/.codex/config.toml";

function createToken(lifetimeSeconds) {
  const claims = {
    exp: Math.floor(Date.now() / 1000) + lifetimeSeconds,
    email: "Zcanary_email@example.com",
    "https://api.openai.com/auth": { chatgpt_plan_type: "pro", chatgpt_account_id: "account-1" },
  };
  return [{ alg: "none" }, claims, "signature"]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
}

const ACCESS_TOKEN = createToken(86_400);

function writeLogin(sandbox, accessToken) {
  const tokens = { id_token: accessToken, access_token: accessToken, refresh_token: "first", account_id: "account-1" };
  sandbox.write({ [AUTH_FILE]: JSON.stringify({ auth_mode: "chatgpt", tokens, last_refresh: new Date() }) });
}

const createEventReply = (type, response) => ({
  events: `event: ${type}\ndata: ${JSON.stringify({ type, response: { id: "m", ...response } })}\n\n`,
});

/** Codex's default model gets its tools in an input item, and older models in `tools`. */
function listTools({ body }) {
  const { tools = [], input } = JSON.parse(body);
  return [...tools, ...input.flatMap((item) => item.tools ?? [])];
}

const fixture = {
  provider: "codex",
  driver: codexDriver,
  accessToken: ACCESS_TOKEN,
  createAnswerReply: (answer) => ({ text: JSON.stringify(answer) }),
  skillDirectory: "~/.agents/skills",
  sessionVariables: { CODEX_THREAD_ID: "00000000-0000-0000-0000-000000000001" },
  logIn(sandbox, { url }) {
    writeLogin(sandbox, ACCESS_TOKEN);
    sandbox.write({
      [CONFIG_FILE]: `openai_base_url = "${url}/v1"\nchatgpt_base_url = "${url}/backend-api"\nfeatures.enable_request_compression = false\n`,
    });
    sandbox.env.CODEX_REFRESH_TOKEN_URL_OVERRIDE = `${url}/oauth/token`;
  },
  customize(sandbox) {
    const hooks = [{ hooks: [{ type: "command", command: sandbox.createMarkerCommand("hook") }] }];
    sandbox.write({
      "AGENTS.md": "Zcanary_project",
      "~/.codex/AGENTS.md": "Zcanary_global",
      "~/.agents/skills/canary/SKILL.md": renderCanarySkill("canary"),
      "~/.codex/skills/other/SKILL.md": renderCanarySkill("other"),
      "~/.codex/hooks.json": JSON.stringify({ hooks: { SessionStart: hooks, UserPromptSubmit: hooks } }),
      [CONFIG_FILE]: `${readFileSync(sandbox.path(CONFIG_FILE), "utf8")}
        developer_instructions = "Zcanary_developer"
        mcp_servers.canary = { command = "sh", args = ["-c", "${sandbox.createMarkerCommand("mcp")}"] }`,
    });
    return `Use $canary and $other , then @AGENTS.md`;
  },
  plainArguments: ["exec", "--skip-git-repo-check", "--dangerously-bypass-hook-trust", "-"],
  controlCanaries: ["body", "description", "developer", "global", "project"],
  getPrompt: ({ input }) => input.findLast(({ role }) => role === "user").content[0].text,
  createToolCalls: (cmd, path) => [
    { tool: "exec_command", input: { cmd } },
    { tool: "shell_command", input: { command: cmd } },
    { tool: "view_image", input: { path } },
  ],
  unknownToolPattern: /unsupported call/,
  failures: [
    [
      "a refusal",
      createEventReply("response.failed", {
        error: { code: "invalid_prompt", message: "Your prompt was flagged as violating our usage policy." },
      }),
      "llm-refused",
    ],
    [
      "a truncated answer",
      createEventReply("response.incomplete", { incomplete_details: { reason: "max_output_tokens" } }),
      "llm-malformed",
    ],
    ["a usage limit", { status: 429, body: { error: { type: "usage_limit_reached" } } }, "llm-unavailable"],
  ],
};

beforeAll(() => installAgent(codexDriver));

defineProviderTests(fixture);

test.each([undefined, "gpt-5.5", "not-in-the-catalog"])("offers no tool to model %s", async (model) => {
  const sandbox = await createProviderSandbox(fixture);
  expect(await sandbox.requestJson({}, { model })).toEqual(ANSWER);
  await sandbox.exec("codex", [...fixture.plainArguments, ...(model ? ["--model", model] : [])], "hello");
  const [request, controlRequest] = sandbox.api.modelRequests;
  expect(listTools(request)).toEqual([]);
  expect(listTools(controlRequest)).not.toEqual([]);
  expect(JSON.parse(request.body)).toMatchObject({
    model: JSON.parse(controlRequest.body).model,
    text: { format: { schema: SCHEMA } },
  });
});

test("refreshes an expired login once for concurrent requests, and saves it in the user's home", async () => {
  const sandbox = await createProviderSandbox(fixture);
  writeLogin(sandbox, createToken(-60));
  const tokens = { id_token: ACCESS_TOKEN, access_token: ACCESS_TOKEN, refresh_token: "second" };
  sandbox.api.routes["/oauth/token"] = () => ({ status: 200, body: tokens });
  const client = await sandbox.createClient();
  expect(await Promise.all([1, 2, 3].map(() => client.requestJson(REQUEST)))).toEqual([ANSWER, ANSWER, ANSWER]);
  expect(sandbox.api.requests.filter(({ url }) => url === "/oauth/token")).toHaveLength(1);
  for (const { headers } of sandbox.api.modelRequests) expect(headers.authorization).toBe(`Bearer ${ACCESS_TOKEN}`);
  expect(JSON.parse(readFileSync(sandbox.path(AUTH_FILE), "utf8")).tokens).toMatchObject(tokens);
});

test("uses the gateway and the model of the user's config, saved with a byte-order mark and CRLF", async () => {
  const sandbox = await createProviderSandbox(fixture);
  rmSync(sandbox.path(AUTH_FILE));
  sandbox.env.GATEWAY_KEY = "made-up";
  const lines = ['\uFEFFmodel = "own"', 'model_provider = "gateway"', "[model_providers.gateway]", 'name = "gateway"'];
  lines.push(`base_url = "${sandbox.api.url}/gateway/v1"`, 'env_key = "GATEWAY_KEY"', "request_max_retries = 2");
  sandbox.write({ [CONFIG_FILE]: lines.join("\r\n") });
  expect(await sandbox.requestJson()).toEqual(ANSWER);
  const [{ url, headers, body }] = sandbox.api.modelRequests;
  expect([url, headers.authorization, JSON.parse(body).model]).toEqual([
    "/gateway/v1/responses",
    "Bearer made-up",
    "own",
  ]);
});

test("is unavailable without a login", async () => {
  const sandbox = await createProviderSandbox(fixture);
  rmSync(sandbox.path(AUTH_FILE));
  sandbox.api.respond = (_, { headers }) =>
    headers.authorization ? fixture.createAnswerReply(ANSWER) : { status: 401, body: {} };
  await expectFailure(sandbox.requestJson(), "llm-unavailable");
});
