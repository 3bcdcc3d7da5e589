/** Parses and interprets the code of one skill. */
import type { WorkBudget } from "../budget.ts";
import { createSite, type Document, type Language, type Region, type Range, type Site } from "../document.ts";
import { dedentCode } from "../parse/markdown.ts";
import type { Parser } from "../parse/syntax.ts";
import { Interpreter } from "./interpreter.ts";
import { JAVASCRIPT_APIS } from "./javascript-apis.ts";
import { PYTHON_APIS } from "./python-apis.ts";
import { BudgetExhausted, type Runtime } from "./runtime.ts";
import { Shell } from "./shell.ts";
import { createUnknown, createValue, HOLE, neutralizeHoles, type Value } from "./value.ts";

type TreeLanguage = Exclude<Language, "shell">;

/** A script, a fenced block or one command. */
export interface CodeUnit extends Range {
  readonly document: Document;
  readonly language: Language;
  readonly region: Region;
  /** The text to parse, when it is not the range verbatim. Its operations are attributed to the whole range. */
  readonly code?: string;
}

/** Per character. Recovering from errors is slow, and a file can hold thousands of malformed commands. */
const RECOVERY_STEPS = 40;
const MAX_NESTING = 1000;
const MAX_SUBSTITUTION_NESTING = 64;
const MODULE_SUFFIXES = {
  python: [".py", "/__init__.py"],
  javascript: ["", ".js", ".ts", ".mjs", ".cjs", "/index.js", "/index.ts"],
};

/** The parsers are large, and most skills need neither. */
async function importParser(language: TreeLanguage): Promise<Parser> {
  return language === "python"
    ? (await import("../parse/python.ts")).parsePython
    : (await import("../parse/javascript.ts")).parseJavaScript;
}

/** Blanks what documentation puts around commands: prompts, and placeholders that would parse as redirections. */
function removeShellDecoration(code: string): string {
  return code
    .replace(/^([ \t]{0,40})\$ /gm, "$1  ")
    .replace(/<[a-z][\w ./|:-]{0,60}(?<! )>/gi, (placeholder) => HOLE.repeat(placeholder.length));
}

/**
 * The parsers slow down on thousands of unclosed parentheses long before they overflow the stack, and the shell parser
 * reads the rest of the text again for each unclosed substitution.
 */
function checkNesting(code: string, language: Language): void {
  /** For each open parenthesis, the number of shell substitutions that are open there. */
  const substitutionDepths: number[] = [];
  let closingIndex = code.indexOf(")");
  for (let index = code.indexOf("("); index !== -1; index = code.indexOf("(", index + 1)) {
    for (; closingIndex !== -1 && closingIndex < index; closingIndex = code.indexOf(")", closingIndex + 1))
      substitutionDepths.pop();
    const isSubstitution = language === "shell" && "$<>".includes(code[index - 1] ?? " ");
    const depth = (substitutionDepths.at(-1) ?? 0) + Number(isSubstitution);
    if (substitutionDepths.push(depth) > MAX_NESTING || depth > MAX_SUBSTITUTION_NESTING)
      throw new RangeError(`nesting exceeds ${MAX_NESTING} parentheses or ${MAX_SUBSTITUTION_NESTING} substitutions`);
  }
}

/** Maps offsets in dedented code back to `original`, by counting from the end of their line. */
function createOffsetMap(original: string, code: string): (offset: number) => number {
  if (original.length === code.length) return (offset) => offset;
  const offsets = new Uint32Array(code.length + 1).fill(original.length);
  let [index, originalEnd] = [0, -1];
  const originalLines = original.split("\n");
  for (const [number, line] of code.split("\n").entries()) {
    originalEnd += (originalLines[number]?.length ?? 0) + 1;
    for (let column = 0; column <= line.length; column++) offsets[index++] = originalEnd - line.length + column;
  }
  return (offset) => offsets[offset] ?? original.length;
}

export class ProgramRunner {
  readonly #runtime: Runtime;
  readonly #budget: WorkBudget;
  readonly #parsers = new Map<TreeLanguage, Parser>();
  readonly #interpreters = new Map<TreeLanguage, Interpreter>();
  /** The blocks of one document share their variables, as they would in one terminal. */
  readonly #shells = new Map<Document, Shell>();
  readonly #variables = new Map<Document, Map<string, Value>>();
  /** Whether each script that has been run, directly or by an import, parsed without errors. */
  readonly #scriptResults = new Map<Document, boolean>();

