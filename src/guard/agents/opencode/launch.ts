/** Starts opencode so that a project's config cannot remove the guard's plugin. */
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import type { Environment } from "../../../storage/environment.ts";
import { listAncestors } from "../../../storage/paths.ts";
import { readFileIfPresent } from "../../../storage/read-file.ts";
import { SkilltrustError } from "../../../util/errors.ts";
import { ignoreErrors } from "../../../util/ignore-errors.ts";
import { getAgentPath } from "../../agent-profile.ts";
import { HookContext } from "../../hook/context.ts";
import { formatWithheldNotice } from "../../hook/messages.ts";
import { refuseToolCall } from "../../hook/tool-calls.ts";
import { getAgentVersion } from "../../probe/sandbox.ts";
import type { DisablingSetting, Launch, LaunchRequest } from "../../setup/agent-setup.ts";
import { renderClientPlugin } from "../../setup/client-plugin.ts";
import { getJsonValue, replaceJsonItems } from "../../setup/settings-text.ts";
import { isVersion1, PLUGIN_FILE, PLUGIN_ID, profile } from "./profile.ts";

const CONFIG_FILES = [".", ".opencode"].flatMap((directory) =>
  ["opencode.json", "opencode.jsonc"].map((name) => join(directory, name)),
);
const SUBCOMMANDS_WITHOUT_CONVERSATION = new Set(
  "upgrade update uninstall api debug auth providers mcp plugin models stats session export import reload pair completion".split(
    " ",
  ),
);
/** These are a server, or connect to one, so they take no `--standalone`. */
const SERVER_SUBCOMMANDS = new Set(["acp", "serve", "service"]);

export function startsConversation(args: readonly string[]): boolean {
  const [first = ""] = args;
  return !SUBCOMMANDS_WITHOUT_CONVERSATION.has(first) && !["--version", "-v", "--help", "-h"].includes(first);
}

/** opencode substitutes these before it parses a file, so they can stand for any key or value. */
const SUBSTITUTION = /\{(?:env|file):/;

/** The settings with which `text` may remove the plugin from opencode 2. */
function listDisablingKeys(text: string): string[] {
  const config = ignoreErrors(() => getJsonValue(text, []));
  if (config === undefined) return SUBSTITUTION.test(text) ? ["a substitution outside a string"] : [];
  const listKeys = (value: unknown): string[] =>
    Object.entries(value ?? {}).flatMap(([key, entries]: [string, unknown]) => {
      const json = JSON.stringify(entries);
      if (SUBSTITUTION.test(key)) return "a substitution in a key";
      if (key === "experimental") return listKeys(entries);
      if (!["plugin", "plugins", "policies"].includes(key)) return [];
      const markers = key === "policies" ? ['"integration.use"'] : ['"-*"', `"-${PLUGIN_ID}"`];
      return SUBSTITUTION.test(json) || markers.some((marker) => json.includes(marker)) ? key : [];
    });
  return listKeys(config);
}

export function findDisablingSettings({ cwd }: Environment): DisablingSetting[] {
  return listAncestors(cwd)
    .flatMap((directory) => CONFIG_FILES.map((name) => join(directory, name)))
    .flatMap((file) => {
      const keys = listDisablingKeys(ignoreErrors(() => readFileIfPresent(file))?.toString() ?? "");
      return [...new Set(keys)].map((key) => ({ file, setting: `${key} (in opencode 2)` }));
    });
}

/** opencode 2 applies `plugins` in load order and `policies` in reverse, so each override needs its own source. */
function overrideVersion2(
  request: LaunchRequest,
  pluginPath: string,
  mayBeDisabled: boolean,
): Pick<Launch, "args" | "variables"> {
  const { args, environment, installed } = request;
  const { OPENCODE_CONFIG: userFile, OPENCODE_CONFIG_CONTENT: content = "" } = environment.variables;
  if (userFile && mayBeDisabled)
    throw new SkilltrustError("guard-undone", "this project's config may disable the guard", {
      hint: "To let skilltrust override it, unset OPENCODE_CONFIG. For the cause: skilltrust guard status",
    });
  const policies = [{ action: "integration.use", resource: `plugin:${pluginPath}`, effect: "allow" }];
  const variables = {
    OPENCODE_CONFIG: userFile || request.saveFile("opencode.json", JSON.stringify({ policies })),
    OPENCODE_CONFIG_CONTENT: replaceJsonItems(content, ["plugins"], () => false, [
      ...(installed ? [] : [pluginPath]),
      PLUGIN_ID,
    ]),
  };
  // The background service has the variables of whichever process started it.
  const [first = ""] = args;
  const keepsServer = SERVER_SUBCOMMANDS.has(first) || args.some((arg) => /^--(?:standalone|server)(?:=|$)/.test(arg));
  const index = first === "run" || first === "mini" ? 1 : 0;
  return { variables, args: keepsServer ? args : args.toSpliced(index, 0, "--standalone") };
}

/** opencode 2 pastes each `run --file` into the prompt without its path, so the plugin cannot evaluate it. */
async function checkAttachments(context: HookContext, args: readonly string[]): Promise<void> {
  const options = { file: { type: "string", short: "f", multiple: true } } as const;
  const path = parseArgs({ args: [...args], options, strict: false }).values.file;
  const refusal = path && (await refuseToolCall(context, "read", { path }));
  if (refusal) throw new SkilltrustError("guard-undone", refusal.reason);
}

export async function createLaunch(request: LaunchRequest): Promise<Launch> {
  const { args, environment, installed } = request;
  const context = new HookContext(environment, profile);
  await checkAttachments(context, args);
  const statuses = await context.listTrustStatuses();
  // `opencode run` shows no notice from a plugin.
  const warning = formatWithheldNotice(statuses.filter(({ decision }) => !decision.trusted));
  const launch = { args, variables: { OPENCODE_PURE: "0" }, disabled: [], warning };
  // An argument may name the project's directory.
  const directories = [".", ...args].map((arg) => resolve(environment.cwd, arg)).filter((path) => existsSync(path));
  const mayBeDisabled = directories.some((cwd) => findDisablingSettings({ ...environment, cwd }).length > 0);
  if (installed && !mayBeDisabled) return launch;

  const file = installed
    ? getAgentPath(environment, profile, PLUGIN_FILE)
    : request.saveFile("index.js", renderClientPlugin(request, profile));
  const version = await getAgentVersion(environment, profile);
  if (version === undefined) throw new SkilltrustError("guard-broken", "could not start opencode to read its version");
  if (!isVersion1(version))
    return { ...launch, ...overrideVersion2(request, installed ? file : dirname(file), mayBeDisabled) };
  if (installed) return launch;
  const content = environment.variables["OPENCODE_CONFIG_CONTENT"] ?? "";
  const config = replaceJsonItems(content, ["plugin"], () => false, [pathToFileURL(file).href]);
  return { ...launch, variables: { ...launch.variables, OPENCODE_CONFIG_CONTENT: config } };
}
