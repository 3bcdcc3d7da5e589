import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, type Entry } from "@zip.js/zip.js/lib/zip-core-native.js";
import { decodeText } from "../../util/decode.ts";
import { SkilltrustError } from "../../util/errors.ts";
import type { Budget } from "./budget.ts";
import {
  createDamageError,
  DEFAULT_MODE,
  normalizeMemberPath,
  type ArchiveMember,
  type ArchiveNote,
} from "./member.ts";

const OPTIONS = {
  // Refuses whatever another tool could unpack differently: duplicate names, disagreeing headers, stray data.
  strictness: "strict",
  filenameValidation: "tolerant",
  checkCrc32: true,
  checkOverlappingEntry: true,
  useWebWorkers: false,
} as const;

const LOCAL_HEADER = 30;
const MAX_DESCRIPTOR_LENGTH = 24;
const FILE_TYPE = 0o170000;
const REGULAR_FILE = 0o100000;

export async function* listZipMembers(bytes: Uint8Array, budget: Budget): AsyncGenerator<ArchiveMember | ArchiveNote> {
  const zip = new ZipReader(new Uint8ArrayReader(bytes), OPTIONS);
  const entries: Entry[] = [];
  for await (const entry of zip.getEntriesGenerator()) {
    budget.spendMember();
    entries.push(entry);
    if (entry.directory || entry.encrypted) continue;
    // The library stops at the declared size, so a false one cannot overdraw the budget.
    budget.spendBytes(entry.uncompressedSize);
    const type = (entry.unixMode ?? 0) & FILE_TYPE;
    yield {
      path: normalizeMemberPath(entry.filename),
      bytes: await entry.getData(new Uint8ArrayWriter()),
      kind: entry.symlink ? "link" : type === 0 || type === REGULAR_FILE ? "file" : "other",
      mode: (entry.unixMode ?? 0) & 0o777 || DEFAULT_MODE,
    };
  }
  const comments = [decodeText(zip.comment), ...entries.map(({ comment }) => comment)].filter(Boolean);
  if (comments.length > 0) yield { kind: "note", text: comments.join("\n") };
  if (entries.some(({ encrypted }) => encrypted)) {
    throw new SkilltrustError("archive-encrypted", "the archive is encrypted", { hint: "Ship it without a password." });
  }
  if (hasUnlistedData(bytes, entries, zip.directoryOffset ?? 0))
    throw createDamageError("it holds data that its index omits");
}

/** Tools that unpack a zip as a stream also find the members that its central directory leaves out. */
function hasUnlistedData(bytes: Uint8Array, entries: readonly Entry[], directoryOffset: number): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let end = 0;
  for (const { offset, compressedSize, directory } of entries.toSorted((a, b) => a.offset - b.offset)) {
    if (offset - end > MAX_DESCRIPTOR_LENGTH) return true;
    const nameAndExtra = view.getUint16(offset + 26, true) + view.getUint16(offset + 28, true);
    end = offset + LOCAL_HEADER + nameAndExtra + (directory ? 0 : compressedSize);
  }
  return directoryOffset - end > MAX_DESCRIPTOR_LENGTH;
}
