/** After an upgrade, no earlier clear counts. This scans those bytes again, so that the upgrade locks no one out. */
import { discoverInstalled } from "../discovery/discover.ts";
import { getRecordFile } from "../load/records.ts";
import type { SkillHash } from "../skill/content.ts";
import { createInMemoryLocation, type SkillLocation } from "../skill/location.ts";
import { BUILTIN_ENGINE, RULES_VERSION } from "../skill/rules-version.ts";
import { openCache } from "../storage/cache.ts";
import type { Environment } from "../storage/environment.ts";
import { readVersion } from "../storage/history.ts";
import { readFileIfPresent } from "../storage/read-file.ts";
import { readSkill } from "../storage/read-skill.ts";
import { readRecord } from "../trust-store.ts";
import type { SkillReport } from "../trust/scan-report.ts";

/** The bytes of this many skills are in memory at once. */
const BATCH_SIZE = 100;

/** Only bytes that an older version has scanned are scanned, so it never clears an update that is waiting for a person. */
export async function rescanOutdated(environment: Environment): Promise<SkillReport[]> {
  const { file } = getRecordFile(environment);
  // Entries of skills that no longer exist stay outdated, and must not cost every later command a search.
  const remainingCount = openCache<number>(environment.cacheDir, {
    name: "outdated",
    key: file,
    version: RULES_VERSION,
  });
  if (countOutdatedScans(file) === (remainingCount.read() ?? 0)) return [];

  const { runScan } = await import("./scan.ts");
  const reports: SkillReport[] = [];
  const locations = findOutdatedSkills(environment, file, await discoverInstalled(environment));
  for (let batch = takeBatch(locations); batch.length > 0; batch = takeBatch(locations)) {
    const results = await runScan(environment, batch, { cache: true, history: false });
    reports.push(...results.map(({ report }) => report));
  }
  await remainingCount.write(countOutdatedScans(file));
  return reports;
}

/** From the text, since validating a large record would slow every command down. */
function countOutdatedScans(file: string): number {
  // A scan entry contains no object, so it ends at the first closing brace.
  const matches = (readFileIfPresent(file)?.toString("latin1") ?? "").matchAll(/"rules":\s{0,4}(\d+)([^}]*)/g);
  return matches.reduce(
    (count, [, version, rest = ""]) => count + Number(isOutdated(Number(version), rest.includes('"hosts"'))),
    0,
  );
}

function isOutdated(rulesVersion: number, hasHosts: boolean): boolean {
  return rulesVersion < RULES_VERSION || (rulesVersion === RULES_VERSION && !hasHosts);
}

/** The installed skills first, then the snapshots of trusted versions, which cover the user's other projects. */
function* findOutdatedSkills(
  environment: Environment,
  file: string,
  installed: readonly SkillLocation[],
): Generator<SkillLocation> {
  const outdated = new Map(
    readRecord(file)
      .entries()
      .filter(([, { scans }]) => {
        const { rules, hosts } = scans?.[BUILTIN_ENGINE] ?? {};
        return rules !== undefined && isOutdated(rules, hosts !== undefined);
      }),
  );
  for (const location of installed) {
    const content = readSkill(location);
    if (outdated.delete(content.hash ?? "")) yield { ...location, content };
  }
  for (const [hash, { name }] of outdated) {
    const content = readVersion(environment.dataDir, hash as SkillHash);
    if (content) yield createInMemoryLocation(name, content);
  }
}

function takeBatch(locations: Iterator<SkillLocation>): SkillLocation[] {
  // `take` closes the iterator that it reads, so it gets one with no `return`.
  return Iterator.from({ next: () => locations.next() })
    .take(BATCH_SIZE)
    .toArray();
}
