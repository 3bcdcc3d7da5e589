/** Takes each document through the prefilter, and what passes it through decoding, parsing and text matching. */
import { MAX_DECODING_DEPTH, type WorkBudget } from "./budget.ts";
import { applyDecoder, decodeByShape } from "./decode/index.ts";
import {
  findContainingRange,
  getBaseName,
  getRegion,
  LANGUAGES,
  type Document,
  type Format,
  type Language,
  type Range,
} from "./document.ts";
import { listHosts } from "./match/hosts.ts";
import { TextMatcher, type Match } from "./match/text.ts";
import type { Operation } from "./operation.ts";
import { findCommands } from "./parse/commands.ts";
import { findCodeBlocks, findScriptElements, getTagFormat, guessLanguage, type CodeBlock } from "./parse/markdown.ts";
import type { KeywordHits } from "./prefilter/automaton.ts";
import { listSegments } from "./prefilter/segments.ts";
import { IMPORT_LINE } from "./references/roles.ts";
import type { RuleSet } from "./rules/rule-set.ts";
import { ProgramRunner } from "./taint/programs.ts";
import { Runtime } from "./taint/runtime.ts";

const LICENSE_FILE = /(?:^|\/)(?:[\w-]{0,40}[-_])?(?:licen[cs]es?|copying|notices?|ofl)(?:[-_.][\w.-]{0,40})?$/i;

