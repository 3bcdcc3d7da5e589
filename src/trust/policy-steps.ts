/** The steps of `decide()` that only a policy adds. With no policy, each returns undefined at once. */
import {
  createDecision,
  findBlockedTrait,
  findVouch,
  type Decision,
  type DecisionDetails,
  type Evidence,
} from "./decision.ts";
import { findOverride, getFindingRule, isPackEngine } from "./policy-entries.ts";
import { listHostForms, listSourcePrefixes, normalizeName } from "./policy-patterns.ts";
import { formatPolicyEntry, type PolicyReference } from "./policy-reference.ts";
import type { Policy } from "./policy.ts";
import { TRAIT_LABELS } from "./traits.ts";

const DENIAL_CAUSES = {
  hashes: "these bytes are denied",
  names: "its name is denied",
  sources: "its source is denied",
  hosts: "it mentions or contacts a denied host",
} as const;

const NO_SHARED_VOUCH = "the policy's shared record has no vouch for it";

export function createDenial(policy: PolicyReference, cause: string, details: DecisionDetails = {}): Decision {
  return createDecision("policy-denied", `denied by the policy (${formatPolicyEntry(policy)}): ${cause}`, {
    ...details,
    policy,
  });
}

/** A match in a `deny` list outranks every vouch. */
export function checkDenials(evidence: Evidence): Decision | undefined {
  const { subject, storedEntries, policies } = evidence;
  if (policies.length === 0) return undefined;
  const valuesByList = {
    hashes: () => [subject.hash],
    names: () => subject.listNames?.().map(normalizeName) ?? [],
    sources: () => subject.listClaimedSources?.(storedEntries).flatMap(listSourcePrefixes) ?? [],
    hosts: () => listScannedHosts(evidence)?.flatMap(listHostForms) ?? [],
  };
  for (const { deny, file } of policies) {
    for (const list of ["hashes", "names", "sources", "hosts"] as const) {
      const pattern = deny[list].findMatch(valuesByList[list]);
      if (pattern !== undefined) return createDenial({ file, entry: `deny.${list}`, pattern }, DENIAL_CAUSES[list]);
    }
  }
  return undefined;
}

/** For a name that has no file, such as an MCP server's prompt, which `guard allow` would otherwise let load. */
export function findNameDenial(policies: readonly Policy[], name: string): Decision | undefined {
  for (const { deny, file } of policies) {
    const pattern = deny.names.findMatch(() => [normalizeName(name)]);
    if (pattern !== undefined) return createDenial({ file, entry: "deny.names", pattern }, DENIAL_CAUSES.names);
  }
  return undefined;
}

/** An edit or a copy of denied bytes may be the fixed version, so the policy's own record can vouch for it. */
export function checkDerivedDenials(evidence: Evidence): Decision | undefined {
  for (const reader of evidence.readers) {
    if (!reader.policy) continue;
    const { deny, file } = reader.policy;
    const pattern = deny.hashes.findMatch(() => evidence.subject.listEarlierHashes?.() ?? []);
    const trait = pattern === undefined ? findBlockedTrait(evidence, [reader]) : undefined;
    if ((pattern ?? trait) === undefined || findVouch(evidence, reader)) continue;
    if (!trait)
      return createDenial(
        { file, entry: "deny.hashes", pattern, isDerived: true },
        "it is an edit of the denied bytes",
      );
    const cause = `it has the ${TRAIT_LABELS[trait]} of a skill that the shared record blocks`;
    return createDenial({ file, entry: "shared", isDerived: true }, cause);
  }
  return undefined;
}

/** `allow.sources`. */
export function checkApproval(evidence: Evidence): Decision | undefined {
  const listSources = (): string[] => evidence.subject.listFetchedSources?.().flatMap(listSourcePrefixes) ?? [];
  for (const reader of evidence.readers) {
    const { allowedSources, file = "" } = reader.policy ?? {};
    if (!allowedSources || findVouch(evidence, reader) || allowedSources.findMatch(listSources) !== undefined) continue;
    return createDecision(
      "policy-not-allowed",
      `not allowed by the policy (allow.sources): skilltrust did not fetch these bytes from an allowed source, and ${NO_SHARED_VOUCH}`,
      { policy: { file, entry: "allow.sources" } },
    );
  }
  return undefined;
}

/** A vouch does not stand in for these scans, or it would outrank a denied host or a rule pack's blocker. */
export function checkPolicyScans(evidence: Evidence): Decision | undefined {
  for (const { deny, packs, file } of evidence.policies) {
    const lacksHosts = !deny.hosts.isEmpty && listScannedHosts(evidence) === undefined;
    const lacksPacks = packs !== undefined && !evidence.scans.some(([engine]) => engine === packs.engine);
    if (!lacksHosts && !lacksPacks) continue;
    const policy = { file, entry: lacksPacks ? "rules.packs" : "deny.hosts" } as const;
    return createDecision("not-scanned", `these bytes have not been scanned for the policy (${policy.entry})`, {
      policy,
    });
  }
  return undefined;
}

export function findSignerRequirement(policies: readonly Policy[]): PolicyReference | undefined {
  const policy = policies.find(({ signers }) => signers);
  return policy && { file: policy.file, entry: "require.signers" };
}

/** The policy entry that gave one of `findingIds`, which `engine` reported, its severity. */
export function findVerdictCause(
  { policies, storedEntries }: Evidence,
  engine: string,
  findingIds: readonly string[],
): PolicyReference | undefined {
  for (const id of findingIds) {
    const isBlocker = storedEntries.some(({ scans }) => scans?.[engine]?.blockers?.includes(id));
    const pattern = getFindingRule(id);
    const override = findOverride(pattern, isBlocker ? "blocker" : "caution", policies);
    if (override) return { file: override.file, entry: "rules.overrides", pattern };
  }
  const policy = isPackEngine(engine) ? policies.find(({ packs }) => packs?.engine === engine) : undefined;
  return policy && { file: policy.file, entry: "rules.packs" };
}

export function formatCause(cause: PolicyReference | undefined): string {
  return cause ? ` (policy entry ${formatPolicyEntry(cause)})` : "";
}

/** Undefined when no scan has listed them. Any record may add a host, since that can only deny. */
function listScannedHosts({ subject, scans }: Evidence): string[] | undefined {
  const lists = [subject.hosts, ...scans.map(([, { hosts }]) => hosts)].filter((hosts) => hosts !== undefined);
  return lists.length > 0 ? lists.flat() : undefined;
}
