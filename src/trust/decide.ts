/**
 * The one decision. `list`, the hooks, the MCP server and the library all call it, so they cannot disagree.
 * A reason holds no text from a skill or a record, so it may be shown to a model.
 */
import { BUILTIN_ENGINE, RULES_VERSION } from "../skill/rules-version.ts";
import {
  createDecision,
  findBlockedTrait,
  findVouch,
  isFindingAccepted,
  isInForce,
  listPolicies,
  type Decision,
  type Evidence,
  type RecordReader,
  type Subject,
} from "./decision.ts";
import {
  getAttribution,
  listCautions,
  listVouchedCautions,
  type Attribution,
  type Entry,
  type ScanEntry,
} from "./entry.ts";
import { applyPolicies, isOverriddenScan, isPackEngine } from "./policy-entries.ts";
import type { PolicyReference } from "./policy-reference.ts";
import {
  checkApproval,
  checkDenials,
  checkDerivedDenials,
  checkPolicyScans,
  createDenial,
  findSignerRequirement,
  findVerdictCause,
  formatCause,
} from "./policy-steps.ts";
import { TRAIT_LABELS } from "./traits.ts";

export { isFindingAccepted, isInForce };
export type { Decision, DecisionCode, RecordReader, Subject } from "./decision.ts";

const BLOCKED = "blocked by the trust record";
const UNSIGNED = "is not signed by a key that the policy (require.signers) allows";

export function decide(subject: Subject, readers: readonly RecordReader[], now: Date): Decision {
  const own = decideUnit(subject, readers, now);
  const plugin = own.trusted && subject.needs ? decideUnit(subject.needs, readers, now) : undefined;
  if (!plugin || plugin.trusted) return own;
  const { status, reason, policy, sharedRecord } = plugin;
  const code = status === "blocked" ? "plugin-blocked" : "plugin-untrusted";
  return createDecision(code, `its plugin's own files are not trusted (${reason})`, { policy, sharedRecord });
}

function decideUnit(subject: Subject, readers: readonly RecordReader[], now: Date): Decision {
  const { damage, damagedPolicy: file } = readers.find((reader) => reader.damage !== undefined) ?? {};
  if (damage !== undefined) return createDecision("record-damaged", damage, { policy: file ? { file } : undefined });
  const { hash } = subject;
  if (hash === null) return createDecision("unhashable", "it could not be hashed whole");

  const policies = listPolicies(readers);
  const entriesByReader = new Map(readers.map((reader) => [reader, reader.getEntry(hash)]));
  const storedEntries = [...entriesByReader.values()].filter((entry) => entry !== undefined);
  const entries = storedEntries.map((entry) => applyPolicies(entry, hash, policies));
  const scans = entries.flatMap((entry) => Object.entries(entry.scans ?? {}));
  const evidence = {
    subject: { ...subject, hash },
    readers,
    policies,
    entriesByReader,
    storedEntries,
    entries,
    scans,
    now,
  };
  // The first step that applies decides.
  return (
    checkDenials(evidence) ??
    checkBlocks(evidence) ??
    checkDerivedDenials(evidence) ??
    checkBlockers(evidence) ??
    checkApproval(evidence) ??
    checkPolicyScans(evidence) ??
    checkVouch(evidence) ??
    checkVerdicts(evidence)
  );
}

/** A decision names the record that is hardest for the user to change, since changing another would have no effect. */
function getAuthority({ policy, sharedFile }: RecordReader): number {
  return policy ? 2 : Number(sharedFile !== undefined);
}

function checkBlocks({
  subject: { hash, identity },
  readers,
  entriesByReader,
  policies,
  now,
}: Evidence): Decision | undefined {
  let found: { reader: RecordReader; block: Attribution } | undefined;
  for (const reader of readers) {
    const block = [entriesByReader.get(reader)?.block, reader.getIdentityBlock(identity)].find((each) =>
      isInForce(each, now),
    );
    if (block && (!found || getAuthority(reader) > getAuthority(found.reader))) found = { reader, block };
  }
  if (!found) return undefined;
  const {
    reader: { policy, sharedFile },
    block,
  } = found;
  const signer = policies
    .find(({ signers }) => signers)
    ?.signers?.findSigner({ decision: "block", key: hash, attribution: block });
  const details = { signature: block, signer, sharedRecord: sharedFile };
  if (policy)
    return createDenial({ file: policy.file, entry: "shared" }, "its shared record blocks this skill", details);
  return createDecision("blocked-by-hand", `${BLOCKED}: a person blocked it`, details);
}

function checkBlockers(evidence: Evidence): Decision | undefined {
  const { scans, entries, policies, storedEntries, now } = evidence;
  const rejecting = scans.find(([, scan]) => scan.verdict === "REJECT" && !isAccepted(scan, entries, now));
  if (!rejecting) return undefined;
  const [engine, { blockers = [] }] = rejecting;
  const cause = findVerdictCause(
    evidence,
    engine,
    blockers.filter((id) => !isFindingAccepted(id, entries, now)),
  );
  const isUnsigned = isAccepted(rejecting[1], storedEntries, now);
  const reason = `${BLOCKED}: ${getEngineLabel(engine)} found a blocker${formatCause(cause)}`;
  return createDecision("rejected", isUnsigned ? `${reason}, and its acceptance ${UNSIGNED}` : reason, {
    policy: findSignerRequirement(policies) ?? cause,
  });
}

