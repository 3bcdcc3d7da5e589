/**
 * Under `require.signers`, a repository's record counts without `team accept`, since an allowed key stands behind each
 * vouch. Its blocks count too, signed or not: otherwise a vouch would outlive the block that revoked it.
 */
import { statSync } from "node:fs";
import { openRecord, type RecordFile } from "../trust-store.ts";
import type { RecordReader } from "../trust/decide.ts";
import type { Policy } from "../trust/policy.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { getTeamRecordPath, MAX_TEAM_RECORD_BYTES, refuseLinks, restrictEntry, TEAM_RECORD } from "./team-record.ts";

export interface TeamRecordReader extends RecordReader {
  readonly file: string;
}

/** Undefined if `repository` has no usable record. No one accepted the record, so its damage must not affect other records. */
export function openCommittedRecord(
  repository: string,
  cacheOptions: Omit<RecordFile, "file">,
): TeamRecordReader | undefined {
  const file = getTeamRecordPath(repository);
  const reader = ignoreErrors(() => {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats || stats.size > MAX_TEAM_RECORD_BYTES) return undefined;
    refuseLinks(repository, TEAM_RECORD);
    return openRecord({ ...cacheOptions, file });
  });
  return reader && reader.damage === undefined ? { ...reader, file } : undefined;
}

/** Undefined if no policy requires signers, or `repository` has no usable record. */
export function openSignedRecord(
  repository: string,
  policies: readonly Policy[],
  cacheOptions: Omit<RecordFile, "file">,
): TeamRecordReader | undefined {
  const reader = findSigners(policies) && openCommittedRecord(repository, cacheOptions);
  if (!reader) return undefined;
  return {
    ...reader,
    getEntry(hash) {
      const stored = reader.getEntry(hash);
      if (!stored) return undefined;
      const entry = restrictEntry(stored, hash, policies);
      // Scans are not signed, so they count only as the findings that this record's own vouch has to cover.
      return entry.vouch ? entry : { ...entry, scans: undefined };
    },
  };
}

export function findSigners(policies: readonly Policy[]): Policy["signers"] {
  return policies.find(({ signers }) => signers)?.signers;
}
