/** What a signature covers, and which decisions count when the policy requires signatures. */
import type { Attribution, Entry } from "./entry.ts";

/** The SSHSIG namespace. A signature that git or another program made in its own namespace never verifies here. */
export const SIGNATURE_NAMESPACE = "skilltrust";

export interface StoredDecision {
  readonly decision: "vouch" | "block";
  /** The record key that the decision is stored under. */
  readonly key: string;
  readonly attribution: Attribution;
  /** Set for an entry of `accepted`, which is signed as a part of its vouch. */
  readonly findingId?: string;
}

/** Verifies signatures against one `allowed_signers` file. */
export interface SignerVerifier {
  /** Absolute. Absent for a verifier that was made from text. */
  readonly file?: string;
  /** Returns the signer's principals, comma-separated, if an allowed key signed the decision. Ignores `expires`. */
  findSigner(decision: StoredDecision): string | undefined;
  /** Describes each invalid line of the file. Such a line allows no key. */
  readonly problems: readonly string[];
}

export type SignatureScope = Omit<NonNullable<Attribution["signed"]>, "sshsig">;

/** One line of canonical JSON (RFC 8785). Stored signatures depend on these exact bytes. */
export function formatSignedMessage(
  { decision, key, attribution }: StoredDecision,
  { accepted = [], keys = [key] }: SignatureScope,
): string {
  const { at, by, expires = null, reason = null } = attribution;
  return `${JSON.stringify({ accepted, at, by, decision, expires, format: 1, keys, reason })}\n`;
}

/** Returns the signature and the message that it must match, unless it is absent or covers another key or finding. */
export function getSignedContent(stored: StoredDecision): { sshsig: string; message: string } | undefined {
  const { key, findingId, attribution } = stored;
  const { signed } = attribution;
  if (!signed || (signed.keys && !signed.keys.includes(key))) return undefined;
  if (findingId !== undefined && !signed.accepted?.includes(findingId)) return undefined;
  return { sshsig: signed.sshsig, message: formatSignedMessage(stored, signed) };
}

/** Returns `entry` without the vouch and the acceptances that no allowed key signed. A block needs no signature. */
export function filterSignedGrants(entry: Entry, key: string, signers: SignerVerifier): Entry {
  const isSigned = (attribution: Attribution, findingId?: string): boolean =>
    signers.findSigner({ decision: "vouch", key, attribution, findingId }) !== undefined;
  const accepted = Object.entries(entry.accepted ?? {}).filter(([id, attribution]) => isSigned(attribution, id));
  return {
    ...entry,
    vouch: entry.vouch && isSigned(entry.vouch) ? entry.vouch : undefined,
    accepted: accepted.length > 0 ? Object.fromEntries(accepted) : undefined,
  };
}
