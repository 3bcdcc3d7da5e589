/** Expands shell words, as far as the script and the environment determine them. */
import type { Word } from "unbash";
import type { Environment } from "../../../storage/environment.ts";
import type { SearchScope } from "../access-model.ts";
import { expandGlob, resolvePhysically } from "../paths.ts";

const VARIABLE = /\$(?:(\w+)|\{(\w+)(?:\[[@*]\])?(?::?-([^{}]{0,256}))?\})/;
// A variable can be built from itself repeatedly, so both its length and its number of values need a limit.
const MAX_PATH_LENGTH = 4096;
const MAX_VALUES = 10_000;
const QUOTED_PARTS = new Set(["SingleQuoted", "DoubleQuoted", "AnsiCQuoted", "Literal"]);

/** Whether an expanded word still depends on a value that is known only at run time. */
export function isComputed(word: string): boolean {
  return /\$[\w({@*]|`/.test(word);
}

export class WordExpander {
  cwd: string;
  /** The script has enabled an option with which a wildcard matches a leading dot. */
  matchesHidden = false;
  readonly home: string;
  readonly #environmentVariables: Environment["variables"];
  readonly #variables = new Map<string, readonly string[]>();
  #scopes: SearchScope[] = [];

  constructor(cwd: string, { home, variables }: Environment) {
    this.cwd = cwd;
    this.home = home;
    this.#environmentVariables = { ...variables, HOME: home };
  }

  /** A loop variable has all of its values at once. */
  setVariable(name: string, values: readonly string[]): void {
    this.#variables.set(name, values);
  }

  getVariable(name: string): readonly string[] {
    if (name === "PWD") return [this.cwd];
    // It starts with the shim directory, and would be mistaken for one path inside the data directory.
    if (name === "PATH") return [];
    const inherited = Object.hasOwn(this.#environmentVariables, name) ? this.#environmentVariables[name] : undefined;
    return this.#variables.get(name) ?? (inherited ? [inherited] : []);
  }

  expandWord({ parts = [], value }: Word): string[] {
    const isQuoted = parts.length > 0 && parts.every(({ type }) => QUOTED_PARTS.has(type));
    return isQuoted ? this.expandVariables(value) : this.expandText(value);
  }

  /** Expands variables and globs. A glob with no match stays as it is. */
  expandText(text: string): string[] {
    return this.expandVariables(text).flatMap((word) => {
      if (isComputed(word) || word.length > MAX_PATH_LENGTH) return word;
      // `--option={a,b}` repeats the option.
      const [, option, list] = /^(--[\w-]{1,40}=)\{([^{}]+)\}$/.exec(word) ?? [];
      if (list !== undefined) return list.split(",").map((item) => option + item);
      const { paths, scope } = word.startsWith("-") ? { paths: [] } : expandGlob(this.cwd, word, this.matchesHidden);
      if (scope) this.#scopes.push(scope);
      return paths.length > 0 ? paths : word;
    });
  }

  expandVariables(text: string): string[] {
    let heads = [""];
    let rest = text.replace(/^~(?=\/|$)/, () => this.home).replace(/\$\(pwd\)|`pwd`/g, "$$PWD");
    for (let match = VARIABLE.exec(rest); match; match = VARIABLE.exec(rest)) {
      const [whole, bareName, bracedName, fallback] = match;
      const known = this.getVariable(bareName ?? bracedName ?? "");
      const candidates = known.length > 0 || !fallback ? known : this.expandVariables(fallback);
      const values = candidates.filter(({ length }) => length < MAX_PATH_LENGTH);
      const prefix = rest.slice(0, match.index);
      const suffixes = (values.length > 0 ? values : [whole]).map((value) => prefix + value);
      heads = heads
        .slice(0, Math.ceil(MAX_VALUES / suffixes.length))
        .flatMap((head) => suffixes.map((each) => head + each));
      rest = rest.slice(match.index + whole.length);
    }
    return heads.map((head) => head + rest);
  }

  /** Returns, and forgets, the scopes of the recursive globs that were expanded since the last call. */
  takeScopes(): SearchScope[] {
    const scopes = this.#scopes;
    this.#scopes = [];
    return scopes;
  }

  /** Treats each word as a path, including the value in `--option=value`. */
  resolvePaths(words: readonly string[]): string[] {
    return words
      .map((word) => word.replace(/^-{0,2}[\w-]{1,40}=|^file:\/\//, ""))
      .filter((word) => word !== "" && word.length < MAX_PATH_LENGTH && !word.startsWith("-"))
      .map((word) => resolvePhysically(this.cwd, word));
  }
}
