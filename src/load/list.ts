import { createSourceFinder } from "../discovery/provenance.ts";
import { describeBenignChange } from "../skill/benign-change.ts";
import type { SkillHash } from "../skill/content.ts";
import { getDeclaredName } from "../skill/declared-name.ts";
import { getDisplayName, type SkillLocation } from "../skill/location.ts";
import { BUILTIN_ENGINE } from "../skill/rules-version.ts";
import { findShadowing } from "../skill/shadowing.ts";
import type { Environment } from "../storage/environment.ts";
import { readLastTrustedHashes, readVersion } from "../storage/history.ts";
import { formatHeldReason } from "../trust/automatic-scan.ts";
import { getMachineIdentity } from "../storage/machine.ts";
import { decide, listNewCautions, type Decision } from "../trust/decide.ts";
import type { ScanEntry } from "../trust/entry.ts";
import type { Approver, ListedSkill, Listing, RecordOrigin } from "../trust/listing.ts";
import { VERSION } from "../util/version.ts";
import { getTeamStatus } from "./accepted-records.ts";
import { createEvaluator, type Evaluation } from "./evaluate.ts";
import { createGainFinder } from "./held-updates.ts";
import { getDisplayPath } from "./names.ts";
import type { ActiveRecord, RecordResolver } from "./records.ts";

/** The trust status of each skill. It holds no description and no body, so it may be shown to anyone. */
export async function listSkills(
  environment: Environment,
  locations: readonly SkillLocation[],
  resolveRecords: RecordResolver,
): Promise<Listing> {
  const evaluate = createEvaluator(environment, resolveRecords);
  const findSource = createSourceFinder(environment);
  const findGained = createGainFinder(environment);
  let history: ReadonlyMap<string, SkillHash> | undefined;
  const explainDecision = ({ location, content, decision }: Evaluation): string => {
    if (decision.code === "unhashable") return `${decision.reason}: ${content.unhashed[0]?.reason}`;
    if (decision.code !== "not-scanned" || decision.policy) return decision.reason;
    const gained = findGained(location.identity, content.hash);
    if (gained) return formatHeldReason(gained, "names");
    const lastTrustedHash = (history ??= readHistory(environment)).get(location.identity);
    if (lastTrustedHash === undefined || lastTrustedHash === content.hash) return decision.reason;
    const before = readVersion(environment.dataDir, lastTrustedHash);
    return (
      (before && describeBenignChange(before, content)) ?? `changed since it was last trusted, and ${decision.reason}`
    );
  };

  const named: { location: SkillLocation; name: string; path: string; hash: SkillHash | null }[] = [];
  const skills: ListedSkill[] = [];
  for (const location of locations) {
    const evaluation = evaluate(location);
    const { hash } = evaluation.content;
    const { trusted, status, code, signature, signer, policy, sharedRecord } = evaluation.decision;
    const name = getDisplayName(location, await getDeclaredName(evaluation.content));
    const path = getDisplayPath(location, environment.cwd);
    const readers = resolveRecords(location);
    const entries = readers.flatMap((reader) => (hash && reader.getEntry(hash)) ?? []);
    named.push({ location, name, path, hash });
    const scans: Record<string, ScanEntry> = Object.assign({}, ...entries.map((entry) => entry.scans).reverse());
    const { capabilities, hosts } =
      entries.map((entry) => entry.scans?.[BUILTIN_ENGINE]).find((scan) => scan?.hosts) ?? {};
    skills.push({
      name,
      path,
      realPath: location.realPath,
      hash,
      trusted,
      reason: explainDecision(evaluation),
      status,
      code,
      kind: location.kind,
      agents: [...new Set(location.discoveredPaths.flatMap(({ agents }) => agents))],
      signature: signature ?? null,
      signer,
      approver: getApprover(evaluation.decision),
      policy,
      sharedRecord,
      capabilities: capabilities ?? null,
      hosts: hosts ?? null,
      scans: Object.fromEntries(
        Object.entries(scans).map(([engine, { capabilities: _capabilities, hosts: _hosts, ...scan }]) => [
          engine,
          scan,
        ]),
      ),
      accepted: Object.assign({}, ...entries.map(({ accepted }) => accepted).reverse()),
      newCautions: listNewCautions(entries, new Date()),
      record: findDecidingRecord(evaluation, readers) ?? null,
      source: findSource(location, entries),
    });
  }
  return {
    ...getMachineIdentity(),
    time: new Date().toISOString(),
    version: VERSION,
    skills,
    shadowing: findShadowing(named),
    team: getTeamStatus(environment),
  };
}

function getApprover({ code, signature, signer }: Decision): Approver | null {
  if (code !== "vouched" || !signature) return null;
  return { name: signer ?? signature.by, proven: signer !== undefined, at: signature.at };
}

/** The last record without which the decision would differ. */
function findDecidingRecord(
  { subject, decision }: Evaluation,
  readers: readonly ActiveRecord[],
): RecordOrigin | undefined {
  if (["not-scanned", "unhashable", "policy-denied", "policy-not-allowed"].includes(decision.code)) return undefined;
  const now = new Date();
  return readers.findLast(
    (_, index) => index === 0 || decide(subject, readers.slice(0, index), now).code !== decision.code,
  )?.origin;
}

/** The history only explains a decision, so a damaged one must not fail the listing. `scan` reports the damage. */
function readHistory({ dataDir }: Environment): ReadonlyMap<string, SkillHash> {
  try {
    return readLastTrustedHashes(dataDir);
  } catch {
    return new Map();
  }
}