  constructor(runtime: Runtime, budget: WorkBudget) {
    this.#runtime = runtime;
    this.#budget = budget;
  }

  /** Returns false when the code could not be parsed in full. */
  async run(unit: CodeUnit): Promise<boolean> {
    const { language, document } = unit;
    if (this.#budget.isExhausted("evaluation steps", document.path)) return false;
    if (language !== "shell" && !this.#parsers.has(language)) this.#parsers.set(language, await importParser(language));
    try {
      const isParsed = this.#interpret(unit);
      if (language !== "shell") this.#interpreters.get(language)?.runUncalledFunctions();
      return isParsed;
    } catch (error) {
      // A parser or an interpreter overflows the stack on code that nests thousands deep.
      if (error instanceof RangeError)
        this.#budget.reportUnscanned(document.path, "its code is nested too deeply to analyze");
      else if (error instanceof SyntaxError)
        this.#budget.reportUnscanned(document.path, "it is too long to analyze with syntax errors in it");
      else if (error instanceof BudgetExhausted) this.#budget.reportLimit("evaluation steps", document.path);
      else throw error;
      return false;
    }
  }

  #interpret(unit: CodeUnit): boolean {
    const { document, language, region, start, end } = unit;
    const isScript = end - start === document.text.length && unit.code === undefined;
    const earlier = isScript ? this.#scriptResults.get(document) : undefined;
    if (earlier !== undefined) return earlier;
    if (!this.#budget.spend("parsed characters", end - start + 1000, document.path)) return false;
    if (!document.origin) this.#budget.grant("evaluation steps", end - start);
    if (isScript) this.#scriptResults.set(document, true);
    const original = unit.code ?? document.text.slice(start, end);
    const code = neutralizeHoles(isScript && !document.origin ? original : dedentCode(original));
    checkNesting(code, language);
    const mapOffset = createOffsetMap(original, code);
    const whole = createSite(document, start, end, region);
    const locate = (from: number, to: number): Site =>
      unit.code === undefined ? createSite(document, start + mapOffset(from), start + mapOffset(to), region) : whole;
    this.#runtime.site = whole;
    let isParsed: boolean;
    if (language === "shell") {
      const shell = this.#shells.getOrInsertComputed(document, () => new Shell(this.#runtime));
      isParsed = shell.runScript(
        region === "snippet" || region === "inline" ? removeShellDecoration(code) : code,
        locate,
      );
    } else {
      const { root, hasErrors } = (this.#parsers.get(language) as Parser)(code, document.path);
      this.#getInterpreter(language).runProgram({ root, locate }, this.#variables.getOrInsert(document, new Map()));
      isParsed = !hasErrors;
      if (hasErrors && region === "inline") this.#runtime.spendSteps(code.length * RECOVERY_STEPS);
    }
    if (isScript) this.#scriptResults.set(document, isParsed);
    return isParsed;
  }

  #getInterpreter(language: TreeLanguage): Interpreter {
    return this.#interpreters.getOrInsertComputed(language, () => {
      const apis = language === "python" ? PYTHON_APIS : JAVASCRIPT_APIS;
      return new Interpreter(this.#runtime, apis, (name) => this.#importModule(name, language));
    });
  }

  #importModule(name: string, language: TreeLanguage): Value | undefined {
    if (language === "javascript" && !/^[./]/.test(name)) return undefined;
    const path = language === "python" ? name.replace(/^\.+/, "").replaceAll(".", "/") : name.replace(/\.js$/, "");
    // A file named after a known module must not hide that module's APIs.
    if (language === "python" && PYTHON_APIS.modules.has(path)) return undefined;
    const written = language === "python" ? this.#runtime.findWrittenFile(createValue(`${path}.py`)) : undefined;
    if (written) this.#runtime.evaluateCode(written, language);
    const document = MODULE_SUFFIXES[language]
      .map((suffix) => [this.#runtime.findShippedFile(path + suffix), suffix] as const)
      .find(
        ([file, suffix]) =>
          file && (!suffix.startsWith("/") || file.path.endsWith(path.replace(/^[./]+/, "") + suffix)),
      )?.[0];
    if (document?.format !== language) return undefined;
    const { site } = this.#runtime;
    this.#interpret({ document, language, region: "script", start: 0, end: document.text.length });
    this.#runtime.site = site;
    return createUnknown(0, { fields: this.#variables.get(document) });
  }
}
