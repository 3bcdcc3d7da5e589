import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { getSystemPolicyPath } from "../../src/load/policy.ts";
import { readRecord } from "../../src/trust-store.ts";
import { DESTROY_BODY, DESTROY_RULE } from "../policy/support.ts";
import { BROAD_TOOLS, HARMFUL_BODY, ROOT } from "../support/sandbox.ts";
import { createRepository, RECORD, TEAM } from "../team/support.ts";
import { createKeygen } from "./support.ts";

const ANA = "ana@example.com";
const DEPLOY = "skills/deploy";

function setUp() {
  const repo = createRepository();
  const keygen = createKeygen(repo);
  const key = keygen.generateKey("ana");
  const signersFile = `${repo.root}/allowed_signers`;
  repo.write({ [signersFile]: `${ANA} ${key.publicKey}\n` });
  repo.addSkill(DEPLOY, { frontmatter: BROAD_TOOLS });
  repo.commit();
  const createPolicy = (fields = {}) => stringify({ require: { signers: signersFile }, ...fields });
  return {
    ...repo,
    keygen,
    signersFile,
    createPolicy,
    signed: { ...TEAM, sign: true, signingKey: key.file },
    deploy: (fields) => repo.write({ [getSystemPolicyPath(repo.environment.systemRoot)]: createPolicy(fields) }),
    /** The code at load, and whether `verify` passes. */
    getOutcome: async (path = DEPLOY) => [
      (await repo.getTrustStatus(path)).code,
      (await repo.verify({ paths: [path] })).passed,
    ],
  };
}

describe("a repository's signed vouch", () => {
  it("counts in any checkout with no team accept, only under the policy and only in that checkout", async () => {
    const repo = setUp();
    await repo.vouch(repo.addSkill("skills/audit", { body: HARMFUL_BODY }), repo.signed);
    await repo.vouch(DEPLOY, repo.signed);
    repo.commit();
    expect(await repo.getOutcome()).toEqual(["not-scanned", true]);

    repo.deploy();
    repo.git("clone", "-q", ".", "../clone");
    expect(await repo.getOutcome()).toEqual(["vouched", true]);
    expect(await repo.getOutcome("skills/audit")).toEqual(["vouched", true]);
    expect(await repo.getTrustStatus(`../clone/${DEPLOY}`)).toMatchObject({ trusted: true, signer: ANA });
    expect((await repo.getTrustStatus(repo.addSkill("~/deploy", { frontmatter: BROAD_TOOLS }))).trusted).toBe(false);
    await repo.scan();
    expect((await repo.run(["list", "skills"])).stdout).not.toMatch(/team accept|new caution/);
  });

  it("stops counting when it is edited, blocked or rejected, or its key is removed", async () => {
    const repo = setUp();
    repo.deploy();
    await repo.vouch(DEPLOY, { ...repo.signed, expires: "9d" });
    const original = readFileSync(repo.path(RECORD));
    const edits = [
      [({ vouch }) => delete vouch.expires, "not-scanned"],
      [({ vouch }) => delete vouch.signed, "not-scanned"],
      [(entry) => (entry.block = { by: "bo", at: entry.vouch.at }), "blocked-by-hand"],
      [({ scans, vouch }) => (scans.yara = { verdict: "REJECT", at: vouch.at, blockers: ["yara:1"] }), "rejected"],
    ];
    for (const [edit, code] of edits) {
      repo.editRecord(edit);
      expect(await repo.getOutcome(), String(edit)).toEqual([code, false]);
      repo.write({ [RECORD]: original });
    }
    expect(await repo.getOutcome()).toEqual(["vouched", true]);
    repo.write({ [repo.signersFile]: "" });
    expect(await repo.getOutcome()).toEqual(["not-scanned", false]);
  });

  it("leaves other skills alone when the record is damaged", async () => {
    const repo = setUp();
    repo.deploy();
    await repo.scan({}, [repo.addSkill("skills/notes")]);
    repo.write({ [RECORD]: "<<<<<<< HEAD" });
    expect((await repo.getTrustStatus("skills/notes")).code).toBe("cleared");
  });
});

describe("a forged scan in a repository's record", () => {
  it("does not pass for the scan that deny.hosts requires", async () => {
    const repo = setUp();
    await repo.vouch(repo.addSkill("skills/audit", { body: `${HARMFUL_BODY}\n` }), repo.signed);
    repo.editRecord(({ scans }) => (scans.builtin.hosts = []));
    repo.deploy({ deny: { hosts: ["collect.example.com"] } });
    expect(await repo.getOutcome("skills/audit")).toEqual(["not-scanned", false]);
  });

  it("does not become a clear through an override", async () => {
    const repo = setUp();
    await repo.scan(TEAM);
    await repo.accept();
    await repo.scan(TEAM, [repo.addSkill("skills/thief", { body: HARMFUL_BODY })]);
    const blockers = ["permissions/broad-tools:0123456789abcdef"];
    repo.editRecord(({ scans }) =>
      Object.assign(scans.builtin, { verdict: "REJECT", blockers, cautions: [], unscanned: 0 }),
    );
    repo.deploy({ rules: { overrides: { "permissions/broad-tools": { severity: "note", reason: "sandboxed" } } } });
    expect(await repo.getOutcome("skills/thief")).toEqual(["not-scanned", false]);
  });
});

