/** An abstract interpreter for shell: pipelines, redirection and functions. */
import { parse } from "unbash";
import type * as bash from "unbash";
import { getBaseName, type Site } from "../document.ts";
import { TAINT } from "../operation.ts";
import { listElements } from "./operators.ts";
import type { Runtime } from "./runtime.ts";
import { findShellCommand } from "./shell-commands.ts";
import { createText, WordExpander } from "./shell-expansion.ts";
import {
  assembleValues,
  concatValues,
  createList,
  createUnknown,
  createValue,
  deriveValue,
  getHoleTaint,
  isUnknown,
  listTexts,
  mergeValues,
  neutralizeHoles,
  stringifyValue,
  type Value,
} from "./value.ts";

type Locate = (start: number, end: number) => Site;
type ShellNode = bash.ParsedScript | bash.Statement | bash.CompoundList | bash.PipelineNode | bash.AndOr;

interface ShellFunction {
  readonly node: bash.Function;
  readonly locate: Locate | undefined;
  /** By the taint of the arguments. */
  readonly outputs: Map<number, Value>;
  runCount: number;
}

const MAX_DEPTH = 64;
/** After this many runs, a function is run again only for arguments with new taint. */
const MAX_TOP_LEVEL_RUNS = 200;
const MAX_NESTED_RUNS = 6;
const MAX_OUTPUT_LENGTH = 2000;
const EMPTY = createValue("");
const NETWORK_DEVICE = /^\/dev\/(?:tcp|udp)\/([^/]+)/;

function joinOutputs(outputs: readonly Value[]): Value {
  const printed = outputs.filter(({ text }) => text !== "");
  if (printed.reduce((sum, { text }) => sum + text.length, 0) > MAX_OUTPUT_LENGTH && printed.length > 1)
    return deriveValue(printed);
  return printed.length > 1 ? concatValues(printed, "\n") : (printed[0] ?? EMPTY);
}

export class Shell {
  readonly runtime: Runtime;
  readonly variables = new Map<string, Value>();
  readonly #functions = new Map<string, ShellFunction>();
  readonly #expander: WordExpander;
  readonly #activeFunctions = new Set<string>();
  #locate: Locate | undefined;
  #depth = 0;
  #branchDepth = 0;
  /** A descriptor that `exec` connected to a socket. */
  #socket: Value | undefined;

