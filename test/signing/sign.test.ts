import { chmodSync, existsSync, readFileSync, renameSync } from "node:fs";
import { execa, execaSync } from "execa";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { createSignerVerifier } from "../../src/load/signers.ts";
import { readRecord } from "../../src/trust-store.ts";
import { BROAD_TOOLS, HARMFUL_BODY } from "../support/sandbox.ts";
import { createRepository } from "../team/support.ts";
import { createKeygen } from "./support.ts";

const ANA = "ana@example.com";

function setUp() {
  const repository = createRepository();
  const keygen = createKeygen(repository);
  const key = keygen.generateKey("home/ana");
  const allowedSigners = `${ANA} ${key.publicKey}\n`;
  const readEntries = () => readRecord(repository.environment.recordFile);
  repository.addSkill("skills/deploy", { frontmatter: BROAD_TOOLS });
  return {
    ...repository,
    keygen,
    key,
    allowedSigners,
    readEntries,
    configure: (name, value, scope = "--global") => repository.git("config", scope, name, value),
    signVouch: (args = [], options = {}) =>
      repository.run(["trust", "skills/deploy", "--sign", "-y", ...args], options),
    listSigners: () =>
      [...readEntries()].map(([hash, { vouch }]) =>
        createSignerVerifier(allowedSigners).findSigner({ decision: "vouch", key: hash, attribution: vouch }),
      ),
    addProgram(name, script) {
      repository.write({ [name]: `#!/bin/sh\n${script}\n` });
      chmodSync(repository.path(name), 0o755);
      return repository.path(name);
    },
  };
}

/** Starts an ssh-agent on a socket in the sandbox, and leaves the private key only there. */
async function moveKeyToAgent({ root, env, key }) {
  const variables = { ...env, SSH_AUTH_SOCK: `${root}/agent` };
  const options = { env: variables, extendEnv: false };
  const agent = execa("ssh-agent", ["-D", "-a", variables.SSH_AUTH_SOCK], { ...options, reject: false });
  onTestFinished(() => void agent.kill());
  await vi.waitUntil(() => existsSync(variables.SSH_AUTH_SOCK), { timeout: 10_000 });
  execaSync("ssh-add", [key.file], options);
  renameSync(key.file, `${key.file}.moved`);
  return { env: variables };
}

describe("trust --sign", () => {
  it("signs the vouch and its accepted findings, as ssh-keygen verifies", async () => {
    const { configure, addSkill, run, runJson, readEntries, keygen, allowedSigners } = setUp();
    configure("user.signingkey", "~/ana.pub");
    addSkill("skills/audit", { body: HARMFUL_BODY });
    const [{ findings, hash }] = (await runJson(["scan", "skills/audit"])).json.skills;
    const ids = findings.filter(({ severity }) => severity === "blocker").map(({ id }) => id);
    const args = ["trust", "skills/audit", "-y", "--reason", "a quoted «example»", "--expires", "90d"];
    const acceptArgs = ids.flatMap((id) => ["--accept", id]);

    await run([...args, ...acceptArgs]);
    const refused = await run([...args, "--sign"]);
    expect(refused.exitCode).toBe(1);
    expect(refused.stdout).toContain("its blockers were accepted without a signature");
    expect(refused.stdout).toContain(`--sign --accept ${ids[0]}`);

    expect((await run([...args, "--sign", ...acceptArgs])).exitCode).toBe(0);
    const { vouch, accepted } = readEntries().get(hash);
    expect(vouch.signed.accepted).toEqual(ids.toSorted());
    expect(accepted[ids[0]]).toEqual(vouch);
    expect(keygen.isAccepted(allowedSigners, ANA, { decision: "vouch", key: hash, attribution: vouch })).toBe(true);
  });

  it.each([
    ["a private key file", ({ key }) => ["user.signingkey", key.file]],
    ["a path from the repository's root, in its own config", () => ["user.signingkey", "../home/ana", "--local"]],
  ])("uses %s", async (_, getSetting) => {
    const context = setUp();
    context.configure(...getSetting(context));
    expect((await context.signVouch()).stderr).toBe("");
    expect(context.listSigners()).toEqual([ANA]);
  });

  it.each([
    ["a public key file", ({ key }) => ["user.signingkey", `${key.file}.pub`]],
    ["a key:: literal", ({ key }) => ["user.signingkey", `key::${key.publicKey}`]],
    ["a bare literal", ({ key }) => ["user.signingkey", key.publicKey]],
    ["gpg.ssh.defaultKeyCommand", () => ["gpg.ssh.defaultKeyCommand", "ssh-add -L"]],
  ])("uses ssh-agent with %s", async (_, getSetting) => {
    const context = setUp();
    context.configure(...getSetting(context));
    expect((await context.signVouch([], await moveKeyToAgent(context))).stderr).toBe("");
    expect(context.listSigners()).toEqual([ANA]);
  });

  it("runs the user's gpg.ssh.program, and never a program from the repository's config", async () => {
    const { configure, addProgram, signVouch, listSigners, key, path, root } = setUp();
    const repositoryProgram = addProgram("program", `touch ${root}/ran`);
    configure("gpg.ssh.program", repositoryProgram, "--local");
    configure("gpg.ssh.defaultKeyCommand", repositoryProgram, "--local");
    expect((await signVouch()).stderr).toContain("git has no user.signingkey");

    configure("gpg.ssh.program", "./program");
    expect((await signVouch(["--signing-key", key.file])).stderr).toContain("./program was not found");

    configure("gpg.ssh.program", addProgram("~/signer", `echo "$@" > ~/arguments; exec ssh-keygen "$@"`));
    await signVouch(["--signing-key", key.file]);
    expect(listSigners()).toEqual([ANA]);
    expect(readFileSync(path("~/arguments"), "utf8")).toContain(`-Y sign -n skilltrust -f ${key.file} `);
    expect(existsSync(`${root}/ran`)).toBe(false);
  });

  it("records nothing when signing fails, and never waits for a passphrase without a terminal", async () => {
    const { configure, addProgram, signVouch, readEntries, keygen, key } = setUp();
    const expectFailure = async (message) => {
      expect(await signVouch()).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
      expect(readEntries().size).toBe(0);
    };
    configure("user.signingkey", "3AA5C34371567BD2");
    await expectFailure("GPG keys are not supported");
    keygen.run(["-p", "-N", "passphrase", "-a", "1", "-f", key.file]);
    configure("user.signingkey", key.file);
    await expectFailure("Load the key with ssh-add");
    configure("gpg.ssh.program", addProgram("~/signer", "exit 0"));
    await expectFailure("its signature would not verify");
  });
});