/** A command whose name is joined from variables, and so is no keyword. */
const ASSEMBLED_PROGRAM = /\$(?<=(?:^|[;|&]) {0,8}"?\$)\{?\w{1,40}\}?\$/m;

function isLanguage(format: Format): format is Language {
  return (LANGUAGES as readonly Format[]).includes(format);
}

export class Analyzer {
  readonly textMatches: Match[] = [];
  /** Text that was encoded or invisible, decoded. */
  readonly concealedDocuments: Document[] = [];
  readonly capabilities = new Set<string>();
  readonly hosts = new Set<string>();
  readonly #rules: RuleSet;
  readonly #budget: WorkBudget;
  readonly #isUnused: (path: string) => boolean;
  readonly #runtime: Runtime;
  readonly #runner: ProgramRunner;
  readonly #moduleNames: ReadonlySet<string>;
  readonly #decodedTexts = new Set<string>();

  /** `isUnused` selects the files whose hosts and capabilities are not listed. */
  constructor(
    documents: readonly Document[],
    rules: RuleSet,
    budget: WorkBudget,
    isUnused = (_path: string): boolean => false,
  ) {
    this.#isUnused = isUnused;
    this.#rules = rules;
    this.#budget = budget;
    const scripts = documents.filter(({ format }) => isLanguage(format));
    this.#moduleNames = new Set(scripts.map(({ path }) => getBaseName(path).split(".", 1)[0] ?? ""));
    this.#runtime = new Runtime(documents, rules.sources, budget);
    this.#runner = new ProgramRunner(this.#runtime, budget);
  }

  get operations(): readonly Operation[] {
    return this.#runtime.operations;
  }

  /** Analyzes `document`, and then every document that is derived from it. */
  async analyze(document: Document): Promise<void> {
    const pending = [document];
    for (const next of pending) {
      for (const derived of [...(await this.#analyzeOne(next)), ...this.#runtime.embeddedDocuments.splice(0)]) {
        if (!this.#admit(derived)) continue;
        pending.push(derived);
        if (derived.origin?.kind === "concealed") this.concealedDocuments.push(derived);
      }
    }
  }

  #admit({ path, text, origin }: Document): boolean {
    // Decoders that are applied in another order lead to the same text.
    let root = origin;
    while (root?.site.document.origin) root = root.site.document.origin;
    const key = `${path}\0${root?.site.start}\0${origin?.kind}\0${text}`;
    if (this.#decodedTexts.has(key)) return false;
    if ((origin?.depth ?? 0) > MAX_DECODING_DEPTH) {
      this.#budget.reportLimit("layers of encoding", path);
      return false;
    }
    // Even a short document has a fixed cost.
    const isAllowed = this.#budget.spend("decoded characters", text.length + 500, path);
    if (isAllowed) this.#decodedTexts.add(key);
    return isAllowed;
  }

  async #analyzeOne(document: Document): Promise<Document[]> {
    const { text, format, path } = document;
    const hits = this.#rules.findKeywords(text);
    const isMarkup = format === "prose" && /\.(?:x?html?|svg)$/i.test(path);
    const blocks = format !== "prose" ? [] : isMarkup ? findScriptElements(text) : findCodeBlocks(text);
    const getFormatAt = (offset: number): Format => {
      const block = findContainingRange(blocks, offset);
      return block ? (getTagFormat(block.tag) ?? "shell") : format;
    };
    const isUsed = !this.#isUnused(path);
    if (isUsed && (format !== "prose" || !LICENSE_FILE.test(path)))
      for (const host of listHosts(text)) this.hosts.add(host);

    const { documents, operations } = await decodeByShape(document, getFormatAt);
    for (const operation of operations) this.#runtime.operations.push(operation);
    const parsedRanges = await this.#runCode(document, hits, blocks);
    const textMatcher = new TextMatcher(document, blocks, this.#rules, this.#budget);
    for (const segment of listSegments(text)) {
      let hasCommands = false;
      for (const task of this.#rules.findSegmentTasks(hits, segment)) {
        if (task.type === "parse") hasCommands = true;
        else if (task.type === "match") textMatcher.addMatches(task, segment, this.textMatches);
        else if (task.type === "decode") {
          documents.push(...(await applyDecoder(task.decoder, document, segment, getFormatAt(segment.end - 1))));
        } else if (isUsed && !this.capabilities.has(task.name)) {
          if (this.#rules.getPattern(task.pattern).test(text.slice(segment.start, segment.end)))
            this.capabilities.add(task.name);
        }
      }
      if (hasCommands) await this.#runInlineCommands(document, hits, segment, parsedRanges);
    }
    return documents;
  }

  /** Returns the ranges that need no search for commands: they were parsed, or nothing in them could match. */
  async #runCode(document: Document, hits: KeywordHits, blocks: readonly CodeBlock[]): Promise<Range[]> {
    const { text, format, origin } = document;
    const whole = { start: 0, end: text.length };
    if (isLanguage(format)) {
      const relevant = this.#rules.findRelevantLanguages(hits, whole, "script");
      // A shell command in a file that is named like Python may mean that the file is not Python.
      const isRelevant =
        format === "shell" ||
        origin !== undefined ||
        relevant.includes(format) ||
        (this.#rules.hasTaintSource(hits, whole, format) && this.#importsShippedModule(text)) ||
        this.#hasBareCommand(text, relevant);
      const isParsed =
        !isRelevant || (await this.#runner.run({ document, language: format, region: getRegion(document), ...whole }));
      return isParsed ? [whole] : [];
    }
    const parsed: Range[] = [];
    for (const block of blocks) {
      const { start, end, tag } = block;
      const relevant = this.#rules.findRelevantLanguages(hits, block, "snippet");
      const code = text.slice(start, end);
      const hasHiddenEffect = this.#runtime.mentionsTaintedFile(code) || ASSEMBLED_PROGRAM.test(code);
      if (relevant.length === 0 && !hasHiddenEffect) continue;
      const tagged = getTagFormat(tag);
      const language = tagged === undefined || tagged === "shell" ? guessLanguage(code) : tagged;
      if (!isLanguage(language)) continue;
      const isRelevant = hasHiddenEffect || relevant.includes(language);
      const isParsed = isRelevant
        ? await this.#runner.run({ document, language, region: "snippet", start, end })
        : !this.#hasBareCommand(code, relevant);
      // A block without a tag may hold sentences as well as commands.
      if (isParsed && tagged !== undefined) parsed.push(block);
    }
    return parsed;
  }

  #importsShippedModule(code: string): boolean {
    const imports = code.match(IMPORT_LINE) ?? [];
    return imports.some((line) => line.split(/[^\w-]+/).some((word) => this.#moduleNames.has(word)));
  }

  #hasBareCommand(code: string, relevant: readonly Language[]): boolean {
    return relevant.includes("shell") && /^[ \t]{0,8}[a-z]{2,10} -{1,2}[a-z]|^```/m.test(code);
  }

  async #runInlineCommands(
    document: Document,
    hits: KeywordHits,
    segment: Range,
    parsedRanges: readonly Range[],
  ): Promise<void> {
    if ((findContainingRange(parsedRanges, segment.start)?.end ?? 0) >= segment.end) return;
    for (const { start, end, code } of findCommands(document.text, segment)) {
      if (findContainingRange(parsedRanges, start)) continue;
      const relevant = this.#rules.findRelevantLanguages(hits, { start, end }, "snippet");
      if (relevant.length === 0 && !this.#runtime.mentionsTaintedFile(code)) continue;
      const language = guessLanguage(code);
      const region = getRegion(document) === "autorun" ? "autorun" : "inline";
      if (isLanguage(language)) await this.#runner.run({ document, language, region, start, end, code });
    }
  }
}
