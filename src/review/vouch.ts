/** Vouching has two steps, so that the recorded hash is that of the bytes which the user was shown. */
import { getRecordFile, type RecordOptions } from "../load/records.ts";
import { verifyKeyFingerprint } from "../load/signers.ts";
import type { EngineOptions } from "../scan/engines.ts";
import { listRecordEntries, type ScanResult } from "../scan/result.ts";
import { saveTrustedVersions } from "../scan/save-history.ts";
import { assertRecordsIntact, redecideResults, runScan } from "../scan/scan.ts";
import { recordVerdicts } from "../scan/verdicts.ts";
import { isModelFindingId } from "../skill/finding-id.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { readSkill } from "../storage/read-skill.ts";
import { updateRecord } from "../trust-store.ts";
import { findVouchObstacle, listOpenBlockers } from "../trust/acceptance.ts";
import type { DecisionCode } from "../trust/decide.ts";
import { listPolicies } from "../trust/decision.ts";
import type { Attribution, Entries, Entry, Source } from "../trust/entry.ts";
import type { SkillReport } from "../trust/scan-report.ts";
import type { SignerVerifier } from "../trust/signed-decision.ts";
import { SkilltrustError } from "../util/errors.ts";
import { createAttribution, type AttributionOptions, type SigningOptions } from "./attribution.ts";

export interface VouchOptions extends RecordOptions, AttributionOptions, SigningOptions {
  /** Ids of findings that are false positives. Needs a `reason`. */
  readonly accept?: readonly string[];
  readonly source?: Source;
  /** False saves no snapshot of the trusted version. */
  readonly history?: boolean;
}

export interface VouchRefusal {
  readonly ok: false;
  /** `signature-needed`: the policy requires signers, and no allowed key signed this vouch. */
  readonly code: DecisionCode | "signature-needed";
  readonly reason: string;
  /** For `rejected`: the findings that would have to be accepted. */
  readonly blockers: readonly string[];
}

/** `skill` has the status after the vouch. A plugin's skill stays untrusted until the plugin's own files are trusted. */
export type VouchResult = { readonly ok: true; readonly skill: SkillReport } | VouchRefusal;

type PrepareOptions = RecordOptions & Pick<EngineOptions, "mcpScanner" | "rules" | "llm">;

/** Reads each skill once and scans it without the cache. A result's location holds the content. Nothing is written. */
export async function prepareVouches(
  environment: Environment,
  locations: readonly SkillLocation[],
  { record, shared, mcpScanner, rules, llm }: PrepareOptions = {},
): Promise<ScanResult[]> {
  const results = await runScan(
    environment,
    locations.map((location) => ({ ...location, content: readSkill(location) })),
    { record, shared, mcpScanner, rules, llm, recording: "preview" },
  );
  const error = assertRecordsIntact(results).find((result) => result.error)?.error;
  if (!error) return results;
  throw new SkilltrustError(error.code, `the model review failed: ${error.message}`, {
    hint: "Nothing was recorded. Try again, or add --no-llm to decide without it.",
  });
}

export async function prepareVouch(
  environment: Environment,
  location: SkillLocation,
  options?: PrepareOptions,
): Promise<ScanResult> {
  return (await prepareVouches(environment, [location], options))[0] as ScanResult;
}

/**
 * The blockers that no one has accepted, from this scan and from other engines' verdicts in the records. With `sign`,
 * an unsigned acceptance leaves its blocker open, since it will not count where the signed vouch does.
 */
export function getOpenBlockers(result: ScanResult, { sign }: SigningOptions = {}): string[] {
  const omitUnsigned = (entry: Entry): Entry => ({
    ...entry,
    accepted: Object.fromEntries(Object.entries(entry.accepted ?? {}).filter(([, { signed }]) => signed)),
  });
  const entries = listRecordEntries(result);
  return listOpenBlockers(sign ? entries.map(omitUnsigned) : entries, new Date());
}

/** The ids that `accept` may name. */
export function getAcceptableIds(result: ScanResult): Set<string> {
  return new Set([...getOpenBlockers(result, { sign: true }), ...result.report.findings.map(({ id }) => id)]);
}

/** Returns why the vouch is refused, if it is. Throws if `accept` or `reason` is invalid. */
export function findVouchRefusal(result: ScanResult, options: VouchOptions): VouchRefusal | undefined {
  const { accept = [], reason } = options;
  const acceptableIds = getAcceptableIds(result);
  // Answers vary, so `verify` in CI can report a model finding that this machine's review lacks.
  const unknownId = accept.find((id) => !acceptableIds.has(id) && !isModelFindingId(id));
  if (unknownId !== undefined) {
    throw new SkilltrustError("unknown-finding", `these bytes have no finding ${unknownId}`, {
      hint: "Copy the id from a scan of the skill as it is now.",
    });
  }
  if (accept.some((id) => id.startsWith("limits/"))) {
    throw new SkilltrustError("unlisted-findings", "findings that are not listed cannot be accepted", {
      hint: "Take the flagged text out of the skill until a scan can list the rest.",
    });
  }
  if (accept.length > 0 && !reason?.trim()) {
    throw new SkilltrustError("reason-needed", "accepting a finding needs a reason", {
      hint: "Add --reason, with a sentence that explains why it is a false positive.",
    });
  }
  const obstacle = findVouchObstacle(
    result.report,
    getOpenBlockers(result, options),
    accept,
    options.record !== undefined,
  );
  // A cleared skill loads without a vouch, and has no signed one to lose.
  const needsSignature = !options.sign && result.report.code !== "cleared" && listSigners(result).length > 0;
  if (needsSignature && (!obstacle || obstacle.code === "rejected"))
    return createSignatureRefusal("the policy (require.signers) counts only signed vouches");
  if (!obstacle) return undefined;
  const { code, remainingBlockers: blockers } = obstacle;
  const isUnsignedOnly = options.sign && blockers.length > 0 && getOpenBlockers(result).length === 0;
  const cause = isUnsignedOnly ? "its blockers were accepted without a signature" : result.report.reason;
  return { ok: false, code, reason: cause, blockers };
}

