// Installs, backups, plans and quarantined skills that format 1 stored. These tests drive only the built command and hooks.
import { existsSync, readlinkSync, statSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { mockScanner } from "../support/released-formats-mocks.ts";
import { DATA_DIRECTORY, flattenRecord, loadFixture } from "../support/released-formats.ts";

const SKILL = "~/.claude/skills/notes";
const INSTALLS_FILE = `${DATA_DIRECTORY}/installs.json`;

const isExecutable = (path) => (statSync(path).mode & 0o100) !== 0;
const findStoredPath = (sandbox, pattern) => sandbox.storedPaths.find((path) => pattern.test(path));

describe("installs.json", () => {
  it("preserves every field through a rewrite", async () => {
    const sandbox = loadFixture("installs");
    const { json } = await sandbox.runJson(["install", sandbox.addSkill("added")]);
    await sandbox.run(["install", "--confirm", json.confirm]);
    expect(sandbox.readJson(INSTALLS_FILE).folders).toEqual({
      [sandbox.path(SKILL)]: sandbox.getStoredJson(INSTALLS_FILE).folders[sandbox.path(SKILL)],
      [sandbox.path("~/.claude/skills/added")]: expect.any(Object),
    });
  });
});

describe("backups", () => {
  it("rolls back an update, with the files, modes and source of the backup", async () => {
    const sandbox = loadFixture("installs");
    const { source } = sandbox.getStoredJson(findStoredPath(sandbox, /-notes\/backup\.json$/));
    expect((await sandbox.run(["rollback", "notes", "--yes"])).exitCode).toBe(0);
    for (const file of ["SKILL.md", "scripts/run.sh"]) {
      const backupFile = findStoredPath(sandbox, new RegExp(`-notes/kept/${file}$`));
      expect(sandbox.readText(`${SKILL}/${file}`)).toBe(sandbox.getStoredText(backupFile));
    }
    expect(isExecutable(sandbox.path(`${SKILL}/scripts/run.sh`))).toBe(true);
    expect((await sandbox.listSkills()).notes.source).toMatchObject(source);
  });

  it("rolls back a removal, whose backup has no source", async () => {
    const sandbox = loadFixture("installs");
    await sandbox.run(["rollback", "removed", "--yes"]);
    expect(sandbox.readText("~/.claude/skills/removed/SKILL.md")).toBe(
      sandbox.getStoredText(findStoredPath(sandbox, /-removed\/kept\/SKILL\.md$/)),
    );
  });
});

describe("placing.json", () => {
  const journalFile = `${DATA_DIRECTORY}/placing.json`;

  it("reverts an update that was killed after the swap", async () => {
    const sandbox = loadFixture("journal");
    const [{ work }] = sandbox.getStoredJson(journalFile).moves;
    expect(sandbox.readText(`${SKILL}/SKILL.md`)).toContain("Second version.");
    await sandbox.run(["list"]);
    expect(sandbox.readText(`${SKILL}/SKILL.md`)).toBe(sandbox.getStoredText(`${work}/old/SKILL.md`));
    expect([existsSync(sandbox.path(journalFile)), existsSync(work)]).toEqual([false, false]);
  });

  it("backs up the old version with its note when the new one has been edited", async () => {
    const sandbox = loadFixture("journal");
    const [{ work, backupFolder, note }] = sandbox.getStoredJson(journalFile).moves;
    sandbox.addSkill(SKILL, { body: "Edited." });
    await sandbox.run(["list"]);
    expect(sandbox.readText(`${SKILL}/SKILL.md`)).toContain("Edited.");
    expect(sandbox.readText(`${backupFolder}/kept/SKILL.md`)).toBe(sandbox.getStoredText(`${work}/old/SKILL.md`));
    expect(sandbox.readJson(`${backupFolder}/backup.json`)).toMatchObject({ ...note, format: expect.any(Number) });
  });
});

describe("plans", () => {
  function loadPlan(scannerDelaySeconds = 0) {
    const sandbox = loadFixture("plans");
    const { argumentsFile } = mockScanner(sandbox, scannerDelaySeconds);
    const plan = sandbox.getStoredJson(`${DATA_DIRECTORY}/plans/${sandbox.values.plan}/plan.json`);
    const confirm = (...args) => sandbox.runJson(["install", ...args, "--confirm", `INSTALL ${sandbox.values.plan}`]);
    return { sandbox, plan, argumentsFile, confirm };
  }

  it("applies the plan, or cancels it as drift", async () => {
    const { sandbox, plan, argumentsFile, confirm } = loadPlan();
    const [{ hash, source, destination }] = plan.skills;
    const { json, exitCode } = await confirm();
    expect(json.error).toBeUndefined();
    // Only a plan that was parsed reaches the scanner.
    expect(sandbox.readJson(argumentsFile)).toContain(plan.mcpScanner.rulesDir);
    if (json.installed) {
      expect(json.skills).toMatchObject([{ hash, source, destination }]);
      expect(isExecutable(`${destination}/scripts/run.sh`)).toBe(true);
      expect(flattenRecord(sandbox.readJson(plan.record))[hash]).toMatchObject({ source, vouch: plan.signing });
    } else {
      // The plan id covers the verdict and the findings, which other rules may change.
      expect([exitCode, json.cancelled, existsSync(destination)]).toEqual([1, expect.any(String), false]);
    }
  });

  it("applies the stored scanner timeout", async () => {
    const { confirm } = loadPlan(30);
    expect((await confirm()).json.error.code).toBe("scanner-timeout");
  });

  it("matches the stored records and source against the command line", async () => {
    const { sandbox, plan, argumentsFile, confirm } = loadPlan();
    const [{ source }] = plan.skills;
    await confirm("--shared", "other.json");
    expect(existsSync(argumentsFile)).toBe(false);
    await confirm(`${source.url}#${source.ref}:${source.path}`, "--record", plan.record, "--shared", plan.shared);
    expect(sandbox.readJson(argumentsFile)).toContain(plan.mcpScanner.rulesDir);
  });

  it("opens the stored copy: the outcome differs from that of a corrupted copy", async () => {
    const intact = loadPlan();
    const corrupted = loadPlan();
    const copyFile = findStoredPath(corrupted.sandbox, /\/plans\/\w+\/history\//);
    corrupted.sandbox.write({
      [copyFile]: corrupted.sandbox.getStoredText(copyFile).replace("echo done", "echo DONE"),
    });
    const getCancellation = async ({ sandbox, confirm }) =>
      (await confirm()).json.cancelled?.replaceAll(sandbox.root, "").replaceAll(sandbox.values.plan, "");
    const cancellation = await getCancellation(corrupted);
    expect(cancellation).toEqual(expect.any(String));
    expect(await getCancellation(intact)).not.toBe(cancellation);
  });
});

describe("confirmations", () => {
  it.each([
    ["confirmed", "prompt-1", undefined],
    ["confirmed", "prompt-2", "deny"],
    ["unconfirmed", "prompt-1", "deny"],
  ])("answers a confirmation in session %s, prompt %s, with %s", async (session_id, prompt_id, expectedDecision) => {
    const sandbox = loadFixture("plans");
    const reply = await sandbox.runHook("plugin", {
      hook_event_name: "PreToolUse",
      session_id,
      prompt_id,
      transcript_path: sandbox.path("transcript.jsonl"),
      tool_name: "Bash",
      tool_input: { command: `skilltrust install --confirm "INSTALL ${sandbox.values.plan}"` },
    });
    expect(reply?.hookSpecificOutput.permissionDecision).toBe(expectedDecision);
  });

  it("cancels in a stored session that has no confirmation, before the plan is verified", async () => {
    const sandbox = loadFixture("plans");
    const { argumentsFile } = mockScanner(sandbox);
    const { json } = await sandbox.runJson(["install", "--confirm", `INSTALL ${sandbox.values.plan}`], {
      env: { CLAUDE_CODE_SESSION_ID: "unconfirmed" },
    });
    expect([json.installed, existsSync(argumentsFile)]).toEqual([false, false]);
  });
});

describe("quarantine", () => {
  it("lists and restores a directory and the symlink to it", async () => {
    const sandbox = loadFixture("quarantine");
    const { name, paths } = sandbox.getStoredJson(findStoredPath(sandbox, /\/note\.json$/));
    expect((await sandbox.runJson(["restore", "--list"])).json.held).toMatchObject([{ name, paths }]);
    expect((await sandbox.run(["restore"])).exitCode).toBe(0);
    expect(readlinkSync(sandbox.path(SKILL))).toBe("../../.agents/skills/notes");
    expect(sandbox.readText(`${SKILL}/SKILL.md`)).toBe(sandbox.getStoredText(findStoredPath(sandbox, /\/SKILL\.md$/)));
    expect(isExecutable(sandbox.path(`${SKILL}/scripts/run.sh`))).toBe(true);
  });
});