function checkVouch(evidence: Evidence): Decision | undefined {
  const {
    subject: { hash },
    readers,
    policies,
  } = evidence;
  const vouch = readers.map((reader) => findVouch(evidence, reader)).find(Boolean);
  if (!vouch) return undefined;
  // No person has read the bytes of a carried vouch, so it must meet what a clear must.
  const unmet = vouch.from === undefined ? undefined : checkClearRequirements(evidence);
  if (unmet) return unmet;
  const signers = policies.find((policy) => policy.signers)?.signers;
  const signer = signers?.findSigner({ decision: "vouch", key: hash, attribution: vouch });
  const reason =
    vouch.from === undefined
      ? "a person vouched for these bytes"
      : "a person vouched for an earlier version, and this update adds nothing to review";
  return createDecision("vouched", reason, { signature: getAttribution(vouch), signer });
}

function checkVerdicts(evidence: Evidence): Decision {
  const { storedEntries, entries, scans, now } = evidence;
  const unresolved = scans.find(([, scan]) => scan.verdict !== "NO-BLOCKER-FOUND");
  if (unresolved) {
    const [engine, { verdict, cautions = [] }] = unresolved;
    const cause = findVerdictCause(evidence, engine, cautions);
    return createReviewDecision(evidence, `${verdict} from ${getEngineLabel(engine)}`, cause);
  }

  const builtin = scans.filter(([engine]) => engine === BUILTIN_ENGINE);
  if (builtin.length === 0) {
    const isUnsigned = storedEntries.some(({ vouch }) => isInForce(vouch, now)) && !entries.some(({ vouch }) => vouch);
    return createDecision(
      "not-scanned",
      `these bytes have not been scanned${isUnsigned ? `, and their vouch ${UNSIGNED}` : ""}`,
    );
  }
  // Older rules never overwrite the verdict of newer ones, so a newer clear has to count.
  if (builtin.every(([, scan]) => (scan.rules ?? 0) < RULES_VERSION))
    return createDecision("not-scanned", "only older rules have cleared it, so it needs `skilltrust scan` again");

  const unmet = checkClearRequirements(evidence);
  if (unmet) return unmet;

  if (scans.some(([, scan]) => isOverriddenScan(scan)))
    return createDecision("cleared", "cleared: the policy (rules.overrides) makes each of its findings a note");
  const engines = [...new Set(scans.map(([engine]) => getEngineLabel(engine)))];
  return createDecision(
    "cleared",
    engines.map((engine) => `cleared by ${engine}: no known pattern matched`).join("; "),
  );
}

function checkClearRequirements(evidence: Evidence): Decision | undefined {
  const { readers, scans } = evidence;
  const trait = findBlockedTrait(
    evidence,
    readers.filter(({ policy }) => !policy),
  );
  if (trait)
    return createReviewDecision(evidence, `it has the ${TRAIT_LABELS[trait]} of a skill that a person blocked`);

  const isMissing = (required: string): boolean => !scans.some(([engine]) => engine === required);
  // Policies come after the user's own record, and their entry is the one to name.
  const { policy, requiredEngines } = readers.findLast((reader) => reader.requiredEngines?.some(isMissing)) ?? {};
  const pattern = requiredEngines?.find(isMissing);
  if (pattern !== undefined) {
    const cause = policy && ({ file: policy.file, entry: "require.engines", pattern } as const);
    const reason = `the ${pattern} engine is required${formatCause(cause)}, and has not reviewed these bytes`;
    return createDecision("not-reviewed", reason, { policy: cause });
  }

  return undefined;
}

function createReviewDecision(evidence: Evidence, finding: string, cause?: PolicyReference): Decision {
  return createDecision("needs-review", `${finding}${formatCause(cause)}, and ${describeVouch(evidence)}`, {
    policy: findSignerRequirement(evidence.policies) ?? cause,
  });
}

function describeVouch({ entries, storedEntries, now }: Evidence): string {
  if (entries.some(({ vouch }) => isInForce(vouch, now)))
    return "the vouch that it was carried over from no longer counts";
  if (storedEntries.some(({ vouch }) => isInForce(vouch, now))) return `its vouch ${UNSIGNED}`;
  return entries.some(({ vouch }) => vouch) ? "its vouch has expired" : "no one has vouched for it";
}

/** By id, the findings that a person has accepted. To vouch for a skill is to accept the cautions that it was shown with. */
export function listAcceptedFindings(entry: Entry, now: Date): [string, Attribution][] {
  const { accepted = {}, vouch } = entry;
  const vouched = vouch
    ? listVouchedCautions(entry).map((id): [string, Attribution] => [id, getAttribution(vouch)])
    : [];
  return [...vouched, ...Object.entries(accepted)].filter(([, attribution]) => isInForce(attribution, now));
}

/** The ids of the cautions that scans have found since the vouch in force. They do not cancel it. */
export function listNewCautions(entries: readonly Entry[], now: Date): string[] {
  if (!entries.some(({ vouch }) => isInForce(vouch, now))) return [];
  const accepted = new Map(entries.flatMap((entry) => listAcceptedFindings(entry, now)));
  return [...new Set(entries.flatMap(listCautions))].filter((id) => !accepted.has(id));
}

function isAccepted({ blockers = [] }: ScanEntry, entries: readonly Entry[], now: Date): boolean {
  return blockers.length > 0 && blockers.every((id) => isFindingAccepted(id, entries, now));
}

// A repository writes its own record, so an engine's name there could be any text.
function getEngineLabel(engine: string): string {
  if (isPackEngine(engine)) return "the policy's rule packs";
  return /^(?:builtin|llm|yara|(?:yara|rules):[0-9a-f]{12})$/.test(engine) ? engine : "another engine";
}
