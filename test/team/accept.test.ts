import { cpSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { STORED_DIRECTORIES } from "../../src/storage/directories.ts";
import { prepareAcceptance, withdrawAcceptance } from "../../src/team/accept.ts";
import { BROAD_TOOLS, HARMFUL_BODY } from "../support/sandbox.ts";
import { createRepository, RECORD, TEAM } from "./support.ts";

const DEPLOY = ".claude/skills/deploy";
const BANNED = ".claude/skills/banned";

async function createTeamRepository() {
  const repo = createRepository();
  repo.addSkill(DEPLOY, { frontmatter: BROAD_TOOLS });
  repo.addSkill(BANNED);
  await repo.vouch("deploy", TEAM);
  await repo.block("banned", TEAM);
  await repo.scan();
  const getCodes = async () => [(await repo.getTrustStatus(DEPLOY)).code, (await repo.getTrustStatus(BANNED)).code];
  return { ...repo, getCodes };
}

describe("team accept", () => {
  test("a record counts only between accepting and withdrawing it", async () => {
    const repo = await createTeamRepository();
    expect(await repo.getCodes()).toEqual(["needs-review", "cleared"]);
    await repo.accept();
    expect(await repo.getCodes()).toEqual(["vouched", "blocked-by-hand"]);
    expect(await repo.getTrustStatus(DEPLOY)).toMatchObject({
      signature: { by: "ana", reason: "read it" },
      record: { kind: "team", file: repo.path(RECORD) },
    });
    expect([withdrawAcceptance(repo.environment), withdrawAcceptance(repo.environment)]).toEqual([true, false]);
    expect(await repo.getCodes()).toEqual(["needs-review", "cleared"]);
  });

  test("it counts inside that repository only", async () => {
    const repo = await createTeamRepository();
    await repo.accept();
    for (const directory of ["~/other", "../project-2", "nested"]) {
      for (const part of [".claude", ".agents"])
        cpSync(repo.path(part), repo.path(`${directory}/${part}`), { recursive: true });
      repo.git("init", "-q", repo.path(directory));
      expect((await repo.getTrustStatus(repo.path(`${directory}/${DEPLOY}`))).code).toBe("needs-review");
    }
    expect((await repo.getTrustStatus(repo.path(`~/other/${BANNED}`))).code).toBe("cleared");
    expect((await repo.getTrustStatus(`nested/${BANNED}`)).code).toBe("blocked-by-hand");
    symlinkSync(repo.path(`~/other/${DEPLOY}`), repo.path(".claude/skills/linked"));
    expect((await repo.getTrustStatus(".claude/skills/linked")).code).toBe("needs-review");
  });

  test.each([
    ["loses its block", (repo) => repo.editRecord((entry) => delete entry.block)],
    ["is deleted", (repo) => rmSync(repo.path(RECORD))],
    ["is damaged", (repo) => repo.write({ [RECORD]: "{" })],
  ])("when the record %s, its vouches stop and its blocks stay", async (_, change) => {
    const repo = await createTeamRepository();
    await repo.accept();
    change(repo);
    expect(await repo.getCodes()).toEqual(["needs-review", "blocked-by-hand"]);
  });

  test("a block that arrives later counts at once, and accepting again shows only that", async () => {
    const repo = await createTeamRepository();
    await repo.accept();
    await repo.block("deploy", TEAM);
    expect(await repo.getCodes()).toEqual(["blocked-by-hand", "blocked-by-hand"]);
    const { state, changes } = await prepareAcceptance(repo.environment);
    const added = { decision: "block", change: "added", paths: [DEPLOY] };
    expect({ state, changes }).toMatchObject({ state: "changed", changes: [added, added] });
    expect((await repo.run(["list"])).stdout).toContain("has changed since you accepted it");
  });

  test("the user's block overrides the team's vouch, and the team's block the user's vouch", async () => {
    const repo = await createTeamRepository();
    await repo.block("deploy");
    await repo.vouch("banned");
    await repo.accept();
    expect(await repo.getCodes()).toEqual(["blocked-by-hand", "blocked-by-hand"]);
  });

  test("an acceptance counts, and a committed clear does not", async () => {
    const repo = createRepository();
    repo.addSkill(DEPLOY, { body: HARMFUL_BODY });
    repo.addSkill("skills/plain");
    await repo.scan(TEAM);
    await repo.vouch("deploy", TEAM);
    await repo.accept();
    expect((await repo.getTrustStatus(DEPLOY)).code).toBe("vouched");
    expect((await repo.getTrustStatus("skills/plain")).code).toBe("not-scanned");
  });

  test("a vouch cannot hide a blocker, even for bytes that arrive after it was accepted", async () => {
    const repo = createRepository();
    await repo.vouch(repo.addSkill("~/deploy", { body: HARMFUL_BODY }), TEAM);
    repo.editRecord((entry) => Object.assign(entry, { scans: undefined, accepted: undefined }));
    await repo.accept();
    repo.addSkill(DEPLOY, { body: HARMFUL_BODY });
    expect((await repo.getTrustStatus(DEPLOY)).code).toBe("not-scanned");
    expect((await repo.accept()).skills).toMatchObject([{ code: "rejected" }]);
  });

  test("a damaged acceptance trusts nothing in its repository, and is not overwritten", async () => {
    const repo = await createTeamRepository();
    await repo.accept();
    const directory = STORED_DIRECTORIES.acceptances(repo.environment);
    repo.write({ [join(directory, readdirSync(directory)[0])]: '{"format": 2}' });
    expect(await repo.getCodes()).toEqual(["record-damaged", "record-damaged"]);
    await expect(repo.accept()).rejects.toMatchObject({ code: "file-damaged" });
  });

  test("the command shows the decisions, asks, and lifts no block for --yes alone", async () => {
    const repo = await createTeamRepository();
    const unconfirmed = await repo.run(["team", "accept"]);
    expect(unconfirmed).toMatchObject({ exitCode: 2, stdout: expect.stringContaining(`vouch added: ${DEPLOY}`) });
    expect((await repo.runJson(["team", "accept", "--yes"])).json.accepted).toBe(true);

    repo.editRecord((entry) => delete entry.block);
    const lifting = await repo.run(["team", "accept", "--yes"]);
    expect(lifting).toMatchObject({ exitCode: 2, stdout: expect.stringContaining(`block removed: ${BANNED}`) });
    const extractHash = ({ stderr }) => /sha256:\w+/.exec(stderr)[0];
    expect((await repo.run(["team", "accept", "--yes", "--hash", extractHash(unconfirmed)])).exitCode).toBe(2);
    expect((await repo.run(["team", "accept", "--yes", "--hash", extractHash(lifting)])).exitCode).toBe(0);
    expect(await repo.getCodes()).toEqual(["vouched", "cleared"]);
  });
});

describe("a shared record in the user's config", () => {
  test("blocks everywhere, and trusts nothing while it cannot be read", async () => {
    const repo = createRepository();
    repo.addSkill(BANNED);
    await repo.vouch("banned");
    await repo.block("banned", { record: repo.path("~/org.json") });
    repo.write({ [repo.environment.configFile]: '{"shared": "../../org.json"}' });
    expect(await repo.getTrustStatus(BANNED)).toMatchObject({ code: "blocked-by-hand", record: { kind: "shared" } });
    rmSync(repo.path("~/org.json"));
    expect((await repo.getTrustStatus(BANNED)).code).toBe("record-damaged");
    repo.write({ [repo.environment.configFile]: "{" });
    expect((await repo.getTrustStatus(BANNED)).code).toBe("record-damaged");
  });
});
