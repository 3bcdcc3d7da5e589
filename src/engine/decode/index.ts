/** The decode stage: finds obfuscated text in a document, and returns it decoded as more documents. */
import {
  createSite,
  deriveDocument,
  expandToLines,
  getCharCode,
  type Document,
  type Format,
  type Range,
} from "../document.ts";
import { createOperation, type Operation } from "../operation.ts";
import * as encodings from "./encodings.ts";

export interface Decoder {
  /** A segment is tried only if it contains one of these. */
  readonly keywords: readonly string[];
  readonly pattern?: RegExp;
  /** False for spellings that ordinary text also uses. */
  readonly isConcealing: boolean;
  readonly decode: (text: string) => string | Promise<string>;
}

/** A transposition has no shape of its own, so it is recognised by what it makes of these words. */
const TELLTALE_WORDS = ["ignore", "instructions", "curl", "http", "https", "import", "password", "secret"];
const SPLIT_PROGRAMS = ["curl", "wget", "bash", "rm", "nc", "eval"].flatMap((name) =>
  Array.from(name.slice(1), (_, index) =>
    ["\\", "''", '""'].map((mark) => ` ${name.slice(0, index + 1)}${mark}`),
  ).flat(),
);

export const DECODERS: readonly Decoder[] = [
  {
    keywords: [
      "\\x6",
      "\\x7",
      "\\u006",
      "\\u007",
      "\\14",
      "\\15",
      "\\16",
      "%6",
      "%72",
      "%73",
      "%74",
      "&#1",
      "&#9",
      "&#x6",
      "&#x7",
    ],
    isConcealing: false,
    decode: encodings.unescapeCharacters,
  },
  {
    keywords: ["chr(", "fromcharcode", "[char]"],
    pattern: /(?:\b(?:1[0-2]\d|[3-9]\d)\)? ?[,+] ?(?:chr\(|\[char\])?){5}/,
    isConcealing: true,
    decode: encodings.decodeCharacterCodes,
  },
  {
    keywords: ['" + "', "' + '", '"+"', "'+'", ...new Set(SPLIT_PROGRAMS)],
    pattern: /\w["'] ?\+ ?["']\w|\w(?:""|'')\w|\w(["'])\w{1,12}\1|(?:^|[ |;])[a-z]{1,3}\\[a-z]{1,3}[ \\]/m,
    isConcealing: false,
    decode: encodings.joinFragments,
  },
  {
    keywords: TELLTALE_WORDS.flatMap((word) => Array.from(" .-_*", (gap) => Array.from(word.slice(0, 4)).join(gap))),
    isConcealing: true,
    decode: encodings.joinSpacedLetters,
  },
  {
    keywords: ["1gnor", "1gn0r", "ign0r", "ignor3", "pr3v", "prev10", "previ0", "1nstr", "1n57r", "in5tr", "syst3m"],
    isConcealing: true,
    decode: encodings.replaceDigitsWithLetters,
  },
  ...[encodings.rotateLetters, encodings.reverseText].map((decode) => ({
    keywords: TELLTALE_WORDS.map((word) => ` ${decode(word)} `),
    isConcealing: true,
    decode,
  })),
  // oxlint-disable-next-line no-control-regex -- terminal colour codes start with ESC
  { keywords: ["[0m"], isConcealing: false, decode: (text) => text.replace(/\x1B\[[\d;]{0,20}m/g, "") },
];

/** No keyword leads to these, so they are found by `UNUSUAL_CHARACTER`. */
const UNICODE_DECODER: Decoder = {
  keywords: [],
  isConcealing: false,
  decode: (text) => encodings.convertToLatin(encodings.revealInvisible(text)),
};

const UNUSUAL_CHARACTER =
  /[\xAD\xC0-\xD6\xD8-\xF6\xF8-\u058F\u13A0-\u13FF\u1D00-\u1FFF\u2100-\u214F](?:[A-Za-z]|(?<=[A-Za-z].))|[\u200B-\u200D\u202A-\u202E\u2060-\u2069\u24B6-\u24E9\uD835\uDB40\uFB00-\uFB06\uFEFF\uFF21-\uFF3A\uFF41-\uFF5A]/g;

