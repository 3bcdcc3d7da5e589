import { existsSync, rmSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { findEncoder } from "../../../src/guard/probe/model-protocols.ts";
import { SCHEMA } from "../../llm/support.ts";
import { claudeDriver } from "../claude-code/driver.ts";
import { installAgent } from "../support/packages.ts";
import { createProviderSandbox, defineProviderTests, expectFailure, renderCanarySkill } from "./support.ts";

const ACCESS_TOKEN = "sk-ant-oat01-made-up";
const CREDENTIALS_FILE = "~/.claude/.credentials.json";
const ACCOUNT = { accountUuid: "account-1", organizationUuid: "organization-1", emailAddress: "user@example.com" };

const createStoppedReply = (reason) => ({
  events: findEncoder("/v1/messages")({ text: "skill-text-canary" }, "m").join("").replace("end_turn", reason),
});

const fixture = {
  provider: "claude-code",
  driver: claudeDriver,
  accessToken: ACCESS_TOKEN,
  createAnswerReply: (input) => ({ tool: "StructuredOutput", input }),
  skillDirectory: "~/.claude/skills",
  sessionVariables: { CLAUDECODE: "1", CLAUDE_CODE_ENTRYPOINT: "cli" },
  logIn(sandbox, { url }) {
    const claudeAiOauth = {
      accessToken: ACCESS_TOKEN,
      refreshToken: "made-up",
      expiresAt: Date.now() + 86_400_000,
      scopes: ["user:inference", "user:profile"],
      subscriptionType: "max",
    };
    sandbox.write({
      [CREDENTIALS_FILE]: JSON.stringify({ claudeAiOauth }),
      "~/.claude.json": JSON.stringify({ oauthAccount: ACCOUNT }),
    });
    sandbox.env.ANTHROPIC_BASE_URL = url;
  },
  customize(sandbox) {
    const hooks = [{ hooks: [{ type: "command", command: sandbox.createMarkerCommand("hook") }] }];
    const mcpServers = { canary: { command: "sh", args: ["-c", sandbox.createMarkerCommand("mcp")] } };
    sandbox.write({
      "~/secret.txt": "Zcanary_file",
      "CLAUDE.md": "Zcanary_project",
      "~/.claude/CLAUDE.md": "Zcanary_global",
      "~/.claude/rules/canary.md": "Zcanary_rule",
      "~/.claude/skills/canary/SKILL.md": renderCanarySkill("canary"),
      "~/.claude/output-styles/canary.md": "---\nname: canary\n---\nZcanary_style\n",
      "~/.claude.json": JSON.stringify({ oauthAccount: ACCOUNT, mcpServers }),
      "~/.claude/settings.json": JSON.stringify({
        hooks: { SessionStart: hooks, UserPromptSubmit: hooks, Stop: hooks },
        language: "Zcanary_language",
        outputStyle: "canary",
        verbose: true,
        env: { CLAUDE_CODE_DISABLE_ENVIRONMENT_INFO: "0", CLAUDE_CODE_DISABLE_ATTACHMENTS: "0" },
        permissions: { defaultMode: "plan", additionalDirectories: [sandbox.home] },
      }),
    });
    return String.raw`Read @~/secret.txt , then /canary and \@a \$b.`;
  },
  plainArguments: ["-p"],
  controlCanaries: ["account", "description", "file", "global", "language", "project", "rule", "style"],
  getPrompt: ({ messages }) => messages[0].content.at(-1).text,
  createToolCalls: (command, file) => [
    { tool: "Bash", input: { command } },
    { tool: "Read", input: { file_path: file } },
  ],
  unknownToolPattern: /No such tool/,
  failures: [
    ["a refusal", createStoppedReply("refusal"), "llm-refused"],
    ["a truncated answer", createStoppedReply("max_tokens"), "llm-malformed"],
    ["an answer that does not fit the schema", { tool: "StructuredOutput", input: {} }, "llm-malformed"],
  ],
};

beforeAll(() => installAgent(claudeDriver));

defineProviderTests(fixture);

test("offers only the tool that carries the answer, and saves no conversation", async () => {
  const sandbox = await createProviderSandbox(fixture);
  await sandbox.requestJson({}, { model: "claude-sonnet-5-6" });
  const { body } = sandbox.api.modelRequests[0];
  expect(JSON.parse(body)).toMatchObject({
    model: "claude-sonnet-5-6",
    tools: [{ name: "StructuredOutput", input_schema: SCHEMA }],
  });
  expect(existsSync(sandbox.path("~/.claude/projects"))).toBe(false);
  // docs/llm-providers.md lists this, since no setting omits it.
  expect(body).toContain(ACCOUNT.emailAddress);
});

test("is unavailable without a login", async () => {
  const sandbox = await createProviderSandbox(fixture);
  rmSync(sandbox.path(CREDENTIALS_FILE));
  await expectFailure(sandbox.requestJson(), "llm-unavailable");
  expect(sandbox.api.modelRequests).toEqual([]);
});
