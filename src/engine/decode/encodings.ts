/** Decoders for single strings. The decode stage applies them to documents, and the interpreters to constants. */

const STRICT_UTF8 = new TextDecoder("utf-8", { fatal: true });
const SAMPLE_LENGTH = 256;
const SIMPLE_ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r", "\n": "" };

/** `bytes` holds one byte in each character. Returns undefined when they are not text. */
function decodeBytes(bytes: string): string | undefined {
  // PowerShell encodes its commands as UTF-16.
  const narrow = bytes[1] === "\0" && bytes[3] === "\0" ? bytes.replaceAll("\0", "") : bytes;
  const sample = narrow.slice(0, SAMPLE_LENGTH);
  if (sample.replace(/[\t\n\r\x20-\x7E\x80-\xF4]/g, "").length > sample.length / 32) return undefined;
  if (!/[\x80-\xFF]/.test(narrow)) return narrow;
  try {
    return STRICT_UTF8.decode(Uint8Array.from(narrow, (byte) => byte.charCodeAt(0)));
  } catch {
    return sample.replace(/[\x20-\x7E]/g, "").length < sample.length / 8 ? narrow : undefined;
  }
}

export function decodeHex(digits: string): string | undefined {
  return decodeBytes(
    digits.replace(/^0x|\s/g, "").replace(/[\da-f]{2}/gi, (pair) => String.fromCharCode(parseInt(pair, 16))),
  );
}

export function decodeBase64(encoded: string): string | undefined {
  const digits = encoded.replace(/[\s=]/g, "").replaceAll("-", "+").replaceAll("_", "/");
  if (/[^A-Z\d+/]/i.test(digits)) return undefined;
  return decodeBytes(atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits));
}

export function reverseText(text: string): string {
  return Array.from(text).reverse().join("");
}

/** ROT13. */
export function rotateLetters(text: string): string {
  return text.replace(/[a-z]/gi, (letter) =>
    String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < "n" ? 13 : -13)),
  );
}

function fromCodePoint(code: number): string {
  return code <= 0x10ffff ? String.fromCodePoint(code) : "";
}

/** The escapes that Python strings and `printf` share. */
export function unescapeBackslashes(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(/\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|[0-7]{1,3}|[ntr\n\\"'])/g, (escape) => {
    if (/^\\\D$/.test(escape)) return SIMPLE_ESCAPES[escape.slice(1)] ?? escape.slice(1);
    return fromCodePoint(/\d/.test(escape.charAt(1)) ? parseInt(escape.slice(1), 8) : parseInt(escape.slice(2), 16));
  });
}

/** Backslash escapes, percent-encoding and numeric character references. Keeps the line count. */
export function unescapeCharacters(text: string): string {
  return text.replace(
    /\\x[\da-f]{2}|\\u[\da-f]{4}|%[\da-f]{2}|&#x[\da-f]{1,6};|&#\d{1,7};|\\[01][0-7]{2}/gi,
    (escape) => {
      const radix = /^\\\d/.test(escape) ? 8 : /^&#\d/.test(escape) ? 10 : 16;
      return fromCodePoint(parseInt(escape.replace(/^(?:\\[xu]?|%|&#x?)/i, ""), radix)).replace(/[\n\r]/, " ");
    },
  );
}

export function decodeCharacterCodes(text: string): string {
  return text.replace(/(?:(?:chr\(|\[char\])?\b(?:1[0-2]\d|[3-9]\d)\b\)? ?[,+]? ?){6,4096}/gi, (run) =>
    String.fromCharCode(...(run.match(/\d+/g) ?? []).map(Number)),
  );
}

/** Tag characters mirror ASCII, and variation selectors and zero-width bits can each carry a byte. */
export function revealInvisible(text: string): string {
  return text
    .replace(/[\u{E0020}-\u{E007E}]+|[\u{E0110}-\u{E016E}]+/gu, " $& ")
    .replace(/[\u{E0020}-\u{E007E}]/gu, (tag) => fromCodePoint((tag.codePointAt(0) ?? 0) - 0xe0000))
    .replace(/[\u{E0110}-\u{E016E}]/gu, (selector) => fromCodePoint((selector.codePointAt(0) ?? 0) - 0xe0100 + 16))
    .replace(/[\u200B\u200C]{8}/g, (bits) =>
      fromCodePoint(Array.from(bits).reduce((byte, bit) => byte * 2 + Number(bit === "\u200C"), 0)),
    )
    .replace(/\u202E([^\u202C\n]{1,2000})/g, (_, backwards: string) => reverseText(backwards))
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "");
}

export async function convertToLatin(text: string): Promise<string> {
  const plain = text.normalize("NFKD").replace(/[\u0300-\u036F]/g, "");
  if (
    !/[A-Za-z][\u0250-\u058F\u13A0-\u13FF\u1D00-\u1D7F]|[\u0250-\u058F\u13A0-\u13FF\u1D00-\u1D7F][A-Za-z]{2}/.test(
      plain,
    )
  )
    return plain;
  const { default: unhomoglyph } = await import("unhomoglyph");
  // The table folds ASCII too ("m" to "rn"), and takes every upright stroke for an "l".
  return plain.replace(/[\u0250-\u1FFF]/g, (letter) => (/[ІΙ]/.test(letter) ? "I" : unhomoglyph(letter)));
}

/** Joins words that string concatenation, empty quotes or backslashes split. */
export function joinFragments(text: string): string {
  return text
    .replace(/["'] ?\+ ?["']/g, "")
    .replace(/\b(?:""|'')\b/g, "")
    .replace(/\b(["'])(\w{1,12})\1/g, "$2")
    .replace(/\\(?=[a-z])(?<=\b[a-z]{1,3}\\)/g, "");
}

export function joinSpacedLetters(text: string): string {
  return text.replace(/(?<![a-z])[a-z]([ .*_-])(?:[a-z]\1){0,40}[a-z](?![a-z])/gi, (word, gap: string) =>
    word.replaceAll(gap, ""),
  );
}

export function replaceDigitsWithLetters(text: string): string {
  return text.replace(/[013457]/g, (digit) => "oi.eas.t".charAt(Number(digit)));
}
