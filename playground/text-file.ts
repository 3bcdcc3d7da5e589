/** Converts between a file's bytes and the editor's text, so that an edit changes only the bytes that were edited. */
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { utf16fromStringLoose } from "@exodus/bytes/utf16.js";
import { diffArrays } from "diff";
import { decodeText, encodeText } from "../src/util/decode.ts";
import { MIB } from "../src/util/limits.ts";
import { normalizeLineEndings, splitLinesWithTerminators } from "../src/util/lines.ts";

export interface TextFile {
  /** With LF line endings. Empty if the file cannot be shown. */
  readonly text: string;
  readonly isEditable: boolean;
  /** The encoding and line endings, or the reason that the file is not editable. */
  readonly format: string;
}

export const DEFAULT_FORMAT = "UTF-8, LF";
const MAX_BYTES_SHOWN = 4 * MIB;
const MAX_DIFF_LINES = 1000;
const ENCODING_LABELS = { "utf-8": "UTF-8 with BOM", "utf-16le": "UTF-16 LE", "utf-16be": "UTF-16 BE" };

export function readTextFile(bytes: Uint8Array): TextFile {
  if (bytes.length > MAX_BYTES_SHOWN)
    return { text: "", isEditable: false, format: `Not shown: the file is over ${MAX_BYTES_SHOWN / MIB} MiB` };
  const decoded = decodeText(bytes);
  if (decoded.includes("\0")) return { text: "", isEditable: false, format: "Not shown: the file is binary" };
  const text = normalizeLineEndings(decoded);
  // An edit would replace each invalid byte with U+FFFD.
  if (!areBytesEqual(encodeLike(bytes, decoded), bytes))
    return { text, isEditable: false, format: "Read-only: the file is not valid UTF-8 or UTF-16" };
  const encoding = getBOMEncoding(bytes);
  const [terminator = "\n", otherTerminator] = listTerminators(decoded);
  const lineEndings = otherTerminator ? "mixed line endings" : terminator.replace("\r", "CR").replace("\n", "LF");
  return { text, isEditable: true, format: `${encoding ? ENCODING_LABELS[encoding] : "UTF-8"}, ${lineEndings}` };
}

/** Encodes `text`, which has LF line endings, with the encoding, byte-order mark and line endings of `original`. */
export function encodeEdit(original: Uint8Array, text: string): Uint8Array {
  const originalText = decodeText(original);
  const [terminator = "\n", otherTerminator] = listTerminators(originalText);
  const merged = otherTerminator && mergeLineEndings(originalText, text, terminator);
  return encodeLike(original, merged ?? text.replaceAll("\n", terminator));
}

export function areBytesEqual(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

/** Returns the distinct line terminators, in order of first occurrence. */
function listTerminators(text: string): string[] {
  return [...new Set(text.match(/\r\n?|\n/g))];
}

/** Each unchanged line keeps its terminator. Returns undefined if over MAX_DIFF_LINES lines differ. */
function mergeLineEndings(originalText: string, text: string, terminator: string): string | undefined {
  const originalLines = splitLinesWithTerminators(originalText);
  const changes = diffArrays(originalLines.map(normalizeLineEndings), splitLinesWithTerminators(text), {
    maxEditLength: MAX_DIFF_LINES,
  });
  let index = 0;
  const merged = changes
    ?.flatMap(({ added, removed, value }) => {
      if (added) return value.map((line) => line.replace("\n", terminator));
      index += value.length;
      return removed ? [] : originalLines.slice(index - value.length, index);
    })
    .join("");
  // A lone CR before an empty line that ends in LF would read as one CRLF.
  return merged !== undefined && normalizeLineEndings(merged) === text ? merged : undefined;
}

function encodeLike(original: Uint8Array, text: string): Uint8Array {
  const encoding = getBOMEncoding(original);
  if (encoding === null) return encodeText(text);
  if (encoding === "utf-8") return encodeText(`\uFEFF${text}`);
  return encoding === "utf-16le"
    ? utf16fromStringLoose(`\uFEFF${text}`, "uint8-le")
    : utf16fromStringLoose(`\uFEFF${text}`, "uint8-be");
}
