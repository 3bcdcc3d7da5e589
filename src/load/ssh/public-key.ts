/** SSH public keys and their signatures (RFC 5656, 8332 and 8709; OpenSSH's PROTOCOL.u2f), on `node:crypto`. */
import { createPublicKey, hash, verify, type JsonWebKeyInput } from "node:crypto";
import { WireReader } from "./wire.ts";

export interface PublicKey {
  readonly jwk: JsonWebKeyInput["key"];
  /** The digest for each signature algorithm that the key may use. Ed25519 takes none. */
  readonly digests: ReadonlyMap<string, string | null>;
  /** For ECDSA, the length in bytes of a coordinate, and of each half of a signature. */
  readonly coordinateLength?: number;
  /** For a FIDO security key, the application that the credential belongs to. */
  readonly application?: Buffer;
}

type KeyReader = (reader: WireReader, type: string) => PublicKey;

// OpenSSH accepts 1024 bits, which is too weak for a key that approves code.
const MIN_RSA_BYTES = 2048 / 8;
const MAX_RSA_BYTES = 16384 / 8;
const UNCOMPRESSED_POINT = 0x04;

const readEd25519Key: KeyReader = (reader, type) => ({
  jwk: { kty: "OKP", crv: "Ed25519", x: reader.readString().toString("base64url") },
  digests: new Map([[type, null]]),
});

const readRsaKey: KeyReader = (reader) => {
  const [exponent, modulus] = [reader.readMpint(), reader.readMpint()];
  if (modulus.length < MIN_RSA_BYTES || modulus.length > MAX_RSA_BYTES)
    throw new RangeError(`an RSA key must have ${MIN_RSA_BYTES * 8} to ${MAX_RSA_BYTES * 8} bits`);
  return {
    jwk: { kty: "RSA", e: exponent.toString("base64url"), n: modulus.toString("base64url") },
    // The `ssh-rsa` algorithm uses SHA-1, which SSHSIG forbids.
    digests: new Map([
      ["rsa-sha2-256", "sha256"],
      ["rsa-sha2-512", "sha512"],
    ]),
  };
};

function createEcdsaReader(bitCount: number, digest: string): KeyReader {
  const coordinateLength = Math.ceil(bitCount / 8);
  return (reader, type) => {
    const [curve, point] = [reader.readText(), reader.readString()];
    if (curve !== `nistp${bitCount}` || point[0] !== UNCOMPRESSED_POINT || point.length !== 1 + 2 * coordinateLength)
      throw new RangeError(`the key is not a point on nistp${bitCount}`);
    const x = point.toString("base64url", 1, 1 + coordinateLength);
    const y = point.toString("base64url", 1 + coordinateLength);
    return { jwk: { kty: "EC", crv: `P-${bitCount}`, x, y }, digests: new Map([[type, digest]]), coordinateLength };
  };
}

function createSecurityKeyReader(readKey: KeyReader): KeyReader {
  return (reader, type) => ({ ...readKey(reader, type), application: reader.readString() });
}

const KEY_READERS = new Map<string, KeyReader>([
  ["ssh-ed25519", readEd25519Key],
  ["ssh-rsa", readRsaKey],
  ["ecdsa-sha2-nistp256", createEcdsaReader(256, "sha256")],
  ["ecdsa-sha2-nistp384", createEcdsaReader(384, "sha384")],
  ["ecdsa-sha2-nistp521", createEcdsaReader(521, "sha512")],
  ["sk-ssh-ed25519@openssh.com", createSecurityKeyReader(readEd25519Key)],
  ["sk-ecdsa-sha2-nistp256@openssh.com", createSecurityKeyReader(createEcdsaReader(256, "sha256"))],
]);

/** Reads the fields of a key of `type`. Throws if the type is unsupported or a field is invalid. */
export function readKeyFields(reader: WireReader, type: string): PublicKey {
  const readKey = KEY_READERS.get(type);
  if (!readKey) throw new RangeError("the key type is not supported");
  return readKey(reader, type);
}

/** Throws unless `blob` is exactly one plain public key. */
export function parsePublicKey(blob: Buffer): PublicKey {
  const reader = new WireReader(blob);
  const key = readKeyFields(reader, reader.readText());
  reader.assertEnd();
  return key;
}

/** Throws unless `signatureBlob` is a signature of `data` by `key`. */
export function assertKeySignature(key: PublicKey, data: Buffer, signatureBlob: Buffer): void {
  const reader = new WireReader(signatureBlob);
  const digest = key.digests.get(reader.readText());
  if (digest === undefined) throw new RangeError("the signature algorithm is not supported for this key");
  const encoded = reader.readString();
  // A security key signs digests, with the flags (1 byte) and the counter (4 bytes) that follow the signature.
  const signedData = key.application
    ? Buffer.concat([hash("sha256", key.application, "buffer"), reader.readBytes(5), hash("sha256", data, "buffer")])
    : data;
  reader.assertEnd();
  const signature = key.coordinateLength ? decodeEcdsaSignature(encoded, key.coordinateLength) : encoded;
  const options = { key: createPublicKey({ key: key.jwk, format: "jwk" }), dsaEncoding: "ieee-p1363" } as const;
  if (!verify(digest, signedData, options, signature)) throw new RangeError("the signature does not match");
}

/** Converts two mpints to the fixed-width form of IEEE P1363. */
function decodeEcdsaSignature(encoded: Buffer, coordinateLength: number): Buffer {
  const reader = new WireReader(encoded);
  const halves = [reader.readMpint(), reader.readMpint()];
  reader.assertEnd();
  // `Buffer.alloc` throws a RangeError for a half that is too long.
  return Buffer.concat(halves.flatMap((half) => [Buffer.alloc(coordinateLength - half.length), half]));
}
