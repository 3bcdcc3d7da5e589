import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createSignerVerifier, openSigners, verifyKeyFingerprint } from "../../src/load/signers.ts";
import { filterSignedGrants, formatSignedMessage } from "../../src/trust/signed-decision.ts";
import { createSandbox } from "../support/sandbox.ts";
import { attachSignature, createKeygen, createSecurityKey, HASH, VOUCH } from "./support.ts";

const ANA = "ana@example.com";
const findSigner = (allowedSigners, decision) => createSignerVerifier(allowedSigners).findSigner(decision);

function setUp() {
  const sandbox = createSandbox();
  const keygen = createKeygen(sandbox);
  const key = keygen.generateKey("ana");
  return { sandbox, keygen, key, allowedSigners: `${ANA} ${key.publicKey}\n` };
}

describe("key types", () => {
  it.each([
    ["ed25519", "256"],
    ["ecdsa", "256"],
    ["ecdsa", "384"],
    ["ecdsa", "521"],
    ["rsa", "2048"],
  ])("verifies what ssh-keygen signs with %s-%s", (type, bitCount) => {
    const keygen = createKeygen(createSandbox());
    const { file, publicKey } = keygen.generateKey("ana", ["-t", type, "-b", bitCount]);
    for (const hashAlgorithm of ["sha256", "sha512"]) {
      const signed = keygen.signDecision(file, VOUCH, { args: ["-n", "skilltrust", `-Ohashalg=${hashAlgorithm}`] });
      expect(findSigner(`${ANA} ${publicKey}`, signed)).toBe(ANA);
      expect(findSigner(`${ANA} ${publicKey}`, { ...signed, decision: "block" })).toBeUndefined();
      expect(keygen.run(["-l", "-f", file]).stdout).toContain(` ${verifyKeyFingerprint(signed)} `);
    }
  });

  it.each(["ed25519", "ecdsa"])("agrees with ssh-keygen on a %s security key", (algorithm) => {
    const keygen = createKeygen(createSandbox());
    const key = createSecurityKey(algorithm);
    const [allowedSigners, signed] = [`${ANA} ${key.publicKey}\n`, key.signDecision()];
    expect(keygen.isAccepted(allowedSigners, ANA, signed)).toBe(true);
    expect(findSigner(allowedSigners, signed)).toBe(ANA);
    expect(findSigner(allowedSigners, { ...signed, decision: "block" })).toBeUndefined();
  });

  it("refuses a 1024-bit RSA key, and reports its line", () => {
    const keygen = createKeygen(createSandbox());
    const { file, publicKey } = keygen.generateKey("ana", ["-t", "rsa", "-b", "1024"]);
    const verifier = createSignerVerifier(`# Security team\n${ANA} ${publicKey}\n`);
    expect(verifier.findSigner(keygen.signDecision(file))).toBeUndefined();
    expect(verifier.problems).toEqual(["line 2: an RSA key must have 2048 to 16384 bits"]);
  });
});

