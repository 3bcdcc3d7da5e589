/** What each update that an automatic scan held has gained. It only explains a decision, so it is stored in a cache. */
import type { Capabilities } from "../skill/capabilities.ts";
import type { SkillHash } from "../skill/content.ts";
import { openCache, type Cache } from "../storage/cache.ts";
import type { Environment } from "../storage/environment.ts";
import { formatHeldReason } from "../trust/automatic-scan.ts";
import type { Decision, Subject } from "../trust/decide.ts";

export interface HeldVersion {
  readonly hash: SkillHash | null;
  readonly gained: Capabilities;
}

/** Keyed by identity, so a later version replaces an earlier one. */
export type HeldVersions = ReadonlyMap<string, HeldVersion>;

function openHeldCache({ cacheDir }: Environment): Cache<[string, HeldVersion][]> {
  return openCache(cacheDir, { name: "held-updates", version: 1 });
}

/** Returns a lookup that reads the cache on its first call. It returns undefined for bytes that were not held. */
export function createGainFinder(
  environment: Environment,
): (identity: string, hash: SkillHash | null) => Capabilities | undefined {
  let versions: HeldVersions | undefined;
  return (identity, hash) => {
    const version = (versions ??= new Map(openHeldCache(environment).read())).get(identity);
    return version?.hash === hash ? version.gained : undefined;
  };
}

/** Returns a function that adds what a held update gained to its decision's `reason`, with no text from the skill. */
export function createHoldExplainer(environment: Environment): (subject: Subject, decision: Decision) => Decision {
  const findGained = createGainFinder(environment);
  return ({ identity, hash }, decision) => {
    const gained = decision.code === "not-scanned" && findGained(identity, hash);
    return gained ? { ...decision, reason: formatHeldReason(gained, "count") } : decision;
  };
}

export async function saveHeldVersions(environment: Environment, versions: HeldVersions): Promise<void> {
  const cache = openHeldCache(environment);
  const stored = new Map(cache.read());
  // An automatic scan finds the same versions on every run.
  if (versions.entries().some(([identity, { hash }]) => stored.get(identity)?.hash !== hash))
    await cache.write([...new Map([...stored, ...versions])]);
}

export async function removeHeldVersions(environment: Environment, identities: ReadonlySet<string>): Promise<void> {
  if (identities.size === 0) return;
  const cache = openHeldCache(environment);
  await cache.write((cache.read() ?? []).filter(([identity]) => !identities.has(identity)));
}
