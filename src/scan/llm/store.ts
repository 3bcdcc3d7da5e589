/**
 * The stored review of each skill hash. It is not a cache: it was paid for, and a repeated request could miss a
 * blocker. It holds the model's text, so it is in the data directory, which the guard lets no agent read.
 */
import { existsSync, readdirSync, rmSync } from "node:fs";
import type { SkillContent, SkillHash } from "../../skill/content.ts";
import { STORED_DIRECTORIES } from "../../storage/directories.ts";
import type { Environment } from "../../storage/environment.ts";
import { STORED_FILES, type Stored } from "../../storage/formats.ts";
import type { ReviewInput } from "./documents.ts";

export type StoredReview = Stored<"modelReview">;
export type StoredFinding = StoredReview["findings"][number];

export const EMPTY_REVIEW: StoredReview = { format: 1, findings: [], unscanned: [], notAssessed: [], reviewers: {} };

/** The SHA-256 of the skill's file at `path`, or of the archive that contains it. */
export function getFileDigest({ files }: SkillContent, path: string): string {
  const file = files.find((item) => item.path === path) ?? files.find((item) => path.startsWith(`${item.path}!/`));
  return file?.sha256 ?? "";
}

export function readReview(environment: Environment, hash: SkillHash): StoredReview | undefined {
  return STORED_FILES.modelReview(environment, hash).read();
}

/** Merges `review` into the stored one, and returns the result. */
export function saveReview(environment: Environment, hash: SkillHash, review: StoredReview): Promise<StoredReview> {
  return STORED_FILES.modelReview(environment, hash).update((stored = EMPTY_REVIEW) => mergeReviews(stored, review));
}

/** No finding is ever dropped, and the first wording of each is kept. */
export function mergeReviews(earlier: StoredReview, later: StoredReview): StoredReview {
  const findingsById = Map.groupBy([...earlier.findings, ...later.findings], ({ id }) => id);
  const reviewers = { ...earlier.reviewers };
  for (const [reviewerId, { complete, keys }] of Object.entries(later.reviewers)) {
    const previous = reviewers[reviewerId];
    reviewers[reviewerId] = {
      complete: complete || previous?.complete === true,
      keys: [...new Set([...(previous?.keys ?? []), ...keys])],
    };
  }
  return {
    format: 1,
    summary: later.summary ?? earlier.summary,
    findings: [...findingsById.values()].flatMap((findings) => findings.slice(0, 1)),
    unscanned: later.unscanned,
    notAssessed: later.notAssessed,
    reviewers,
  };
}

/** The part of `previous`, the review of another version of the skill, that still applies to the input. */
export function carryOverReview(previous: StoredReview, { content, files }: ReviewInput): StoredReview {
  const isUnchanged = ({ file, fileDigest }: StoredFinding): boolean => getFileDigest(content, file) === fileDigest;
  // A finding in a changed file may rest on an unchanged one, so then every file is reviewed again.
  const canReuseKeys = previous.findings.every((finding) => finding.severity === "note" || isUnchanged(finding));
  const currentKeys = new Set(canReuseKeys ? files.map(({ key }) => key) : []);
  const reviewers = Object.entries(previous.reviewers).map(
    ([reviewerId, { keys }]) =>
      [reviewerId, { complete: false, keys: keys.filter((key) => currentKeys.has(key)) }] as const,
  );
  return { ...previous, findings: previous.findings.filter(isUnchanged), reviewers: Object.fromEntries(reviewers) };
}

/** Keyed by identity. */
export function readLastReviewedHashes(environment: Environment): ReadonlyMap<string, SkillHash> {
  return new Map(Object.entries(STORED_FILES.modelReviewIndex(environment).read()?.lastReviewed ?? {}));
}

export async function markReviewed(environment: Environment, hashes: ReadonlyMap<string, SkillHash>): Promise<void> {
  if (hashes.size === 0) return;
  await STORED_FILES.modelReviewIndex(environment).update((index) => ({
    format: 1,
    lastReviewed: { ...index?.lastReviewed, ...Object.fromEntries(hashes) },
  }));
}

/** Deletes the review of `hash`, or every review when it is undefined. Returns the deleted reviews' hashes. */
export function deleteReviews(environment: Environment, hash: SkillHash | undefined): SkillHash[] {
  const directory = STORED_DIRECTORIES.modelReviews(environment);
  const hashes = (existsSync(directory) ? readdirSync(directory) : [])
    .filter((name) => /^[0-9a-f]{64}\.json$/.test(name))
    .map((name): SkillHash => `sha256:${name.slice(0, 64)}`)
    .filter((storedHash) => hash === undefined || storedHash === hash);
  for (const storedHash of hashes) rmSync(STORED_FILES.modelReview(environment, storedHash).path, { force: true });
  return hashes;
}
