/** The guard's extension for pi, which reads descriptions at a start or a reload, and a body from disk at each use. */
/* oxlint-disable no-restricted-properties -- This is an entry point, inside pi's process. */
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { HookClient } from "../../hook/client.ts";
import type { ListedSkill, PluginSettings } from "../../hook/protocol.ts";

declare const PINNED: PluginSettings;

interface Context {
  readonly cwd: string;
  readonly hasUI: boolean;
  readonly ui: { notify(message: string, level: "warning"): void };
}
interface ToolEvent {
  readonly toolName: string;
  readonly input: { readonly path?: unknown };
}
interface Events {
  session_start: object;
  input: { readonly text: string };
  before_agent_start: { readonly systemPromptOptions: { skills: { name: string; filePath: string }[] } };
  tool_call: ToolEvent;
  tool_result: ToolEvent & { readonly content: readonly { readonly text?: string }[] };
}
interface Command {
  readonly name: string;
  readonly source: string;
  readonly sourceInfo: { readonly path: string };
}
interface ExtensionApi {
  on<Name extends keyof Events>(name: Name, handler: (event: Events[Name], context: Context) => Promise<unknown>): void;
  getCommands(): Command[];
}

const SKILL_PREFIX = "skill:";

function showWarning({ hasUI, ui }: Context, message: string): void {
  if (hasUI) ui.notify(message, "warning");
  else process.stderr.write(`${message}\n`);
}

/** pi accepts a file URL, and tries other spellings of a path that does not exist. */
function addPathSpellings(input: ToolEvent["input"], cwd: string): object {
  if (typeof input.path !== "string") return input;
  const path = input.path.startsWith("file://") ? fileURLToPath(input.path) : input.path;
  const spellings = [path, path.replace(/\p{Space_Separator}/gu, " ")]
    .flatMap((each) => [each, each.normalize("NFD"), each.replace(/ (?=[AP]M\.)/gi, "\u202F")])
    .flatMap((each) => [each, each.replaceAll("'", "\u2019")]);
  const existing = spellings.filter((each) => each.startsWith("~") || existsSync(resolve(cwd, each)));
  return { ...input, path: [...new Set([path, ...existing])] };
}

export default function registerGuard(pi: ExtensionApi): void {
  for (const [name, value] of Object.entries(PINNED.pythonVariables)) process.env[name] ||= value;
  // pi calls this function again when it reloads its skills, so the client lives as long as they do.
  let client: HookClient | undefined;
  let shownNotice: string | undefined;
  const getClient = ({ cwd }: Context): HookClient => (client ??= new HookClient(PINNED, cwd));
  const toListedSkill = ({ name, sourceInfo: { path } }: Command): ListedSkill => ({
    name: name.slice(SKILL_PREFIX.length),
    path,
  });

  /** Returns the refusal of each skill, and shows the notice when it has changed. */
  async function checkListing(
    context: Context,
    skills: readonly ListedSkill[],
    wasReloaded: boolean,
  ): Promise<readonly (string | null)[]> {
    await getClient(context).scanChanges();
    const { refusals, notice } = await getClient(context).checkSkills(skills, wasReloaded);
    if (notice !== undefined && notice !== shownNotice) showWarning(context, notice);
    shownNotice = notice;
    return refusals;
  }

  /** pi expands `/skill:name` and prompt templates after the `input` event, and `@file` arguments before it. */
  async function refuseInput(text: string, context: Context): Promise<string | undefined> {
    const hook = getClient(context);
    const names = [text.split(" ", 1)[0], text.split(/\s/, 1)[0]];
    const commands = pi.getCommands().filter(({ name }) => names.includes(`/${name}`));
    const skills = commands.filter(({ source }) => source === "skill").map(toListedSkill);
    if (skills.length > 0) {
      await hook.scanChanges();
      const { refusals } = await hook.checkSkills(
        skills.map((skill) => ({ ...skill, isLoading: true })),
        false,
      );
      return refusals.find((refusal) => refusal !== null);
    }
    const path = [
      ...commands.flatMap(({ source, sourceInfo }) => (source === "prompt" ? sourceInfo.path : [])),
      ...Array.from(text.matchAll(/<file name="(.+?)">/g), ([, file = ""]) => file),
    ];
    return path.length === 0 ? undefined : hook.refuseToolCall("read", { path });
  }

  pi.on("session_start", async (_event, context) => {
    const skills = pi.getCommands().filter(({ source }) => source === "skill");
    await checkListing(context, skills.map(toListedSkill), client === undefined);
  });
  pi.on("before_agent_start", async ({ systemPromptOptions: options }, context) => {
    const { skills } = options;
    // pi continues after an exception in this handler.
    options.skills = [];
    const refusals = await checkListing(
      context,
      skills.map(({ name, filePath }) => ({ name, path: filePath })),
      false,
    );
    options.skills = skills.filter((_, index) => refusals[index] === null);
  });
  pi.on("input", async ({ text }, context) => {
    const reason = await refuseInput(text, context);
    if (reason === undefined) return undefined;
    showWarning(context, reason);
    if (!context.hasUI) process.exitCode = 1;
    return { action: "handled" };
  });
  pi.on("tool_call", async ({ toolName, input }, context) => {
    const hook = getClient(context);
    if (toolName === "read" && /skill\.md$/i.test(String(input.path))) await hook.scanChanges();
    const reason = await hook.refuseToolCall(toolName, addPathSpellings(input, context.cwd));
    return reason === undefined ? undefined : { block: true, reason };
  });
  pi.on("tool_result", async ({ toolName, input, content }, context) => {
    const output = content.flatMap(({ text }) => text ?? []).join("\n");
    const text = await getClient(context).filterToolOutput(toolName, addPathSpellings(input, context.cwd), output);
    return text === output ? undefined : { content: [{ type: "text", text }] };
  });
}
