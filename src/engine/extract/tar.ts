import { unpackTar, type TarHeader } from "modern-tar";
import { encodeText } from "../../util/decode.ts";
import type { Budget } from "./budget.ts";
import { DEFAULT_MODE, normalizeMemberPath, type ArchiveMember } from "./member.ts";

/** A tar does not compress, so only its members count against the budget. */
export async function* listTarMembers(bytes: Uint8Array, budget: Budget): AsyncGenerator<ArchiveMember> {
  const filter = (header: TarHeader): boolean => {
    budget.spendMember();
    return header.type !== "directory";
  };
  // Strict parsing rejects a bad checksum, a truncated member and data after the end.
  for (const { header, data } of await unpackTar(bytes, { strict: true, filter })) {
    const link = header.type === "link" || header.type === "symlink";
    yield {
      path: normalizeMemberPath(header.name),
      bytes: link ? encodeText(header.linkname ?? "") : (data ?? new Uint8Array()),
      kind: link ? "link" : header.type === "file" ? "file" : "other",
      mode: (header.mode ?? DEFAULT_MODE) & 0o777,
    };
  }
}
