/** Verifies signed decisions. Any failure to parse or verify means that a decision is not signed. */
import { hash } from "node:crypto";
import { readFileIfPresent } from "../storage/read-file.ts";
import {
  getSignedContent,
  SIGNATURE_NAMESPACE,
  type SignerVerifier,
  type StoredDecision,
} from "../trust/signed-decision.ts";
import { decodeText } from "../util/decode.ts";
import { getErrorMessage, SkilltrustError } from "../util/errors.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { MIB } from "../util/limits.ts";
import { authorizeKey, matchesPatternList, parseAllowedSigner, type Authorization } from "./ssh/allowed-signers.ts";
import { parseSshSignature } from "./ssh/sshsig.ts";

const MAX_SIGNERS_BYTES = 16 * MIB;

/** Throws `signers-unreadable` if `file` is missing or cannot be read. */
export function openSigners(file: string): SignerVerifier {
  try {
    const bytes = readFileIfPresent(file, MAX_SIGNERS_BYTES);
    if (!bytes) throw new Error("it does not exist");
    return Object.assign(createSignerVerifier(decodeText(bytes)), { file });
  } catch (cause) {
    const message = `the allowed_signers file ${file} cannot be read: ${getErrorMessage(cause)}`;
    throw new SkilltrustError("signers-unreadable", message, { cause });
  }
}

/** `allowedSigners` is the text of the file. Nothing is parsed until a signature needs it. */
export function createSignerVerifier(allowedSigners: string): SignerVerifier {
  const cache = new Map<string, readonly Authorization[]>();
  return {
    findSigner(decision) {
      const content = getSignedContent(decision);
      if (!content) return undefined;
      const { sshsig, message } = content;
      const authorizations = cache.getOrInsertComputed(
        message + sshsig,
        () => ignoreErrors(() => listAuthorizations(allowedSigners, sshsig, message)) ?? [],
      );
      // The key must be valid now. The signer chooses `at`, so an expired key could backdate a decision.
      const now = Math.floor(Date.now() / 1000);
      const current = authorizations.find(({ validAfter, validBefore }) => validAfter <= now && now <= validBefore);
      return current?.principals.join(",");
    },
    get problems() {
      return allowedSigners.split("\n").flatMap((line, index) => {
        const problem = findLineProblem(line);
        return problem === undefined ? [] : `line ${index + 1}: ${problem}`;
      });
    },
  };
}

/** Throws if `sshsig` is malformed, or if an allowed key did not sign `message`. */
function listAuthorizations(allowedSigners: string, sshsig: string, message: string): Authorization[] {
  const signature = parseSshSignature(sshsig);
  const { key } = signature;
  const encodedKeys = [key.blob, key.certificate?.authority].flatMap((blob) => blob?.toString("base64") ?? []);
  const authorizations = allowedSigners
    .split("\n")
    .filter((line) => encodedKeys.some((encodedKey) => line.includes(encodedKey)))
    .flatMap(
      (line) =>
        ignoreErrors(() => {
          const signer = parseAllowedSigner(line);
          return signer && authorizeKey(signer, key, SIGNATURE_NAMESPACE);
        }) ?? [],
    );
  // Checked last, so that a record cannot make the hook verify signatures by keys that its author chose.
  if (authorizations.length > 0) signature.assertSigned(message, SIGNATURE_NAMESPACE);
  return authorizations;
}

function findLineProblem(line: string): string | undefined {
  try {
    const signer = parseAllowedSigner(line);
    const isExcluded = signer && !matchesPatternList(SIGNATURE_NAMESPACE, signer.namespaces);
    return isExcluded ? `its namespaces option does not include ${SIGNATURE_NAMESPACE}` : undefined;
  } catch (error) {
    return getErrorMessage(error);
  }
}

/**
 * Returns the `SHA256:` fingerprint of the key blob that signed `decision`, whoever owns that key. Throws, with the
 * cause, if the signature is absent or invalid.
 */
export function verifyKeyFingerprint(decision: StoredDecision): string {
  const content = getSignedContent(decision);
  if (!content) throw new RangeError("no signature covers this decision");
  const signature = parseSshSignature(content.sshsig);
  signature.assertSigned(content.message, SIGNATURE_NAMESPACE);
  return `SHA256:${hash("sha256", signature.key.blob, "base64").replaceAll("=", "")}`;
}
