/**
 * The definition of a line, for every line number that is reported or shown. A line ends at LF, CRLF or a lone CR, as
 * in CommonMark and an HTML textarea. U+0085, U+2028 and U+2029 do not end a line. Pass text from `decodeText`, which
 * decodes UTF-16 and drops a byte-order mark.
 */
export const LINE_TERMINATORS = ["\r\n", "\n", "\r"] as const;

/** Replaces every line terminator with LF. Line numbers are unchanged. */
export function normalizeLineEndings(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/** Returns the lines without their terminators. A final terminator does not start another line. */
export function splitLines(text: string): string[] {
  const lines = normalizeLineEndings(text).split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

/** As `splitLines`, but each line includes its terminator. */
export function splitLinesWithTerminators(text: string): string[] {
  return text.match(/[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n/g) ?? [];
}

/** Returns the 1-based number of the line that contains `offset`. */
export function getLineNumber(text: string, offset: number): number {
  const end = text.startsWith("\r\n", offset - 1) ? Math.max(0, offset - 1) : offset;
  return normalizeLineEndings(text.slice(0, end)).split("\n").length;
}
