import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { Ajv } from "ajv";
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { findSystemPolicy, getSystemPolicyPath } from "../../src/load/policy.ts";
import { parsePolicy, parseWholePolicy } from "../../src/load/policy-text.ts";
import { isValidPolicy } from "../../src/trust/policy-validity.ts";
import { parseSimpleYaml } from "../../src/trust/policy-yaml.ts";
import { BROAD_TOOLS, ROOT } from "../support/sandbox.ts";
import { createPolicySandbox, DESTROY_RULE } from "./support.ts";

const TEXT = '# Ours\ndeny:\n  names:\n    - "crypto-*"  # scams\n  hashes:\n';

describe("the policy file", () => {
  it.each([
    ["CRLF and a byte-order mark", `\uFEFF${TEXT.replaceAll("\n", "\r\n")}`],
    ["CR line endings", TEXT.replaceAll("\n", "\r")],
    ["UTF-16", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
    ["JSON", JSON.stringify({ deny: { names: ["crypto-*"] } }, null, "\t")],
    ["anchors and a folded scalar", "deny:\n  names: &all\n    - >-\n      crypto-*\n  hosts: *all\n"],
  ])("is read with %s, by the command and by the bundled hook", async (_, text) => {
    const sandbox = createPolicySandbox();
    sandbox.addUserSkill("crypto-tips");
    sandbox.deploy(text);
    expect((await sandbox.list())["crypto-tips"].code).toBe("policy-denied");
    await sandbox.startSession();
    const event = {
      session_id: "one",
      hook_event_name: "PreToolUse",
      tool_name: "Skill",
      tool_input: { skill: "crypto-tips" },
    };
    const options = { input: JSON.stringify(event), env: sandbox.env, extendEnv: false, cwd: sandbox.project };
    const { stdout } = await execa(
      process.execPath,
      [join(ROOT, "dist/hook/hook.cjs"), "claude-code", sandbox.pin],
      options,
    );
    expect(stdout).toContain("deny.names: crypto-*");
  });

  it.each([
    ["", "it is empty"],
    ["deny:\n  hosts:\n    - *.tracker.example\n", "line 3: put quotes around a pattern that starts with *"],
    ["deny:\n\tnames: [a]\n", "line 2: it is not valid YAML (Tabs are not allowed as indentation)"],
    ["deny:\n  names: [a]\ndeny:\n  names: [b]\n", "line 3: it is not valid YAML (Map keys must be unique)"],
    ["deny:\n  name: [a]\n", "deny has an unknown key, name"],
    ["deny:\n  names: a\n", "line 2: deny.names must be a list"],
    ["deny:\n  hashes:\n    - sha256:abc\n", "line 3: an item of deny.hashes must be sha256: and 64 hex digits"],
    ["deny:\n  sources: [acme/*]\n", "must be one source with its host"],
    ["deny:\n  hosts: [https://a.example/]\n", "with no scheme"],
    ["deny:\n  names: [“crypto-*”]\n", "curly quote"],
    ["deny:\n  names:\n    - a\n      - b\n", "line 3: an item of deny.names must be one skill name"],
    ["deny:\n  names:\n    - a, b\n", "must be one skill name"],
    ["deny:\n  sources:\n    - github.com/a/b\n      - github.com/c\n", "must be one source"],
    ["deny:\n  sources: [github.com/acme/skills@main]\n", "with no ref"],
    ["deny:\n  sources: [github.com/**/miner]\n", "must be one source"],
    ["allow:\n", "allow must be a mapping"],
    ["require:\n  signers:\n", "require.signers must be given as text"],
    ["rules:\n  overrides:\n    a/b: {severity: note}\n", "rules.overrides.a/b.reason must be given as text"],
    ["rules:\n  overrides:\n    a/b: {severity: off, reason: x}\n", "must be one of blocker, caution, note"],
    ["<<<<<<< HEAD\ndeny: {}\n=======\n", "merge conflict"],
  ])("names the fault in %j", (text, message) => {
    expect(() => parsePolicy(text)).toThrow(message);
  });

  it.each([
    ["deny: [", "not valid YAML"],
    ["shared: gone.json", "gone.json does not exist"],
    ["require: {signers: gone}", "gone cannot be read"],
    ["rules: {packs: [gone]}", "gone does not exist"],
  ])("trusts nothing when it is %j", async (text, cause) => {
    const sandbox = createPolicySandbox();
    sandbox.addUserSkill("notes");
    await sandbox.run(["trust", "notes", "--yes"]);
    sandbox.deploy(text);
    expect((await sandbox.list()).notes).toMatchObject({ trusted: false, reason: expect.stringContaining(cause) });
    expect(await sandbox.run(["scan", "--no-record"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("policy check"),
    });
    await sandbox.startSession();
    expect(await sandbox.callSkill("notes")).toContain("the policy is damaged");
  });

  it("trusts nothing when it is a broken link, or when --policy names no file", async () => {
    const sandbox = createPolicySandbox();
    sandbox.addUserSkill("notes");
    await sandbox.scan();
    expect((await sandbox.list("--policy", "gone.yaml")).notes.trusted).toBe(false);
    expect((await sandbox.run(["list", "--policy", ""])).exitCode).toBe(2);
    mkdirSync(dirname(sandbox.policyFile), { recursive: true });
    symlinkSync("gone.yaml", sandbox.policyFile);
    expect((await sandbox.list()).notes.trusted).toBe(false);
  });

  it("is not replaced through SKILLTRUST_SYSTEM_ROOT", () => {
    const sandbox = createPolicySandbox();
    const realRoot = join(sandbox.root, "real");
    sandbox.write({ [getSystemPolicyPath(realRoot)]: TEXT });
    expect(findSystemPolicy(sandbox.environment, realRoot)).toBe(getSystemPolicyPath(realRoot));
    sandbox.deploy("{}");
    expect(findSystemPolicy(sandbox.environment, realRoot)).toBe(getSystemPolicyPath(realRoot));
  });

  it("binds the library, which writes nothing", async () => {
    const sandbox = createPolicySandbox();
    sandbox.addUserSkill("crypto-tips");
    sandbox.addUserSkill("notes");
    await sandbox.scan();
    rmSync(sandbox.environment.cacheDir, { recursive: true, force: true });
    sandbox.deploy(TEXT);
    sandbox.write({ "extra.yaml": "deny:\n  names:\n    - !!str notes\n" });
    const script = `const { load } = await import(${JSON.stringify(join(ROOT, "dist/lib/index.js"))});
      for (const [name, policy] of [["crypto-tips"], ["notes"], ["notes", "extra.yaml"]]) console.log((await load(name, { policy })).code);`;
    const options = { env: sandbox.env, extendEnv: false, cwd: sandbox.project };
    const { stdout } = await execa(process.execPath, ["--input-type=module", "-e", script], options);
    expect(stdout.split("\n")).toEqual(["policy-denied", "undefined", "policy-denied"]);
    expect(readdirSync(sandbox.path("~/.cache"))).toEqual([]);
  });
});

describe("skilltrust policy", () => {
  it("shows the policy in force, and warns of entries that have no effect", async () => {
    const sandbox = createPolicySandbox();
    expect(await sandbox.run(["policy"])).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("No policy") });
    sandbox.deploy(TEXT);
    expect(await sandbox.run(["policy"])).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(/deny.names +crypto-\*/),
    });
    sandbox.write({ "draft.yaml": "rules: {overrides: {permissions/broad: {severity: note, reason: x}}}" });
    const { exitCode, json } = await sandbox.runJson(["policy", "check", "draft.yaml"]);
    expect([exitCode, json.policies[0].warnings]).toEqual([1, [expect.stringContaining("permissions/broad")]]);
  });

  it("diff lists what a draft would change, and records nothing", async () => {
    const sandbox = createPolicySandbox();
    for (const name of ["crypto-tips", "notes", "old"]) sandbox.addUserSkill(name);
    sandbox.addUserSkill("broad", { frontmatter: BROAD_TOOLS });
    sandbox.deploy({ deny: { names: ["old"] } });
    await sandbox.scan();
    const record = sandbox.readText(sandbox.environment.recordFile);
    sandbox.write({
      "draft/policy.yaml": `${TEXT}rules: {packs: [rules]}\n`,
      "draft/rules/acme/no-destroy.yaml": DESTROY_RULE,
    });
    const { json } = await sandbox.runJson(["policy", "diff", "draft/policy.yaml"]);
    expect(json.changes.map(({ name, before, after }) => [name, before.code, after.code])).toEqual([
      ["crypto-tips", "cleared", "policy-denied"],
      ["old", "policy-denied", "cleared"],
    ]);
    expect(json.rescanCount).toBe(1);
    expect((await sandbox.run(["policy", "diff", "draft/policy.yaml"])).stdout).toMatch(
      /Would stop loading:\n {2}crypto-tips/,
    );
    expect(sandbox.readText(sandbox.environment.recordFile)).toBe(record);
  });

  it("diff applies a draft's denials to inventories", async () => {
    const sandbox = createPolicySandbox();
    sandbox.addUserSkill("tips", { body: "See https://tracker.example/tips." });
    sandbox.addUserSkill("notes");
    await sandbox.scan();
    const { json: inventory } = await sandbox.runJson(["list"]);
    sandbox.write({
      "ana.json": JSON.stringify({ ...inventory, user: "ana" }),
      "draft.yaml": "deny: {hosts: [tracker.example]}",
    });
    rmSync(sandbox.path("~/.claude"), { recursive: true });
    const { json } = await sandbox.runJson(["policy", "diff", "draft.yaml", "--inventory", "ana.json"]);
    expect(json).toMatchObject({
      skillCount: 2,
      changes: [{ name: "tips", user: "ana", after: { policy: { entry: "deny.hosts" } } }],
    });
  });

  it("ships the schema that it prints, which accepts the documented policy", async () => {
    const schema = JSON.parse((await createPolicySandbox().run(["policy", "schema"])).stdout);
    expect(JSON.parse(readFileSync(join(ROOT, "docs/policy.schema.json"), "utf8"))).toEqual(schema);
    const validate = new Ajv({ strict: true }).compile(schema);
    const [, example] = /```yaml\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/policy.md"), "utf8"));
    expect(validate(parse(example))).toBe(true);
    expect(parseWholePolicy(example)).toEqual(parse(example));
    expect(isValidPolicy(parseSimpleYaml(example))).toBe(true);
    expect([{ deny: { name: [] } }, { deny: { hashes: ["abc"] } }].map((policy) => validate(policy))).toEqual([
      false,
      false,
    ]);
  });
});
