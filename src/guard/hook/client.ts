/** Queries the hook from a plugin that runs inside an agent. A query that gets no reply is a refusal. */
import { execFile, execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import {
  NO_REPLY_MESSAGE,
  type CommandLine,
  type ListedSkill,
  type PluginSettings,
  type SkillListReply,
} from "./protocol.ts";

const PROCESS_OPTIONS = { timeout: 60_000, maxBuffer: 2 ** 28, encoding: "utf8" } as const;

type HookReply<Fields> = Partial<Fields> & { readonly reason?: string };

function parseReply(stdout: string): object {
  return stdout.trim() === "" ? {} : (JSON.parse(stdout) as object);
}

/** One instance is one conversation for the hook, so it must live as long as the agent's cache of skills. */
export class HookClient {
  readonly #settings: PluginSettings;
  readonly #baseEvent: object;

  constructor(settings: PluginSettings, cwd: string) {
    this.#settings = settings;
    this.#baseEvent = { session_id: randomUUID(), cwd };
  }

  #runCommand([program, ...args]: CommandLine, event: object): Promise<object> {
    return new Promise<string>((resolve, reject) => {
      const child = execFile(program, args, PROCESS_OPTIONS, (error, stdout) =>
        error ? reject(error) : resolve(stdout),
      );
      child.stdin?.on("error", reject).end(JSON.stringify({ ...this.#baseEvent, ...event }));
    })
      .then(parseReply)
      .catch(() => ({ reason: NO_REPLY_MESSAGE }));
  }

  query<Fields>(event: object): Promise<HookReply<Fields>> {
    return this.#runCommand(this.#settings.hook, event);
  }

  /** For a caller that cannot wait for a promise. Returns the refusal, if any. */
  refuseEventSync(event: object): string | undefined {
    const [program, ...args] = this.#settings.hook;
    const input = JSON.stringify({ ...this.#baseEvent, ...event });
    try {
      const reply: HookReply<object> = parseReply(
        execFileSync(program, args, { ...PROCESS_OPTIONS, input, stdio: "pipe" }),
      );
      return reply.reason;
    } catch {
      return NO_REPLY_MESSAGE;
    }
  }

  /** Does nothing unless the guard was installed with `--auto-scan`. */
  async scanChanges(event: object = {}): Promise<void> {
    if (this.#settings.scan) await this.#runCommand(this.#settings.scan, event);
  }

  /** `wasReloaded`: the agent has read its skills from disk again since the previous call. */
  async checkSkills(skills: readonly ListedSkill[], wasReloaded: boolean): Promise<SkillListReply> {
    const event = { hook_event_name: "SkillList", skills, source: wasReloaded ? "reload" : undefined };
    const { refusals, notice, reason = NO_REPLY_MESSAGE } = await this.query<SkillListReply>(event);
    return refusals ? { refusals, notice } : { refusals: skills.map(() => reason), notice: reason };
  }

  async refuseToolCall(toolName: string, input: unknown): Promise<string | undefined> {
    if (!Object.hasOwn(this.#settings.toolEffects, toolName)) return undefined;
    return (await this.query({ hook_event_name: "PreToolUse", tool_name: toolName, tool_input: input })).reason;
  }

  /** As `filterToolOutput`, for output whose tool call is unknown. */
  async filterText(output: string): Promise<string> {
    const { reason = NO_REPLY_MESSAGE, text } = await this.query<{ text: string }>({
      hook_event_name: "Text",
      text: output,
    });
    return text ?? reason;
  }

  /** Returns the text that the model may see: `output` itself, a filtered copy, or a refusal. */
  async filterToolOutput(toolName: string, input: unknown, output: string): Promise<string> {
    // A read may be of a file in which the agent saved a search's output.
    if (output === "" || !["search", "shell", "read"].includes(this.#settings.toolEffects[toolName] ?? ""))
      return output;
    const event = { hook_event_name: "PostToolUse", tool_name: toolName, tool_input: input, text: output };
    const { reason, text } = await this.query<{ text: string }>(event);
    return reason ?? text ?? output;
  }
}
