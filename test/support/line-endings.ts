import { HARMFUL_BODY } from "./sandbox.ts";

const createText = (separator) =>
  `${["One.", "Two.", "Three.", "Four."].join(separator)}\n\n${HARMFUL_BODY}\n\n${"Harmless.\n".repeat(5)}`;

/** Files in which HARMFUL_BODY is a line of its own, and follows text that line counters disagree on. */
export const LINE_ENDING_VARIANTS = [
  ["lone carriage returns", Buffer.from(createText("\r"))],
  ["CRLF and a byte-order mark", Buffer.from(`\uFEFF${createText("\n").replaceAll("\n", "\r\n")}`)],
  ["UTF-16", Buffer.from(`\uFEFF${createText("\r")}`, "utf16le")],
  ["U+2028, U+2029 and U+0085", Buffer.from(createText("\u2028\u2029\u0085"))],
];
