/** Expands shell words: quoting, variables and substitutions. */
import type * as bash from "unbash";
import { TAINT } from "../operation.ts";
import type { Runtime } from "./runtime.ts";
import {
  assembleValues,
  createUnknown,
  createValue,
  deriveValue,
  getHoleTaint,
  mergeValues,
  type Value,
} from "./value.ts";

export function createText(text: string): Value {
  return createValue(text, getHoleTaint(text));
}

export class WordExpander {
  readonly #runtime: Runtime;
  readonly #variables: ReadonlyMap<string, Value>;
  readonly #runScript: (script: bash.ParsedScript) => Value;

  /** `runScript` runs a substitution, and returns its output. */
  constructor(
    runtime: Runtime,
    variables: ReadonlyMap<string, Value>,
    runScript: (script: bash.ParsedScript) => Value,
  ) {
    this.#runtime = runtime;
    this.#variables = variables;
    this.#runScript = runScript;
  }

  expandWord({ parts, value }: bash.Word): Value {
    return parts ? this.expandParts(parts) : createText(value);
  }

  expandParts(parts: readonly bash.WordPart[]): Value {
    const values = parts.map((part) => this.#expandPart(part));
    return values.length === 1 ? (values[0] as Value) : assembleValues(values);
  }

  #readVariable(name: string): Value {
    return (
      this.#variables.get(name) ??
      (/^[\d@*]$/.test(name) ? createUnknown(TAINT.input) : this.#runtime.readVariable(name))
    );
  }

  #expandPart(part: bash.WordPart): Value {
    switch (part.type) {
      case "Literal":
      case "SingleQuoted":
      case "AnsiCQuoted":
        return createText(part.value);
      case "Glob":
        // A class of one character matches only that character.
        return createText(part.text.replace(/^\[(\w)\]$/, "$1"));
      case "DoubleQuoted":
      case "LocaleString":
        return this.expandParts(part.parts);
      case "SimpleExpansion":
        return this.#readVariable(part.text.slice(1));
      case "ParameterExpansion": {
        const value = this.#readVariable(part.parameter);
        const { operation } = part;
        this.runSubstitutionsIn(part.index);
        if (operation?.type !== "Default") this.runSubstitutionsIn(operation);
        if (part.prefix === "#") return createUnknown();
        if (operation?.type !== "Default") return operation ? deriveValue([value]) : value;
        const operand = this.expandWord(operation.operand);
        return operation.operator.endsWith("+")
          ? operand
          : operation.operator.endsWith("?")
            ? value
            : mergeValues(operand, value);
      }
      case "CommandExpansion":
      case "ProcessSubstitution": {
        this.#runtime.spendSteps(part.text.length);
        const { script } = part;
        const output = script ? this.#runScript(script) : createValue("");
        if (part.type === "CommandExpansion") return output.text === "" ? createUnknown() : output;
        const path = this.#runtime.createTemporaryPath();
        this.#runtime.writeFile(path, output);
        return path;
      }
      case "ArithmeticExpansion":
        this.runSubstitutionsIn(part.expression);
        return createUnknown();
      case "ExtendedGlob":
      case "BraceExpansion":
        return createText(part.text);
    }
  }

  /** A test or an arithmetic expression has no effect of its own, but the substitutions inside it run. */
  runSubstitutionsIn(node: unknown): void {
    if (typeof node !== "object" || node === null) return;
    const { type, script } = node as { type?: string; script?: bash.ParsedScript };
    if (type === "Word") this.expandWord(node as bash.Word);
    else if (script) this.#runScript(script);
    else for (const child of Object.values(node)) this.runSubstitutionsIn(child);
  }
}
