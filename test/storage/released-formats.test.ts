// Records, settings and history that format 1 stored. These tests drive only the built command.
import { rmSync } from "node:fs";
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { mockScanner } from "../support/released-formats-mocks.ts";
import { DATA_DIRECTORY, flattenRecord, loadFixture, RECORD_FILE } from "../support/released-formats.ts";

const TEAM_RECORD_FILE = ".agents/skills.trust.json";

/** The decisions of the `record` and `team` fixtures. Whether an old clear loads is deliberately not asserted. */
function expectDecisions(skills, entries) {
  for (const [name, status, decision] of [
    ["vouched", "trusted", "vouch"],
    ["accepted", "trusted", "vouch"],
    ["blocked", "blocked", "block"],
  ]) {
    const { hash, signature } = skills[name];
    expect(entries[hash][decision]).toMatchObject({ by: "reviewer", expires: "2999-01-01T00:00:00.000Z" });
    expect([name, skills[name].status, signature]).toEqual([name, status, entries[hash][decision]]);
  }
  expect(skills.accepted.accepted).toEqual(entries[skills.accepted.hash].accepted);
  expect([skills.rejected.trusted, skills.expired.trusted]).toEqual([false, false]);
}

describe.each([
  { fixture: "record", file: RECORD_FILE, skillsDirectory: "~/.claude/skills", flags: [] },
  { fixture: "team", file: TEAM_RECORD_FILE, skillsDirectory: ".claude/skills", flags: ["--record", TEAM_RECORD_FILE] },
])("$file", ({ fixture, file, skillsDirectory, flags }) => {
  it("lists every decision, scan and source", async () => {
    const sandbox = loadFixture(fixture);
    const entries = flattenRecord(sandbox.getStoredJson(file));
    const skills = await sandbox.listSkills(...flags);
    expect(Object.keys(skills)).toHaveLength(7);
    expectDecisions(skills, entries);
    for (const { hash, scans } of Object.values(skills)) expect(scans).toEqual(entries[hash].scans);
    const { url, ...revision } = entries[skills.installed.hash].source;
    expect(skills.installed.source).toMatchObject({ ...revision, url: expect.stringContaining(url.slice(2)) });
  });

  it("blocks an edited skill by its identity key", async () => {
    const sandbox = loadFixture(fixture);
    sandbox.addSkill(`${skillsDirectory}/blocked`, { body: "Edited." });
    const { blocked } = await sandbox.listSkills(...flags);
    expect(blocked).toMatchObject({ status: "blocked", signature: { reason: "not approved" } });
  });

  it("preserves every entry through a rewrite", async () => {
    const sandbox = loadFixture(fixture);
    const { exitCode } = await sandbox.run(["block", sandbox.addSkill("added"), ...flags]);
    expect(exitCode).toBe(0);
    const stored = flattenRecord(sandbox.getStoredJson(file));
    const rewritten = flattenRecord(sandbox.readJson(file));
    // The first command after an upgrade scans again what older rules had scanned.
    for (const { scans } of Object.values(stored)) {
      if (scans?.builtin) Object.assign(scans.builtin, { at: expect.any(String), rules: expect.any(Number) });
    }
    expect(rewritten).toMatchObject(stored);
    expect(Object.keys(rewritten).length).toBeGreaterThan(Object.keys(stored).length);
  });
});