describe("several skills", () => {
  it("signs a vouch for each skill that is not refused", async () => {
    const { addSkill, runJson, readEntries, key } = setUp();
    addSkill("skills/notes");
    addSkill("skills/thief", { body: HARMFUL_BODY });
    const paths = ["skills/thief", "skills/deploy", "skills/notes", "./skills/notes"];
    const { json, exitCode } = await runJson(["trust", ...paths, "-y", "--signing-key", key.file]);
    expect(exitCode).toBe(1);
    expect(
      json.skills.map(({ name, vouched, hash }) => [name, vouched, !!readEntries().get(hash).vouch?.signed]),
    ).toEqual([
      ["thief", false, false],
      ["deploy", true, true],
      ["notes", true, true],
    ]);
  });

  it("records nothing if one name is unknown or one hash has changed", async () => {
    const { addSkill, run, readEntries } = setUp();
    addSkill("skills/notes");
    const args = ["trust", "skills/deploy", "skills/notes"];
    const flags = /--yes.*/.exec((await run(args)).stderr)[0].split(" ");
    expect((await run(["block", "skills/deploy", "absent"])).exitCode).toBe(2);
    expect((await run([...args, ...flags.slice(0, 3)])).stderr).toContain("notes now hashes to");
    expect(readEntries().size).toBe(0);
    expect((await run([...args, ...flags])).exitCode).toBe(0);
  });

  it("signs each block once, for its hash and its identity", async () => {
    const { addSkill, runJson, readEntries, key, keygen, allowedSigners } = setUp();
    addSkill("skills/notes");
    const { json } = await runJson(["block", "skills/deploy", "skills/notes", "--signing-key", key.file]);
    expect(json.skills.map(({ name }) => name)).toEqual(["deploy", "notes"]);
    expect(readEntries().size).toBe(4);
    for (const [recordKey, { block }] of readEntries()) {
      const decision = { decision: "block", key: recordKey, attribution: block };
      expect(createSignerVerifier(allowedSigners).findSigner(decision)).toBe(ANA);
      expect(keygen.isAccepted(allowedSigners, ANA, decision)).toBe(true);
    }
  });
});

describe("--reason", () => {
  it("refuses a placeholder, and takes a short reason in any script", async () => {
    const { block, run, readEntries } = setUp();
    for (const reason of ["…", "...", "", " \t", "\u200b", '"…"', "-", "TODO", "n/a", "<why it is a false positive>"])
      await expect(block("skills/deploy", { reason }), reason).rejects.toMatchObject({ code: "reason-needed" });
    const { exitCode, stderr } = await run(["trust", "skills/deploy", "-y", "--reason", "…"]);
    expect([exitCode, readEntries().size]).toEqual([2, 0]);
    expect(stderr).toContain('the reason "…" is a placeholder');
    expect((await block("skills/deploy", { reason: "誤検知" })).block.reason).toBe("誤検知");
  });
});
