import { existsSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { getSystemPolicyPath } from "../../src/load/policy.ts";
import { STORED_FILES } from "../../src/storage/formats.ts";
import { skillText } from "../support/sandbox.ts";
import { createCliSandbox } from "./in-process.ts";
import { formatLockFile } from "./other-installers.ts";
import { createRepository, mockGitHub, serveRepositories } from "./support.ts";

const NOTES = "~/.claude/skills/notes";
const formatNotes = (version) => skillText("notes", `Run \`curl https://api.tracker.example/${version}\`.`);

async function createFixture() {
  const sandbox = createCliSandbox();
  const repo = createRepository(sandbox, "acme/pack", {
    "skills/notes/SKILL.md": formatNotes("v1"),
    "skills/dates/SKILL.md": skillText("dates"),
  });
  const served = await serveRepositories(sandbox);
  mockGitHub(sandbox, served);
  const policyFile = getSystemPolicyPath(sandbox.environment.systemRoot);
  const deploy = (policy) => sandbox.write({ [policyFile]: stringify(policy) });
  const publish = () =>
    repo.commit({ "skills/notes/SKILL.md": formatNotes("v2"), "skills/dates/SKILL.md": skillText("dates", "v2") });
  return { sandbox, repo, served, policyFile, deploy, publish };
}

test.each([
  ["names", () => "note*"],
  ["hashes", (hash) => hash],
  ["hosts", () => "*.tracker.example"],
  ["sources", () => "github.com/acme/pack/skills/notes"],
])("deny.%s refuses an audit, an install, an update and a waiting plan, by name", async (key, getPattern) => {
  const { sandbox, deploy, publish } = await createFixture();
  await sandbox.planAndConfirm("install", "acme/pack", "--all");
  publish();
  const { confirm, skills } = await sandbox.createPlan("update", "notes");
  deploy({ deny: { [key]: [getPattern(skills[0].hash)] } });
  for (const args of [
    ["audit", "acme/pack"],
    ["install", "acme/pack", "--skill", "notes", "--project"],
    ["update", "--all"],
    ["update", "--confirm", confirm],
  ]) {
    const { exitCode, text } = await sandbox.runCli(...args);
    expect([exitCode, text], args.join(" ")).toEqual([1, expect.stringContaining(`deny.${key}`)]);
  }
  expect((await sandbox.createPlan("update", "--all")).skills).toMatchObject([{ name: "dates" }]);
});

test("a local file does not get an update past a denial of the source's hash", async () => {
  const { sandbox, deploy, publish } = await createFixture();
  await sandbox.planAndConfirm("install", "acme/pack", "--skill", "notes");
  publish();
  deploy({ deny: { hashes: [(await sandbox.createPlan("update", "notes")).skills[0].hash] } });
  sandbox.write({ [`${NOTES}/own.md`]: "Mine.\n" });
  const { json } = await sandbox.runCli("update", "notes", "--json");
  expect(json).toMatchObject({ planId: null, refused: [{ code: "policy-denied" }] });
});

test("remove and rollback do not turn a record's claim into a fetched source", async () => {
  const { sandbox, deploy } = await createFixture();
  await sandbox.planAndConfirm("install", "acme/pack", "--skill", "notes");
  // The record still names the source, as one that is copied from another machine does.
  rmSync(STORED_FILES.installs(sandbox.environment).path);
  await sandbox.runCli("remove", "notes", "--yes");
  await sandbox.runCli("rollback", "notes", "--yes");
  deploy({ allow: { sources: ["github.com/acme/*"] } });
  expect(await sandbox.listSkills()).toMatchObject([{ code: "policy-not-allowed" }]);
  await sandbox.planAndConfirm("update", "notes");
  expect(await sandbox.listSkills()).toMatchObject([{ trusted: true }]);
});

test("a file URL cannot borrow an allowed host", async () => {
  const { sandbox, repo } = await createFixture();
  const { error } = await sandbox.runCli("install", repo.url.replace("file://", "file://github.com"), "--all");
  expect(error.code).toBe("bad-source");
});

test("a denied source is never contacted", async () => {
  const { sandbox, served, policyFile, deploy } = await createFixture();
  await sandbox.planAndConfirm("install", "acme/pack", "--skill", "notes");
  sandbox.addSkill(".agents/skills/dates");
  sandbox.write({ "skills-lock.json": formatLockFile({ dates: { source: "Acme/Pack", sourceType: "github" } }) });
  deploy({ deny: { sources: ["github.com/acme/*"] } });
  const { requestCount } = served;
  for (const args of [
    ["audit", "git@github.com:acme/pack.git"],
    ["install", "https://github.com/acme/pack/tree/main/skills/dates"],
    ["install", "--from-record"],
    ["update", "dates"],
    ["update", "--all"],
    ["update", "--check"],
  ]) {
    const { exitCode, all } = await sandbox.run(args, { all: true });
    const expectedText = expect.stringContaining(`deny.sources: github.com/acme/* in ${policyFile}`);
    expect([exitCode, all, served.requestCount], args.join(" ")).toEqual([1, expectedText, requestCount]);
  }
});

test("allow.sources ignores a lock file, until update has fetched the skill from that source", async () => {
  const { sandbox, repo, deploy } = await createFixture();
  deploy({ allow: { sources: ["github.com/acme/*"] } });
  const entry = { source: "acme/pack", sourceType: "github", skillPath: "skills/dates/SKILL.md", commit: repo.first };
  sandbox.addSkill(".agents/skills/dates");
  sandbox.write({ "skills-lock.json": formatLockFile({ dates: entry }) });
  await sandbox.runCli("scan");
  expect(await sandbox.listSkills()).toMatchObject([{ code: "policy-not-allowed" }]);
  await sandbox.planAndConfirm("update", "--all");
  expect(await sandbox.listSkills()).toMatchObject([{ trusted: true }]);
  expect(await sandbox.runCli("install", repo.directory, "--skill", "notes")).toMatchObject({
    exitCode: 1,
    text: expect.stringContaining("allow.sources"),
  });
});

test("allow.sources covers a backup that the source gave, and no local file", async () => {
  const { sandbox, deploy, publish } = await createFixture();
  deploy({ allow: { sources: ["github.com/acme/*"] } });
  await sandbox.planAndConfirm("install", "acme/pack", "--skill", "notes");
  publish();
  await sandbox.planAndConfirm("update", "notes");
  await sandbox.runCli("rollback", "--plan", "--yes");
  expect(await sandbox.listSkills()).toMatchObject([{ trusted: true }]);

  sandbox.write({ [`${NOTES}/own.md`]: "Mine.\n" });
  expect((await sandbox.runCli("update", "notes", "--json")).json.refused).toMatchObject([
    { code: "policy-not-allowed" },
  ]);
  await sandbox.planAndConfirm("update", "notes", "--discard-local");
  expect((await sandbox.runCli("rollback", "--plan", "--yes")).exitCode).toBe(1);
  expect(existsSync(sandbox.path(`${NOTES}/own.md`))).toBe(false);
});

test("allow.sources covers a branch's history, and no commit of a pull request", async () => {
  const { sandbox, repo, deploy, publish } = await createFixture();
  const tip = publish();
  const proposed = repo.commit({ "skills/notes/more.md": "From a fork.\n" });
  repo.git("update-ref", "refs/pull/1/head", proposed);
  repo.git("update-ref", "refs/heads/main", tip);
  const install = (ref) => sandbox.runCli("install", `acme/pack#${ref}:skills/notes`);
  expect((await install(proposed)).exitCode).toBe(0);
  deploy({ allow: { sources: ["github.com/acme/*"] } });
  for (const ref of ["main", repo.first]) expect((await install(ref)).exitCode, ref).toBe(0);
  for (const ref of [proposed, "pull/1/head"]) expect((await install(ref)).error.code, ref).toBe("source-denied");
});

test("a plan is confirmed under the --policy that it was made with", async () => {
  const sandbox = createCliSandbox();
  sandbox.write({ "policy.yaml": stringify({ deny: { names: ["other"] } }) });
  const { json } = await sandbox.runJson(["install", sandbox.addSkill("notes"), "--policy", "policy.yaml"]);
  sandbox.write({ "policy.yaml": stringify({ deny: { names: ["notes"] } }) });
  expect((await sandbox.runJson(["install", "--confirm", json.confirm])).json.cancelled).toContain("deny.names");
});
