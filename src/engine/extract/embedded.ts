/** What can hide in bytes that are not plain text. */
import { isomorphicDecode } from "@exodus/bytes/encoding-lite.js";

const CONTROLS = /[\x01-\x08\v\x0E-\x1A\x1C-\x1F\x7F]/g;

/**
 * Text in a legacy encoding, in UTF-16 with no byte-order mark, or sprinkled with NULs, which shells skip. Random
 * bytes are one tenth controls.
 */
export function decodeLooseText(decoded: string): string | undefined {
  if (decoded.includes("\0") && decoded.includes("\uFFFD")) return undefined;
  const text = decoded.replaceAll("\0", "");
  const controls = text.length - text.replace(CONTROLS, "").length;
  return text.length * 5 >= decoded.length && controls * 100 <= text.length ? text : undefined;
}

const READABLE = /[^\0-\x08\v\f\x0E-\x1F\x7F-\x9F\uFFFD]/.source;
// An open count such as {12,} keeps a stack entry for each character, and overflows on a run of megabytes. A count that
// is written out is tried twice as fast.
const RUN = new RegExp(`${READABLE.repeat(12)}${READABLE}*|${String.raw`[ -~]\0`.repeat(4)}(?:[ -~]\\0){8,4092}`, "g");
const WORDLIKE = /[a-z]{2}[ $:/][^a-z]{0,8}[a-z]{2}|[^\0-\x7F]{2} ?[^\0-\x7F]{2} ?[^\0-\x7F]{2}|[\w+/]{40}/i;
const NAMESPACE = /\bxmlns(?::\w{1,32})?=["'][\w:/.#-]{1,128}["']|\uFEFF/g;

/** The runs of readable text among binary data, each on the line of the file where it stands. */
export function extractReadableRuns(decoded: string): string {
  let text = "";
  let nextBreak = decoded.indexOf("\n");
  for (const { 0: run, index } of decoded.matchAll(RUN)) {
    const words = run.replaceAll("\0", "");
    if (!WORDLIKE.test(words)) continue;
    let gap = "";
    for (; nextBreak !== -1 && nextBreak < index + run.length; nextBreak = decoded.indexOf("\n", nextBreak + 1)) {
      if (nextBreak < index) gap += "\n";
    }
    text += (gap || (text && " ")) + words.replace(NAMESPACE, "");
  }
  return text;
}

// Each is long enough not to turn up by chance in compressed pixels.
const SIGNATURES = {
  zip: /PK\x05\x06\0\0\0\0|PK\x03\x04[\n\x14\x2D]\0/,
  tar: /ustar(?:\0(?=00)| {2}\0)/,
  gzip: /\x1F\x8B\x08[\0-\x1F][\s\S]{4}[\0\x02\x04][\0-\x13\xFF]/,
  otherArchives:
    /7z\xBC\xAF\x27\x1C|\xFD7zXZ\0|Rar!\x1A\x07|BZh\d1AY&SY|\x28\xB5\x2F\xFD[\0\x04\x20\x24\x60\x64\xA0\xA4]/,
  programs: /\x7FELF[\x01\x02]{2}\x01|\xCF\xFA\xED\xFE[\x07\f]\0|PE\0\0(?:L\x01|d[\x86\xAA])/,
};
const PAYLOAD = new RegExp(
  Object.values(SIGNATURES)
    .map(({ source }) => source)
    .join("|"),
);

/** Whether an archive or a program starts anywhere in the bytes. */
export function containsPayload(bytes: Uint8Array): boolean {
  return PAYLOAD.test(isomorphicDecode(bytes as Uint8Array<ArrayBuffer>));
}