function listSigners({ records }: ScanResult): SignerVerifier[] {
  return listPolicies(records).flatMap(({ signers }) => signers ?? []);
}

function createSignatureRefusal(reason: string): VouchRefusal {
  return { ok: false, code: "signature-needed", reason, blockers: [] };
}

export interface VouchRequest {
  readonly result: ScanResult;
  /** Replaces the `accept` of the options. */
  readonly accept?: readonly string[];
}

/**
 * Records the scans, and each vouch that is not refused, in one write. It checks again under the lock, in case of a
 * concurrent block. The results are in the order of `requests`.
 */
export async function recordVouches(
  environment: Environment,
  requests: readonly VouchRequest[],
  options: VouchOptions = {},
): Promise<VouchResult[]> {
  const now = new Date();
  const attribution = createAttribution(options, now);
  const vouches = requests.map(({ result, accept = options.accept ?? [] }): PendingVouch => {
    const refusal = options.sign ? findVouchRefusal(result, { ...options, accept }) : undefined;
    return { result, accept, attribution, refusal };
  });
  // Signing can wait for a passphrase, so it must not hold the lock.
  if (options.sign) await signVouches(environment, vouches, options);

  const results = requests.map(({ result }) => result);
  const outcomes = await updateRecord(getRecordFile(environment, options), (entries) => {
    recordVerdicts(entries, results, now);
    const current = redecideResults(environment, results, entries, options);
    for (const [index, vouch] of vouches.entries()) {
      vouch.refusal ??= findVouchRefusal(current[index] as ScanResult, { ...options, accept: vouch.accept });
    }
    for (const vouch of vouches) if (!vouch.refusal) applyVouch(entries, vouch, options.source);
    return redecideResults(environment, results, entries, options).map(
      ({ report }, index): VouchResult => vouches[index]?.refusal ?? { ok: true, skill: report },
    );
  });
  const vouched = results.filter((_, index) => outcomes[index]?.ok);
  // A vouch is valid even if its snapshot cannot be saved.
  if (vouched.length > 0 && options.history !== false)
    await saveTrustedVersions(environment.dataDir, vouched).catch(() => undefined);
  return outcomes;
}

export async function recordVouch(
  environment: Environment,
  result: ScanResult,
  options?: VouchOptions,
): Promise<VouchResult> {
  return (await recordVouches(environment, [{ result }], options))[0] as VouchResult;
}

interface PendingVouch extends Required<VouchRequest> {
  attribution: Attribution;
  refusal?: VouchRefusal;
}

/** Replaces the attribution of each vouch that is not refused with a signed one, and refuses it if it would not count. */
async function signVouches(
  environment: Environment,
  vouches: readonly PendingVouch[],
  { signingKey }: SigningOptions,
): Promise<void> {
  const { signDecisions } = await import("../team/sign.ts");
  const allowed = vouches.filter(({ refusal }) => !refusal);
  const requests = allowed.map(({ result, accept, attribution }) => ({
    decision: "vouch" as const,
    key: result.hash ?? "",
    attribution,
    scope: accept.length > 0 ? { accepted: [...new Set(accept)].sort() } : {},
  }));
  const signed = await signDecisions(environment, requests, signingKey);
  for (const [index, vouch] of allowed.entries()) {
    vouch.attribution = signed[index] as Attribution;
    const decision = { decision: "vouch", key: vouch.result.hash ?? "", attribution: vouch.attribution } as const;
    const refusing = listSigners(vouch.result).find((signers) => signers.findSigner(decision) === undefined);
    if (refusing) {
      const key = verifyKeyFingerprint(decision);
      vouch.refusal = createSignatureRefusal(
        `the policy (require.signers) does not allow the key ${key} in ${refusing.file}`,
      );
    }
  }
}

function applyVouch(entries: Entries, { result, accept, attribution }: PendingVouch, source?: Source): void {
  const entry = entries.get(result.hash ?? "");
  if (!entry) throw new Error(`the record has no entry for ${result.hash}`);
  entry.vouch = attribution;
  entry.accepted = { ...entry.accepted, ...Object.fromEntries(accept.map((id) => [id, attribution])) };
  entry.source = source ?? entry.source;
}
