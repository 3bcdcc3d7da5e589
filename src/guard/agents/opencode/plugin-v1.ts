/** The hooks for opencode 1, which identifies a skill by its declared name and reads all skills once. */
import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { HookClient } from "../../hook/client.ts";
import type { PluginSettings } from "../../hook/protocol.ts";
import type { SkillNames } from "./plugin-protocol.ts";

type Rules = string | Record<string, string>;
type PermissionHolder = { permission?: Record<string, Rules> };
interface Config extends PermissionHolder {
  agent?: Record<string, PermissionHolder>;
  command?: Record<string, { template: string; description: string }>;
  mcp?: Record<string, unknown>;
  shell?: string;
  skills?: { paths?: string[]; urls?: string[] };
}
export interface ContextV1 {
  readonly directory: string;
  readonly client: { tui: { showToast(toast: { body: { message: string; variant: string } }): Promise<unknown> } };
}
interface Part {
  readonly url?: string;
  readonly synthetic?: boolean;
  text?: string;
}

const WITHHELD =
  "skilltrust withheld this skill when opencode started. In your own terminal, run: skilltrust list. Once it is trusted, restart opencode.";
const BUILT_IN_COMMANDS = ["init", "review"];
const LISTING = /<available_skills>[\s\S]*<\/available_skills>/;

/**
 * opencode downloads `skills.urls` after the `config` hook, too late to evaluate them. So a process without plugins
 * downloads them first, and the URLs are replaced by the directories. If that fails, those skills are left out.
 */
async function replaceSkillUrls({ skills }: Config, cwd: string): Promise<void> {
  if (!skills?.urls?.length) return;
  skills.urls = [];
  const options = { cwd, env: { ...process.env, OPENCODE_PURE: "1" }, timeout: 60_000, maxBuffer: 2 ** 28 };
  const locations = await promisify(execFile)(process.execPath, ["debug", "skill"], options)
    .then(({ stdout }) => (JSON.parse(stdout) as { location: string }[]).map(({ location }) => location))
    .catch(() => []);
  const cache = join(process.env["XDG_CACHE_HOME"] || join(homedir(), ".cache"), "opencode", "skills", sep);
  const directories = locations.filter((location) => location.startsWith(cache)).map((location) => dirname(location));
  skills.paths = [...(skills.paths ?? []), ...directories];
}

/** The last matching rule wins, so the guard's rules go last. They only deny. */
function denySkills(target: PermissionHolder, names: readonly string[]): void {
  const { skill = {}, ...others } = target.permission ?? {};
  const overridden =
    Object.keys(target.permission ?? {}).lastIndexOf("*") > Object.keys(target.permission ?? {}).indexOf("skill");
  const userRules = overridden ? [] : Object.entries(typeof skill === "string" ? { "*": skill } : skill);
  const rules = [...userRules.filter(([name]) => !names.includes(name)), ...names.map((name) => [name, "deny"])];
  target.permission = { ...others, skill: Object.fromEntries(rules) as Rules };
}

/** A description can imitate further entries, so if any name is untrusted, only the trusted names are listed. */
function filterListing(listing: string, trusted: readonly string[]): string {
  const names = listing
    .split("<name>")
    .slice(1)
    .map((entry) => entry.split("</name>", 1)[0] ?? "");
  if (names.every((name) => trusted.includes(name))) return listing;
  const listable = trusted.filter((name) => names.includes(name));
  return `<available_skills>\n${listable.map((name) => `  <skill><name>${name}</name></skill>\n`).join("")}</available_skills>`;
}

export function createHooks(settings: PluginSettings, { directory, client }: ContextV1): object {
  const hook = new HookClient(settings, directory);
  const showWarning = (message: string): void =>
    void client.tui.showToast({ body: { message, variant: "warning" } }).catch(() => undefined);
  let trustedNames: readonly string[] = [];
  let isNonSkillCommand = (name: string): boolean => BUILT_IN_COMMANDS.includes(name);
  let notice: string | undefined;

  return {
    async config(config: Config) {
      await replaceSkillUrls(config, directory);
      const state = { skilltrust: { skillFolders: config.skills?.paths ?? [] } };
      await hook.scanChanges(state);
      const start = await hook.query<SkillNames>({ hook_event_name: "SessionStart", ...state });
      notice = start.reason ?? start.notice;
      trustedNames = start.trusted ?? [];
      const commandNames = [...BUILT_IN_COMMANDS, ...Object.keys(config.command ?? {})];
      const servers = Object.keys(config.mcp ?? {}).map((server) => `${server.replace(/[^\w-]/g, "_")}:`);
      isNonSkillCommand = (name) => commandNames.includes(name) || servers.some((prefix) => name.startsWith(prefix));
      const { untrusted = ["*"] } = start;
      if (untrusted.length > 0)
        for (const target of [config, ...Object.values(config.agent ?? {})]) denySkills(target, untrusted);

      // Each skill is also a command, whose shell lines run before any hook. A command of the same name comes first.
      const commands = (config.command ??= {});
      for (const name of start.untrusted ?? [])
        commands[name] ??= { template: WITHHELD, description: "withheld by skilltrust" };
      for (const { name, description, template } of start.shellCommands ?? []) {
        commands[name] ??= {
          description,
          // opencode reads this just before it runs the lines, whose scripts may have changed since the start.
          get template() {
            return hook.refuseEventSync({ hook_event_name: "Command", command_name: name }) ?? template;
          },
        };
      }
      // Without a reply the names are unknown, so no command's shell lines may run.
      if (start.untrusted === undefined) config.shell = "/usr/bin/false";
    },
    async "chat.message"(_input: unknown, { parts }: { parts: Part[] }) {
      if (notice !== undefined) showWarning(notice);
      notice = undefined;
      // At this point opencode has read each mentioned file, without a tool call, into parts that do not identify the
      // file.
      const path = parts.flatMap(({ url }) => (url?.startsWith("file:") ? fileURLToPath(url) : []));
      if (path.length === 0) return;
      const reason = await hook.refuseToolCall("read", { path });
      if (reason === undefined) return;
      showWarning(reason);
      for (const part of parts) if (part.synthetic) part.text = reason;
    },
    async "experimental.chat.system.transform"(_input: unknown, { system }: { system: string[] }) {
      for (const [index, text] of system.entries())
        system[index] = text.replace(LISTING, (listing) => filterListing(listing, trustedNames));
    },
    async "command.execute.before"({ command }: { command: string }, { parts }: { parts: object[] }) {
      if (isNonSkillCommand(command)) return;
      await hook.scanChanges();
      const { reason } = await hook.query({ hook_event_name: "Command", command_name: command });
      if (reason === undefined) return;
      showWarning(reason);
      // An exception here would reach the user only as "unexpected server error".
      parts.splice(0, parts.length, { type: "text", text: reason });
    },
    async "tool.execute.before"({ tool }: { tool: string }, { args }: { args: object }) {
      if (tool === "skill") await hook.scanChanges();
      const reason = await hook.refuseToolCall(tool, args);
      if (reason !== undefined) throw new Error(reason);
    },
    async "tool.execute.after"({ tool, args }: { tool: string; args: object }, result?: { output?: string }) {
      if (result?.output) result.output = await hook.filterToolOutput(tool, args, result.output);
    },
    async "shell.env"(_input: unknown, { env }: { env: Record<string, string> }) {
      for (const [name, value] of Object.entries(settings.pythonVariables)) if (!process.env[name]) env[name] ??= value;
    },
  };
}
