import type { SkillHash } from "../skill/content.ts";
import { hasVersion, markTrusted, readLastTrustedHashes, saveVersion } from "../storage/history.ts";
import { readSkill } from "../storage/read-skill.ts";
import type { UndecidedResult } from "./result.ts";

/** Saves these bytes as each skill's last trusted version, for `diff` and `review`. */
export async function saveTrustedVersions(
  dataDir: string,
  skills: readonly Pick<UndecidedResult, "location" | "hash" | "inherited">[],
): Promise<void> {
  const lastTrustedHashes = readLastTrustedHashes(dataDir);
  const changedHashes = new Map<string, SkillHash>();
  for (const { location, hash, inherited } of skills) {
    if (hash === null || lastTrustedHashes.get(location.identity) === hash) continue;
    if (location.content || !hasVersion(dataDir, hash)) {
      const content = readSkill(location);
      if (content.hash !== hash) continue;
      saveVersion(dataDir, content);
    }
    changedHashes.set(location.identity, hash);
    // This key retains the snapshot of the version that a person vouched for, which later updates are compared with.
    const originalHash = inherited?.vouch?.from as SkillHash | undefined;
    if (originalHash) changedHashes.set(`original:${location.identity}`, originalHash);
  }
  await markTrusted(dataDir, changedHashes);
}
