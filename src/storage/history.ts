/** A snapshot of each skill's last trusted version, to compare an update with and to restore. Losing it trusts nothing more. */
import { existsSync, rmSync } from "node:fs";
import type { SkillContent, SkillHash } from "../skill/content.ts";
import { STORED_DIRECTORIES } from "./directories.ts";
import { STORED_FILES } from "./formats.ts";
import { getSnapshotPath, readSnapshot, saveSnapshot } from "./snapshot.ts";

export function hasVersion(dataDir: string, hash: SkillHash): boolean {
  return existsSync(getSnapshotPath(STORED_DIRECTORIES.history({ dataDir }), hash));
}

export function saveVersion(dataDir: string, content: SkillContent): void {
  saveSnapshot(STORED_DIRECTORIES.history({ dataDir }), content);
}

export function readVersion(dataDir: string, hash: SkillHash): SkillContent | undefined {
  return readSnapshot(STORED_DIRECTORIES.history({ dataDir }), hash);
}

/** Keyed by identity. */
export function readLastTrustedHashes(dataDir: string): ReadonlyMap<string, SkillHash> {
  return new Map(Object.entries(STORED_FILES.historyIndex({ dataDir }).read()?.lastTrusted ?? {}));
}

/** Sets each identity's last trusted hash, and deletes the snapshots that no identity refers to any more. */
export async function markTrusted(dataDir: string, trusted: ReadonlyMap<string, SkillHash>): Promise<void> {
  if (trusted.size === 0) return;
  let replaced: SkillHash[] = [];
  const { lastTrusted } = await STORED_FILES.historyIndex({ dataDir }).update((index) => {
    replaced = [...trusted.keys()].flatMap((identity) => index?.lastTrusted[identity] ?? []);
    return { format: 1, lastTrusted: { ...index?.lastTrusted, ...Object.fromEntries(trusted) } };
  });
  for (const hash of new Set(replaced).difference(new Set(Object.values(lastTrusted))))
    rmSync(getSnapshotPath(STORED_DIRECTORIES.history({ dataDir }), hash), { force: true });
}
