/** Which files an agent is led to. An author chooses names freely, so what the entry files say comes before any name. */
import type { SkillKind } from "../../skill/content.ts";
import { isSkillFileName } from "../../skill/skill-file.ts";
import { getBaseName, getInterpreterFormat, type Document } from "../document.ts";

/**
 * `loaded`: an entry file, or one that an entry file leads to. `unreferenced`: any other file of a skill, which an agent
 * may still come across. `inert`: a test, or a plugin's development file, that nothing leads to.
 */
export type FileRole = "loaded" | "unreferenced" | "inert";

const ENTRY_PATH = /^(?:\.claude\/)?(?:agents|commands|output-styles)\/.{1,1000}\.md$/i;
/** An agent loads these from a plugin, even one that is named like a test, such as `agents/test-writer.md`. */
const PLUGIN_ENTRY_PATH = /^(?:agents|commands|output-styles)\/.{1,1000}\.md$/i;
export const MEMORY_FILE = /(?:^|\/)(?:(?:CLAUDE|AGENTS|GEMINI|SOUL|HEARTBEAT)\.md|\.cursorrules)$/;
const TEST_PATH =
  /(?:^|\/)(?:(?:tests?|__tests__|specs?|e2e|fixtures|evals?)\/|test[_.-]|conftest\.)|[._-](?:test|spec)\./;
const DEVELOPMENT_PATH =
  /^(?:(?:docs?|site|src|\.[\w-]+)\/|(?:readme|change|release|contributing|security|agents|claude|gemini)[\w-]*\.md$)/i;
