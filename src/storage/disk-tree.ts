import { createHash } from "node:crypto";
import { lstatSync, readdirSync, readSync, realpathSync, type Dirent, type Stats } from "node:fs";
import { sep } from "node:path";
import type { EntryKind, FileTree } from "../skill/file-tree.ts";
import { createUnreadableError } from "../skill/read-content.ts";
import { MIB } from "../util/limits.ts";
import { decodeDiskPath, encodeDiskPath } from "./disk-path.ts";
import { withRegularFile } from "./read-file.ts";

const REPLACEMENT_CHARACTER = "\uFFFD";

/**
 * It uses `readdir`, because globbing libraries silently omit FIFOs, broken links and names with a newline. Names are
 * read as bytes only when Node's decoding may have lost some, since that is slower. See `disk-path.ts`.
 */
export const DISK: FileTree = {
  separator: sep,
  listDirectory(path) {
    const entries = readdirSync(encodeDiskPath(path), { withFileTypes: true });
    if (!entries.some(({ name }) => name.includes(REPLACEMENT_CHARACTER)))
      return entries.map((entry) => ({ name: entry.name, kind: getEntryKind(entry) }));
    return readdirSync(encodeDiskPath(path), { withFileTypes: true, encoding: "buffer" }).map((entry) => ({
      name: decodeDiskPath(entry.name),
      kind: getEntryKind(entry),
    }));
  },
  getKind(path) {
    const stats = lstatSync(encodeDiskPath(path), { throwIfNoEntry: false });
    return stats && getEntryKind(stats);
  },
  resolvePath(path) {
    const realPath = realpathSync.native(encodeDiskPath(path));
    if (!realPath.includes(REPLACEMENT_CHARACTER)) return realPath;
    return decodeDiskPath(realpathSync.native(encodeDiskPath(path), "buffer"));
  },
  openFile: (path, use) =>
    withRegularFile(encodeDiskPath(path), (descriptor, { size, mode }) =>
      use({
        size,
        executable: (mode & 0o100) !== 0,
        readBytes: (target = Buffer.allocUnsafe(size)) => fillBuffer(descriptor, target),
        computeDigest: () => hashInChunks(descriptor, size),
      }),
    ),
};

function getEntryKind(entry: Dirent<string | Buffer> | Stats): EntryKind {
  if (entry.isFile()) return "file";
  if (entry.isDirectory()) return "directory";
  return entry.isSymbolicLink() ? "link" : "other";
}

function fillBuffer(descriptor: number, buffer: Uint8Array): Uint8Array {
  for (let offset = 0; offset < buffer.length;) {
    const byteCount = readSync(descriptor, buffer, offset, buffer.length - offset, null);
    if (byteCount === 0) throw createUnreadableError("it changed while it was being read");
    offset += byteCount;
  }
  return buffer;
}

function hashInChunks(descriptor: number, size: number): string {
  const hash = createHash("sha256");
  const chunk = Buffer.allocUnsafe(Math.min(size, MIB));
  for (let remaining = size; remaining > 0; remaining -= chunk.length)
    hash.update(fillBuffer(descriptor, chunk.subarray(0, remaining)));
  return hash.digest("hex");
}
