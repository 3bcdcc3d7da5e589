/** Finds the commit that made each change to a record. An author is whatever the committer configured, so it is no proof. */
import { parseTeamRecord } from "../load/team-record.ts";
import type { Environment } from "../storage/environment.ts";
import type { Entries } from "../trust/entry.ts";
import type { RecordChange } from "../trust/verification.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { maskSecrets } from "../util/mask.ts";
import { listChangeIds, getChangeId } from "./changes.ts";
import { listFileCommits, readCommittedRecord, readObject } from "./git.ts";

const MAX_COMMITS = 200;

export interface RecordHistory {
  readonly repository: string;
  /** The record's path from the repository's root. */
  readonly path: string;
  readonly baseCommit: string;
  /** The record in the working tree. */
  readonly entries: Entries;
}

/** Returns `changes` with `commit` set, except where a change is uncommitted or its commit is not in this clone. */
export async function addCommitAuthors(
  environment: Environment,
  changes: readonly RecordChange[],
  { repository, path, baseCommit, entries }: RecordHistory,
): Promise<RecordChange[]> {
  if (changes.length === 0) return [];
  const parseVersion = (bytes?: Buffer): Entries => ignoreErrors(() => parseTeamRecord(bytes)) ?? new Map();
  // The version before one commit is usually the version after the next, so only the last one is cached.
  let cached: { object: string; entries: Entries } | undefined;
  const readVersion = async (object: string): Promise<Entries> => {
    if (cached?.object === object) return cached.entries;
    // The object of a file that does not exist is all zeros, which git cannot read.
    const bytes = await readObject(environment, repository, object).catch(() => undefined);
    cached = { object, entries: parseVersion(bytes) };
    return cached.entries;
  };

  // On an unborn branch HEAD is no commit, and every change is uncommitted.
  const commits = await listFileCommits(environment, repository, `${baseCommit}..HEAD`, path, MAX_COMMITS).catch(
    () => [],
  );
  if (commits.length === 0) return [...changes];
  const head = parseVersion(await readCommittedRecord(environment, repository, "HEAD", path).catch(() => undefined));
  let pendingIds = new Set(changes.map(getChangeId)).difference(listChangeIds(head, entries));
  const found = new Map<string, RecordChange["commit"]>();
  for (const { id, author, object, parentObjects } of commits) {
    if (pendingIds.size === 0) break;
    const after = await readVersion(object);
    let changedIds = pendingIds;
    // A merge makes a change only if no parent had it.
    for (const parent of parentObjects)
      changedIds = changedIds.intersection(listChangeIds(await readVersion(parent), after));
    for (const changeId of changedIds) found.set(changeId, { id, author: maskSecrets(author) });
    pendingIds = pendingIds.difference(changedIds);
  }
  return changes.map((change) => ({ ...change, commit: found.get(getChangeId(change)) }));
}
