/**
 * Saves a listing of every skill most of its reads. A cached hash is valid while the skill's SKILL.md, which is all that
 * a listing shows, has the same bytes, and no other entry has a new inode, size or change time.
 */
import { lstatSync } from "node:fs";
import { sep } from "node:path";
import { findEntryFile, type SkillHash } from "../../skill/content.ts";
import { getPathWithin, listTree, type WalkEntry } from "../../skill/file-tree.ts";
import type { SkillLocation } from "../../skill/location.ts";
import { SKILL_FILE } from "../../skill/skill-file.ts";
import { openCache, type Cache } from "../../storage/cache.ts";
import { DISK } from "../../storage/disk-tree.ts";
import { readFileIfPresent } from "../../storage/read-file.ts";
import { readSkill } from "../../storage/read-skill.ts";
import { sha256 } from "../../storage/sha256.ts";
import { ignoreErrors } from "../../util/ignore-errors.ts";
import { LIMITS, TIMESTAMP_RESOLUTION_MS } from "../../util/limits.ts";

/** Not evidence of the bytes on disk, and so not a `SkillContent`: a load takes only bytes that it has read. */
export interface CachedHash {
  readonly cachedHash: SkillHash | null;
  /** The SHA-256 of SKILL.md. Empty for a plugin's own files. */
  readonly entryDigest: string;
  readonly entryBytes?: Uint8Array;
}

/** `paths` are relative to the skill, and `fingerprint` is the result of `computeFingerprint` for them. */
type CacheEntry = readonly [hash: SkillHash, entryDigest: string, paths: readonly string[], fingerprint: string];

const MAX_ENTRIES = 2000;

export class HashCache {
  readonly #cache: Cache<Record<string, CacheEntry>>;
  readonly #storedEntries: Readonly<Record<string, CacheEntry>>;
  readonly #newEntries: Record<string, CacheEntry> = {};
  readonly #hashes = new Map<SkillLocation, CachedHash>();

  constructor(cacheDir: string) {
    this.#cache = openCache(cacheDir, { name: "hashes", version: 1 });
    this.#storedEntries = this.#cache.read() ?? {};
  }

  getHash(location: SkillLocation): CachedHash {
    return this.#hashes.getOrInsertComputed(location, () => {
      const key = [location.kind, location.realPath, ...(location.excluded ?? [])].join("\0");
      const entry = this.#storedEntries[key];
      const current = entry && ignoreErrors(() => validateEntry(location, entry));
      if (current) return current;

      const maxChangeTime = Date.now() - TIMESTAMP_RESOLUTION_MS;
      const content = readSkill(location);
      const { sha256: entryDigest = "", bytes: entryBytes } = findEntryFile(content) ?? {};
      const paths = ignoreErrors(() => listCacheablePaths(location));
      const fingerprint = paths && ignoreErrors(() => computeFingerprint(location.realPath, paths, maxChangeTime));
      if (content.hash !== null && fingerprint) this.#newEntries[key] = [content.hash, entryDigest, paths, fingerprint];
      return { cachedHash: content.hash, entryDigest, entryBytes };
    });
  }

  save(): void {
    if (Object.keys(this.#newEntries).length === 0) return;
    const isFull = Object.keys(this.#storedEntries).length > MAX_ENTRIES;
    void this.#cache.write({ ...(!isFull && this.#storedEntries), ...this.#newEntries });
  }
}

/** Undefined when the skill has changed. */
function validateEntry(
  { kind, realPath }: SkillLocation,
  [cachedHash, entryDigest, paths, fingerprint]: CacheEntry,
): CachedHash | undefined {
  if (computeFingerprint(realPath, paths, Infinity) !== fingerprint) return undefined;
  if (kind === "plugin") return { cachedHash, entryDigest };
  const entryBytes = readFileIfPresent(realPath + sep + SKILL_FILE, LIMITS.fileBytes);
  return entryBytes && sha256(entryBytes) === entryDigest ? { cachedHash, entryDigest, entryBytes } : undefined;
}

/** Undefined for a command, and for a skill with a link, whose target can change while the link does not. */
function listCacheablePaths({ kind, realPath, excluded = [] }: SkillLocation): string[] | undefined {
  if (kind === "command") return undefined;
  const isHashed = ({ path }: WalkEntry): boolean => {
    const relativePath = getPathWithin(DISK, realPath, path) ?? "";
    return relativePath !== ".git" && !excluded.includes(relativePath);
  };
  const entries = listTree(DISK, realPath, { shouldEnter: isHashed }).filter(isHashed);
  if (entries.some((entry) => entry.kind === "link")) return undefined;
  return ["", ...entries.map(({ path }) => path.slice(realPath.length))].filter(
    (path) => kind !== "skill" || path !== sep + SKILL_FILE,
  );
}

/**
 * Undefined when a path changed after `maxChangeTime`. A directory's change time advances when an entry is added or
 * removed, and no program can set a change time back.
 */
function computeFingerprint(root: string, paths: readonly string[], maxChangeTime: number): string | undefined {
  let fingerprint = "";
  for (const path of paths) {
    const { ino, size, ctimeMs } = lstatSync(root + path);
    if (ctimeMs > maxChangeTime) return undefined;
    fingerprint += `${ino},${size},${ctimeMs};`;
  }
  return fingerprint;
}
