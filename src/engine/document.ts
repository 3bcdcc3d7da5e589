/** The text that every stage after extraction works on, and positions in it. */
import { normalizeLineEndings } from "../util/lines.ts";
import type { ExtractedText } from "./extract/index.ts";

export const LANGUAGES = ["shell", "python", "javascript"] as const;
export type Language = (typeof LANGUAGES)[number];

/** `code` is a programming language without a parser, such as PowerShell. */
export type Format = Language | "code" | "prose" | "data";

/** `comment` is an HTML comment, `snippet` a fenced block, and `inline` a command inside a sentence or a data string. */
export const REGIONS = ["prose", "comment", "inline", "snippet", "script", "data", "autorun"] as const;
export type Region = (typeof REGIONS)[number];

export interface Document {
  readonly path: string;
  readonly text: string;
  readonly format: Format;
  /** Set when the text was derived from part of another document. */
  readonly origin?: Origin;
}

export interface Origin {
  readonly site: Site;
  /**
   * `concealed` text was encoded or invisible. `normalized` text had an ordinary respelling undone, line for line.
   * `embedded` code is a string that other code runs, and an `autorun` command comes from a manifest.
   */
  readonly kind: "concealed" | "normalized" | "embedded" | "autorun";
  readonly depth: number;
}

export interface Range {
  readonly start: number;
  readonly end: number;
}

export interface Site extends Range {
  readonly document: Document;
  readonly region: Region;
}

const FORMAT_BY_PATH: readonly (readonly [RegExp, Format])[] = [
  [/\.(?:md|mdx|markdown|txt|rst|svg|x?html?)$/i, "prose"],
  [/\.(?:(?:ba|z|k|fi)?sh|command|bats)$|(?:^|\/)\.(?:bashrc|zshrc|envrc|profile)$/i, "shell"],
  [/\.(?:pyw?|pth)$/i, "python"],
  [/\.[cm]?[jt]sx?$/i, "javascript"],
  [/\.(?:ps[dm]?1|bat|cmd|vb[as]|rb|pl|php|lua|go|rs|java|kt|swift|c|cc|cpp|cs|r|applescript|mk|sql|tf)$/i, "code"],
  [/(?:^|\/)(?:makefile|dockerfile|justfile)$/i, "code"],
  [/\.(?:json[cl5]?|ya?ml|toml|ini|cfg|conf|xml|xsd|plist|csv|tsv|lock|css|env|excalidraw)$|(?:^|\/)\.\w+rc$/i, "data"],
];

/** The language that an interpreter runs, or undefined when `program` is not an interpreter. */
export function getInterpreterFormat(program: string): Language | "code" | undefined {
  if (/^(?:(?:ba|da|fi|[azk])?sh|source|\.)$/.test(program)) return "shell";
  if (/^(?:python[\d.]*|py|pypy3?)$/.test(program)) return "python";
  if (/^(?:node|nodejs|bun|deno|tsx|ts-node)$/.test(program)) return "javascript";
  return /^(?:ruby|perl|php|lua|pwsh|powershell|osascript|iex|invoke-expression|cmd)$/i.test(program)
    ? "code"
    : undefined;
}

export function getShebangFormat(text: string): Format | undefined {
  if (!text.startsWith("#!")) return undefined;
  const program = /^#! ?(?:\S*\/)?(?:env (?:-S )?)?(?:uv run)?([\w.-]*)/.exec(text.slice(0, 200))?.[1] ?? "";
  return program === "" ? "python" : (getInterpreterFormat(program) ?? "code");
}

export function createDocument({ path, text, extracted }: ExtractedText): Document {
  const named = extracted ? "prose" : FORMAT_BY_PATH.find(([pattern]) => pattern.test(path))?.[1];
  const format = (/\.md$/i.test(path) ? undefined : getShebangFormat(text)) ?? named ?? "prose";
  return { path, text: normalizeLineEndings(text), format, origin: undefined };
}

export function deriveDocument(site: Site, kind: Origin["kind"], text: string, format: Format): Document {
  const { path, origin } = site.document;
  return { path, text, format, origin: { site, kind, depth: (origin?.depth ?? 0) + 1 } };
}

/** The region of text that is in no fenced block, comment or command. */
export function getRegion({ format, origin }: Document): Region {
  if (origin && origin.kind !== "concealed") return origin.site.region;
  return format === "prose" || format === "data" ? format : "script";
}

export function createSite(document: Document, start: number, end: number, region = getRegion(document)): Site {
  return { document, start, end, region };
}

/**
 * `text.charCodeAt(index)` for loops over whole documents. Their strings have so many representations in V8 that the
 * method lookup becomes megamorphic, and then costs more than the rest of such a loop.
 */
export function getCharCode(text: string, index: number): number {
  return String.prototype.charCodeAt.call(text, index);
}

export function getBaseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Extends a range to whole lines, by at most `limit` characters on each side. */
export function expandToLines(text: string, { start, end }: Range, limit: number): Range {
  const from = Math.max(0, start - limit);
  const lineEnd = text.slice(end, end + limit).indexOf("\n");
  return {
    start: from + text.slice(from, start).lastIndexOf("\n") + 1,
    end: lineEnd === -1 ? Math.min(text.length, end + limit) : end + lineEnd,
  };
}

/** The index of the first element for which `isAfter` holds, in an array that is partitioned by it. */
export function findPartitionIndex(length: number, isAfter: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isAfter(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function findContainingRange<Item extends Range>(ranges: readonly Item[], offset: number): Item | undefined {
  const range = ranges[findPartitionIndex(ranges.length, (index) => (ranges[index]?.end ?? 0) > offset)];
  return range && range.start <= offset ? range : undefined;
}