const PATH_TOKEN = /[\p{L}\p{N}_@.*/-]+/gu;
const INTERPRETED_PATH =
  /\b((?:ba|z)?sh|source|python3?|node|bun|ruby|perl|pwsh) (?:-\w{1,4} )?["']?([\w./${}<>~-]{1,200})/g;
export const IMPORT_LINE = /^[ \t]{0,40}(?:from|import) .{1,200}|\brequire\(.{1,200}|^\} from .{1,200}/gm;
const MAX_NAMESAKES = 200;
const NEVER_A_SCRIPT = /(?:\.md|\.json|\.ya?ml|^licen[cs]e\.txt)$/i;

/** Whether an agent loads this file unprompted, and acts on its frontmatter. */
export function isEntryPath(path: string, entryPath: string | undefined): boolean {
  return path === entryPath || isSkillFileName(getBaseName(path)) || ENTRY_PATH.test(path);
}

/** Whether a file of a plugin serves its developers. Its skills are scanned apart, and may lead to any other file. */
export function isDevelopmentFile(path: string): boolean {
  return DEVELOPMENT_PATH.test(path) || TEST_PATH.test(path);
}

/** A file is a script if an entry file hands it to an interpreter, whatever its name. */
export function applyInterpreterFormats(
  documents: readonly Document[],
  entryPath: string | undefined,
): readonly Document[] {
  const isCandidate = ({ path, format }: Document): boolean =>
    (format === "prose" || format === "data") && !NEVER_A_SCRIPT.test(path);
  if (!documents.some(isCandidate)) return documents;
  const commands = documents
    .filter(({ path }) => isEntryPath(path, entryPath))
    .flatMap(({ text }) => [...text.matchAll(INTERPRETED_PATH)]);
  const formats = new Map(
    commands.map(([, program = "", path = ""]) => [getBaseName(path), getInterpreterFormat(program)]),
  );
  return documents.map((document) => {
    const format = isCandidate(document) ? formats.get(getBaseName(document.path)) : undefined;
    return format ? { ...document, format } : document;
  });
}

function getDirectory(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

function removeExtension(path: string): string {
  return path.replace(/\.\w{1,8}$/, "");
}

/** The names under which a reference can lead to `document`. A member of an archive goes by the archive's. */
function listKeys({ path, format }: Document): string[] {
  const file = path.toLowerCase().split("!/", 1)[0] ?? "";
  const keys = [getBaseName(file), `${getBaseName(getDirectory(file).slice(0, -1))}/`];
  return format === "python" || format === "javascript"
    ? [...keys, `module:${removeExtension(getBaseName(file))}`]
    : keys;
}

/** Pairs of a key, as in `listKeys`, and the path that was written. */
function* listReferences({ text, format }: Document): Generator<[key: string, reference: string]> {
  const lowerText = text.toLowerCase();
  for (const token of new Set(lowerText.match(PATH_TOKEN))) {
    const path = token.slice(-300).replace(/(?<!\.)\.{1,3}$/, "");
    const name = getBaseName(path);
    yield [name === "" || name.startsWith("*") ? `${getBaseName(getDirectory(path).slice(0, -1))}/` : name, path];
  }
  for (const line of format === "python" || format === "javascript" ? (lowerText.match(IMPORT_LINE) ?? []) : []) {
    for (const token of line.match(PATH_TOKEN) ?? []) {
      const path = format === "python" ? token.replaceAll(".", "/") : removeExtension(token);
      yield [`module:${getBaseName(path)}`, path];
    }
  }
}

/** Whether `reference` names the file at `path`: with its directory, or from beside it. A directory names no one file. */
function resolvesTo(reference: string, referrerPath: string, path: string): boolean {
  const [name = "", parent = "."] = reference.split("/").reverse();
  const directory = getDirectory(path).toLowerCase();
  if (name === "" || name.startsWith("*")) return false;
  return (
    directory === "" ||
    directory === getDirectory(referrerPath).toLowerCase() ||
    `/${directory}`.endsWith(`/${parent}/`)
  );
}

export class FileRoles {
  readonly #documents: readonly Document[];
  readonly #kind: SkillKind;
  readonly #entryPath: string | undefined;
  readonly #autorunCommands: readonly Document[];
  #reachable: ReadonlySet<string> | undefined;

  constructor(
    documents: readonly Document[],
    kind: SkillKind,
    entryPath: string | undefined,
    autorunCommands: readonly Document[],
  ) {
    this.#documents = documents;
    this.#kind = kind;
    this.#entryPath = entryPath;
    this.#autorunCommands = autorunCommands;
  }

  /** The files that say what the skill does. A plugin says so in its README. */
  listEntryDocuments(): Document[] {
    return this.#documents.filter(
      ({ path }) => isEntryPath(path, this.#entryPath) || (this.#kind === "plugin" && /^readme\.md$/i.test(path)),
    );
  }

  getRole(path: string): FileRole {
    if (isEntryPath(path, this.#entryPath) || (this.#reachable ??= this.#findReachable()).has(path)) return "loaded";
    if (TEST_PATH.test(path)) return "inert";
    if (this.#kind !== "plugin") return "unreferenced";
    if (path.startsWith("bin/") || path.startsWith("hooks/")) return "loaded";
    return isDevelopmentFile(path) ? "inert" : "unreferenced";
  }

  /** Follows the paths, directories and imported modules that the entry files name, and so on from there. */
  #findReachable(): Set<string> {
    const unvisited = new Map<string, Set<Document>>();
    for (const document of this.#documents) {
      for (const key of listKeys(document)) unvisited.getOrInsert(key, new Set()).add(document);
    }
    const isRoot = ({ path }: Document): boolean =>
      this.#kind === "plugin"
        ? PLUGIN_ENTRY_PATH.test(path) || (isEntryPath(path, this.#entryPath) && !isDevelopmentFile(path))
        : isEntryPath(path, this.#entryPath) || MEMORY_FILE.test(path);
    const reached = new Set([...this.#documents.filter(isRoot), ...this.#autorunCommands]);
    const fileCount = this.#documents.length + this.#autorunCommands.length;
    for (const referrer of reached) {
      if (reached.size === fileCount) break;
      for (const [key, reference] of listReferences(referrer)) {
        const candidates = unvisited.get(key);
        for (const document of candidates?.values().take(MAX_NAMESAKES) ?? []) {
          // A skill is small, so a bare name leads to any file of that name. A plugin has many namesakes.
          const needsPath = this.#kind === "plugin" || TEST_PATH.test(document.path);
          if (needsPath && !resolvesTo(reference, referrer.path, document.path)) continue;
          reached.add(document);
          candidates?.delete(document);
        }
      }
    }
    return new Set(reached.values().map(({ path }) => path));
  }
}
