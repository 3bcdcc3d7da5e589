import { concatBytes } from "@noble/hashes/utils.js";
import type { Budget } from "./budget.ts";
import { createDamageError } from "./member.ts";

// A decompressor expands each input chunk whole, up to a thousandfold, before the budget can stop it.
const SLICE = 16 * 1024;

export async function decompressBytes(
  bytes: Uint8Array,
  format: CompressionFormat,
  budget: Budget,
): Promise<Uint8Array> {
  let offset = 0;
  const slices = new ReadableStream<BufferSource>({
    pull(controller) {
      if (offset >= bytes.length) controller.close();
      else controller.enqueue(bytes.subarray(offset, (offset += SLICE)) as Uint8Array<ArrayBuffer>);
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream(format)).getReader();
  const chunks: Uint8Array[] = [];
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      budget.spendBytes(next.value.length);
      chunks.push(next.value);
    }
  } finally {
    // This stops a bomb. It rejects only with a fault that has already been thrown, or that lies past the budget.
    await reader.cancel().catch(() => undefined);
  }
  return concatBytes(...chunks);
}

export async function decompressGzip(padded: Uint8Array, budget: Budget): Promise<Uint8Array> {
  const bytes = removePadding(padded);
  const unpacked = await decompressBytes(bytes, "gzip", budget);
  // Not every runtime rejects data that follows the stream.
  if (readLengthBefore(bytes, bytes.length) !== unpacked.length) throw createDamageError("other data follows its end");
  return unpacked;
}

/** A gzip stream ends with its unpacked length. */
function readLengthBefore(bytes: Uint8Array, end: number): number {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length).getUint32(Math.max(end - 4, 0), true);
}

const TAR_BLOCK = 512;

/** bsdtar pads a stream with zeros, which `DecompressionStream` refuses. The length before them is of whole blocks. */
function removePadding(bytes: Uint8Array): Uint8Array {
  const last = bytes.findLastIndex((byte) => byte !== 0) + 1;
  const zeros = bytes.length - last;
  const isOfEmptyFile = zeros === 9 && bytes[last - 1] === 3;
  if (zeros < 4 || isOfEmptyFile) return bytes;
  const end = [last, last + 1, last + 2].find((at) => readLengthBefore(bytes, at) % TAR_BLOCK === 0);
  return bytes.subarray(0, end);
}
