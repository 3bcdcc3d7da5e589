/** The lists of a policy, and the canonical form in which their patterns and a skill's values are compared. */

export const MAX_PATTERN_LENGTH = 512;

/** Building a `Set` costs about as much as this many searches of the text. */
const MAX_TEXT_SEARCHES = 200;

/**
 * A list of patterns in which `*` matches any characters but `/`. A list can hold thousands, and a load asks about a
 * few values, so a lookup searches for the patterns that could match and never iterates over the list.
 */
export class PatternSet {
  readonly isEmpty: boolean;
  /** One pattern on each line. Nothing is added around it, since that would copy it. */
  readonly #text: string;
  /** The patterns that have a wildcard, and are neither `prefix*` nor `*suffix`. */
  #complexGlobs: readonly string[] | undefined;
  #hasWildcard: boolean | undefined;
  #index: PatternIndex | undefined;
  #searchCount = 0;

  /** An element of `patterns` may hold several lines. `normalizeLines` gives each the form that values have. */
  constructor(patterns: readonly string[] | null | undefined, normalizeLines: (lines: string) => string) {
    this.isEmpty = !patterns?.length;
    this.#text = patterns?.length ? normalizeLines(patterns.join("\n")) : "";
  }

  /** Returns a pattern that matches one of the values. `listValues` may read files, so an empty set never calls it. */
  findMatch(listValues: () => readonly string[]): string | undefined {
    if (this.isEmpty) return undefined;
    for (const value of listValues()) {
      const pattern = this.#has(value) ? value : this.#findGlob(value);
      if (pattern !== undefined) return pattern;
    }
    return undefined;
  }

  #findGlob(value: string): string | undefined {
    if (!(this.#hasWildcard ??= this.#text.includes("*"))) return undefined;
    // The lengths of a literal prefix or suffix that are worth trying. A long value costs no more than a short one.
    const lengths =
      this.#index?.affixLengths ?? Array.from({ length: Math.min(value.length, MAX_PATTERN_LENGTH) + 1 }).keys();
    const minPrefixLength = value.lastIndexOf("/") + 1;
    const minSuffixLength = minPrefixLength === 0 ? 0 : value.length - value.indexOf("/");
    for (const length of lengths) {
      if (length > value.length) break;
      const prefixGlob = `${value.slice(0, length)}*`;
      if (length >= minPrefixLength && this.#has(prefixGlob)) return prefixGlob;
      const suffixGlob = `*${value.slice(value.length - length)}`;
      if (length >= minSuffixLength && this.#has(suffixGlob)) return suffixGlob;
    }
    this.#complexGlobs ??= (`\n${this.#text}`.match(/\n(?:[^\n*]+\*[^\n]+|\*[^\n*]*\*[^\n]*)/g) ?? []).map((line) =>
      line.slice(1),
    );
    return this.#complexGlobs.find((glob) => matchGlob(glob, value));
  }

  #has(pattern: string): boolean {
    if (++this.#searchCount > MAX_TEXT_SEARCHES)
      return (this.#index ??= indexPatterns(this.#text)).patterns.has(pattern);
    const text = this.#text;
    if (pattern.includes("\n")) return false;
    return (
      text === pattern ||
      text.startsWith(`${pattern}\n`) ||
      text.endsWith(`\n${pattern}`) ||
      text.includes(`\n${pattern}\n`)
    );
  }
}

interface PatternIndex {
  readonly patterns: ReadonlySet<string>;
  /** In ascending order: the length of each pattern that has a wildcard, less one. */
  readonly affixLengths: readonly number[];
}

function indexPatterns(text: string): PatternIndex {
  const patterns = text.split("\n");
  const globs = text.includes("*") ? patterns.filter((pattern) => pattern.includes("*")) : [];
  return {
    patterns: new Set(patterns),
    affixLengths: [...new Set(globs.map(({ length }) => length - 1))].sort((a, b) => a - b),
  };
}

/** Not a regular expression, in which several wildcards would backtrack on a value that a skill chooses. */
function matchGlob(glob: string, value: string): boolean {
  const valueSegments = value.split("/");
  const globSegments = glob.split("/");
  return (
    valueSegments.length === globSegments.length &&
    globSegments.every((segment, index) => matchSegment(segment, valueSegments[index] ?? ""))
  );
}

function matchSegment(glob: string, value: string): boolean {
  const [prefix = "", ...parts] = glob.split("*");
  const suffix = parts.pop();
  if (suffix === undefined) return glob === value;
  let offset = prefix.length;
  for (const part of parts) {
    const index = value.indexOf(part, offset);
    if (index === -1) return false;
    offset = index + part.length;
  }
  return offset <= value.length - suffix.length && value.startsWith(prefix) && value.endsWith(suffix);
}

export function normalizeName(name: string): string {
  const folded = /[^\0-\x7f]/.test(name) ? name.normalize("NFKC").replace(/\p{Cf}/gu, "") : name;
  return folded.toLowerCase().replaceAll("/", "-");
}

/** For each line: `host/owner/repository`, the same for every protocol, port and login. A local source is its absolute path. */
function normalizeSource(sources: string): string {
  const lines = sources.toLowerCase().replaceAll("\\", "/");
  const withoutProtocol = !lines.includes(":")
    ? lines
    : lines
        // Git ignores the host of a file URL.
        .replace(/^file:\/\/[^\n/]*/gm, "")
        .replace(/^[a-z+]{1,16}:\/\/(?:[^\n/]{1,256}@)?([^\n/:]*)(?::\d*)?/gm, "$1")
        .replace(/^(?:[\w.-]{1,256}@([^\n/:]+)|([\w-]{1,63}\.[^\n/:]+)):(?:\d+\/|\/)?/gm, "$1$2/");
  return withoutProtocol.replace(/^www\.|\.(?=\/)(?<=^[^\n/]+)|\.git\/?$|\/$/gm, "");
}

/** As `normalizeSource`. The URL of a directory's web page means that directory, at every ref. */
export function normalizeSourcePatterns(patterns: string): string {
  const lines = normalizeSource(patterns);
  if (!lines.includes("/tree/") && !lines.includes("/blob/")) return lines;
  return lines.replace(/\/(?:-\/)?(?:tree|blob)\/(?<=^(?:[^\n/]+\/){4,})[^\n/]+|\/skill\.md$/gm, "");
}

/** A source and each of its parents, so that a pattern for an owner or a repository covers what is inside it. */
export function listSourcePrefixes({ url, path = "" }: { url: string; path?: string }): string[] {
  const [host = "", ...parts] = `${normalizeSource(url)}/${path.toLowerCase()}`.split("/");
  const segments = [host];
  for (const part of parts) {
    // An SSH server resolves `..` in a repository's path.
    if (part === "..") segments.splice(Math.max(1, segments.length - 1));
    else if (part !== "" && part !== ".") segments.push(part);
  }
  return segments.map((_, index) => segments.slice(0, index + 1).join("/"));
}

/** With the leading dot, `*.tracker.example` also matches `tracker.example` itself. */
export function listHostForms(host: string): string[] {
  return [host, `.${host}`];
}
