import { appendFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { createKeygen } from "../signing/support.ts";
import { BROAD_TOOLS, createSandbox, HARMFUL_BODY } from "../support/sandbox.ts";
import { createPolicySandbox } from "./support.ts";

const EMPTY_RECORD = '{"format":1,"entries":{}}';
const NOT_ALLOWED = { trusted: false, code: "policy-not-allowed", policy: { entry: "allow.sources" } };

describe("allow.sources", () => {
  it("lets only the exact bytes that skilltrust fetched from an allowed source load", async () => {
    const sandbox = createPolicySandbox();
    sandbox.deploy({ allow: { sources: [`${sandbox.path("approved")}/*`] } });
    expect((await sandbox.installSkill(sandbox.addSkill("approved/notes"))).exitCode).toBe(0);
    expect((await sandbox.installSkill(sandbox.addSkill("approved-not/tips"))).exitCode).toBe(1);
    expect(await sandbox.list()).toEqual({ notes: expect.objectContaining({ trusted: true }) });
    appendFileSync(sandbox.path("~/.claude/skills/notes/SKILL.md"), "Edited.\n");
    expect(await sandbox.scanJson()).toMatchObject({ exitCode: 1, notes: NOT_ALLOWED });
  });

  it("counts a vouch only in the policy's shared record, and no lock file", async () => {
    const sandbox = createPolicySandbox();
    sandbox.addUserSkill("notes");
    const lock = { skills: { notes: { source: "acme/skills", sourceType: "github" } } };
    sandbox.write({ "~/.agents/.skill-lock.json": JSON.stringify(lock) });
    await sandbox.run(["trust", "notes", "--yes"]);
    await sandbox.run(["trust", "notes", "--yes", "--record", "mine.json"]);
    sandbox.write({ [sandbox.environment.configFile]: JSON.stringify({ shared: sandbox.path("mine.json") }) });
    sandbox.deploy({ allow: { sources: ["github.com/acme/*"] }, shared: "org.json" }, { "org.json": EMPTY_RECORD });
    sandbox.write({ "mine.yaml": "shared: mine.json\nallow: {sources: ['*.com']}\n" });
    expect((await sandbox.list("--policy", "mine.yaml")).notes).toMatchObject(NOT_ALLOWED);
    await sandbox.run(["trust", "notes", "--yes", "--record", sandbox.getPolicyPath("org.json")]);
    expect((await sandbox.list()).notes.code).toBe("vouched");
  });
});

describe("require", () => {
  it("withholds a clear that a required engine has not made, whatever the user's flags say", async () => {
    const sandbox = createPolicySandbox();
    sandbox.addUserSkill("notes");
    sandbox.deploy({ require: { engines: ["llm"] } });
    expect((await sandbox.scanJson("--no-llm")).notes).toMatchObject({
      code: "not-reviewed",
      policy: { entry: "require.engines", pattern: "llm" },
    });
  });

  it("counts only the vouches and acceptances that an allowed key signed", async () => {
    const sandbox = createPolicySandbox();
    const keygen = createKeygen({ ...sandbox, env: createSandbox().env });
    const [ana, eve] = ["ana", "eve"].map((name) => keygen.generateKey(name));
    const trust = (name, key, ...flags) =>
      sandbox.run(["trust", name, "--yes", ...flags, ...(key ? ["--signing-key", key.file] : [])], {
        env: { PATH: process.env.PATH },
      });
    sandbox.addUserSkill("broad", { frontmatter: BROAD_TOOLS });
    sandbox.addUserSkill("harmful", { body: HARMFUL_BODY });
    const { findings } = (await sandbox.scanJson()).harmful;
    const accept = [...findings.flatMap(({ id }) => ["--accept", id]), "--reason", "a test"];
    sandbox.deploy(
      { require: { signers: "allowed_signers" } },
      { allowed_signers: `ana@acme.example ${ana.publicKey}\n` },
    );

    for (const key of [undefined, eve]) {
      await trust("broad", key);
      await trust("harmful", key, ...accept);
      const policy = { entry: "require.signers" };
      expect(await sandbox.list()).toMatchObject({
        broad: { code: "needs-review", policy },
        harmful: { code: "rejected", policy },
      });
    }
    await trust("broad", ana);
    await trust("harmful", ana, ...accept);
    const signed = { code: "vouched", signer: "ana@acme.example" };
    expect(await sandbox.list()).toMatchObject({ broad: signed, harmful: signed });

    sandbox.write({ [sandbox.getPolicyPath("allowed_signers")]: `eve@acme.example ${eve.publicKey}\n` });
    expect((await sandbox.list()).broad.reason).toContain("its vouch is not signed by a key that the policy");
  });
});