describe("team files", () => {
  async function loadRepository() {
    const sandbox = loadFixture("team");
    await execa("git", ["init"], { cwd: sandbox.project, env: sandbox.env, extendEnv: false });
    return sandbox;
  }

  it("applies the decisions of an accepted record", async () => {
    const sandbox = await loadRepository();
    const skills = await sandbox.listSkills();
    expectDecisions(skills, flattenRecord(sandbox.getStoredJson(TEAM_RECORD_FILE)));
    expect(skills.vouched.record.kind).toBe("team");
    expect((await sandbox.runJson(["list"])).json.team.state).toBe("accepted");
    // `changes` compares the acceptance's entries with the record's.
    expect((await sandbox.runJson(["team", "accept", "--yes"])).json).toMatchObject({ accepted: true, changes: [] });
  });

  it("enforces the acceptance's block, and none of its vouches, after the record is deleted", async () => {
    const sandbox = await loadRepository();
    rmSync(sandbox.path(TEAM_RECORD_FILE));
    const { blocked, vouched } = await sandbox.listSkills();
    expect(blocked).toMatchObject({ status: "blocked", signature: { reason: "not approved" } });
    expect(vouched.trusted).toBe(false);
  });

  it("recognizes the files that `team init` wrote", async () => {
    const sandbox = await loadRepository();
    const paths = [TEAM_RECORD_FILE, ".github/workflows/skilltrust.yml", ".github/CODEOWNERS", ".gitattributes"];
    const { json } = await sandbox.runJson(["team", "init"]);
    expect(json.owners).toEqual(["@example/reviewers"]);
    expect(json.files.map(({ path }) => path).sort()).toEqual(paths.toSorted());
    for (const path of paths) expect(sandbox.readText(path)).toContain(sandbox.getStoredText(path));
  });
});

describe("config.json", () => {
  it("applies `shared`", async () => {
    const sandbox = loadFixture("settings");
    expect((await sandbox.listSkills()).blocked).toMatchObject({
      status: "blocked",
      signature: { reason: "organisation policy" },
      record: { kind: "shared" },
    });
  });

  it("applies `mcpScanner`, `yaraRules` and `scannerTimeoutSeconds`", async () => {
    const sandbox = loadFixture("settings");
    // The delay is above the stored timeout and below the default one.
    const { argumentsFile } = mockScanner(sandbox, 30);
    const { json } = await sandbox.runJson(["scan", "other"]);
    expect(json.error.code).toBe("scanner-timeout");
    expect(sandbox.readJson(argumentsFile)).toContain(sandbox.path("~/.config/skilltrust/rules"));
  });
});

describe("allowed-names.json", () => {
  it("lists every name, before and after a rewrite", async () => {
    const { runJson } = loadFixture("settings");
    expect((await runJson(["guard", "allow"])).json.names).toEqual(["docs:search", "tracker:triage"]);
    await runJson(["guard", "allow", "added"]);
    expect((await runJson(["guard", "allow"])).json.names).toEqual(["added", "docs:search", "tracker:triage"]);
  });
});

describe("own-work.json", () => {
  it("preserves every field through a rewrite", async () => {
    const sandbox = loadFixture("settings");
    const file = `${DATA_DIRECTORY}/own-work.json`;
    await sandbox.run(["trust", "./other", "--mine", "--yes", "--no-mcp-scanner"]);
    expect(sandbox.readJson(file).folders).toEqual({
      [sandbox.path("drafts")]: sandbox.getStoredJson(file).folders[sandbox.path("drafts")],
      [sandbox.path("other")]: expect.any(Object),
    });
  });
});

describe("history", () => {
  it.each([
    ["notes", "~/.claude/skills/notes/références/été.md", "Second line, café"],
    ["notes", "~/.claude/skills/notes/scripts/run.sh", "echo done"],
    ["linked", "~/.claude/skills/linked/SKILL.md", "name: linked"],
    ["summarise", "~/.claude/commands/summarise.md", "Summarise the notes."],
    ["tools@market", "~/plugin/README.md", "Tools for notes."],
  ])("diffs %s against its copy of %s", async (name, file, storedLine) => {
    const sandbox = loadFixture("history");
    sandbox.write({ [file]: "Replaced.\n" });
    const { json } = await sandbox.runJson(["diff", name]);
    expect(json.files).toMatchObject([{ change: "modified" }]);
    expect(json.files[0].hunks.flatMap(({ lines }) => lines.map((line) => line.trimEnd()))).toContain(`-${storedLine}`);
  });

  it("preserves the index through a rewrite", async () => {
    const sandbox = loadFixture("history");
    const file = `${DATA_DIRECTORY}/history/index.json`;
    const added = sandbox.addSkill("added");
    await sandbox.run(["trust", added, "--yes"]);
    expect(sandbox.readJson(file).lastTrusted).toEqual({
      ...sandbox.getStoredJson(file).lastTrusted,
      [`path:${added}`]: expect.any(String),
    });
  });
});
