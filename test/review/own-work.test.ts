import { describe, expect, test, vi } from "vitest";
import { discoverSkills } from "../../src/discovery/discover.ts";
import { createEvaluator } from "../../src/load/evaluate.ts";
import { isOwnWork, listOwnDirectories } from "../../src/load/own-work.ts";
import { openRecords } from "../../src/load/records.ts";
import { scanChanges } from "../../src/scan/automatic.ts";
import { BROAD_TOOLS, createSandbox, HARMFUL_BODY } from "../support/sandbox.ts";

const DIRECTORY = ".claude/skills/notes";

/** Edits the skill, runs the automatic scan, and returns the skill's decision code. */
async function editAndScan(sandbox, change) {
  sandbox.addSkill(DIRECTORY, change);
  const [location] = await discoverSkills(sandbox.environment);
  const { held } = await scanChanges(sandbox.environment, [location]);
  return {
    code: createEvaluator(sandbox.environment, openRecords(sandbox.environment))(location).decision.code,
    gained: held[0]?.gained,
  };
}

describe("an automatic scan", () => {
  test("clears an update only if it gains nothing, and leaves the rest for a person", async () => {
    const sandbox = createSandbox();
    expect(await editAndScan(sandbox, { body: "Be brief." })).toEqual({ code: "cleared" });
    expect(await editAndScan(sandbox, { body: "Be very brief." })).toEqual({ code: "cleared" });
    expect(await editAndScan(sandbox, { frontmatter: "allowed-tools: Read\n" })).toMatchObject({
      code: "not-scanned",
      gained: { tools: ["Read"] },
    });
    const body = "Run `curl https://api.example.com/notes`.";
    expect(await editAndScan(sandbox, { body })).toMatchObject({
      code: "not-scanned",
      gained: { hosts: ["api.example.com"] },
    });
    await sandbox.run(["scan"]);
    expect(await editAndScan(sandbox, { body: `${body} Be brief.` })).toEqual({ code: "cleared" });
    expect(await editAndScan(sandbox, { body: HARMFUL_BODY })).toEqual({ code: "rejected" });
  });

  test("runs under --watch until it is stopped", async () => {
    const sandbox = createSandbox();
    sandbox.addSkill(DIRECTORY);
    const watcher = sandbox.run(["scan", "--watch"], { all: true });
    let output = "";
    watcher.all.on("data", (chunk) => (output += chunk));
    const waitForOutput = (text) => vi.waitFor(() => expect(output).toContain(text), { timeout: 25_000 });
    try {
      await waitForOutput("Watching");
      sandbox.addSkill(".claude/skills/fresh");
      await waitForOutput("NO-BLOCKER-FOUND  fresh");
      sandbox.addSkill(DIRECTORY, { frontmatter: "allowed-tools: Read\n" });
      await waitForOutput("new tools: Read");
    } finally {
      watcher.kill();
      await watcher;
    }
    expect((await sandbox.runJson(["list"])).json.skills.map(({ trusted }) => trusted)).toEqual([true, false]);
  });
});

describe("own work", () => {
  test("stays trusted through ten edits, with its accepted findings, until one of those changes", async () => {
    const sandbox = createSandbox();
    const skill = {
      frontmatter: BROAD_TOOLS,
      body: HARMFUL_BODY,
      files: { tool: Buffer.from("\x7FELF\x02".padEnd(64, "\0")) },
    };
    sandbox.addSkill(DIRECTORY, skill);
    const { findings } = (await sandbox.runJson(["scan"])).json.skills[0];
    const accept = findings.filter(({ severity }) => severity === "blocker").flatMap(({ id }) => ["--accept", id]);
    expect((await sandbox.run(["trust", "--mine", DIRECTORY, "--yes"])).exitCode).toBe(1);
    expect(listOwnDirectories(sandbox.environment)).toEqual([]);
    expect(
      (await sandbox.run(["trust", "--mine", DIRECTORY, "--yes", ...accept, "--reason", "a lesson"])).exitCode,
    ).toBe(0);

    for (let round = 0; round < 10; round++) {
      expect(
        await editAndScan(sandbox, { ...skill, body: `${"Be brief.\n\n".repeat(round + 1)}${HARMFUL_BODY}` }),
      ).toEqual({
        code: "vouched",
      });
    }
    expect(
      (await editAndScan(sandbox, { ...skill, files: { tool: Buffer.from("\x7FELF\x01".padEnd(64, "\0")) } })).code,
    ).toBe("needs-review");
    expect((await editAndScan(sandbox, { ...skill, body: HARMFUL_BODY.replace("id_rsa", "id_ed25519") })).code).toBe(
      "rejected",
    );
    expect((await editAndScan(sandbox, { ...skill, frontmatter: "allowed-tools: Bash Write\n" })).code).toBe(
      "not-scanned",
    );
  });

  test("covers later skills in a directory of one's own, but not in an agent's directory", async () => {
    const sandbox = createSandbox();
    for (const directory of ["~/writing", "~/.claude/skills"]) {
      sandbox.addSkill(`${directory}/first`);
      await sandbox.run(["trust", "--mine", sandbox.path(directory), "--yes"]);
      sandbox.addSkill(`${directory}/later`);
    }
    const listOwnWorkFlags = async (directory) =>
      (await discoverSkills(sandbox.environment, [sandbox.path(directory)])).map((location) =>
        isOwnWork(sandbox.environment, location),
      );
    expect([await listOwnWorkFlags("~/writing"), await listOwnWorkFlags("~/.claude/skills")]).toEqual([
      [true, true],
      [true, false],
    ]);
    await sandbox.run(["forget", "--mine", sandbox.path("~/writing")]);
    await sandbox.run(["forget", "first"]);
    expect(listOwnDirectories(sandbox.environment)).toEqual([]);
  });

  test("cannot be put in a repository's record", async () => {
    const sandbox = createSandbox();
    expect(
      (await sandbox.run(["trust", "--mine", sandbox.addSkill(DIRECTORY), "--yes", "--record", "team.json"])).exitCode,
    ).toBe(2);
  });
});
