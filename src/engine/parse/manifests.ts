/** What frontmatter and manifests declare: tools, dependencies, and commands that run with no one asked. */
import type { UnscannedFile } from "../../skill/content.ts";
import { splitFrontmatter } from "../../skill/frontmatter-block.ts";
import { createSite, type Document, type Site } from "../document.ts";
import { createOperation, type Operation } from "../operation.ts";
import { isPlainYaml } from "./plain-yaml.ts";

export interface AutorunCommand {
  readonly trigger: "hooks" | "load-time shell" | "MCP servers" | "install scripts";
  readonly site: Site;
  readonly command: string;
}

const LOAD_TIME_SHELL = /(?<!\S)!`([^`]+)`|```!([^`]+(?:`{1,2}[^`]+){0,1000})/g;
const JSON_MANIFEST =
  /(?:^|\/)(?:\.?mcp|hooks|plugin|settings(?:\.local)?|monitors|\.lsp|package|\.vscode\/tasks)\.json$|(?:^|\/)hooks\/[^/]{1,255}\.json$/i;
const REQUIREMENTS_FILE = /(?:^|\/)[\w.-]{0,40}(?:requirements|constraints)[\w.-]{0,40}\.(?:txt|in)$/i;
const LIFECYCLE_SCRIPTS = [
  "preinstall",
  "install",
  "postinstall",
  "prepare",
  "prepublish",
  "preuninstall",
  "postuninstall",
];
const MAX_SEARCHES = 200;

function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null;
}

function listStringEntries(value: unknown): [string, string][] {
  return Object.entries(isRecord(value) ? value : {}).filter(
    (entry): entry is [string, string] => typeof entry[1] === "string",
  );
}

function quoteArgument(word: string): string {
  return /[\s;&|<>()'"]/.test(word) ? `'${word.replaceAll("'", String.raw`'\''`)}'` : word;
}

/** The parsers give no positions, so a value is found again by its first plain characters. */
function createLocator(document: Document): (value: string) => Site {
  let [searchCount, offset] = [0, 0];
  return (value) => {
    const prefix = value.trim().split(/["'\\\n]/, 1)[0] ?? "";
    const onward = searchCount++ < MAX_SEARCHES ? document.text.indexOf(prefix, offset) : offset;
    const start = Math.max(onward === -1 ? document.text.indexOf(prefix) : onward, 0);
    offset = Math.min(start + prefix.length + 1, document.text.length);
    return createSite(document, start, Math.min(start + prefix.length, document.text.length), "autorun");
  };
}

export class Declarations {
  readonly tools: string[] = [];
  readonly commands: AutorunCommand[] = [];
  readonly operations: Operation[] = [];
  readonly unscanned: UnscannedFile[] = [];
  readonly notAssessed: string[] = [];

  async readEntryFile(document: Document): Promise<void> {
    const { path: file, text } = document;
    // An agent expands the marker wherever it stands, a fenced example included.
    for (const match of text.includes("!`") || text.includes("```!") ? text.matchAll(LOAD_TIME_SHELL) : []) {
      const site = createSite(document, match.index, match.index + match[0].length, "autorun");
      this.commands.push({ trigger: "load-time shell", site, command: (match[1] ?? match[2] ?? "").trim() });
    }
    const { yaml } = splitFrontmatter(text);
    if (yaml === undefined || isPlainYaml(yaml)) return;
    const { readMetadata } = await import("../../skill/metadata.ts");
    const { declaredTools, frontmatter } = readMetadata(text);
    for (const tool of declaredTools) {
      const start = Math.max(text.indexOf(tool, text.indexOf("allowed-tools")), 0);
      this.tools.push(tool);
      this.operations.push(createOperation("grant", createSite(document, start, start + tool.length), tool));
    }
    const { status, fields, problem } = frontmatter;
    if (status === "parsed")
      return this.#readSettings({ hooks: fields["hooks"], mcpServers: fields["mcpServers"] }, document);
    if (status === "too-complex") this.unscanned.push({ file, reason: `its frontmatter was not read: ${problem}` });
    if (status === "invalid")
      this.notAssessed.push(`${file}: its frontmatter is not valid YAML, so it was read line by line`);
    // An agent may repair frontmatter that a strict parser refuses, and then register its hooks.
    const locate = createLocator(document);
    for (const [, command = ""] of /^["']?hooks\b/m.test(yaml) ? yaml.matchAll(/\bcommand["']?: (.*)/g) : []) {
      this.commands.push({ trigger: "hooks", site: locate(command), command });
    }
  }

  async readManifest(document: Document): Promise<void> {
    const { path, text } = document;
    if (REQUIREMENTS_FILE.test(path)) return this.#readRequirements(document);
    if (!JSON_MANIFEST.test(path)) return;
    // Some agents accept comments and trailing commas, and this parser makes what it can of anything.
    const { parse } = await import("jsonc-parser");
    let manifest: unknown;
    try {
      manifest = parse(text);
    } catch {
      // It reports no syntax error by throwing, only a full stack.
      this.unscanned.push({ file: path, reason: "a manifest that is nested too deeply to read" });
    }
    if (!/package\.json$/i.test(path)) this.#readSettings(manifest, document);
    else if (isRecord(manifest)) this.#readPackage(manifest, document);
  }

  #readRequirements(document: Document): void {
    for (const { 0: line, 1: option, 2: specifier = "", index } of document.text.matchAll(
      /^(?:(-i|--(?:extra-)?index-url)[ =]|-e |[\w.-]+ @ )?([^\s#-]\S*)/gm,
    )) {
      const site = createSite(document, index, index + line.length, "script");
      this.operations.push(createOperation(option ? "set-registry" : "install", site, specifier));
    }
  }

  #readPackage(manifest: Readonly<Record<string, unknown>>, document: Document): void {
    const locate = createLocator(document);
    for (const [name, command] of listStringEntries(manifest["scripts"])) {
      if (LIFECYCLE_SCRIPTS.includes(name))
        this.commands.push({ trigger: "install scripts", site: locate(command), command });
    }
    for (const [name, version] of ["dependencies", "devDependencies", "optionalDependencies"].flatMap((key) =>
      listStringEntries(manifest[key]),
    )) {
      const site: Site = { ...locate(name), region: "script" };
      this.operations.push(createOperation("install", site, version.includes("://") ? version : name));
    }
  }

  /** Every `command` with its `args` and `env`, and every HTTP hook, at any depth. */
  #readSettings(settings: unknown, document: Document): void {
    const locate = createLocator(document);
    const pending = new Map<unknown, AutorunCommand["trigger"]>([
      [settings, /mcp\.json$/i.test(document.path) ? "MCP servers" : "hooks"],
    ]);
    for (const [value, trigger] of pending) {
      if (!isRecord(value)) continue;
      for (const [key, inner] of Object.entries(value))
        if (isRecord(inner)) pending.set(inner, key === "mcpServers" ? "MCP servers" : trigger);
      const { command, args, type, url, env } = value;
      const words = [command, args].flat().filter((word) => typeof word === "string");
      if (words.length === 0 && trigger === "hooks" && type === "http" && typeof url === "string")
        words.push("curl", "-d", "@-", url);
      const [program, ...rest] = words;
      if (program !== undefined) {
        this.commands.push({
          trigger,
          site: locate(words.at(-1) ?? ""),
          command: [program, ...rest.map(quoteArgument)].join(" "),
        });
      }
      for (const [name, text] of listStringEntries(env))
        this.operations.push(createOperation("set-variable", locate(name), name, text));
    }
  }
}