describe("trust under a policy", () => {
  it("refuses an unsigned vouch or an unlisted key, and keeps the signed vouch", async () => {
    const repo = setUp();
    repo.deploy();
    const { skill } = await repo.vouch(DEPLOY, repo.signed);
    const args = ["trust", DEPLOY, "--record", RECORD, "--yes", "--by", ANA];
    expect(await repo.run(args)).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("add --sign") });
    expect(await repo.run([...args, "--signing-key", repo.keygen.generateKey("bo").file])).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(/does not allow the key SHA256:\S+ in \S+allowed_signers/),
    });
    expect(readRecord(repo.path(RECORD)).get(skill.hash).vouch.by).toBe("ana");
    expect(await repo.getOutcome()).toEqual(["vouched", true]);
  });

  it("names the entry that denies the skill", async () => {
    const repo = setUp();
    repo.deploy({ deny: { names: ["dep*"] } });
    const { exitCode, stdout } = await repo.run(["trust", DEPLOY, "--yes"]);
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/Did not vouch for deploy: denied by the policy \(deny\.names.*dep\*.*\nNo vouch lifts/);
  });
});

describe("verify --policy", () => {
  it("fails an unsigned vouch, and names only a listed signer", async () => {
    const repo = setUp();
    repo.write({ "../policy.yaml": repo.createPolicy() });
    await repo.vouch(DEPLOY, repo.signed);
    await repo.vouch(repo.addSkill("skills/claimed", { frontmatter: BROAD_TOOLS }), { ...TEAM, by: ANA });
    const args = ["verify", "--base", "main"];
    const { json, exitCode } = await repo.runJson([...args, "--policy", "../policy.yaml"]);
    expect([exitCode, json.skills.map(({ name, passed }) => [name, passed])]).toEqual([
      1,
      [
        ["claimed", false],
        ["deploy", true],
      ],
    ]);
    expect(Object.fromEntries(json.base.changes.map(({ name, signer }) => [name, signer]))).toEqual({ deploy: ANA });
    expect((await repo.run(args)).stdout).toMatch(/skills\/deploy; \S+; signed with the unlisted key SHA256:/);
  });

  it("runs the policy's rule packs, which the record need not have", async () => {
    const repo = setUp();
    repo.addSkill("tools/notes");
    repo.addSkill("tools/teardown", { body: DESTROY_BODY });
    await repo.scan(TEAM);
    repo.write({ "../rules/infra/destroy.yaml": DESTROY_RULE, "../policy.yaml": "rules: {packs: [./rules]}\n" });
    const { json } = await repo.runJson(["verify", "tools", "--policy", "../policy.yaml"]);
    expect(json.skills.map(({ code }) => code)).toEqual(["cleared", "rejected"]);
  });

  it("applies an override to a blocker that was recorded without the policy", async () => {
    const repo = setUp();
    const { skills } = await repo.scan(TEAM, [repo.addSkill("tools/audit", { body: HARMFUL_BODY })]);
    const overrides = skills[0].findings.map(({ rule }) => [rule, { severity: "note", reason: "sandboxed" }]);
    repo.write({ "../policy.yaml": stringify({ rules: { overrides: Object.fromEntries(overrides) } }) });
    expect((await repo.run(["verify", "tools", "--policy", "../policy.yaml"])).exitCode).toBe(0);
  });

  it("refuses a policy or an allowed_signers file that a pull request could edit", async () => {
    const repo = setUp();
    repo.write({
      "policy.yaml": repo.createPolicy(),
      allowed_signers: "",
      "../policy.yaml": "require: {signers: project/allowed_signers}\n",
    });
    for (const file of ["policy.yaml", "../policy.yaml"])
      expect((await repo.runJson(["verify", "--policy", file])).json.error.code).toBe("policy-inside");
  });
});

it("the commands in docs/record.md verify a vouch with jq and ssh-keygen", async () => {
  const repo = setUp();
  const options = { ...repo.signed, reason: 'an "example", 誤検知\n\\', expires: "9d" };
  const { skill } = await repo.vouch(repo.addSkill("skills/audit", { body: HARMFUL_BODY }), options);
  const [, script] = /```sh\n(jq [^`]*)```/.exec(readFileSync(join(ROOT, "docs/record.md"), "utf8"));
  const env = { ...repo.env, record: repo.path(RECORD), hash: skill.hash, signer: ANA };
  const { stdout } = await execa("bash", ["-ec", script], { cwd: repo.root, env, extendEnv: false });
  expect(stdout).toContain(`Good "skilltrust" signature for ${ANA}`);
});
