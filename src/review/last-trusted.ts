import type { Finding } from "../skill/assessment.ts";
import type { SkillContent } from "../skill/content.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { readLastTrustedHashes, readVersion } from "../storage/history.ts";
import { listAcceptedFindings, type RecordReader } from "../trust/decide.ts";
import type { Attribution } from "../trust/entry.ts";

/** Reads the history once. A skill's identity outlasts plugin versions, so its last version may be another plugin's. */
export function openHistory({ dataDir }: Environment): (location: SkillLocation) => SkillContent | undefined {
  const hashes = readLastTrustedHashes(dataDir);
  return ({ identity }) => {
    const hash = hashes.get(identity);
    return hash && readVersion(dataDir, hash);
  };
}

/** Undefined if the bytes are unchanged, as after an expired vouch or a new finding: the whole skill needs review then. */
export function findEarlierVersion(
  readLastTrusted: ReturnType<typeof openHistory>,
  location: SkillLocation,
  content: SkillContent,
): SkillContent | undefined {
  const earlier = readLastTrusted(location);
  return earlier?.hash === content.hash ? undefined : earlier;
}

/** Keyed by id: the findings that a person accepted in `before`, in unchanged files. It is for display only. */
export function findReviewedFindings(
  findings: readonly Finding[],
  before: SkillContent,
  after: SkillContent,
  readers: readonly RecordReader[],
): Map<string, Attribution> {
  const now = new Date();
  const acceptedById = new Map(
    readers
      .flatMap((reader) => (before.hash && reader.getEntry(before.hash)) ?? [])
      .flatMap((entry) => listAcceptedFindings(entry, now)),
  );
  const previousDigests = new Map(before.files.map(({ path, sha256 }) => [path, sha256]));
  const isUnchanged = (file: string): boolean => {
    const containingFiles = after.files.filter(({ path }) => path === file || file.startsWith(`${path}!/`));
    return (
      containingFiles.length > 0 && containingFiles.every(({ path, sha256 }) => previousDigests.get(path) === sha256)
    );
  };
  return new Map(
    findings.flatMap(({ id, file }) => {
      const attribution = acceptedById.get(id);
      return attribution && isUnchanged(file) ? [[id, attribution]] : [];
    }),
  );
}
