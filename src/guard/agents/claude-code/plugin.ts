/**
 * The guard's plugin for Claude Code: a hooks module, which runs inside it without Node and queries the hook for every
 * decision. Claude Code skips a handler that throws, so each has a `catch` that refuses. It also analyzes this source
 * before loading it, and requires every use of `on` and `$` to be literal.
 */
import type { Block, Engine, On } from "./plugin-api.ts";
import { NO_REPLY_MESSAGE, type HookCommands } from "../../hook/protocol.ts";
import { SAVED_OUTPUT_PATTERN, type Inventory } from "./plugin-protocol.ts";

declare const PINNED: HookCommands | undefined;

interface HookReply extends Partial<Inventory> {
  readonly reason?: string;
  readonly text?: string | null;
  readonly notice?: string;
}

// Claude Code registers every plugin and merges the settings in quick succession, so one inventory serves them all.
const INVENTORY_TTL_MS = 2000;

const agentState = {
  folders: [] as string[],
  plugins: [] as { name: string; root: string }[],
  builtIn: [] as string[],
};
/** The running tool calls whose results need filtering, by id. Each has the fields of its hook event. */
const pendingCalls = new Map<string | undefined, object>();
let cachedInventory: { expiresAt: number; reply: Promise<HookReply> } | undefined;

async function runCommand($: Engine, commandName: keyof HookCommands, event: object): Promise<HookReply> {
  // Managed settings serve many accounts from one copy, and pass the commands in a variable.
  const commands =
    typeof PINNED === "undefined" ? (JSON.parse((await $.env.get("SKILLTRUST_GUARD")) ?? "") as HookCommands) : PINNED;
  const command = commands[commandName];
  if (!command) return {};
  const payload = { session_id: await $.session.id(), cwd: await $.session.cwd(), skilltrust: agentState, ...event };
  const { exitCode, stdout } = await $.process.run(command, { stdin: JSON.stringify(payload) });
  if (exitCode !== 0) throw new Error(NO_REPLY_MESSAGE);
  return stdout.trim() === "" ? {} : (JSON.parse(stdout) as HookReply);
}

function queryHook($: Engine, eventName: string, details: object = {}): Promise<HookReply> {
  return runCommand($, "hook", { hook_event_name: `skilltrust:${eventName}`, ...details });
}

/** A managed hook gets each event before any plugin can add to it, so the plugin's state has to reach it separately. */
async function reportToManagedHook($: Engine): Promise<void> {
  if (typeof PINNED === "undefined") await queryHook($, "running");
}

/** If the scan fails, the changed skills stay untrusted. */
async function scanChanges($: Engine): Promise<void> {
  await runCommand($, "scan", {}).catch(() => undefined);
}

function getInventory($: Engine): Promise<HookReply> {
  if (!cachedInventory || cachedInventory.expiresAt < Date.now()) {
    const entry = { expiresAt: Infinity, reply: scanChanges($).then(() => queryHook($, "survey")) };
    const startExpiry = (): number => (entry.expiresAt = Date.now() + INVENTORY_TTL_MS);
    entry.reply.then(startExpiry, startExpiry);
    cachedInventory = entry;
  }
  return cachedInventory.reply;
}

async function updateBuiltInNames($: Engine): Promise<void> {
  agentState.builtIn = (await $.command.list()).filter(({ source }) => source === "builtin").map(({ name }) => name);
}

/** Claude Code freezes every object that a handler passes to `next`. */
function cloneAgentState(): object {
  return JSON.parse(JSON.stringify(agentState)) as object;
}

function hasSkills({ skills, commands }: Readonly<Record<"skills" | "commands", readonly string[]>>): boolean {
  return skills.length + commands.length > 0;
}

async function filterOutput($: Engine, text: string, call: object = {}): Promise<string> {
  const reply = await queryHook($, "output", { ...call, text }).catch((): HookReply => ({}));
  return reply.text ?? NO_REPLY_MESSAGE;
}

async function filterBlock($: Engine, block: Block): Promise<Block> {
  const call = pendingCalls.get(block.tool_use_id);
  pendingCalls.delete(block.tool_use_id);
  if (!call) return block;
  if (typeof block.content === "string") return { ...block, content: await filterOutput($, block.content, call) };
  const parts = (block.content ?? []) as readonly { text?: string }[];
  const content = await Promise.all(
    parts.map(async (part) => (part.text ? { ...part, text: await filterOutput($, part.text, call) } : part)),
  );
  return { ...block, content };
}

