/** Command lines, as the handlers of shell commands see them. */
import type { Runtime } from "./runtime.ts";
import { createValue, getHoleTaint, type Value } from "./value.ts";

/** What a command can ask of the shell that runs it. */
export interface ShellContext {
  readonly variables: Map<string, Value>;
  runCommand(argv: readonly Value[], stdin?: Value): Value;
  runText(code: Value, stdin?: Value): Value;
  loadVariables(source: string): void;
}

export interface ShellCall {
  readonly shell: ShellContext;
  readonly runtime: Runtime;
  readonly name: string;
  readonly args: readonly Value[];
  readonly stdin: Value | undefined;
}

/** Returns the standard output, or undefined for the default, which depends on every input. */
export type ShellHandler = (call: ShellCall) => Value | undefined;

export interface ParsedArguments {
  readonly operands: readonly Value[];
  /** The values of the options that `names` lists, separated by spaces. */
  listValues(names: string): Value[];
  hasFlag(pattern: RegExp): boolean;
}

export function sliceValue(value: Value, start: number): Value {
  const text = value.text.slice(start);
  return createValue(text, value.taint | getHoleTaint(text), { origin: value.origin });
}

/** `valueOptions` lists the options that take a value, separated by spaces. Any other option is a flag. */
export function parseArguments(args: readonly Value[], valueOptions = ""): ParsedArguments {
  const takesValue = (option: string): boolean => ` ${valueOptions} `.includes(` ${option} `);
  const operands: Value[] = [];
  const flags: string[] = [];
  const options: [name: string, value: Value][] = [];
  const iterator = args.values();
  for (const arg of iterator) {
    const { text } = arg;
    if (!/^-[\w-]/.test(text)) {
      operands.push(arg);
      continue;
    }
    const long = /^--[\w-]+/.exec(text)?.[0] ?? (takesValue(text.toLowerCase()) && text.length > 2 ? text : undefined);
    // In a cluster such as -fsSLo, the first letter that takes a value ends the flags.
    const letterIndex = long ? -1 : Array.from(text.slice(0, 12)).findIndex((letter) => takesValue(`-${letter}`));
    const name = long?.toLowerCase() ?? `-${text[letterIndex] ?? ""}`;
    const valueStart = long ? long.length + 1 : letterIndex + 1;
    flags.push(letterIndex === -1 ? text : text.slice(0, valueStart));
    if (!takesValue(name)) continue;
    const value = valueStart < text.length ? sliceValue(arg, valueStart) : iterator.next().value;
    if (value) options.push([name, value]);
  }
  return {
    operands,
    listValues: (names) => options.filter(([name]) => ` ${names} `.includes(` ${name} `)).map(([, value]) => value),
    hasFlag: (pattern) => flags.some((flag) => pattern.test(flag)),
  };
}
