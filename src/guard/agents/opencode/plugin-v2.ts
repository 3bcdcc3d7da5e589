/** The hooks for opencode 2, which watches its skill directories and lets a plugin edit the skills in memory. */
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { ignoreErrors } from "../../../util/ignore-errors.ts";
import { HookClient } from "../../hook/client.ts";
import type { PluginSettings } from "../../hook/protocol.ts";

interface Skill {
  id: string;
  name: string;
  path: string;
  content: string;
  description?: string;
  autoinvoke?: boolean;
}
interface Registration {
  dispose(): Promise<void>;
}
interface HookDomain<Events> {
  hook<Name extends keyof Events>(name: Name, callback: (event: Events[Name]) => unknown): Promise<Registration>;
}
interface PromptEvent {
  readonly sessionID: string;
  readonly prompt: { text: string; files?: { uri: string }[]; skills?: { id: string }[] };
}
interface TextPart {
  readonly text?: string;
}
interface RequestEvent {
  system: TextPart[];
  messages: { content: TextPart[] }[];
}
interface ToolEvent {
  readonly tool: string;
  readonly input?: { readonly id?: string };
  result?: { readonly content?: string | readonly TextPart[]; readonly metadata?: object };
}
const REQUEST_HOOKS = ["context", "compaction", "generate", "title"] as const;

export interface ContextV2 {
  readonly location: { readonly directory: string };
  readonly event: { subscribe(options: { signal: AbortSignal }): AsyncIterable<{ type: string }> };
  readonly skill: {
    list(): Promise<{ data: Skill[] }>;
    reload(): Promise<void>;
    transform(callback: (editor: { list(): readonly Skill[] }) => void): Promise<Registration>;
  };
  readonly session: HookDomain<{ prompt: PromptEvent } & Record<(typeof REQUEST_HOOKS)[number], RequestEvent>> & {
    synthetic(message: { sessionID: string; text: string; description: string; resume: boolean }): Promise<unknown>;
  };
  readonly tool: HookDomain<Record<"execute.before" | "execute.after", ToolEvent>>;
  readonly shell: HookDomain<{ "create.before": { env: Record<string, string | undefined> } }>;
}

const UNCHECKED = "skilltrust withheld this skill: it has just changed. Try again.";
const WITHHELD_TEXT = "(withheld by skilltrust)";
const PLACEHOLDER_FILE = "withheld-by-skilltrust";

const getVersionKey = ({ id, name, path, description, content }: Skill): string =>
  JSON.stringify([id, name, path, description, content]);
const isBuiltIn = ({ path }: Skill): boolean => path.startsWith("/builtin/");
const isPlaceholder = ({ path }: Skill): boolean => path.endsWith(PLACEHOLDER_FILE);

/** The hook hashes the file, so its verdict applies only if opencode holds the same text. */
function matchesFile({ path, content }: Skill): boolean {
  return ignoreErrors(() => readFileSync(path, "utf8"))?.includes(content.trim()) ?? true;
}

