import { PROFILE_VERSION } from "../search/profile.ts";
import { openCache, type Cache } from "../storage/cache.ts";
import { VERSION } from "../util/version.ts";

/** A cache of anything that is derived from skills' descriptions. */
export function openSearchCache<Value>(cacheDir: string, key: string): Cache<Value> {
  return openCache(cacheDir, { name: "search", key, version: `${VERSION}:${PROFILE_VERSION}` });
}
