/** The key inside an SSHSIG signature: a plain public key, or an OpenSSH certificate (PROTOCOL.certkeys). */
import { assertKeySignature, parsePublicKey, readKeyFields, type PublicKey } from "./public-key.ts";
import { WireReader } from "./wire.ts";

export interface Certificate {
  /** The public key blob of the certificate authority. */
  readonly authority: Buffer;
  readonly principals: readonly string[];
  /** Seconds since the epoch. The certificate is valid from `validAfter`, and invalid from `validBefore`. */
  readonly validAfter: number;
  readonly validBefore: number;
  /** Throws unless it is a user certificate that `authority` signed, with no critical options. */
  assertValid(): void;
}

export interface SigningKey {
  readonly blob: Buffer;
  readonly publicKey: PublicKey;
  readonly certificate?: Certificate;
}

const CERTIFICATE_SUFFIX = "-cert-v01@openssh.com";
const USER_CERTIFICATE = 1;

/** Throws if `blob` is malformed or its type is unsupported. */
export function parseSigningKey(blob: Buffer): SigningKey {
  const reader = new WireReader(blob);
  const type = reader.readText();
  if (!type.endsWith(CERTIFICATE_SUFFIX)) return { blob, publicKey: parsePublicKey(blob) };

  const baseType = type.slice(0, -CERTIFICATE_SUFFIX.length);
  reader.readString(); // Nonce.
  const publicKey = readKeyFields(reader, baseType.startsWith("sk-") ? `${baseType}@openssh.com` : baseType);
  reader.readUint64(); // Serial number.
  const certificateType = reader.readUint32();
  reader.readString(); // Key id.
  const principals = readTextList(reader.readString());
  const [validAfter, validBefore] = [reader.readUint64(), reader.readUint64()];
  const criticalOptions = reader.readString();
  reader.readString(); // Extensions.
  reader.readString(); // Reserved.
  const authority = reader.readString();
  const signedBytes = blob.subarray(0, reader.offset);
  const signature = reader.readString();
  reader.assertEnd();

  const assertValid = (): void => {
    if (certificateType !== USER_CERTIFICATE) throw new RangeError("it is not a user certificate");
    // A critical option, such as `source-address`, is a restriction that a signature cannot be checked against.
    if (criticalOptions.length > 0) throw new RangeError("the certificate has critical options");
    assertKeySignature(parsePublicKey(authority), signedBytes, signature);
  };
  return { blob, publicKey, certificate: { authority, principals, validAfter, validBefore, assertValid } };
}

function readTextList(bytes: Buffer): string[] {
  const reader = new WireReader(bytes);
  const values: string[] = [];
  while (!reader.isAtEnd) values.push(reader.readText());
  return values;
}
