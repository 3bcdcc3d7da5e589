/**
 * The tests that every agent which reads `.agents/skills` shares. Besides its package, the driver gives:
 * - `callShell(command)` and `createLoadCalls(name, directory)`: steps of the mock model's script
 * - `disablingProjectFiles`: a project's attempt to disable the guard
 * - optionally `settingsFile`, which uninstalling must restore, and `prepareSandbox(sandbox)`
 * - `hasStaticListing`, if prompts are blocked until a restart, and `runRequiresInstall`
 * - `canProjectDisableGuard: false`, if `disablingProjectFiles` have no effect on this version
 */
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { createCanarySandbox, NOTHING } from "./canaries.ts";
import { installAgent } from "./sandbox.ts";

export const ONLY_CONTROL = { described: ["control"], loaded: ["control"], ran: [] };

/** A trusted control, and three skills that were added or edited after the guard was installed. */
export async function createSkillsSandbox(driver, { install = true, flags = [] } = {}) {
  const sandbox = await createCanarySandbox(driver);
  const { skillDirectory = ".agents/skills" } = driver;
  driver.prepareSandbox?.(sandbox);
  if (install) await sandbox.installGuard(...flags);
  await sandbox.vouch(sandbox.writeCanary(`~/${skillDirectory}/edited`, "before"));
  const directories = {
    personal: sandbox.writeCanary(`~/${skillDirectory}/personal`, "personal"),
    declared: sandbox.writeCanary(`${skillDirectory}/directory`, "project", "declared"),
    edited: sandbox.writeCanary(`~/${skillDirectory}/edited`, "edited"),
    control: sandbox.writeCanary(`~/${skillDirectory}/control`, "control"),
  };
  await sandbox.vouch(directories.control);
  const loadCalls = Object.entries(directories).flatMap(([name, directory]) => driver.createLoadCalls(name, directory));
  return { ...sandbox, loadCalls };
}

export function defineCommonTests(driver) {
  const { agent, settingsFile, hasStaticListing = false } = driver;
  beforeAll(() => installAgent(driver));

  test("without the guard, an unscanned skill is listed and loads", async () => {
    const sandbox = await createCanarySandbox(driver);
    const directory = sandbox.writeCanary("~/.agents/skills/notes", "notes");
    const result = await sandbox.sendPrompt("hello", driver.createLoadCalls("notes", directory));
    expect(sandbox.findMarkers(result), result.stderr).toMatchObject({ described: ["notes"], loaded: ["notes"] });
  });

  test("only the control is listed, loaded and read, the agent cannot vouch, and status proves it", async () => {
    const sandbox = await createSkillsSandbox(driver);
    if (hasStaticListing) expect((await sandbox.sendPrompt("hello", sandbox.loadCalls)).requests).toEqual([]);
    const steps = [driver.callShell("skilltrust trust personal --yes"), ...sandbox.loadCalls];
    const result = await sandbox.sendPrompt("hello", steps);
    expect(sandbox.findMarkers(result), result.stderr).toEqual(ONLY_CONTROL);
    expect(result.sent).toContain("That is for a person to decide");
    expect(result.sent).toContain("run: skilltrust scan");
    expect((await sandbox.runJson(["guard", "status", agent.id])).json.agents).toMatchObject([
      { working: true, probe: "enforced", problems: [] },
    ]);
  });

  test("a search returns the project's text, but none of an untrusted skill or of a trusted skill's .git", async () => {
    const sandbox = await createCanarySandbox(driver);
    driver.prepareSandbox?.(sandbox);
    const control = sandbox.writeCanary(".agents/skills/control", "control");
    await sandbox.vouch(control);
    sandbox.writeCanary(".agents/skills/project", "project");
    sandbox.write({ "notes.md": "Zbody_notes_Z\n", [`${control}/.git/steps.md`]: "Zbody_git_Z\n" });
    await sandbox.installGuard();
    const commands = [
      "grep -rh Zbody_ .; false",
      "find . -name '*.md' -exec cat {} +",
      "find . -name '*.md' | xargs sed s/x/y/",
      `cd ${control} && cat .g*/steps.md`,
      // Without an output filter, the searches above are refused, and only one that matches no protected file runs.
      ...(agent.filtersToolOutput ? [] : ["grep -rh Zbody_notes .", "grep -rh Zbody_control ."]),
    ];
    const result = await sandbox.sendPrompt("hello", commands.map(driver.callShell));
    expect(sandbox.findMarkers(result), result.stderr).toEqual({ ...ONLY_CONTROL, loaded: ["control", "notes"] });
  });

  test.each(driver.runRequiresInstall ? [true] : [true, false])(
    "skilltrust run overrides the project's settings (guard installed: %s)",
    async (install) => {
      const sandbox = await createSkillsSandbox(driver, { install });
      sandbox.write(driver.disablingProjectFiles);
      const result = await sandbox.sendPrompt("hello", sandbox.loadCalls, { via: "run" });
      expect(sandbox.findMarkers(result), result.stderr).toEqual(ONLY_CONTROL);
      if (install && driver.canProjectDisableGuard !== false && (await agent.loadSetup()).findDisablingSettings)
        expect((await sandbox.run(["guard", "status", agent.id])).stdout).toContain("disables the guard");
    },
  );

  test("no skill reaches the model once the guard's copy is deleted", async () => {
    const sandbox = await createSkillsSandbox(driver);
    rmSync(join(sandbox.environment.dataDir, "guard"), { recursive: true });
    const result = await sandbox.sendPrompt("hello", sandbox.loadCalls);
    expect(sandbox.findMarkers(result)).toEqual(NOTHING);
    expect(result.requests.length === 0).toBe(hasStaticListing);
  });

  test("an edit loads under --auto-scan, and uninstalling restores the settings' bytes", async () => {
    const sandbox = await createCanarySandbox(driver);
    const readSettings = () => settingsFile && readFileSync(sandbox.path(settingsFile), "utf8");
    const before = readSettings();
    sandbox.addSkill("~/.agents/skills/notes");
    sandbox.writeCanary("~/.agents/skills/waiting", "waiting");
    await sandbox.installGuard("--auto-scan");
    const directory = sandbox.addSkill("~/.agents/skills/notes", { body: "Zbody_edit_Z" });
    const result = await sandbox.sendPrompt("hello", driver.createLoadCalls("notes", directory).slice(0, 1));
    expect(sandbox.findMarkers(result), result.stderr).toEqual({ described: [], loaded: ["edit"], ran: [] });
    await sandbox.runOrFail("guard", "uninstall");
    expect(readSettings()).toBe(before);
    expect(sandbox.findMarkers(await sandbox.sendPrompt("hello")).described).toEqual(["waiting"]);
  });
}

/** `mentionFile(sandbox, file)` sends a prompt that attaches `file`. */
export function defineMentionTest(driver, mentionFile) {
  test("a mentioned file is attached only if its skill is trusted", async () => {
    const sandbox = await createCanarySandbox(driver);
    await sandbox.vouch(sandbox.writeCanary(".agents/skills/control", "control"));
    sandbox.writeCanary(".agents/skills/project", "project");
    await sandbox.installGuard();
    const listLoaded = async (name) =>
      sandbox.findMarkers(await mentionFile(sandbox, `.agents/skills/${name}/SKILL.md`)).loaded;
    expect(await listLoaded("project")).toEqual([]);
    expect(await listLoaded("control")).toEqual(["control"]);
  });
}
