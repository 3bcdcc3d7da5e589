import { appendFileSync, cpSync, readFileSync, renameSync, rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { openCache } from "../../src/storage/cache.ts";
import { formatRecord } from "../../src/trust/record-text.ts";
import { installPlugin } from "../guard/support.ts";
import { BROAD_TOOLS, skillText } from "../support/sandbox.ts";
import { createPolicySandbox } from "./support.ts";

const denied = (entry, pattern) => ({ status: "blocked", code: "policy-denied", policy: { entry, pattern } });

describe("deny", () => {
  it.each([
    ["names", () => "Crypto-*", "crypto-*"],
    ["hashes", (hash) => hash],
    ["sources", () => "https://GitHub.com/acme-fake/*", "github.com/acme-fake/*"],
    ["hosts", () => "*.tracker.example"],
  ])("by %s takes effect with no scan, and outranks a vouch and an edit", async (list, getPattern, canonical) => {
    const sandbox = createPolicySandbox();
    const directory = sandbox.addUserSkill("crypto-tips", { body: "See https://cdn.tracker.example/tips." });
    sandbox.addUserSkill("notes");
    const lock = { skills: { "crypto-tips": { source: "acme-fake/tips", sourceType: "github" } } };
    sandbox.write({ "~/.agents/.skill-lock.json": JSON.stringify(lock) });
    await sandbox.scan();
    await sandbox.run(["trust", "crypto-tips", "--yes"]);
    const { hash, code } = (await sandbox.list())["crypto-tips"];
    expect(code).toBe("vouched");

    const pattern = getPattern(hash);
    sandbox.deploy({ deny: { [list]: [pattern] } });
    const expected = denied(`deny.${list}`, canonical ?? pattern);
    expect(await sandbox.list()).toMatchObject({ "crypto-tips": expected, notes: { trusted: true } });
    await sandbox.startSession();
    expect(await sandbox.callSkill("crypto-tips")).toContain(`denied by the policy (deny.${list}: `);
    expect(await sandbox.callSkill("notes")).toBeUndefined();

    appendFileSync(`${directory}/SKILL.md`, "\nOne more sentence.\n");
    expect(await sandbox.scanJson()).toMatchObject({ exitCode: 1, "crypto-tips": { ...expected, passed: false } });
    expect((await sandbox.run(["trust", "crypto-tips", "--yes"])).exitCode).toBe(1);
    rmSync(sandbox.environment.cacheDir, { recursive: true });
    expect(await sandbox.list()).toMatchObject({ "crypto-tips": expected });

    sandbox.deploy("{}");
    expect(await sandbox.list()).toMatchObject({ "crypto-tips": { trusted: true } });
  });

  it("follows denied bytes that no scan has seen through an added newline and a move", async () => {
    const sandbox = createPolicySandbox();
    const directory = sandbox.addUserSkill("tips");
    const { hash } = (await sandbox.list()).tips;
    sandbox.deploy({ deny: { hashes: [hash] } });
    appendFileSync(`${directory}/SKILL.md`, "\n");
    expect((await sandbox.scanJson("--no-record")).tips).toMatchObject(denied("deny.hashes", hash));
    expect((await sandbox.run(["trust", "tips", "--yes"])).exitCode).toBe(1);
    renameSync(directory, `${directory}-moved`);
    await sandbox.scan();
    expect((await sandbox.list()).tips).toMatchObject(denied("deny.hashes", hash));
  });

  it("by hash covers an installed skill that gained a file, and an edit of one that was never trusted", async () => {
    const sandbox = createPolicySandbox();
    await sandbox.installSkill(sandbox.addSkill("source/notes"));
    const broad = sandbox.addUserSkill("broad", { frontmatter: BROAD_TOOLS });
    const hashes = Object.values(await sandbox.list()).map(({ hash }) => hash);
    sandbox.write({ "~/.claude/skills/notes/out.txt": "output" });
    await sandbox.scan();
    sandbox.deploy({ deny: { hashes } });
    appendFileSync(`${broad}/SKILL.md`, "One more sentence.\n");
    await sandbox.run(["trust", "broad", "--yes"]);
    expect(await sandbox.list()).toMatchObject({ notes: { code: "policy-denied" }, broad: { code: "policy-denied" } });
  });

  it("by hash leaves another skill of the same name alone", async () => {
    const sandbox = createPolicySandbox();
    sandbox.addUserSkill("pdf", { body: "The denied one." });
    sandbox.deploy({ deny: { hashes: [(await sandbox.list()).pdf.hash] } });
    await sandbox.scan();
    sandbox.addSkill("other/pdf");
    expect((await sandbox.scanJson("other")).pdf.trusted).toBe(true);
  });

  it("matches the declared name, and a plugin's name or source", async () => {
    const sandbox = createPolicySandbox();
    sandbox.write({
      "~/.claude/skills/harmless/SKILL.md": skillText('"crypto-tips"').replace(
        "name",
        "metadata:\n  name: Pretty\nname",
      ),
    });
    installPlugin(sandbox, { "skills/lint/SKILL.md": skillText("lint") });
    await sandbox.scan();
    sandbox.deploy({ deny: { names: ["crypto-tips", "tools"] } });
    expect(await sandbox.list()).toMatchObject({
      "crypto-tips": denied("deny.names", "crypto-tips"),
      "tools:lint": denied("deny.names", "tools"),
    });
    sandbox.deploy({ deny: { sources: ["plugin:*@market"] } });
    expect((await sandbox.list())["tools:lint"]).toMatchObject(denied("deny.sources", "plugin:*@market"));
    const market = { source: { source: "github", repo: "acme-fake/plugins" }, installLocation: sandbox.path("market") };
    sandbox.write({ "~/.claude/plugins/known_marketplaces.json": JSON.stringify({ market }) });
    sandbox.deploy({ deny: { sources: ["github.com/acme-fake"] } });
    expect((await sandbox.list())["tools:lint"]).toMatchObject(denied("deny.sources", "github.com/acme-fake"));
  });

  it("by source reads a repository's record, which no one has accepted", async () => {
    const sandbox = createPolicySandbox();
    sandbox.addSkill(".claude/skills/notes");
    const { hash } = (await sandbox.scanJson()).notes;
    const entries = new Map([[hash, { name: "notes", source: { url: "../vendor/skills" } }]]);
    sandbox.write({ ".agents/skills.trust.json": formatRecord(entries) });
    sandbox.deploy({ deny: { sources: [sandbox.path("vendor")] } });
    expect((await sandbox.list()).notes).toMatchObject({ code: "policy-denied", policy: { entry: "deny.sources" } });
  });

  it("withholds a vouched skill whose scan stored no hosts, until it is scanned again", async () => {
    const sandbox = createPolicySandbox();
    sandbox.addUserSkill("notes");
    await sandbox.run(["trust", "notes", "--yes"]);
    const { recordFile } = sandbox.environment;
    const record = JSON.parse(readFileSync(recordFile, "utf8"), (key, value) => (key === "hosts" ? undefined : value));
    sandbox.write({ [recordFile]: JSON.stringify(record) });
    sandbox.deploy({ deny: { hosts: ["tracker.example"] } });
    await sandbox.startSession();
    expect(await sandbox.callSkill("notes")).toMatch(/policy \(deny.hosts\).*skilltrust scan/);
    expect((await sandbox.scanJson()).notes.code).toBe("vouched");
  });

  it("refuses to install or recommend a denied skill, and one that contains it", async () => {
    const sandbox = createPolicySandbox();
    sandbox.addSkill("catalogue/crypto-tips");
    sandbox.addSkill("bundle", { files: { "inner/SKILL.md": skillText("crypto-inner") } });
    const recommend = async () => (await sandbox.run(["recommend", "crypto tips", "--catalogue", "catalogue"])).stdout;
    expect(await recommend()).toContain("catalogue/crypto-tips");
    sandbox.deploy({ deny: { names: ["crypto-*"] } });
    expect(await recommend()).not.toContain("catalogue/crypto-tips");
    for (const source of ["./catalogue/crypto-tips", "./bundle"])
      expect(await sandbox.run(["install", source])).toMatchObject({ exitCode: 1 });
  });

  it("is not lifted by an own-work mark or by `guard allow`", async () => {
    const sandbox = createPolicySandbox();
    const directory = sandbox.addUserSkill("crypto-tips");
    sandbox.markOwnWork("~/.claude/skills");
    await sandbox.run(["guard", "allow", "crypto-prompt"]);
    await sandbox.startSession();
    const readFile = () => sandbox.callTool("Read", { file_path: `${directory}/SKILL.md` });
    expect([await readFile(), await sandbox.callSkill("crypto-prompt")]).toEqual([undefined, undefined]);
    sandbox.deploy({ deny: { names: ["crypto-*"] } });
    expect(await readFile()).toContain("deny.names: crypto-*");
    expect(await sandbox.callSkill("crypto-prompt")).toContain("deny.names: crypto-*");
    expect((await sandbox.run(["forget", "crypto-tips"])).stdout).toContain("No vouch lifts a denial");
  });
});

describe("a block in the policy's shared record", () => {
  it("denies an edited copy on a machine that never saw the original, until that record vouches for it", async () => {
    const sandbox = createPolicySandbox();
    const record = sandbox.getPolicyPath("org.trust.json");
    const original = sandbox.addSkill("reported/tips");
    await sandbox.run(["block", original, "--record", record]);
    sandbox.deploy({ shared: "./org.trust.json" });
    const copy = sandbox.path("~/.claude/skills/copy");
    cpSync(original, copy, { recursive: true });
    expect((await sandbox.list()).tips).toMatchObject({ code: "policy-denied", policy: { entry: "shared" } });

    appendFileSync(`${copy}/SKILL.md`, "\n");
    expect((await sandbox.run(["trust", copy, "--yes"])).exitCode).toBe(1);
    expect((await sandbox.list()).tips).toMatchObject({ code: "policy-denied", policy: { isDerived: true } });
    // The checksum of a cache detects damage, and its user can compute another.
    const cache = openCache(sandbox.environment.cacheDir, { name: "validated", key: record, version: "1.2" });
    expect(cache.read().hasBlocks).toBe(true);
    await cache.write({ ...cache.read(), hasBlocks: false });
    expect((await sandbox.list()).tips.code).toBe("policy-denied");
    expect((await sandbox.run(["trust", copy, "--yes", "--record", record])).exitCode).toBe(0);
    expect((await sandbox.list()).tips.code).toBe("vouched");
  });
});