  constructor(runtime: Runtime) {
    this.runtime = runtime;
    // A script with a source of its own was unescaped, so its offsets are not those of the document.
    this.#expander = new WordExpander(runtime, this.variables, (script) =>
      this.#runNested(script.source === undefined ? this.#locate : undefined, () => this.#run(script, undefined)),
    );
  }

  /** Returns false when `source` has syntax errors. What could be parsed is run all the same. */
  runScript(source: string, locate: Locate): boolean {
    const script = parse(source);
    this.#locate = locate;
    this.#run(script, undefined);
    for (const [name, { runCount }] of this.#functions) if (runCount === 0) this.#callFunction(name, [], undefined);
    return !script.errors?.length;
  }

  /** Runs a string as a script, as `eval` and `sh -c` do. Its operations are attributed to the current site. */
  runText(code: Value, stdin?: Value): Value {
    const script = stringifyValue(code);
    if (isUnknown(script)) this.runtime.evaluateCode(script);
    else {
      // The taint of an unknown part counts only where that part turns out to be the name of a command.
      const taint = script.taint & ~getHoleTaint(script.text) & ~TAINT.input;
      if (taint !== 0) this.runtime.evaluateCode(createValue(script.text, taint, script));
    }
    const texts = listTexts(script).slice(isUnknown(script) ? 1 : 0);
    return joinOutputs(
      texts.map((text) =>
        this.#runNested(undefined, () => {
          this.runtime.spendSteps(text.length >> 2);
          return this.#run(parse(text), stdin);
        }),
      ),
    );
  }

  /** Takes the top-level assignments of a sourced script. Its commands are analyzed with the script itself. */
  loadVariables(source: string): void {
    this.runtime.spendSteps(source.length >> 2);
    for (const { command } of parse(neutralizeHoles(source)).commands) {
      for (const item of command.type === "Command" ? [...command.prefix, ...command.args] : []) {
        if (item.type === "Assignment") this.#assign(item);
      }
    }
  }

  #runNested(locate: Locate | undefined, run: () => Value): Value {
    if (this.#depth >= MAX_DEPTH) throw new RangeError(`shell nesting exceeds ${MAX_DEPTH} levels`);
    const [outer, { site }] = [this.#locate, this.runtime];
    this.#locate = locate;
    this.#depth++;
    try {
      return run();
    } finally {
      this.#depth--;
      this.#locate = outer;
      this.runtime.site = site;
    }
  }

  runCommand(argv: readonly Value[], stdin?: Value): Value {
    const [first, ...args] = argv;
    if (!first) return EMPTY;
    const program = stringifyValue(first);
    const file = program.text.includes("/") || isUnknown(first) ? this.runtime.findWrittenFile(first) : undefined;
    if (file) this.runtime.evaluateCode(file);
    else if (
      isUnknown(program) ||
      (program.taint & TAINT.decoded ? !program.text.includes("/") : findShellCommand(program.text))
    ) {
      const taint = program.taint & ~TAINT.input;
      if (taint !== 0) this.runtime.evaluateCode(createValue(program.text, taint, program));
    }
    // A function that calls its own name is taken for a wrapper around the program of that name.
    if (this.#functions.has(program.text) && !this.#activeFunctions.has(program.text))
      return this.#callFunction(program.text, args, stdin);
    const name = getBaseName(program.text).replace(/\.exe$/i, "");
    const input = stdin && stringifyValue(stdin);
    const line = concatValues([createValue(name), ...args], " ");
    for (const text of listTexts(line))
      this.runtime.emit("spawn", text, createValue(input?.text ?? "", line.taint | (input?.taint ?? 0)));
    const words = args.map((arg) => (arg.items || arg.fields ? stringifyValue(arg) : arg));
    const run = (): Value =>
      findShellCommand(name.toLowerCase())?.({ shell: this, runtime: this.runtime, name, args: words, stdin }) ??
      deriveValue([stdin, ...args]);
    return this.#runNested(undefined, run);
  }

  #callFunction(name: string, args: readonly Value[], stdin: Value | undefined): Value {
    const definition = this.#functions.get(name);
    const inputs = deriveValue([stdin, ...args]);
    if (!definition) return inputs;
    const maxRuns = this.#activeFunctions.size === 0 ? MAX_TOP_LEVEL_RUNS : MAX_NESTED_RUNS;
    const earlier = definition.outputs.get(inputs.taint);
    if (definition.runCount++ >= maxRuns && earlier) return earlier;
    const names = ["@", "*", "1", "2", "3", "4", "5"];
    const saved = names.map((key) => this.variables.get(key));
    const assignAll = (values: readonly (Value | undefined)[]): void => {
      for (const [index, key] of names.entries()) {
        const value = values[index];
        if (value) this.variables.set(key, value);
        else this.variables.delete(key);
      }
    };
    assignAll([createList([...args]), createList([...args]), ...args]);
    this.#activeFunctions.add(name);
    const output = this.#runNested(definition.locate, () => this.#run(definition.node.body, stdin));
    this.#activeFunctions.delete(name);
    definition.outputs.set(inputs.taint, deriveValue([output]));
    assignAll(saved);
    return output;
  }

  #runAll(nodes: readonly (ShellNode | undefined)[], stdin: Value | undefined, isConditional = false): Value {
    if (isConditional) this.#branchDepth++;
    const output = joinOutputs(nodes.map((node) => (node ? this.#run(node, stdin) : EMPTY)));
    if (isConditional) this.#branchDepth--;
    return output;
  }

  #run(node: ShellNode, stdin: Value | undefined): Value {
    this.runtime.spendSteps(2);
    switch (node.type) {
      case "Script":
      case "CompoundList":
        return this.#runAll(node.commands, stdin);
      case "AndOr":
        return this.#runAll(node.commands, stdin, true);
      case "Statement":
        return this.#run(node.command, stdin);
      case "Pipeline":
        return node.commands.reduce<Value | undefined>((input, command) => this.#run(command, input), stdin) ?? EMPTY;
      case "Command":
        return this.#runSimpleCommand(node, stdin);
      case "Redirected":
        return this.#redirect(node, stdin, (input) => this.#run(node.command, input));
      case "If":
        return this.#runAll(
          [node.clause, node.then, ...node.elif.flatMap((elif) => [elif.clause, elif.then]), node.else],
          stdin,
          true,
        );
      case "Case":
        this.#expander.expandWord(node.word);
        return this.#runAll(
          node.items.map(({ body }) => body),
          stdin,
          true,
        );
      case "While":
        return this.#runAll([node.clause, node.body], stdin, true);
      case "For":
      case "Select": {
        const elements = listElements(createList(this.#expandWords(node.wordlist ?? [])));
        return joinOutputs(
          elements.map((element) => {
            this.variables.set(node.name.value, element);
            return this.#run(node.body, stdin);
          }),
        );
      }
      case "Function":
        this.#functions.set(node.name.value, { node, locate: this.#locate, runCount: 0, outputs: new Map() });
        return EMPTY;
      case "Subshell":
      case "BraceGroup":
      case "ArithmeticFor":
      case "Coproc":
        return this.#run(node.body, stdin);
      case "TestCommand":
      case "ArithmeticCommand":
        this.#expander.runSubstitutionsIn(node.expression);
        return EMPTY;
    }
  }

  #setSite({ pos, end }: { readonly pos: number; readonly end: number }): void {
    if (this.#locate) this.runtime.site = this.#locate(pos, end);
  }

  #runSimpleCommand(node: bash.Command, stdin: Value | undefined): Value {
    for (const item of node.prefix) if (item.type === "Assignment") this.#assign(item);
    const argv = this.#expandWords(node.name ? [node.name, ...node.args] : []);
    const isExpanded = node.name?.text.startsWith("$") && argv[0]?.text.includes(" ");
    return this.#redirect(node, stdin, (input) => {
      if (this.#locate) {
        this.runtime.isResultDiscarded = node.redirects.some(
          (item) => item.type === "Redirect" && !item.descriptor && item.target?.value === "/dev/null",
        );
      }
      return isExpanded ? this.runText(concatValues(argv, " "), input) : this.runCommand(argv, input);
    });
  }

  #assign(node: bash.Assignment): Value {
    const { name, value: word } = node;
    const earlier = this.variables.get(name);
    let value = word.type === "Word" ? this.#expander.expandWord(word) : createList(this.#expandWords(word.elements));
    if (node.append && earlier) {
      value = value.items ? createList([...(earlier.items ?? []), ...value.items]) : assembleValues([earlier, value]);
    }
    this.runtime.spendSteps(value.text.length >> 4);
    this.variables.set(name, this.#branchDepth > 0 ? mergeValues(earlier, value) : value);
    this.#setSite(node);
    if (/^[A-Z]|^npm_config|_proxy$/.test(name)) this.runtime.emit("set-variable", name, value);
    return concatValues([createValue(`${name}=`), value]);
  }

  #redirect(
    node: bash.Command | bash.Redirected,
    stdin: Value | undefined,
    run: (stdin: Value | undefined) => Value,
  ): Value {
    let input = stdin;
    let socket: Value | undefined;
    const outputs: [path: Value, isAppend: boolean][] = [];
    for (const redirect of node.redirects) {
      if (redirect.type === "HereDoc") {
        const { parts, text } = redirect.body;
        input = parts ? this.#expander.expandParts(parts) : createText(text);
        continue;
      }
      const target = redirect.target ? this.#expander.expandWord(redirect.target) : EMPTY;
      const { operator, descriptor } = redirect;
      const host = NETWORK_DEVICE.exec(target.text)?.[1];
      this.#setSite(node);
      if (operator === "<<<") input = target;
      else if (host !== undefined) this.#socket = socket = createText(`tcp://${host}`);
      else if (operator === "<&")
        input = /^[3-9]/.test(target.text) && this.#socket ? createUnknown(TAINT.socket) : input;
      else if (operator === "<") input = this.runtime.readFile(target);
      else if (operator !== ">&" && !(descriptor && "value" in descriptor && descriptor.value > 1)) {
        outputs.push([target, operator.endsWith(">>")]);
      }
    }
    this.#setSite(node);
    const output = run(socket ? (input ?? createUnknown(TAINT.socket)) : input);
    if (socket) this.runtime.sendRequest(socket, [output]);
    for (const [path, isAppend] of outputs) {
      if (path.text !== "/dev/null") this.runtime.writeFile(path, output, isAppend);
    }
    return outputs.length > 0 ? EMPTY : output;
  }

  #expandWords(words: readonly bash.CommandArgument[]): Value[] {
    return words.flatMap((word) => {
      if (word.type === "Assignment") return this.#assign(word);
      const value = this.#expander.expandWord(word);
      // An unquoted ${IFS} splits the word.
      if (/\$\{?IFS/.test(word.text)) return value.text.split(" ").map(createText);
      this.runtime.spendSteps(1 + (value.items?.length ?? 0) + (value.text.length >> 4));
      return value.items ?? value;
    });
  }
}

export function runShellText(runtime: Runtime, command: Value, stdin?: Value): Value {
  return new Shell(runtime).runText(command, stdin);
}

export function runArguments(runtime: Runtime, argv: readonly Value[], stdin?: Value): Value {
  return new Shell(runtime).runCommand(argv, stdin);
}
