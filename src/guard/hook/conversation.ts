/**
 * The guard's state for one conversation. An agent caches a skill's text, so the bytes on disk are not all that might
 * load. Hooks run concurrently, so the file is an append-only log.
 */
import { appendFileSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod/mini";
import { STORED_DIRECTORIES } from "../../storage/directories.ts";
import type { Environment } from "../../storage/environment.ts";
import { STORED_LINES, type StoredLine } from "../../storage/formats.ts";
import { readFileIfPresent } from "../../storage/read-file.ts";
import { sha256 } from "../../storage/sha256.ts";
import type { AgentProfile } from "../agent-profile.ts";

const noteSchema = STORED_LINES.conversationNote();

/** The state that an agent reports about itself, which is not on disk. */
export const agentStateSchema = z.pick(noteSchema, {
  folders: true,
  skillFolders: true,
  plugins: true,
  builtIn: true,
});

type Note = Omit<StoredLine<"conversationNote">, "format">;
export type SkillVersion = NonNullable<Note["untrusted"]>[number];
export type AgentState = z.infer<typeof agentStateSchema>;

export const RETENTION_MS = 30 * 86_400_000;
const PRUNE_THRESHOLD = 200;

export class Conversation {
  /** Undefined when the guard did not see the conversation begin, or its log is damaged. */
  project: string | undefined;
  /** The guard's plugin has reported in since the conversation last began. */
  isPluginRunning = false;
  hidden: readonly string[] = [];
  /** Versions that were on disk, untrusted, when the agent may have read them. */
  untrusted: SkillVersion[] = [];
  readonly projectDirectories: string[] = [];
  readonly skillDirectories: string[] = [];
  readonly plugins: NonNullable<Note["plugins"]> = [];
  readonly builtInNames: string[] = [];
  readonly #file: string;

  private constructor(file: string) {
    this.#file = file;
    for (const line of String(readFileIfPresent(file) ?? "").split("\n")) {
      if (line === "") continue;
      try {
        this.#apply(noteSchema.parse(JSON.parse(line)));
      } catch {
        this.project = undefined;
      }
    }
  }

  static open(environment: Environment, agent: AgentProfile, id: string): Conversation {
    const name = /^[\da-f-]{36}$/.test(id) ? id : sha256(id).slice(0, 32);
    return new Conversation(join(STORED_DIRECTORIES.conversations(environment, agent.id), `${name}.jsonl`));
  }

  /** The most recent other conversation that began in `project`. */
  findPrevious(project: string): Conversation | undefined {
    for (const { file } of this.#listOtherLogs().sort((a, b) => b.modifiedAt - a.modifiedAt)) {
      const other = new Conversation(file);
      if (other.project === project) return other;
    }
    return undefined;
  }

  begin(project: string, hidden: readonly string[] = []): void {
    this.append({ project, reloaded: true, hidden: [...hidden] });
    const expiry = Date.now() - RETENTION_MS;
    for (const { file, modifiedAt } of this.#listOtherLogs(PRUNE_THRESHOLD))
      if (modifiedAt < expiry) rmSync(file, { force: true });
  }

  discard(): void {
    rmSync(this.#file, { force: true });
  }

  /** Omits the list items that the log already contains, and returns what it added. */
  append(update: Note): Note {
    const note: Note = {
      ...update,
      folders: filterNewItems(this.projectDirectories, update.folders),
      skillFolders: filterNewItems(this.skillDirectories, update.skillFolders),
      plugins: filterNewItems(this.plugins, update.plugins),
      builtIn: filterNewItems(this.builtInNames, update.builtIn),
      untrusted: filterNewItems(this.untrusted, update.untrusted),
    };
    if (Object.values(note).every((value) => value === undefined)) return note;
    mkdirSync(dirname(this.#file), { recursive: true, mode: 0o700 });
    // The leading newline separates this line from one that a full disk truncated.
    appendFileSync(this.#file, `\n${JSON.stringify({ format: 1, ...note })}\n`);
    this.#apply(note);
    return note;
  }

  #apply(note: Note): void {
    const {
      project,
      reloaded,
      hidden,
      untrusted = [],
      folders: directories = [],
      skillFolders: skillDirectories = [],
      plugins = [],
      builtIn = [],
    } = note;
    this.project = project ?? this.project;
    this.isPluginRunning = note.pluginRunning ?? (project === undefined && this.isPluginRunning);
    this.hidden = hidden ?? this.hidden;
    this.untrusted = reloaded ? untrusted : this.untrusted.concat(untrusted);
    this.projectDirectories.push(...directories);
    this.skillDirectories.push(...skillDirectories);
    this.plugins.push(...plugins);
    this.builtInNames.push(...builtIn);
  }

  #listOtherLogs(threshold = 0): { file: string; modifiedAt: number }[] {
    const directory = dirname(this.#file);
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    const names = readdirSync(directory);
    return (names.length > threshold ? names : [])
      .map((name) => join(directory, name))
      .filter((file) => file !== this.#file)
      .map((file) => ({ file, modifiedAt: statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }));
  }
}

function filterNewItems<Item>(known: readonly Item[], items: readonly Item[] = []): Item[] | undefined {
  if (items.length === 0) return undefined;
  const seen = new Set(known.map((item) => JSON.stringify(item)));
  const newItems = items.filter((item) => !seen.has(JSON.stringify(item)));
  return newItems.length > 0 ? newItems : undefined;
}