describe("the signed message", () => {
  it("has the released format", () => {
    expect(formatSignedMessage(VOUCH, { accepted: ["a/b:01"] })).toBe(
      `{"accepted":["a/b:01"],"at":"2027-01-02T09:05:00.000Z","by":"ana","decision":"vouch","expires":"2999-01-01T00:00:00.000Z","format":1,"keys":["${HASH}"],"reason":"read it"}\n`,
    );
  });

  it("covers every field of the decision, and the namespace", () => {
    const { keygen, key, allowedSigners } = setUp();
    const signed = keygen.signDecision(key.file, VOUCH, { scope: { accepted: ["a/b:01"] } });
    const edit = (fields) => ({ ...signed, attribution: { ...signed.attribution, ...fields } });
    const otherKey = `sha256:${"cd".repeat(32)}`;
    const tampered = [
      { ...signed, key: otherKey },
      { ...signed, findingId: "a/b:02" },
      { ...edit({ signed: { ...signed.attribution.signed, keys: [HASH] } }), key: otherKey },
      { ...edit({ signed: { ...signed.attribution.signed, keys: [HASH, otherKey] } }), key: otherKey },
      edit({ signed: { ...signed.attribution.signed, accepted: ["a/b:01", "a/b:02"] } }),
      edit({ expires: undefined }),
      edit({ expires: "2999-01-02T00:00:00.000Z" }),
      edit({ by: "bo" }),
      edit({ reason: "other" }),
      edit({ at: "2027-01-03T09:05:00.000Z" }),
      edit({ signed: undefined }),
      keygen.signDecision(key.file, VOUCH, { args: ["-n", "git"] }),
      keygen.signDecision(keygen.generateKey("bo").file),
    ];
    const verifier = createSignerVerifier(allowedSigners);
    expect(verifier.findSigner({ ...signed, findingId: "a/b:01" })).toBe(ANA);
    expect(tampered.map((decision) => verifier.findSigner(decision))).toEqual(tampered.map(() => undefined));
  });

  it("keeps only the signed vouch and acceptances of an entry, and any block", () => {
    const { keygen, key, allowedSigners } = setUp();
    const { attribution } = keygen.signDecision(key.file, VOUCH, { scope: { accepted: ["a/b:01"] } });
    const accepted = { "a/b:01": attribution, "a/b:02": attribution, "a/b:03": VOUCH.attribution };
    const entry = { name: "notes", vouch: attribution, accepted, block: VOUCH.attribution };
    expect(filterSignedGrants(entry, HASH, createSignerVerifier(allowedSigners))).toEqual({
      ...entry,
      accepted: { "a/b:01": attribution },
    });
    expect(filterSignedGrants(entry, HASH, createSignerVerifier(""))).toEqual({ name: "notes", block: entry.block });
  });
});

describe("allowed_signers", () => {
  it("agrees with ssh-keygen on principals, namespaces, validity dates and invalid lines", () => {
    const { keygen, key } = setUp();
    const signed = keygen.signDecision(key.file);
    const prefixes = {
      [ANA]: ANA,
      [` \t${ANA}\t`]: ANA,
      [`"${ANA}"`]: ANA,
      [`${ANA},ops`]: `${ANA},ops`,
      "*@example.com,!bo@example.com": "*@example.com",
      [`${ANA} namespaces="git,skill*"`]: ANA,
      [`${ANA} NAMESPACES="sk?lltrust",valid-after="20200101",valid-before="299901011200Z"`]: ANA,
      [`broken line\n${ANA}`]: ANA,
      [`${ANA} valid-before="20200101" ${key.publicKey}\n${ANA}`]: ANA,
      [`#${ANA}`]: undefined,
      [`${ANA},!ana@*`]: undefined,
      [`${ANA} namespaces="git"`]: undefined,
      [`${ANA} namespaces=""`]: undefined,
      [`${ANA} namespaces="*,!skilltrust"`]: undefined,
      [`${ANA} namespaces=skilltrust`]: undefined,
      [`${ANA} namespaces="git",namespaces="skilltrust"`]: undefined,
      [`${ANA} namespaces="skilltrust",`]: undefined,
      [`${ANA} namespaces="skilltrust" valid-before="20200101"`]: undefined,
      [`${ANA} valid-after="29990101"`]: undefined,
      [`${ANA} valid-before="20200101000000Z"`]: undefined,
      [`${ANA} valid-before="2999-01-01"`]: undefined,
      [`${ANA} valid-before="29991301"`]: undefined,
      [`${ANA} cert-authority`]: undefined,
      [`${ANA} no-such-option`]: undefined,
      [`${ANA} ${keygen.generateKey("bo").publicKey}`]: undefined,
      "": undefined,
    };
    for (const [prefix, expected] of Object.entries(prefixes)) {
      const allowedSigners = `${prefix} ${key.publicKey}\n`;
      expect(findSigner(allowedSigners, signed), prefix).toBe(expected);
      expect(keygen.isAccepted(allowedSigners, ANA, signed), prefix).toBe(expected !== undefined);
    }
  });

  it("reads a file with a byte-order mark, CRLF or UTF-16, and names a missing one", () => {
    const { sandbox, keygen, key, allowedSigners } = setUp();
    const text = `\uFEFF${allowedSigners.replace(" ana\n", "\r\n")}`;
    for (const encoding of ["utf8", "utf16le"]) {
      sandbox.write({ signers: Buffer.from(text, encoding) });
      expect(openSigners(sandbox.path("signers")).findSigner(keygen.signDecision(key.file))).toBe(ANA);
    }
    expect(() => openSigners(sandbox.path("absent"))).toThrow(/absent cannot be read: it does not exist/);
  });

  it("agrees with ssh-keygen on certificates", () => {
    const { keygen, key } = setUp();
    const authority = keygen.generateKey("authority", ["-t", "ecdsa"]);
    const allowedSigners = `*@example.com,!bo@* cert-authority ${authority.publicKey}\n`;
    const certify = (args, issuer = authority) => {
      keygen.run(["-q", "-s", issuer.file, "-I", "id", ...args, `${key.file}.pub`]);
      return keygen.signDecision(`${key.file}-cert.pub`);
    };
    const cases = [
      [certify(["-n", `${ANA},root`, "-V", "-1d:+1d"]), ANA],
      [certify(["-n", ANA]), ANA],
      [certify(["-n", ANA, "-V", "-2d:-1d"]), undefined],
      [certify(["-n", ANA, "-V", "+1d:+2d"]), undefined],
      [certify(["-n", ANA, "-h"]), undefined],
      [certify(["-n", "bo@example.com"]), undefined],
      [certify(["-n", ANA], keygen.generateKey("other")), undefined],
      [keygen.signDecision(authority.file), undefined],
    ];
    for (const [index, [signed, expected]] of cases.entries()) {
      expect(findSigner(allowedSigners, signed), `case ${index}`).toBe(expected);
      expect(keygen.isAccepted(allowedSigners, ANA, signed), `case ${index}`).toBe(expected !== undefined);
    }
    expect(findSigner(`${ANA} ${authority.publicKey}`, cases[0][0])).toBeUndefined();
    expect(findSigner(allowedSigners, certify(["-n", ANA, "-O", "force-command=true"]))).toBeUndefined();
  });
});

