/**
 * Removes protected text from the output of a recursive command. A line goes if it is printed under a protected path,
 * or if it equals a line of a protected file and is not printed under any other file's path.
 */
import { existsSync, statSync } from "node:fs";
import { relative, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { findRepositoryRoot, isInside } from "../../storage/paths.ts";
import { ignoreErrors } from "../../util/ignore-errors.ts";
import type { Search } from "./access-model.ts";
import type { HookContext } from "./context.ts";
import { addResolvedPaths } from "./paths.ts";
import { findProtectedPaths, readProtectedFile } from "./protected-files.ts";

const REMOVAL_MARKER = "[skilltrust left out lines of an untrusted skill]";
/** Output that only might come from a protected file is filtered once it has a protected line of this length. */
const MIN_DISTINCTIVE_LENGTH = 12;
/** An agent truncates long lines and long output, so this much of either end of a line identifies it. */
const EDGE_LENGTH = 40;
/** A shorter first line of a file would match the end of too many other lines. */
const MIN_FIRST_LINE_LENGTH = 4;
const MAX_PATH_LENGTH = 1024;
const MAX_PREFIXES = 6;
/** A path, a line number or a count that a tool puts before a line, or the sign of a line in a diff. */
const LINE_PREFIX = /^(?:\d{1,9}[-→ ]|[<>+-]|[^:]{1,1024}?(?::|-\d{1,9}-))/;
const DIFF_LINE = /^(?:[ +\-@\\]|(?:index|new|deleted|old|similarity|rename|copy|Binary) |$)/;

/** Tools differ in how they print control characters and invalid bytes, so text is compared between them. */
function splitFragments(text: string): string[] {
  return text
    .split(/[\p{Cc}\uFFFD\uFEFF]/u)
    .map((fragment) => fragment.trim())
    .filter((fragment) => /[\p{L}\p{N}]/u.test(fragment));
}

class ProtectedText {
  /** A protected file was not read, so any line may be from it. */
  isIncomplete = false;
  readonly #lines = new Set<string>();
  readonly #fragments = new Set<string>();
  readonly #edges = new Set<string>();
  /** Last lines without a newline, which `cat` joins to the first line of the next file. */
  readonly #unterminated = new Set<string>();
  /** First lines, which `cat` can join to the end of any other file, indexed by their last characters. */
  readonly #firstLines = new Map<string, Set<string>>();

  addText(text: string, minLength: number): void {
    for (const line of text.split("\n")) if (line.trim().length >= minLength) this.#lines.add(line.trimEnd());
    const fragments = splitFragments(text).filter(({ length }) => length >= minLength);
    for (const fragment of fragments) {
      this.#fragments.add(fragment);
      if (fragment.length > EDGE_LENGTH)
        this.#edges.add(fragment.slice(0, EDGE_LENGTH)).add(fragment.slice(-EDGE_LENGTH));
    }
    const first = fragments[0] ?? "";
    if (first.length >= MIN_FIRST_LINE_LENGTH)
      this.#firstLines.getOrInsert(first.slice(-MIN_FIRST_LINE_LENGTH), new Set()).add(first);
    const last = fragments.at(-1) ?? "";
    if (!text.endsWith("\n") && last.length >= MIN_DISTINCTIVE_LENGTH) this.#unterminated.add(last);
  }

  /** Whether `line` is a protected line with no prefix, in which case any path in it is part of the protected text. */
  isVerbatim(line: string): boolean {
    return /[\p{L}\p{N}]/u.test(line) && this.#lines.has(line.trimEnd());
  }

  occursIn(line: string): boolean {
    if (this.isIncomplete) return line.trim() !== "";
    if (this.#unterminated.values().some((fragment) => line.includes(fragment))) return true;
    return splitFragments(line).some((fragment) => {
      if (this.#edges.has(fragment.slice(-EDGE_LENGTH))) return true;
      const firstLines = this.#firstLines.get(fragment.slice(-MIN_FIRST_LINE_LENGTH));
      if (firstLines?.values().some((first) => fragment.endsWith(first))) return true;
      for (let count = 0, rest = fragment; count <= MAX_PREFIXES; count++) {
        if (this.#fragments.has(rest) || this.#edges.has(rest.slice(0, EDGE_LENGTH))) return true;
        rest = rest.replace(LINE_PREFIX, "").trimStart();
      }
      return false;
    });
  }
}

export async function removeProtectedLines(
  context: HookContext,
  searches: readonly Search[],
  output: string,
): Promise<string> {
  if (searches.every(({ use }) => use === "unknown")) {
    const isAffected = (await filterLines(context, searches, output, MIN_DISTINCTIVE_LENGTH)) !== output;
    if (!isAffected) return output;
  }
  return filterLines(context, searches, output, 1);
}

async function filterLines(
  context: HookContext,
  searches: readonly Search[],
  output: string,
  minLength: number,
): Promise<string> {
  const text = new ProtectedText();
  const paths = new Set<string>();
  for (const search of searches) {
    for (const { path, files } of await findProtectedPaths(context, search)) {
      paths.add(path);
      for (const file of files) {
        context.checkDeadline();
        const content = readProtectedFile(file);
        if (content !== undefined) text.addText(content, minLength);
        else if (search.use !== "unknown") text.isIncomplete = true;
      }
    }
  }
  if (paths.size === 0) return output;

  const bases = new Set(searches.flatMap(({ cwd, roots }) => [cwd, findRepositoryRoot(cwd) ?? cwd, ...roots]));
  const isProtectedLine = createLineClassifier(text, addResolvedPaths([...paths]), [...bases]);
  const lines: string[] = [];
  for (const line of output.split("\n")) {
    if (!isProtectedLine(stripVTControlCharacters(line).replaceAll("\0", ""))) lines.push(line);
    else if (lines.at(-1) !== REMOVAL_MARKER) lines.push(REMOVAL_MARKER);
  }
  return lines.join("\n");
}

/** The classifier takes the lines in order, since a heading or a diff header applies to the lines after it. */
function createLineClassifier(
  text: ProtectedText,
  protectedPaths: readonly string[],
  bases: readonly string[],
): (line: string) => boolean {
  const owners = new Map<string, "protected" | "other" | undefined>();
  const findOwner = (printedPath = ""): "protected" | "other" | undefined =>
    owners.getOrInsertComputed(printedPath, () => {
      if (printedPath === "" || printedPath.length > MAX_PATH_LENGTH) return undefined;
      const candidates = addResolvedPaths(bases.map((base) => resolve(base, printedPath)));
      if (candidates.some((path) => protectedPaths.some((each) => isInside(path, each)))) return "protected";
      return candidates.some((path) => ignoreErrors(() => statSync(path, { throwIfNoEntry: false })?.isFile()))
        ? "other"
        : undefined;
    });
  const spellings = protectedPaths.flatMap((path) => [path, ...bases.map((base) => relative(base, path))]);
  const protectedPrefix = new RegExp(`^(?:\\./)?(?:${spellings.filter(Boolean).map(RegExp.escape).join("|")})[/:-]`);

  let section: { owner: "protected" | "other" | undefined; linePattern: RegExp } | undefined;
  return (line) => {
    if (text.isVerbatim(line)) return true;
    if (line.startsWith("diff --git ")) {
      section = { owner: findOwner(line.slice(line.lastIndexOf(" b/") + " b/".length)), linePattern: DIFF_LINE };
      return section.owner === "protected";
    }
    if (section?.owner && section.linePattern.test(line)) return section.owner === "protected";
    section = undefined;

    // A line that is only a path is a heading, or part of a listing, and shows no content.
    const heading = line.replace(/^File: |:$/g, "");
    const isProtectedPath = protectedPrefix.test(line);
    if (
      (isProtectedPath || /^\S+\.\w{1,12}$/.test(heading)) &&
      bases.some((base) => existsSync(resolve(base, heading)))
    ) {
      section = { owner: findOwner(heading), linePattern: /^\s{0,8}(?:L|Line )?\d{1,9}[:-]/ };
      return false;
    }
    if (isProtectedPath) return true;
    const printedPath = /^(?!\d{1,9}[:-])([^:]{1,1024}?)(?::|-\d{1,9}-)/.exec(line)?.[1];
    return text.occursIn(line) && findOwner(printedPath) !== "other";
  };
}
