import type { UnscannedFile } from "../../skill/content.ts";

/** Text that an agent would read or run. */
export interface ExtractedText {
  /** Relative to the skill. A member of an archive reads `bundle.zip!/run.sh`, and a cell `demo.ipynb!/cell-3.py`. */
  readonly path: string;
  readonly text: string;
  /** Set when the text was extracted from another format, so that its path's extension says nothing about it. */
  readonly extracted?: boolean;
}

export interface Extraction {
  readonly documents: readonly ExtractedText[];
  readonly unscanned: readonly UnscannedFile[];
  readonly notInterpreted: readonly UnscannedFile[];
  /** The paths of links that lead out of the skill. Their targets are never read. */
  readonly outsideLinks: readonly string[];
}

/** An `Extraction` under way. */
export interface ExtractionBuilder {
  readonly documents: ExtractedText[];
  readonly unscanned: UnscannedFile[];
  readonly notInterpreted: UnscannedFile[];
  readonly outsideLinks: string[];
}

/** For XML and JSON. Parsers slow down or overflow on far deeper input, which no real document has. */
export const MAX_NESTING = 256;
export const TOO_DEEP = `it nests more than ${MAX_NESTING} deep`;

export function getExtension(path: string): string {
  return /\.([^./]{1,16})$/.exec(path)?.[1]?.toLowerCase() ?? "";
}
