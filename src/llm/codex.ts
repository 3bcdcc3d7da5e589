/** The `codex` provider. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { expandPathTemplate } from "../discovery/path-templates.ts";
import { createTemporaryDirectory } from "../storage/cleanup.ts";
import type { Environment } from "../storage/environment.ts";
import { escapeMentions, findAgentCli, parseJsonLines, runAgentCli, type AgentOutput } from "./agent-cli.ts";
import { loadCodexSetup, SETUP_HINT, writeCodexHome } from "./codex-home.ts";
import { classifyFailure } from "./failures.ts";
import { HOSTED_MAX_INPUT_CHARACTERS, parseAnswer, type JsonRequest, type ModelClient } from "./protocol.ts";

const FLAGS = ["--ephemeral", "--ignore-rules", "--skip-git-repo-check", "--json"];

const eventSchema = z.union([
  z.object({ type: z.literal("turn.completed") }),
  z.object({ type: z.literal("turn.failed"), error: z.object({ message: z.string() }) }),
  z.object({
    type: z.literal("item.completed"),
    item: z.object({ type: z.literal("agent_message"), text: z.string() }),
  }),
]);

export async function createCodexClient(environment: Environment, model: string | undefined): Promise<ModelClient> {
  const label = model ? `codex (${model})` : "codex";
  const cli = findAgentCli(environment, "codex", label);
  using emptyDirectory = createTemporaryDirectory("skilltrust-llm-");
  const setup = await loadCodexSetup(cli, expandPathTemplate("$CODEX_HOME", environment), emptyDirectory.path);

  async function sendRequest(request: JsonRequest): Promise<unknown> {
    const { system, prompt } = escapeMentions(request);
    using directory = createTemporaryDirectory("skilltrust-llm-");
    const [cwd, home] = [join(directory.path, "empty"), join(directory.path, "home")];
    const schemaFile = join(directory.path, "schema.json");
    mkdirSync(cwd);
    writeCodexHome(home, setup, system);
    writeFileSync(schemaFile, JSON.stringify(request.schema));
    const args = ["exec", ...FLAGS, `--output-schema=${schemaFile}`, ...(model ? [`--model=${model}`] : []), "-"];
    const variables = { CODEX_HOME: home, CODEX_SQLITE_HOME: home };
    return readAnswer(label, await runAgentCli(cli, { args, cwd, input: prompt, variables, signal: request.signal }));
  }

  let firstRequest: Promise<unknown> | undefined;
  return {
    label,
    maxConcurrency: 4,
    maxInputCharacters: HOSTED_MAX_INPUT_CHARACTERS,
    // A refresh token works once, and Codex does not lock a refresh, so the first request runs alone.
    async requestJson(request) {
      if (!firstRequest) return (firstRequest = sendRequest(request));
      await Promise.allSettled([firstRequest]);
      return sendRequest(request);
    },
  };
}

function readAnswer(label: string, { stdout, stderr }: AgentOutput): unknown {
  const events = parseJsonLines(stdout, eventSchema);
  const outcome = events.at(-1);
  if (outcome?.type === "turn.completed")
    return parseAnswer(label, events.findLast((event) => event.type === "item.completed")?.item.text ?? "");
  if (outcome?.type !== "turn.failed") throw classifyFailure(label, { text: stderr }, "llm-unavailable", SETUP_HINT);
  const text = outcome.error.message;
  const status = Number(/\bstatus:? (\d{3})\b/.exec(text)?.[1]) || undefined;
  throw classifyFailure(label, { status, text }, "llm-malformed", SETUP_HINT);
}
