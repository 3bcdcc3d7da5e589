/** The `claude-code` provider. test/agents/llm checks the effect of these flags and variables on the real CLI. */
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import * as z from "zod/mini";
import { createTemporaryDirectory } from "../storage/cleanup.ts";
import { STORED_DIRECTORIES } from "../storage/directories.ts";
import type { Environment } from "../storage/environment.ts";
import { MODEL_CALL_VARIABLE } from "../storage/model-calls.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { escapeMentions, findAgentCli, parseJsonLines, runAgentCli, type AgentOutput } from "./agent-cli.ts";
import { classifyFailure } from "./failures.ts";
import { createModelError, HOSTED_MAX_INPUT_CHARACTERS, type ModelClient } from "./protocol.ts";

const SETUP_HINT = "Run `claude update`, and check that `claude -p hello` answers.";

/** `--bare` would ignore the saved login. The user's settings stay, because they can name a gateway or a key helper. */
const ISOLATION_FLAGS = [
  "--print",
  "--safe-mode",
  "--tools=",
  "--strict-mcp-config",
  "--disable-slash-commands",
  "--no-session-persistence",
  "--setting-sources=user",
  // The auto and plan modes send the home directory and the permission rules to a server-side classifier.
  "--permission-mode=dontAsk",
  // After an answer that does not fit the schema, the CLI resends the whole prompt.
  "--max-turns=2",
];

const ISOLATION_VARIABLES = {
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  // Omits the working directory, the additional directories and the OS version.
  CLAUDE_CODE_DISABLE_ENVIRONMENT_INFO: "1",
  CLAUDE_CODE_DISABLE_ADVISOR_TOOL: "1",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  CLAUDE_CODE_MAX_RETRIES: "3",
  // A summary of a prompt that is too long is not the skill.
  DISABLE_COMPACT: "1",
};

/** The variables are here too, because the `env` of the user's settings overrides the process's. */
const SETTINGS = JSON.stringify({ env: ISOLATION_VARIABLES, language: "" });

const resultSchema = z.object({
  type: z.literal("result"),
  is_error: z.boolean(),
  num_turns: z.number(),
  result: z.optional(z.string()),
  stop_reason: z.nullish(z.string()),
  api_error_status: z.nullish(z.number()),
  structured_output: z.optional(z.unknown()),
});

export function createClaudeCodeClient(environment: Environment, model: string | undefined): ModelClient {
  const label = model ? `claude-code (${model})` : "claude-code";
  const cli = findAgentCli(environment, "claude", label);
  return {
    label,
    maxConcurrency: 4,
    maxInputCharacters: HOSTED_MAX_INPUT_CHARACTERS,
    async requestJson(request) {
      const { system, prompt } = escapeMentions(request);
      using directory = createTemporaryDirectory("skilltrust-llm-");
      const [cwd, systemFile] = [join(directory.path, "empty"), join(directory.path, "system.txt")];
      mkdirSync(cwd);
      writeFileSync(systemFile, system);
      const args = [
        ...ISOLATION_FLAGS,
        `--settings=${SETTINGS}`,
        `--system-prompt-file=${systemFile}`,
        `--json-schema=${JSON.stringify(request.schema)}`,
        // With `json`, the user's `verbose` setting changes the output's shape.
        "--output-format=stream-json",
        "--verbose",
        ...(model ? [`--model=${model}`] : []),
      ];
      // Without it, only a managed guard refuses the call.
      using marker = ignoreErrors(() => createCallMarker(environment));
      const variables = { ...ISOLATION_VARIABLES, [MODEL_CALL_VARIABLE]: marker && basename(marker.path) };
      const run = { args, cwd, input: prompt, variables, signal: request.signal };
      return readAnswer(label, await runAgentCli(cli, run));
    },
  };
}

function createCallMarker(environment: Environment): ReturnType<typeof createTemporaryDirectory> {
  const parent = STORED_DIRECTORIES.modelCalls(environment);
  mkdirSync(parent, { recursive: true, mode: 0o700 });
  return createTemporaryDirectory(`${crypto.randomUUID()}-`, parent);
}

function readAnswer(label: string, { stdout, stderr }: AgentOutput): unknown {
  const result = parseJsonLines(stdout, resultSchema).at(-1);
  if (!result) throw classifyFailure(label, { text: stderr }, "llm-unavailable", SETUP_HINT);
  if (result.stop_reason === "refusal") throw createModelError("llm-refused", `${label} refused the request`);
  // Unless `is_error` is set, `result` is the model's text, which a skill can influence.
  if (result.is_error) {
    const failure = { status: result.api_error_status ?? undefined, text: result.result ?? "" };
    throw classifyFailure(label, failure, "llm-malformed", SETUP_HINT);
  }
  if (result.num_turns === 0) {
    const hint = "Managed hooks run even in safe mode. Ask your administrator, or choose another provider with --llm.";
    throw createModelError("llm-unavailable", `a managed hook blocked the request to ${label}`, hint);
  }
  if (result.structured_output === undefined)
    throw createModelError("llm-malformed", `${label} returned no structured answer`);
  return result.structured_output;
}