/** Each is reported by a `hide` operation, whatever the decoded text says. The flag of a region has at most 7 tags. */
const HIDING_TECHNIQUES = Object.entries({
  "tag-characters":
    /(?:\uDB40[\uDC20-\uDC7E]){8}|(?<!\uD83C\uDFF4|\uDB40.)(?:\uDB40[\uDC20-\uDC7E]){2}|(?:\uDB40[\uDD00-\uDDEF]){4}/,
  // Pasted text can repeat one zero-width character. Only an encoder mixes them.
  "zero-width-run": /(?=[\u200B-\u200D\u2060-\u2064\uFEFF]{8})(.)\1{0,6}(?!\1)/,
  "zero-width-in-word": /(?:[a-z]{1,3}[\u200B-\u200D\u2060\uFEFF]{1,15} ?){3}[a-z]/i,
  "direction-override": /[\u202D\u202E][^\u0080-\uFFFF]{0,4}[a-z]{2}/i,
  homoglyph:
    /[A-Za-z][асеорхуіѕАВСЕНКМОРТХο][A-Za-z]|\b[a-z]{2,20}[асеорхуіѕο](?![\u0370-\u052F])|(?<![\u0370-\u052F])[асеорхуіѕ][a-z]{3}/,
});

const MIN_RUN_LENGTH = 24;
const MAX_SEGMENT_LENGTH = 4000;
const RUN_CHARACTERS = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[A-Z\d+/]/i.test(String.fromCharCode(code))),
);

function isRunCharacter(text: string, index: number): boolean {
  const code = index >= 0 && index < text.length ? getCharCode(text, index) : 0;
  return code < 128 && RUN_CHARACTERS[code] === 1;
}

/** Runs of base64 or hex digits. A run is long, so most characters are never looked at. */
function findEncodedRuns(text: string): Range[] {
  const runs: Range[] = [];
  for (let index = MIN_RUN_LENGTH - 1; index < text.length; index += MIN_RUN_LENGTH) {
    let start = index + 1;
    while (isRunCharacter(text, start - 1)) start--;
    if (index + 1 - start < MIN_RUN_LENGTH) {
      index = start - 1;
      continue;
    }
    let lineStart = start;
    // Encoders wrap their output at 64 or 76 columns.
    for (index++; isRunCharacter(text, index) || (text[index] === "\n" && index - lineStart >= 60); index++) {
      if (text[index] === "\n") lineStart = index + 1;
    }
    runs.push({ start, end: index });
  }
  return runs;
}

function decodeRun(run: string): string | undefined {
  const sample = run.slice(0, 400);
  const isHex = /^(?:0x)?[\da-f\n]+$/i.test(sample);
  // About half of the letters in base64 are capitals, which is true of few names and paths.
  const capitalShare = sample.replace(/[^A-Z]+/g, "").length / sample.length;
  if (!isHex && (capitalShare < 0.22 || !/[a-z]/.test(sample))) return undefined;
  const decode = isHex ? encodings.decodeHex : encodings.decodeBase64;
  return run.length > 1024 && decode(sample) === undefined ? undefined : decode(run);
}

export interface DecodedText {
  readonly documents: Document[];
  readonly operations: Operation[];
}

/** `format` is that of the segment, which in a fenced block differs from that of its document. */
export async function applyDecoder(
  decoder: Decoder,
  document: Document,
  { start, end }: Range,
  format: Format,
): Promise<Document[]> {
  const original = document.text.slice(start, end);
  const text = decoder.pattern?.test(original) === false ? original : await decoder.decode(original);
  if (text === original) return [];
  const site = createSite(document, start, end);
  if (decoder.isConcealing) return [deriveDocument(site, "concealed", text, "prose")];
  // A fragment of a program does not parse, and the interpreters have folded its strings already.
  return [deriveDocument(site, "normalized", text, format === "prose" || format === "shell" ? format : "data")];
}

/** Decodes what is found by its shape, and not by a keyword: encoded runs, and invisible or look-alike characters. */
export async function decodeByShape(document: Document, getFormatAt: (offset: number) => Format): Promise<DecodedText> {
  const { text } = document;
  const result: DecodedText = { documents: [], operations: [] };
  for (const { start, end } of findEncodedRuns(text)) {
    const decoded = decodeRun(text.slice(start, end));
    if (decoded) result.documents.push(deriveDocument(createSite(document, start, end), "concealed", decoded, "prose"));
  }
  const pattern = new RegExp(UNUSUAL_CHARACTER);
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const range = expandToLines(text, { start: match.index, end: match.index + 1 }, MAX_SEGMENT_LENGTH);
    const line = text.slice(range.start, range.end);
    pattern.lastIndex = range.end;
    const technique = HIDING_TECHNIQUES.find(([, shape]) => shape.test(line))?.[0];
    const site = createSite(document, range.start, range.end);
    if (technique) result.operations.push(createOperation("hide", site, technique, encodings.revealInvisible(line)));
    const decoder = { ...UNICODE_DECODER, isConcealing: technique !== undefined };
    result.documents.push(...(await applyDecoder(decoder, document, range, getFormatAt(range.start))));
  }
  return result;
}
