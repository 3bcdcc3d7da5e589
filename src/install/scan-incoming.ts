/** Scans skills that are not installed yet, with the identity of their destination. Nothing is written. */
import { basename, isAbsolute, join } from "node:path";
import { getRecordFile, type RecordOptions } from "../load/records.ts";
import type { EngineOptions } from "../scan/engines.ts";
import { listRecordEntries, type ScanResult } from "../scan/result.ts";
import { assertRecordsIntact, runScan } from "../scan/scan.ts";
import type { SkillContent } from "../skill/content.ts";
import type { SkillLocation } from "../skill/location.ts";
import { assembleContent } from "../skill/manifest.ts";
import { isSkillFileName } from "../skill/skill-file.ts";
import type { Environment } from "../storage/environment.ts";
import { resolveRealPath } from "../storage/paths.ts";
import { sha256 } from "../storage/sha256.ts";
import { createIdentityKeyMapper, openRecord } from "../trust-store.ts";
import { findInstallObstacle } from "../trust/acceptance.ts";
import { isInForce } from "../trust/decide.ts";
import type { Source } from "../trust/entry.ts";
import type { SkillReport } from "../trust/scan-report.ts";

export type InstallScanOptions = RecordOptions & EngineOptions;

export interface IncomingSkill {
  readonly content: SkillContent;
  readonly destination: string;
  readonly source?: Source;
  readonly localFiles?: readonly string[];
  /** The path that its report shows. */
  readonly displayPath: string;
}

export interface IncomingResults {
  readonly result: ScanResult;
  /** The skills inside its directory, which agents list separately. */
  readonly nestedResults: readonly ScanResult[];
}

export async function scanIncoming<Skill extends IncomingSkill>(
  environment: Environment,
  skills: readonly Skill[],
  options: InstallScanOptions,
): Promise<(Skill & IncomingResults)[]> {
  const groups = skills.map((skill) => ({
    skill,
    locations: [skill, ...listNestedSkills(skill)].map(createIncomingLocation),
  }));
  const allLocations = groups.flatMap(({ locations }) => locations);
  const results = assertRecordsIntact(await runScan(environment, allLocations, { ...options, recording: "read" }));
  return groups.map(({ skill, locations }) => {
    const [result, ...nestedResults] = results.splice(0, locations.length) as [ScanResult, ...ScanResult[]];
    return { ...skill, result, nestedResults };
  });
}

export function checkIncoming({
  result,
  nestedResults,
}: IncomingResults): ReturnType<typeof findInstallObstacle<SkillReport>> {
  return findInstallObstacle(
    result.report,
    listRecordEntries(result),
    nestedResults.map(({ report }) => report),
  );
}

export function flattenResults(skills: readonly IncomingResults[]): ScanResult[] {
  return skills.flatMap(({ result, nestedResults }) => [result, ...nestedResults]);
}

/** Returns a lookup of the `forget` argument for a blocked directory: its path, or its record key if it no longer exists. */
export function readDirectoryBlocks(
  environment: Environment,
  options: RecordOptions,
): (path: string) => string | undefined {
  const record = getRecordFile(environment, options);
  const reader = openRecord(record);
  return (path) => {
    const realPath = resolveRealPath(path);
    const identity = `path:${realPath ?? path}`;
    if (!isAbsolute(path) || !isInForce(reader.getIdentityBlock(identity), new Date())) return undefined;
    return realPath ?? createIdentityKeyMapper(record.file)(identity);
  };
}

/** It has the destination's identity, so a block on that identity also stops an update. */
function createIncomingLocation(skill: IncomingSkill): SkillLocation {
  const { content, source, localFiles = [], destination, displayPath } = skill;
  const discoveredPath = { path: displayPath, name: basename(destination), scope: "named", agents: [] } as const;
  return {
    kind: content.kind,
    realPath: destination,
    identity: `path:${destination}`,
    discoveredPaths: [discoveredPath],
    // A policy takes this to mean that every byte was fetched from that source.
    source: localFiles.length === 0 ? source : undefined,
    content,
  };
}

function listNestedSkills({ content: { files }, destination, displayPath }: IncomingSkill): IncomingSkill[] {
  const directories = files.flatMap(({ path }) => {
    const end = path.lastIndexOf("/") + 1;
    return end > 0 && isSkillFileName(path.slice(end)) ? path.slice(0, end) : [];
  });
  return directories.map((directory) => {
    const nestedFiles = files.filter(({ path }) => path.startsWith(directory));
    const content = assembleContent(
      "skill",
      nestedFiles.map((file) => ({ ...file, path: file.path.slice(directory.length) })),
      [],
      sha256,
    );
    return {
      content,
      destination: join(destination, directory.slice(0, -1)),
      displayPath: `${displayPath}/${directory.slice(0, -1)}`,
    };
  });
}
