/**
 * A cached search index that avoids reading whole skills. It has no trust information and can be stale: callers
 * must re-read and evaluate any skill that they offer, serve or send.
 */
import { statSync } from "node:fs";
import { describeSkill } from "../search/describe.ts";
import type { Profile } from "../search/profile.ts";
import type { SkillLocation } from "../skill/location.ts";
import { getEntryPath, readEntryText } from "./entry-text.ts";
import { openSearchCache } from "./search-cache.ts";

export interface IndexEntry {
  readonly location: SkillLocation;
  readonly name: string;
  readonly profile: Profile;
  readonly modelInvocable: boolean;
}

type CachedEntry = [fingerprint: string, name: string, profile: Profile, modelInvocable: boolean];

/** `collectionKey` identifies this set of skills. A later call with the same key reads only the changed files. */
export function readIndexEntries(
  locations: readonly SkillLocation[],
  cacheDir: string,
  collectionKey: string,
): IndexEntry[] {
  const cache = openSearchCache<CachedEntry[]>(cacheDir, `index ${collectionKey}`);
  const previous = cache.read() ?? [];
  let byFingerprint: Map<string, CachedEntry> | undefined;
  const current: CachedEntry[] = [];
  const entries = locations
    .filter(({ kind }) => kind !== "plugin")
    .map((location, index): IndexEntry => {
      const fingerprint = getFingerprint(location);
      // Fast path: the order is usually unchanged.
      const cached =
        previous[index]?.[0] === fingerprint
          ? previous[index]
          : (byFingerprint ??= new Map(previous.map((entry) => [entry[0], entry]))).get(fingerprint);
      const stored = (fingerprint !== NO_FINGERPRINT && cached) || buildCachedEntry(location, fingerprint);
      current.push(stored);
      return { location, name: stored[1], profile: stored[2], modelInvocable: stored[3] };
    });
  if (
    current.length !== previous.length ||
    current.some(([fingerprint], index) => fingerprint !== previous[index]?.[0])
  )
    void cache.write(current);
  return entries;
}

/** Changes cannot be detected, so the cached entry is never reused. */
const NO_FINGERPRINT = "";

/** Covers every input of an index entry. */
function getFingerprint(location: SkillLocation): string {
  const label = `${location.plugin?.name ?? ""}:${location.discoveredPaths[0].name}`;
  if (location.content) return location.content.hash === null ? NO_FINGERPRINT : `${label} ${location.content.hash}`;
  try {
    const { ino, size, ctimeMs } = statSync(getEntryPath(location));
    return `${label} ${ino} ${size} ${ctimeMs}`;
  } catch {
    return NO_FINGERPRINT;
  }
}

function buildCachedEntry(location: SkillLocation, fingerprint: string): CachedEntry {
  const { name, profile, metadata } = describeSkill(location, readEntryText(location));
  return [fingerprint, name, profile, metadata.modelInvocable];
}
