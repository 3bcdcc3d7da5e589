import { createHash, generateKeyPairSync, sign } from "node:crypto";
import { readFileSync } from "node:fs";
import { execaSync } from "execa";
import { encodeString } from "../../src/load/ssh/wire.ts";
import { formatSignedMessage } from "../../src/trust/signed-decision.ts";

export const HASH = `sha256:${"ab".repeat(32)}`;
export const VOUCH = {
  decision: "vouch",
  key: HASH,
  attribution: { by: "ana", at: "2027-01-02T09:05:00.000Z", reason: "read it", expires: "2999-01-01T00:00:00.000Z" },
};

export const stripArmor = (armored) => armored.replace(/-----[A-Z ]+-----|\s/g, "");
export const addArmor = (sshsig) => `-----BEGIN SSH SIGNATURE-----\n${sshsig}\n-----END SSH SIGNATURE-----\n`;
export const attachSignature = (decision, sshsig, scope = {}) => ({
  ...decision,
  attribution: { ...decision.attribution, signed: { sshsig, ...scope } },
});

/** The real `ssh-keygen`, run in the sandbox's root with no agent. */
export function createKeygen(sandbox) {
  const run = (args, options = {}) =>
    execaSync("ssh-keygen", args, { cwd: sandbox.root, env: sandbox.env, extendEnv: false, input: "", ...options });
  return {
    run,
    generateKey(name, args = ["-t", "ed25519"]) {
      const file = `${sandbox.root}/${name}`;
      run(["-q", "-N", "", "-C", name, "-f", file, ...args]);
      return { file, publicKey: readFileSync(`${file}.pub`, "utf8").trim() };
    },
    signDecision(file, decision = VOUCH, { scope = {}, args = ["-n", "skilltrust"] } = {}) {
      const { stdout } = run(["-Y", "sign", "-f", file, ...args], { input: formatSignedMessage(decision, scope) });
      return attachSignature(decision, stripArmor(stdout), scope);
    },
    isAccepted(allowedSigners, principal, decision) {
      const { signed } = decision.attribution;
      const [signersFile, signatureFile] = ["signers", "signature"].map((name) => `${sandbox.root}/${name}`);
      sandbox.write({ [signersFile]: allowedSigners, [signatureFile]: addArmor(signed.sshsig) });
      const args = ["-Y", "verify", "-n", "skilltrust", "-f", signersFile, "-I", principal, "-s", signatureFile];
      return run(args, { input: formatSignedMessage(decision, signed), reject: false }).exitCode === 0;
    },
  };
}

const digest = (algorithm, data) => createHash(algorithm).update(data).digest();
const encodeFields = (...fields) => Buffer.concat(fields.map(encodeString));

function encodeMpint(bytes) {
  const magnitude = bytes.subarray(bytes.findIndex(Boolean));
  return magnitude[0] >= 0x80 ? Buffer.concat([Buffer.alloc(1), magnitude]) : magnitude;
}

/** A software stand-in for a FIDO security key. The tests check its output against `ssh-keygen`. */
export function createSecurityKey(algorithm) {
  const isEcdsa = algorithm === "ecdsa";
  const type = isEcdsa ? "sk-ecdsa-sha2-nistp256@openssh.com" : "sk-ssh-ed25519@openssh.com";
  const pair = isEcdsa ? generateKeyPairSync("ec", { namedCurve: "P-256" }) : generateKeyPairSync("ed25519");
  const { x, y = "" } = pair.publicKey.export({ format: "jwk" });
  const coordinates = [x, y].map((coordinate) => Buffer.from(coordinate, "base64url"));
  const keyFields = isEcdsa ? ["nistp256", Buffer.concat([Buffer.of(4), ...coordinates])] : [coordinates[0]];
  const blob = encodeFields(type, ...keyFields, "ssh:");
  return {
    publicKey: `${type} ${blob.toString("base64")}`,
    signDecision(decision = VOUCH) {
      const header = encodeFields("skilltrust", "", "sha512");
      const messageDigest = encodeString(digest("sha512", formatSignedMessage(decision, {})));
      const data = Buffer.concat([Buffer.from("SSHSIG"), header, messageDigest]);
      const flagsAndCounter = Buffer.of(1, 0, 0, 0, 7);
      const signedData = Buffer.concat([digest("sha256", "ssh:"), flagsAndCounter, digest("sha256", data)]);
      const raw = sign(isEcdsa ? "sha256" : null, signedData, { key: pair.privateKey, dsaEncoding: "ieee-p1363" });
      const encoded = isEcdsa ? encodeFields(encodeMpint(raw.subarray(0, 32)), encodeMpint(raw.subarray(32))) : raw;
      const signature = encodeString(Buffer.concat([encodeFields(type, encoded), flagsAndCounter]));
      const sshsig = Buffer.concat([Buffer.from("SSHSIG\0\0\0\x01"), encodeString(blob), header, signature]);
      return attachSignature(decision, sshsig.toString("base64"));
    },
  };
}
