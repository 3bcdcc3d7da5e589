/** The SSHSIG format (OpenSSH's PROTOCOL.sshsig). Loading a skill cannot spawn `ssh-keygen -Y verify`. */
import { hash } from "node:crypto";
import { parseSigningKey, type SigningKey } from "./certificate.ts";
import { assertKeySignature } from "./public-key.ts";
import { encodeString, WireReader } from "./wire.ts";

const MAGIC = Buffer.from("SSHSIG");
const VERSION = 1;
const HASH_ALGORITHMS = ["sha256", "sha512"];
const MAX_SIGNATURE_CHARACTERS = 32 * 1024;

export interface SshSignature {
  readonly key: SigningKey;
  /** Throws unless `key` signed `message` in `namespace`. It does not check who owns `key`. */
  assertSigned(message: string, namespace: string): void;
}

/** `base64` has no armor or line breaks. Throws if it is malformed or its key type is unsupported. */
export function parseSshSignature(base64: string): SshSignature {
  if (base64.length > MAX_SIGNATURE_CHARACTERS)
    throw new RangeError(`the signature exceeds the limit of ${MAX_SIGNATURE_CHARACTERS} characters`);
  const reader = new WireReader(Buffer.from(Uint8Array.fromBase64(base64)));
  if (!reader.readBytes(MAGIC.length).equals(MAGIC) || reader.readUint32() !== VERSION)
    throw new RangeError(`it is not an SSHSIG signature of version ${VERSION}`);
  const key = parseSigningKey(reader.readString());
  const signedNamespace = reader.readText();
  reader.readString(); // Reserved.
  const hashAlgorithm = reader.readText();
  const signature = reader.readString();
  reader.assertEnd();
  if (!HASH_ALGORITHMS.includes(hashAlgorithm)) throw new RangeError("the hash algorithm is not supported");

  return {
    key,
    assertSigned(message, namespace) {
      if (signedNamespace !== namespace) throw new RangeError(`the signature's namespace is not ${namespace}`);
      const fields = [namespace, "", hashAlgorithm, hash(hashAlgorithm, message, "buffer")];
      assertKeySignature(key.publicKey, Buffer.concat([MAGIC, ...fields.map(encodeString)]), signature);
    },
  };
}
