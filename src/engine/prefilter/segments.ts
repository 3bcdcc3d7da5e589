/** Cuts a document into the ranges within which a rule's keywords must occur together. */
import type { Range } from "../document.ts";

const CHUNK_LENGTH = 100;
const WINDOW_CHUNKS = 30;
const OVERLAP_CHUNKS = 8;

function addParagraph(segments: Range[], text: string, start: number, end: number): void {
  if (end - start <= WINDOW_CHUNKS * CHUNK_LENGTH) {
    if (end > start) segments.push({ start, end });
    return;
  }
  // Blank chunks are not counted, or padding could push the words of one phrase into different windows.
  const offsets: number[] = [];
  for (let offset = start; offset < end; offset += CHUNK_LENGTH) {
    if (text.slice(offset, offset + CHUNK_LENGTH).trimStart() !== "") offsets.push(offset);
  }
  for (let index = 0; index === 0 || index + OVERLAP_CHUNKS < offsets.length; index += WINDOW_CHUNKS - OVERLAP_CHUNKS) {
    segments.push({ start: offsets[index] ?? start, end: offsets[index + WINDOW_CHUNKS] ?? end });
  }
}

/** Paragraphs. A long one, such as minified JSON, is cut into overlapping windows. */
export function listSegments(text: string): Range[] {
  const segments: Range[] = [];
  let start = 0;
  for (let end = text.indexOf("\n\n"); end !== -1; end = text.indexOf("\n\n", start)) {
    addParagraph(segments, text, start, end);
    start = end + 2;
  }
  addParagraph(segments, text, start, text.length);
  return segments;
}