describe("fuzzing", () => {
  const editArbitrary = fc.tuple(fc.nat(), fc.nat(2), fc.uint8Array({ maxLength: 2 }));
  const applyEdit = (bytes, [position, deleteCount, inserted]) => {
    const index = position % bytes.length;
    return Buffer.concat([bytes.subarray(0, index), inserted, bytes.subarray(index + deleteCount)]);
  };

  it("finds no signer for an edited signature or certificate", async () => {
    const { keygen, key, allowedSigners } = setUp();
    const authority = keygen.generateKey("authority", ["-t", "ecdsa"]);
    const securityKey = createSecurityKey("ecdsa");
    const plain = keygen.signDecision(key.file);
    keygen.run(["-q", "-s", authority.file, "-I", "id", "-n", ANA, `${key.file}.pub`]);
    const seeds = [plain, keygen.signDecision(`${key.file}-cert.pub`), securityKey.signDecision()];
    const verifier = createSignerVerifier(
      `${allowedSigners}* cert-authority ${authority.publicKey}\n${ANA} ${securityKey.publicKey}`,
    );
    expect(seeds.map((seed) => verifier.findSigner(seed))).toEqual([ANA, ANA, ANA]);
    const property = fc.property(fc.constantFrom(...seeds), editArbitrary, (seed, edit) => {
      const { sshsig } = seed.attribution.signed;
      const edited = applyEdit(Buffer.from(sshsig, "base64"), edit).toString("base64");
      expect(verifier.findSigner(attachSignature(VOUCH, edited))).toBe(edited === sshsig ? ANA : undefined);
    });
    await fc.assert(property, { seed: 1, numRuns: 3000 });
  });

  it("never accepts an edited line that ssh-keygen refuses", async () => {
    const { keygen, key } = setUp();
    const signed = keygen.signDecision(key.file);
    const prefix = `${ANA},!bo namespaces="git,skilltrust",valid-after="20200101Z",valid-before="29990101" `;
    const insertion = fc.constantFrom("", ...' \t\r\v\0\u00a0",=!*#\\09Zé').map((text) => Buffer.from(text));
    const property = fc.property(fc.tuple(fc.nat(), fc.nat(2), insertion), (edit) => {
      const allowedSigners = `${applyEdit(Buffer.from(prefix), edit).toString()}${key.publicKey}\n`;
      const verifier = createSignerVerifier(allowedSigners);
      const principal = verifier.findSigner(signed)?.split(",")[0];
      if (principal === undefined) return;
      expect(verifier.problems).toEqual([]);
      expect(keygen.isAccepted(allowedSigners, principal, signed)).toBe(true);
    });
    await fc.assert(property, { seed: 1, numRuns: 600 });
  });
});