/** Replaces each skill with a placeholder, until the hook has approved that version of it. */
class SkillFilter {
  /** The versions that the last check refused. */
  withheldSkills: Skill[] = [];
  notice: string | undefined;
  readonly #context: ContextV2;
  readonly #hook: HookClient;
  /** The input of the last run of the transform. */
  #skills: Skill[] = [];
  /** By version key. Null for a trusted version. */
  #refusals = new Map<string, string | null>();
  #registration: Registration | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(context: ContextV2, hook: HookClient) {
    this.#context = context;
    this.#hook = hook;
  }

  #replaceUntrusted(skills: readonly Skill[]): void {
    const evaluated = skills.filter((skill) => !isBuiltIn(skill) && !isPlaceholder(skill));
    this.#skills = evaluated.map((skill) => ({ ...skill }));
    for (const skill of evaluated) {
      const refusal = this.#refusals.get(getVersionKey(skill));
      if (refusal === null) continue;
      const content = refusal ?? UNCHECKED;
      // The user's menu shows the reason. The model's listing omits the skill, and another path lists no files.
      const path = join(dirname(skill.path), PLACEHOLDER_FILE);
      Object.assign(skill, { name: skill.id, description: content, content, path, autoinvoke: false });
    }
  }

  /**
   * Transforms run in the order of registration, and opencode registers the one that adds skills after every plugin's
   * `setup`, and again when plugins change. So this one is registered again whenever a skill has bypassed it.
   */
  async #registerLast(): Promise<void> {
    const { data } = await this.#context.skill.list();
    const known = new Set(this.#skills.map(getVersionKey));
    const wasFiltered = (skill: Skill): boolean =>
      isBuiltIn(skill) || isPlaceholder(skill) || known.has(getVersionKey(skill));
    if (this.#registration && data.every(wasFiltered)) return;
    const previous = this.#registration;
    this.#registration = await this.#context.skill.transform((editor) => this.#replaceUntrusted(editor.list()));
    await previous?.dispose();
    await this.#context.skill.list();
  }

  /** `loadingIds`: the skills whose body is about to be sent. `ifChanged` skips the query when all have a verdict. */
  update({ loadingIds = [] as readonly (string | undefined)[], ifChanged = false } = {}): Promise<void> {
    const result = this.#queue.then(() => this.#update(loadingIds, ifChanged));
    this.#queue = result.catch(() => undefined);
    return result;
  }

  async #update(loadingIds: readonly (string | undefined)[], ifChanged: boolean): Promise<void> {
    await this.#registerLast();
    const skills = this.#skills;
    const hasChanged = skills.some((skill) => !this.#refusals.has(getVersionKey(skill)));
    if (ifChanged && !hasChanged) return;
    await this.#hook.scanChanges();
    const listed = skills.map(({ id, path }) => ({ name: id, path, isLoading: loadingIds.includes(id) }));
    const { refusals, notice } = await this.#hook.checkSkills(listed, hasChanged);
    const previous = this.#refusals;
    this.#refusals = new Map(
      skills.map((skill, index) => [getVersionKey(skill), refusals[index] ?? (matchesFile(skill) ? null : UNCHECKED)]),
    );
    this.notice = notice;
    this.withheldSkills = skills.filter((skill) => this.#refusals.get(getVersionKey(skill)) !== null);
    if ([...this.#refusals].some(([key, refusal]) => previous.get(key) !== refusal)) await this.#context.skill.reload();
  }
}

/**
 * A session stores each listing and loaded skill, so it may hold a skill that was blocked since, or that a client
 * activated before the transform was registered.
 */
function removeSkillText(text: string, { name, description, content }: Skill): string {
  if (text.trim() === content.trim()) return WITHHELD_TEXT;
  return text
    .replaceAll(`<name>${name}</name>\n    <description>${description}</description>`, WITHHELD_TEXT)
    .replaceAll(`# Skill: ${name}\n\n${content.trim()}`, WITHHELD_TEXT);
}

async function filterRequest(request: RequestEvent, filterText: (text: string) => Promise<string>): Promise<void> {
  const filterPart = async (part: TextPart): Promise<TextPart> => {
    const text = part.text && (await filterText(part.text));
    return text === part.text ? part : { ...part, text };
  };
  request.system = await Array.fromAsync(request.system, filterPart);
  for (const message of request.messages) message.content = await Array.fromAsync(message.content, filterPart);
}

/** Returns the plugin's cleanup function. */
export async function registerHooks(settings: PluginSettings, context: ContextV2): Promise<() => void> {
  const hook = new HookClient(settings, context.location.directory);
  const filter = new SkillFilter(context, hook);
  const noticeBySession = new Map<string, string>();
  const filteredOutputs = new Map<string, string>();

  async function filterMessageText(text: string): Promise<string> {
    // The output of a background command arrives as a message, which every later request repeats.
    if (text.startsWith("<shell ") && !filteredOutputs.has(text))
      filteredOutputs.set(text, await hook.filterText(text));
    return filter.withheldSkills.reduce(removeSkillText, filteredOutputs.get(text) ?? text);
  }

  await context.session.hook("prompt", async ({ sessionID, prompt }) => {
    await filter.update({ loadingIds: prompt.skills?.map(({ id }) => id) });
    for (const file of prompt.files ?? []) {
      if (!/^file:/i.test(file.uri)) continue;
      const reason = await hook.refuseToolCall("read", { path: fileURLToPath(file.uri) });
      if (reason !== undefined) file.uri = `data:text/plain,${encodeURIComponent(reason)}`;
    }
    const { notice } = filter;
    if (notice === undefined || noticeBySession.get(sessionID) === notice) return;
    noticeBySession.set(sessionID, notice);
    // Only the user sees `description`, and only the model sees `text`.
    const message = {
      sessionID,
      description: notice,
      text: "skilltrust is withholding untrusted skills.",
      resume: false,
    };
    await context.session.synthetic(message).catch(() => undefined);
  });
  for (const name of REQUEST_HOOKS) {
    await context.session.hook(name, async (request) => {
      await filter.update({ ifChanged: true });
      await filterRequest(request, filterMessageText);
    });
  }
  await context.tool.hook("execute.before", async ({ tool, input }) => {
    if (tool === "skill") return filter.update({ loadingIds: [input?.id] });
    const reason = await hook.refuseToolCall(tool, input);
    if (reason !== undefined) throw new Error(reason);
  });
  await context.tool.hook("execute.after", async (event) => {
    const { content = "", metadata } = event.result ?? {};
    const output = typeof content === "string" ? content : content.map(({ text = "" }) => text).join("\n");
    const filtered = await hook.filterToolOutput(event.tool, event.input, output);
    if (filtered !== output) event.result = { content: filtered, metadata };
  });
  await context.shell.hook("create.before", ({ env }) => {
    for (const [name, value] of Object.entries(settings.pythonVariables)) env[name] ||= value;
  });

  // A client can activate a skill without a prompt, so the filter also follows opencode's own reloads.
  const controller = new AbortController();
  const followReloads = async (): Promise<void> => {
    for await (const { type } of context.event.subscribe({ signal: controller.signal }))
      if (type === "skill.updated") await filter.update({ ifChanged: true });
  };
  followReloads().catch(() => undefined);
  return () => controller.abort();
}
