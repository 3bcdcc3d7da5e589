/**
 * Finds the code in Markdown. An agent reads the source and not a rendering, so this accepts more than CommonMark does:
 * a fence counts at any indentation, and behind any list or quotation marker.
 */
import { getShebangFormat, type Format, type Range } from "../document.ts";

export interface CodeBlock extends Range {
  readonly tag: string;
}

const FENCE = /(?:```|~~~)(?<=^[ \t>]{0,40}(?:[-*+] +|\d{1,3}[.)] +)?...)([`~]*)[ \t{.]*([\w+#-]*)([^\n]*)/gm;
const FORMAT_BY_TAG = new Map(
  Object.entries({
    shell: "sh bash zsh shell console terminal fish shell-session shellscript",
    python: "python py python3 ipython",
    javascript: "js javascript jsx mjs cjs node ts typescript tsx",
    data: "json jsonc json5 yaml yml toml ini xml env dotenv csv properties",
    prose: "md markdown mdx html",
  }).flatMap(([format, tags]) => tags.split(" ").map((tag) => [tag, format as Format] as const)),
);
const PYTHON_SYNTAX =
  /^ *(?:import [\w., ]+$|from [\w.]+ import |def \w+\()|\b(?:os|subprocess|requests|urllib|base64|shutil)\.[\w.]+\(|^ *(?:exec|eval)\(/m;
const JAVASCRIPT_SYNTAX = /^ *(?:(?:const|let|var) [\w{[]|import .{1,200} from ["']|(?:await )?fetch\()|^require\(/m;
const SHELL_START = /^\s*(?:\$ )?(?:python[\d.]*|node|bash|sh|cat|echo|curl|sudo) /;

export function findCodeBlocks(text: string): CodeBlock[] {
  const blocks: CodeBlock[] = [];
  let open: { start: number; marker: string; tag: string } | undefined;
  for (const { 0: line, 1: extra = "", 2: tag = "", 3: rest = "", index } of text.matchAll(FENCE)) {
    const marker = line.slice(0, 3) + extra;
    if (open && marker.startsWith(open.marker) && tag === "") {
      blocks.push({ start: open.start, end: index, tag: open.tag });
      open = undefined;
    } else if (!rest.includes("`") && (!open || getTagFormat(open.tag) === "prose")) {
      // A block of Markdown is read as prose, so a fence inside it opens a block of its own.
      open = { start: Math.min(index + line.length + 1, text.length), marker, tag: tag.toLowerCase() };
    }
  }
  if (open) blocks.push({ start: open.start, end: text.length, tag: open.tag });
  return blocks.filter(({ tag }) => getTagFormat(tag) !== "prose");
}

/** Undefined when the tag does not name a language. */
export function getTagFormat(tag: string): Format | undefined {
  return /^(?:text|txt|plain|plaintext)?$/.test(tag) ? undefined : (FORMAT_BY_TAG.get(tag) ?? "code");
}

export function guessLanguage(code: string): Format {
  const sample = code.slice(0, 4000);
  if (SHELL_START.test(sample)) return "shell";
  if (JAVASCRIPT_SYNTAX.test(sample)) return "javascript";
  return getShebangFormat(sample) ?? (PYTHON_SYNTAX.test(sample) ? "python" : "shell");
}

/** Removes the indentation or quotation markers that the lines of a block share. Keeps the line count. */
export function dedentCode(code: string): string {
  const prefix = /^[ \t>]*/.exec(code)?.[0] ?? "";
  if (prefix === "") return code;
  return code
    .split("\n")
    .map((line) => (line.startsWith(prefix) ? line.slice(prefix.length) : line.replace(/^[ \t>]+/, "")))
    .join("\n");
}

/** The ranges between `opening` and `closing`. One that is never closed runs to the end. */
export function findDelimitedRanges(text: string, opening: string, closing: string): Range[] {
  const ranges: Range[] = [];
  for (let start = text.indexOf(opening); start !== -1;) {
    const closingIndex = text.indexOf(closing, start);
    const end = closingIndex === -1 ? text.length : closingIndex;
    ranges.push({ start, end });
    start = text.indexOf(opening, end);
  }
  return ranges;
}

/** The content of each `<script>` element of an HTML or SVG file. */
export function findScriptElements(text: string): CodeBlock[] {
  return findDelimitedRanges(text, "<script", "</script").map(({ start, end }) => ({
    start: start + text.slice(start, end).indexOf(">") + 1,
    end,
    tag: "js",
  }));
}
