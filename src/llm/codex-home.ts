/**
 * A temporary `CODEX_HOME` with the user's login and connection settings, and nothing else. Codex has no option that
 * omits the `AGENTS.md` of its home directory.
 */
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "@decimalturn/toml-patch";
import * as z from "zod/mini";
import { readFileIfPresent } from "../storage/read-file.ts";
import { SkilltrustError } from "../util/errors.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { runAgentCli, type AgentCli } from "./agent-cli.ts";

export const SETUP_HINT =
  "Update Codex, and check that `codex exec hello` answers. A login in the system keyring cannot be used: run `codex login -c cli_auth_credentials_store=file`.";

/** Codex writes a refreshed token to the link's target, under the lock. With a copy, the user would lose the login. */
const LOGIN_FILES = ["auth.json", "auth.lock"];

/** Without them, text meant for the user's gateway would go to OpenAI. */
const CONNECTION_KEYS = [
  "model",
  "model_provider",
  "model_providers",
  "openai_base_url",
  "chatgpt_base_url",
  "forced_login_method",
  "forced_chatgpt_workspace_id",
];

const ISOLATION_SETTINGS = {
  approval_policy: "never",
  sandbox_mode: "read-only",
  web_search: "disabled",
  cli_auth_credentials_store: "file",
  check_for_update_on_startup: false,
  project_doc_max_bytes: 0,
  project_root_markers: [],
  include_apps_instructions: false,
  include_collaboration_mode_instructions: false,
  include_environment_context: false,
  include_permissions_instructions: false,
  analytics: { enabled: false },
  skills: { include_instructions: false, bundled: { enabled: false } },
  tools: { experimental_request_user_input: { enabled: false } },
};

/** A model's catalogue entry adds tools that no setting removes. */
const TOOL_FREE_MODEL = {
  tool_mode: null,
  apply_patch_tool_type: null,
  multi_agent_version: null,
  experimental_supported_tools: [],
  supports_search_tool: false,
};

const catalogSchema = z.object({ models: z.array(z.looseObject({})) });

export interface CodexSetup {
  readonly userHome: string;
  readonly settings: Readonly<Record<string, unknown>>;
  readonly catalog: string;
}

/** Queries the installed Codex for its features and models, using `emptyDirectory` as its home. */
export async function loadCodexSetup(cli: AgentCli, userHome: string, emptyDirectory: string): Promise<CodexSetup> {
  const query = async (...args: string[]): Promise<string> =>
    (await runAgentCli(cli, { args, cwd: emptyDirectory, variables: { CODEX_HOME: emptyDirectory } })).stdout;
  const [featureTable, catalogText] = await Promise.all([
    query("features", "list"),
    query("debug", "models", "--bundled"),
  ]);
  const catalog = ignoreErrors(() => catalogSchema.parse(JSON.parse(catalogText)));
  // Every feature is turned off, so that a tool added by a later release is off too.
  const featureNames = (featureTable.match(/^\w+(?= +(?! |removed))/gm) ?? []).filter((name) => !/proxy/.test(name));
  if (!catalog || !featureNames.includes("shell_tool")) {
    throw new SkilltrustError("llm-unavailable", "this version of Codex cannot be run without tools", {
      hint: SETUP_HINT,
    });
  }
  const features = {
    ...Object.fromEntries(featureNames.map((name) => [name, false])),
    skip_host_skill_discovery: true,
  };
  return {
    userHome,
    settings: { ...readConnectionSettings(join(userHome, "config.toml")), ...ISOLATION_SETTINGS, features },
    catalog: JSON.stringify({ models: catalog.models.map((model) => ({ ...model, ...TOOL_FREE_MODEL })) }),
  };
}

function readConnectionSettings(file: string): Record<string, unknown> {
  const config = ignoreErrors(() => parse(new TextDecoder().decode(readFileIfPresent(file))) as object);
  if (!config) throw new SkilltrustError("llm-unavailable", `${file} is not readable TOML`, { hint: SETUP_HINT });
  return Object.fromEntries(Object.entries(config).filter(([key]) => CONNECTION_KEYS.includes(key)));
}

export function writeCodexHome(home: string, { userHome, settings, catalog }: CodexSetup, system: string): void {
  const [catalogFile, systemFile] = [join(home, "models.json"), join(home, "system.txt")];
  mkdirSync(home);
  writeFileSync(catalogFile, catalog);
  writeFileSync(systemFile, system);
  const config = { model_catalog_json: catalogFile, model_instructions_file: systemFile, ...settings };
  writeFileSync(join(home, "config.toml"), stringify(config));
  if (!existsSync(join(userHome, "auth.json"))) return;
  try {
    for (const name of LOGIN_FILES) symlinkSync(join(userHome, name), join(home, name), "file");
  } catch {
    throw new SkilltrustError("llm-unavailable", "cannot create a symbolic link to Codex's login", {
      hint: "On Windows, turn on Developer Mode, or choose another provider with --llm.",
    });
  }
}
