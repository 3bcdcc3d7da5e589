/**
 * File names that are not valid UTF-8. Node decodes them with U+FFFD, which names another file or none. `DISK` keeps
 * each such byte as a lone surrogate, as in PEP 383, so `isWellFormed()` is false for exactly those paths.
 */
import { isUtf8 } from "node:buffer";

const SURROGATE_BASE = 0xdc00;
const ESCAPED_BYTE = /([\udc80-\udcff])/u;

export function decodeDiskPath(bytes: Buffer): string {
  const decodeSegment = (segment: string): string => {
    const segmentBytes = Buffer.from(segment, "latin1");
    if (isUtf8(segmentBytes)) return segmentBytes.toString();
    return segment.replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(SURROGATE_BASE + byte.charCodeAt(0)));
  };
  return bytes.toString("latin1").split("/").map(decodeSegment).join("/");
}

/** The argument to pass to `node:fs`. Its `toString()` is the path as Node decodes it. */
export function encodeDiskPath(path: string): string | Buffer {
  if (path.isWellFormed()) return path;
  const encodePart = (part: string, index: number): Buffer =>
    index % 2 === 0 ? Buffer.from(part) : Buffer.of(part.charCodeAt(0) - SURROGATE_BASE);
  return Buffer.concat(path.split(ESCAPED_BYTE).map(encodePart));
}

/** Writes each escaped byte as `\xNN`. */
export function formatDiskPath(path: string): string {
  const formatPart = (part: string, index: number): string =>
    index % 2 === 0 ? part : `\\x${(part.charCodeAt(0) - SURROGATE_BASE).toString(16).toUpperCase()}`;
  return path.split(ESCAPED_BYTE).map(formatPart).join("");
}
