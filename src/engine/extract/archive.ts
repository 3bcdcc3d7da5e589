import { getErrorMessage, SkilltrustError } from "../../util/errors.ts";
import { Budget, type ArchiveLimits } from "./budget.ts";
import { decompressGzip } from "./gzip.ts";
import { createDamageError, DEFAULT_MODE, leadsOutside, type ArchiveMember, type ArchiveNote } from "./member.ts";

export { ARCHIVE_LIMITS, type ArchiveLimits } from "./budget.ts";
export type { ArchiveMember } from "./member.ts";

export type ArchiveFormat = "zip" | "tar" | "gzip";

function hasMagicAt(bytes: Uint8Array, offset: number, magic: string): boolean {
  for (let index = 0; index < magic.length; index++)
    if (bytes[offset + index] !== magic.charCodeAt(index)) return false;
  return true;
}

export function detectArchiveFormat(bytes: Uint8Array): ArchiveFormat | undefined {
  // A tar starts with a file's name, which can spell any other magic.
  if (hasMagicAt(bytes, 257, "ustar\0") || hasMagicAt(bytes, 257, "ustar  \0")) return "tar";
  if (hasMagicAt(bytes, 0, "PK\x03\x04") || hasMagicAt(bytes, 0, "PK\x05\x06")) return "zip";
  return hasMagicAt(bytes, 0, "\x1F\x8B\x08") ? "gzip" : undefined;
}

/**
 * The members of a zip, tar or tar.gz, all or none. No path in the result leads out of the archive; a link's target
 * may. Throws `archive-unsupported`, `archive-damaged`, `archive-encrypted`, `archive-too-large` or `archive-unsafe`.
 */
export async function unpackArchive(bytes: Uint8Array, budget?: ArchiveLimits): Promise<ArchiveMember[]> {
  const members = new Map<string, ArchiveMember>();
  for await (const member of listMembers(bytes, new Budget(budget))) {
    if (member.kind === "note") continue;
    if (leadsOutside(member.path)) {
      throw new SkilltrustError("archive-unsafe", `the archive's member ${member.path} would unpack outside it`, {
        hint: "Do not unpack this archive.",
      });
    }
    if (members.has(member.path)) throw createDamageError(`it holds ${member.path} twice`);
    members.set(member.path, member);
  }
  return [...members.values()];
}

/** Members as they are unpacked, so that those ahead of a fault can be read. A lone gzipped file needs `loneName`. */
export async function* listMembers(
  bytes: Uint8Array,
  budget: Budget,
  loneName?: string,
): AsyncGenerator<ArchiveMember | ArchiveNote> {
  const format = detectArchiveFormat(bytes);
  try {
    const plain = format === "gzip" ? await decompressGzip(bytes, budget) : bytes;
    if (format === "zip") yield* (await import("./zip.ts")).listZipMembers(bytes, budget);
    else if (detectArchiveFormat(plain) === "tar") {
      if (format === "tar") budget.spendBytes(bytes.length);
      yield* (await import("./tar.ts")).listTarMembers(plain, budget);
    } else if (format === "gzip" && loneName !== undefined) {
      budget.spendMember();
      yield { path: loneName, bytes: plain, kind: "file", mode: DEFAULT_MODE };
    } else throw new SkilltrustError("archive-unsupported", "it is not a zip, tar or tar.gz archive");
  } catch (error) {
    throw error instanceof SkilltrustError ? error : createDamageError(getErrorMessage(error), error);
  }
}
