import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { BROAD_TOOLS, HARMFUL_BODY } from "../support/sandbox.ts";
import { createPolicySandbox, DESTROY_BODY, DESTROY_RULE } from "./support.ts";

const RULE = "permissions/broad-tools";
const override = (severity, ...rules) => ({
  rules: { overrides: Object.fromEntries(rules.map((rule) => [rule, { severity, reason: "agents are sandboxed" }])) },
});

describe("rules.overrides", () => {
  it("changes a stored verdict with no scan, and leaves nothing behind", async () => {
    const sandbox = createPolicySandbox();
    sandbox.addUserSkill("broad", { frontmatter: BROAD_TOOLS });
    await sandbox.scan();
    sandbox.deploy(override("blocker", RULE));
    expect((await sandbox.list()).broad).toMatchObject({ code: "rejected", policy: { pattern: RULE } });
    expect((await sandbox.run(["trust", "broad", "--yes"])).exitCode).toBe(1);
    sandbox.deploy(override("note", RULE));
    expect((await sandbox.list()).broad.trusted).toBe(true);
    expect((await sandbox.scanJson("--fail-on", "caution")).broad).toMatchObject({
      verdict: "NO-BLOCKER-FOUND",
      passed: true,
      findings: [{ severity: "note", override: { originalSeverity: "caution", reason: "agents are sandboxed" } }],
    });
    rmSync(sandbox.policyFile);
    expect((await sandbox.list()).broad.code).toBe("needs-review");
  });

  it("lets --policy raise a severity, and lower one only where there is no system policy", async () => {
    const sandbox = createPolicySandbox();
    sandbox.addUserSkill("broad", { frontmatter: BROAD_TOOLS });
    await sandbox.scan();
    const decideWith = async (severity) => {
      sandbox.write({ "extra.json": JSON.stringify(override(severity, RULE)) });
      return (await sandbox.list("--policy", "extra.json")).broad.code;
    };
    expect(await decideWith("note")).toBe("cleared");
    sandbox.deploy("{}");
    expect([await decideWith("note"), await decideWith("blocker")]).toEqual(["needs-review", "rejected"]);
  });

  it("does not clear a skill whose lowered blocker hid an unread file", async () => {
    const sandbox = createPolicySandbox();
    sandbox.addUserSkill("whole", { body: HARMFUL_BODY });
    sandbox.addUserSkill("partial", { body: HARMFUL_BODY, files: { tool: Buffer.from("\x7fELF\0\0\0\0".repeat(9)) } });
    const { findings } = (await sandbox.scanJson()).partial;
    sandbox.deploy(override("note", ...findings.map(({ rule }) => rule)));
    expect(await sandbox.list()).toMatchObject({
      whole: { trusted: true },
      partial: { trusted: false, reason: expect.stringContaining("INCOMPLETE") },
    });
  });
});

describe("rules.packs", () => {
  const deployPack = (sandbox, rule) =>
    sandbox.deploy({ rules: { packs: ["./rules"] } }, { "rules/acme/no-destroy.yaml": rule });

  it("must scan every skill, a vouched one too, and its verdicts end with it", async () => {
    const sandbox = createPolicySandbox();
    sandbox.addUserSkill("infra", { body: DESTROY_BODY });
    await sandbox.run(["trust", "infra", "--yes"]);
    deployPack(sandbox, DESTROY_RULE);
    expect((await sandbox.list()).infra).toMatchObject({ code: "not-scanned", policy: { entry: "rules.packs" } });
    const rejected = { code: "rejected", policy: { entry: "rules.packs" } };
    expect((await sandbox.scanJson()).infra).toMatchObject({ ...rejected, findings: [{ rule: "acme/no-destroy" }] });
    expect((await sandbox.list()).infra).toMatchObject(rejected);

    deployPack(sandbox, DESTROY_RULE.replace("severity: blocker", "severity: caution"));
    expect((await sandbox.scanJson()).infra.code).toBe("vouched");
    rmSync(sandbox.policyFile);
    expect((await sandbox.list()).infra.code).toBe("vouched");
  });

  it("is cached, whatever the line endings of its files", async () => {
    const sandbox = createPolicySandbox();
    sandbox.addUserSkill("infra", { body: DESTROY_BODY });
    deployPack(sandbox, DESTROY_RULE);
    const first = await sandbox.scanJson();
    const directory = join(sandbox.environment.cacheDir, "rule-packs");
    const getInodes = () => readdirSync(directory).map((name) => statSync(join(directory, name)).ino);
    const inodes = getInodes();
    deployPack(sandbox, `\uFEFF${DESTROY_RULE.replaceAll("\n", "\r\n")}`);
    expect(await sandbox.scanJson()).toEqual(first);
    expect(getInodes()).toEqual(inodes);
  });

  it("with an invalid rule clears nothing", async () => {
    const sandbox = createPolicySandbox();
    sandbox.addUserSkill("notes");
    await sandbox.scan();
    deployPack(sandbox, "title: unfinished\n");
    expect(await sandbox.run(["scan"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("acme/no-destroy"),
    });
    expect((await sandbox.list()).notes.trusted).toBe(false);
  });
});
