/** The unattended scan. It clears an update only if that gains no capability, host or tool. */
import { createEvaluator } from "../load/evaluate.ts";
import { createGainFinder, removeHeldVersions, saveHeldVersions, type HeldVersion } from "../load/held-updates.ts";
import { getDisplayPath } from "../load/names.ts";
import { readOwnWork } from "../load/own-work.ts";
import { openRecords } from "../load/records.ts";
import { hasNoCapabilities } from "../skill/capabilities.ts";
import type { SkillLocation } from "../skill/location.ts";
import { BUILTIN_ENGINE } from "../skill/rules-version.ts";
import type { Environment } from "../storage/environment.ts";
import { readLastTrustedHashes, readVersion } from "../storage/history.ts";
import { readSkill } from "../storage/read-skill.ts";
import type { HeldUpdate, ScannedChanges } from "../trust/automatic-scan.ts";
import type { ScanReport } from "../trust/scan-report.ts";
import { findGainedCapabilities } from "./gained.ts";
import { runScan, scanSkills, type ScanOptions } from "./scan.ts";
import { resolveScannerOptions } from "./scanner-options.ts";

/**
 * Scans the skills whose bytes have no verdict yet. A held update gets no verdict, so it stays untrusted until a person
 * scans or reviews it. A skill with no trusted version counts as gaining all its capabilities.
 */
export async function scanChanges(
  environment: Environment,
  locations: readonly SkillLocation[],
  options: ScanOptions = {},
): Promise<ScannedChanges> {
  const evaluate = createEvaluator(environment, openRecords(environment, options));
  // Both scans use the `content` read here, so a concurrent edit cannot be cleared without being compared.
  const changed = locations.flatMap((location) => {
    const { content, decision } = evaluate(location);
    return decision.code === "not-scanned" ? [{ ...location, content }] : [];
  });
  if (changed.length === 0) return { skills: [], held: [] };

  const history = readLastTrustedHashes(environment.dataDir);
  const findMark = readOwnWork(environment);
  const held: HeldUpdate[] = [];
  const heldVersions = new Map<string, HeldVersion>();
  const recordable: SkillLocation[] = [];
  for (const { location, name, hash, report, assessments } of await runScan(environment, changed, {
    recording: "ignore",
  })) {
    const couldBeTrusted = report.verdict === "NO-BLOCKER-FOUND" || findMark(location.realPath) !== undefined;
    const previousHash = history.get(location.identity);
    const previous = couldBeTrusted && previousHash ? readVersion(environment.dataDir, previousHash) : undefined;
    const { capabilities, hosts, tools } = previous
      ? await findGainedCapabilities(previous, readSkill(location), assessments[BUILTIN_ENGINE])
      : report;
    const gained = { capabilities, hosts, tools };
    if (!couldBeTrusted || hasNoCapabilities(gained)) {
      recordable.push(location);
      continue;
    }
    const path = getDisplayPath(location, environment.cwd);
    held.push({ name, path, hash, gained, isNew: !history.has(location.identity) });
    heldVersions.set(location.identity, { hash, gained });
  }
  await saveHeldVersions(environment, heldVersions);
  if (recordable.length === 0) return { skills: [], held };
  const { skills } = await scanSkills(environment, recordable, {
    mcpScanner: resolveScannerOptions(environment),
    ...options,
    // An agent or an editor is waiting, and each save would cost a request.
    llm: undefined,
  });
  return { skills, held };
}

/** `scanSkills` for a scan that a person started. Its report says, once, what each held update has gained. */
export async function scanWithHeldUpdates(
  environment: Environment,
  locations: readonly SkillLocation[],
  options: ScanOptions,
): Promise<ScanReport> {
  const report = await scanSkills(environment, locations, options);
  // Any other scan leaves the update untrusted in the user's record.
  if (options.recording === "ignore" || options.record !== undefined) return report;
  const findGained = createGainFinder(environment);
  const reportedIdentities = new Set<string>();
  const skills = report.skills.map((skill, index) => {
    const identity = locations[index]?.identity ?? "";
    const gained = findGained(identity, skill.hash);
    if (!gained) return skill;
    reportedIdentities.add(identity);
    return { ...skill, gained };
  });
  await removeHeldVersions(environment, reportedIdentities);
  return { ...report, skills };
}
