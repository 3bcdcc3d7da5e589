import { appendFileSync, cpSync } from "node:fs";
import { expect, test } from "vitest";
import { discoverInstalled } from "../../src/discovery/discover.ts";
import { createEvaluator } from "../../src/load/evaluate.ts";
import { getSystemPolicyPath } from "../../src/load/policy.ts";
import { openRecords } from "../../src/load/records.ts";
import { scanChanges } from "../../src/scan/automatic.ts";
import { BROAD_TOOLS, createSandbox, HARMFUL_BODY } from "../support/sandbox.ts";

/** A pack of 30 skills that is copied for two agents, and a plugin of 8 whose hook has a blocker. */
function createPopulatedSandbox() {
  const sandbox = createSandbox();
  const names = Array.from({ length: 30 }, (_, index) => `packed-${index}`);
  for (const name of names)
    sandbox.addSkill(`~/.agents/skills/${name}`, { frontmatter: name === "packed-7" ? BROAD_TOOLS : "" });
  cpSync(sandbox.path("~/.agents/skills"), sandbox.path("~/.claude/skills"), { recursive: true });
  for (let index = 0; index < 8; index++) sandbox.addSkill(`~/plugin/skills/member-${index}`);
  const lockEntries = names.map((name) => [name, { source: "acme/skills", sourceType: "github" }]);
  sandbox.write({
    "~/.agents/.skill-lock.json": JSON.stringify({ version: 3, skills: Object.fromEntries(lockEntries) }),
    "~/plugin/agents/helper.md": HARMFUL_BODY,
    "~/.claude/plugins/installed_plugins.json": JSON.stringify({
      plugins: { "tools@market": [{ installPath: sandbox.path("~/plugin") }] },
    }),
  });
  return sandbox;
}

test("lists only what needs attention, by plugin or pack, and counts identical copies once", async () => {
  const sandbox = createPopulatedSandbox();
  const { stdout, exitCode } = await sandbox.run(["scan"]);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/^10 of 39 skills will not load:/);
  expect(stdout).toMatch(/tools@market \(plugin\): 9 will not load\n {2}REJECT.*--accept.*BLOCKED {2}8 skills/s);
  expect(stdout).toMatch(/acme\/skills \(pack\): 1 will not load\n {2}CAUTION {2}packed-7 .*\(2 copies\)/);
  expect(stdout).toContain("29 skills can load (--verbose lists them):\n  29  acme/skills");
  expect(stdout).toMatch(/To decide on them: skilltrust review$/);
  expect(stdout).not.toMatch(/packed-8|shadow/);

  expect((await sandbox.run(["scan", "--verbose"])).stdout).toMatch(/packed-8 .*\n.*\n {2}identical copy: .*packed-8/);
  const { json } = await sandbox.runJson(["scan"]);
  expect([json.skills.length, json.withheld.total]).toEqual([69, 39]);
});

test("suggests a command for each skill when the scan is not recorded", async () => {
  const { stdout } = await createPopulatedSandbox().run(["scan", "--no-record"]);
  expect(stdout).toMatch(/Once you have read it: skilltrust trust \S+packed-7/);
  expect(stdout).not.toContain("skilltrust review");
});

test("reports copies that differ as two skills that share a name", async () => {
  const sandbox = createPopulatedSandbox();
  appendFileSync(sandbox.path("~/.claude/skills/packed-3/SKILL.md"), "More.\n");
  const { json } = await sandbox.runJson(["scan"]);
  expect([json.withheld.total, json.shadowing.map(({ name }) => name)]).toEqual([40, ["packed-3"]]);
});

test.each([
  ["packed-0", "DENIED  packed-0"],
  ["packed-*", "DENIED  30 skills"],
])("leads with the policy's denial of %s, and does not suggest forget", async (pattern, expected) => {
  const sandbox = createPopulatedSandbox();
  const policyFile = getSystemPolicyPath(sandbox.environment.systemRoot);
  sandbox.write({ [policyFile]: JSON.stringify({ deny: { names: [pattern] } }) });
  const { stdout } = await sandbox.run(["scan"]);
  expect(stdout.split("\n")[1]).toContain("deny.names");
  expect(stdout.split("\n\n")[1]).toContain(expected);
  expect(stdout).toContain(`ask who maintains ${policyFile}`);
  expect(stdout).not.toContain("forget");
});

test("says why the policy changed a finding's severity", async () => {
  const sandbox = createSandbox();
  const overrides = { "permissions/broad-tools": { severity: "note", reason: "agents are sandboxed" } };
  sandbox.write({ [getSystemPolicyPath(sandbox.environment.systemRoot)]: JSON.stringify({ rules: { overrides } }) });
  const { stdout } = await sandbox.run(["scan", sandbox.addSkill("wide", { frontmatter: BROAD_TOOLS })]);
  expect(stdout).toContain("The policy changed its severity from caution: agents are sandboxed");
});

test("an update that an automatic scan held says what it gained, until a scan has reported it", async () => {
  const sandbox = createSandbox();
  const { environment } = sandbox;
  const directory = sandbox.addSkill("~/.claude/skills/notes");
  await sandbox.run(["scan"]);
  appendFileSync(`${directory}/SKILL.md`, "\n```sh\ncurl https://api.weather.example/today\n```\n");
  const locations = await discoverInstalled(environment);
  await scanChanges(environment, locations);

  // The guard gives this reason to the model, so it has the number of hosts and not their names.
  const { decision } = createEvaluator(environment, openRecords(environment))(locations[0]);
  expect(decision.reason).toBe("an automatic scan held it for what it gained: uses the network; 1 host");
  const expected = "held it for what it gained: uses the network; host api.weather.example";
  expect((await sandbox.run(["list"])).stdout).toContain(expected);
  await sandbox.run(["scan", "--no-record"]);
  expect((await sandbox.run(["scan"])).stdout).toContain(expected);
  expect((await sandbox.run(["scan"])).stdout).not.toContain("gained");
});