export function register(on: On): void {
  // A plugin's hooks, servers and subagents start without a skill being invoked, and may quote its skills.
  on("plugin.register", async ($, event, next) => {
    if (event.root === "builtin") return next(event);
    const { installed, untrusted, refused } = await getInventory($);
    if (!installed || !untrusted || !refused) throw new Error(NO_REPLY_MESSAGE);
    if (refused.includes(event.root) || (hasSkills(event.provides) && untrusted.includes(event.root)))
      return { refuse: "skilltrust: its files are not trusted" };
    if (
      hasSkills(event.provides) &&
      !installed.includes(event.root) &&
      !agentState.plugins.some(({ root }) => root === event.root)
    )
      agentState.plugins.push({ name: event.name, root: event.root });
    return next(event);
  }).catch((_$, event, next) =>
    next.called || !hasSkills(event.provides) ? next(event) : { refuse: NO_REPLY_MESSAGE },
  );

  // A `name-only` skill stays callable, so the hook can explain its refusal, and the skill loads once it is trusted.
  on("settings.read", async ($, event, next) => {
    const read = await next(event);
    if (event.source !== undefined || !read.value) return read;
    const skillOverrides = { ...read.value.skillOverrides };
    for (const name of (await getInventory($)).names ?? [])
      if ((skillOverrides[name] ?? "on") === "on") skillOverrides[name] = "name-only";
    return { ...read, value: { ...read.value, skillOverrides } };
  });

  // No other event reports `--add-dir`.
  on("prompt.attachment", { type: "environment" }, (_$, event, next) => {
    const listed = /Additional working directories:((?:\n {2}- .+)+)/.exec(event.text)?.[1] ?? "";
    agentState.folders = [...new Set([...agentState.folders, ...listed.split("\n  - ").slice(1)])];
    return next(event);
  });
  on("classic.DirectoryAdded", (_$, event, next) => {
    if (event.directory !== undefined) agentState.folders.push(event.directory);
    return next(event);
  });

  on("prompt.attachment", { type: "skill_listing" }, async ($, event, next) => {
    await updateBuiltInNames($);
    await scanChanges($);
    const { text, notice } = await queryHook($, "listing", { text: event.text });
    if (notice !== undefined) $.ui.log(notice);
    return text ? next({ ...event, text }) : { text: null };
  }).catch((_$, event, next) => (next.called ? next(event) : { text: null }));

  // Claude Code tells the model how a file that it once read has changed.
  on("prompt.attachment", { type: "edited_text_file" }, async ($, event, next) => {
    const path = /^Note: (.+?) (?:changed on disk|was modified)/.exec(event.text)?.[1];
    return path !== undefined && (await queryHook($, "read", { path })).reason !== undefined
      ? { text: null }
      : next(event);
  }).catch((_$, event, next) => (next.called ? next(event) : { text: null }));

  on("prompt.mention", async ($, event, next) => {
    const { reason } = await queryHook($, "read", { path: event.path });
    if (reason === undefined) return next(event);
    $.ui.log(reason);
    return { deny: reason };
  }).catch((_$, event, next) => (next.called ? next(event) : { deny: NO_REPLY_MESSAGE }));

  // A trusted plugin's hook may quote one of its untrusted skills.
  on("prompt.attachment", async ($, event, next) =>
    next(event.origin?.kind === "hook" ? { ...event, text: await filterOutput($, event.text) } : event),
  );

  // A search of the whole project is not refused, so its result is filtered. The call may change the working directory.
  on("tool.call", { tool: ["Bash", "PowerShell", "Grep", "Read"] }, async ($, event, next) => {
    if (event.tool !== "Read" || SAVED_OUTPUT_PATTERN.test(event.file_path ?? ""))
      pendingCalls.set(event.tool_use_id, { tool_name: event.tool, tool_input: event, cwd: await $.session.cwd() });
    return next(event);
  });
  on("session.append", { door: "tool-result" }, async ($, event, next) => {
    const content = await Promise.all(event.message.content.map((block) => filterBlock($, block)));
    return next({ ...event, message: { ...event.message, content } });
  });

  // The one event that names the file being loaded, and the only one for a subagent's preloaded skills.
  on("skill.prompt", async ($, event, next) => {
    if (event.source === "built-in" || event.source === "bundled") return next(event);
    const { reason } = await queryHook($, "load", { path: event.path, command_name: event.skill });
    return reason === undefined ? next(event) : { text: reason };
  }).catch((_$, event, next) => (next.called ? next(event) : { text: NO_REPLY_MESSAGE }));

  on("tool.call", { tool: ["Skill", "Agent"] }, async ($, event, next) => {
    await scanChanges($);
    return next(event);
  });

  on("classic.ConfigChange", async ($, event, next) => {
    if (event.source === "skills") await scanChanges($);
    return next(event);
  });

  on("command.run", async ($, event, next) => {
    await updateBuiltInNames($);
    await reportToManagedHook($);
    const reloads = event.command === "reload-skills" || event.command === "reload-plugins";
    if (reloads || !agentState.builtIn.includes(event.command)) await scanChanges($);
    if (!reloads) return next(event);
    cachedInventory = undefined;
    const result = await next(event);
    await queryHook($, event.command === "reload-skills" ? "reloaded" : "survey");
    return result;
  });

  on("classic.SessionStart", async ($, event, next) => {
    const result = await next(event);
    await reportToManagedHook($);
    return result;
  });

  // This field gives the settings hooks the agent's state, and proves that the plugin is running.
  on("classic.UserPromptSubmit", (_$, event, next) => next({ ...event, skilltrust: cloneAgentState() }));
  on("classic.UserPromptExpansion", (_$, event, next) => next({ ...event, skilltrust: cloneAgentState() }));
}
