/** Two large policies. Each has 10,000 denials, 200 allowed signers, and 1,000 signed vouches in its shared record. */
import { generateKeyPairSync, hash, sign } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { encodeString } from "../../src/load/ssh/wire.ts";
import type { Attribution, Entries } from "../../src/trust/entry.ts";
import { formatRecord } from "../../src/trust/record-text.ts";
import { formatSignedMessage, SIGNATURE_NAMESPACE } from "../../src/trust/signed-decision.ts";

const DENIAL_COUNT = 10_000;
const VOUCH_COUNT = 1000;
const SIGNER_COUNT = 200;
const ATTRIBUTION = { by: "security", at: "2026-01-01T00:00:00.000Z", reason: "reviewed" };

const createItems = <Item>(count: number, create: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => create(index));
const createHash = (seed: string): string => `sha256:${hash("sha256", seed)}`;
const encodeFields = (...fields: (Buffer | string)[]): Buffer => Buffer.concat(fields.map(encodeString));

function createSigner(): { publicKey: string; signVouch(key: string): Attribution } {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const blob = encodeFields("ssh-ed25519", publicKey.export({ format: "der", type: "spki" }).subarray(-32));
  const header = encodeFields(SIGNATURE_NAMESPACE, "", "sha512");
  return {
    publicKey: `ssh-ed25519 ${blob.toString("base64")}`,
    signVouch(key) {
      const message = formatSignedMessage({ decision: "vouch", key, attribution: ATTRIBUTION }, {});
      const data = Buffer.concat([Buffer.from("SSHSIG"), header, encodeString(hash("sha512", message, "buffer"))]);
      const signature = encodeString(encodeFields("ssh-ed25519", sign(null, data, privateKey)));
      const sshsig = Buffer.concat([Buffer.from("SSHSIG\0\0\0\x01"), encodeString(blob), header, signature]);
      return { ...ATTRIBUTION, signed: { sshsig: sshsig.toString("base64") } };
    },
  };
}

/**
 * Writes a policy into `directory`. With `lists`, the denials are 7,000 hashes and 1,000 each of names, sources and
 * hosts, half of which have a wildcard. With `blocks`, they are blocks in the shared record.
 */
export function writeLargePolicy(directory: string, kind: "lists" | "blocks", vouchedHashes: readonly string[]): void {
  const signers = createItems(SIGNER_COUNT, createSigner);
  const entries: Entries = new Map(
    createItems(VOUCH_COUNT, (index) => {
      const key = vouchedHashes[index] ?? createHash(`vouched ${index}`);
      return [key, { name: `vouched-${index}`, vouch: signers[index % SIGNER_COUNT]?.signVouch(key) }];
    }),
  );
  for (let index = 0; kind === "blocks" && index < DENIAL_COUNT; index++) {
    const traits = ["skill-file", "name"].map((trait) => `${trait}:${hash("sha256", trait + index).slice(0, 32)}`);
    entries.set(createHash(`blocked ${index}`), { name: `blocked-${index}`, block: ATTRIBUTION, traits });
  }
  const createPatterns = (literal: string, glob: string): string[] =>
    createItems(DENIAL_COUNT / 10, (index) => (index % 2 === 0 ? literal : glob).replace("#", String(index)));
  const deny = {
    hashes: createItems(DENIAL_COUNT * 0.7, (index) => createHash(`denied ${index}`)),
    names: createPatterns("denied-#", "denied-#-*"),
    sources: createPatterns("github.com/denied-#/skills", "github.com/denied-#/*"),
    hosts: createPatterns("tracker-#.example", "*.tracker-#.example"),
  };
  // A record's validation is cached by path, and both policies are deployed at one.
  const shared = `${kind}.trust.json`;
  const policy = { ...(kind === "lists" && { deny }), require: { signers: "allowed_signers" }, shared };

  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, "policy.yaml"), stringify(policy));
  writeFileSync(join(directory, shared), formatRecord(entries));
  const lines = signers.map(({ publicKey }, index) => `signer-${index}@acme.example ${publicKey}\n`);
  writeFileSync(join(directory, "allowed_signers"), lines.join(""));
}
