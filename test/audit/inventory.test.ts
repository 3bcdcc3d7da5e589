import { readFileSync } from "node:fs";
import { hostname, userInfo } from "node:os";
import { expect, test } from "vitest";
import { SkillRepository } from "../../src/mcp/repository.ts";
import { describeAttribution } from "../../src/report/listing.ts";
import { updateRecord } from "../../src/trust-store.ts";
import { createPolicySandbox } from "../policy/support.ts";
import { createSandbox } from "../support/sandbox.ts";

const FETCHING_SKILL = { files: { "fetch.sh": "#!/bin/sh\ncurl -s https://api.weather.example/today\n" } };

test("list --json names the machine, and each skill's capabilities, hosts and approver", async () => {
  const sandbox = createSandbox();
  const weather = sandbox.addSkill("~/.claude/skills/weather", FETCHING_SKILL);
  const scan = await sandbox.runJson(["scan"]);
  await sandbox.run(["trust", "weather", "--yes", "--by", "anyone"]);
  sandbox.addSkill("~/.claude/skills/fresh");

  const { json } = await sandbox.runJson(["list"]);
  expect(json).toMatchObject({ machine: hostname(), user: userInfo().username });
  expect(Date.now() - Date.parse(json.time)).toBeLessThan(120_000);
  const { capabilities, hash } = scan.json.skills[0];
  expect(capabilities).not.toEqual([]);
  expect(json.skills).toMatchObject([
    { name: "fresh", capabilities: null, hosts: null, approver: null },
    {
      realPath: weather,
      hash,
      capabilities,
      hosts: ["api.weather.example"],
      approver: { name: "anyone", proven: false },
    },
  ]);
  expect((await sandbox.run(["list"])).stdout).toContain("anyone (unverified)");
});

test("only a verified signer is shown as one", () => {
  const attribution = { by: "the CTO", at: "2027-01-01T00:00:00.000Z" };
  expect(describeAttribution(attribution, "ada@example.com")).toBe("signed by ada@example.com, 2027-01-01");
});

test("the next writing command adds the hosts that an earlier version did not store", async () => {
  const sandbox = createSandbox();
  sandbox.addSkill("~/.claude/skills/weather", FETCHING_SKILL);
  await sandbox.run(["scan"]);
  await updateRecord({ file: sandbox.environment.recordFile }, (entries) => {
    for (const { scans } of entries.values())
      scans.builtin = { ...scans.builtin, hosts: undefined, capabilities: undefined };
  });
  const listHosts = async () => (await sandbox.runJson(["list"])).json.skills[0].hosts;
  expect(await listHosts()).toBeNull();
  await sandbox.run(["guard", "allow", "remote"]);
  expect(await listHosts()).toEqual(["api.weather.example"]);
});

test("a named record gets no field that an earlier version would reject", async () => {
  const sandbox = createSandbox();
  sandbox.addSkill("skills/weather", FETCHING_SKILL);
  await sandbox.run(["scan", "skills", "--record", "team.json"]);
  await sandbox.run(["trust", "skills/weather", "--yes", "--record", "team.json"]);
  const text = readFileSync(sandbox.path("team.json"), "utf8");
  expect(text).toContain('"vouch"');
  expect(text).not.toMatch(/hosts|capabilities/);
});

test("list and the MCP server name the policy entry that denies a skill", async () => {
  const sandbox = createPolicySandbox();
  sandbox.addSkill("~/.claude/skills/weather", FETCHING_SKILL);
  await sandbox.run(["scan"]);
  sandbox.deploy({ deny: { hosts: ["*.weather.example"] } });
  expect((await sandbox.runJson(["list"])).json.skills).toMatchObject([
    { code: "policy-denied", policy: { entry: "deny.hosts", pattern: "*.weather.example" }, record: null },
  ]);
  expect((await sandbox.run(["list"])).stdout).toMatch(
    /deny\.hosts: \*\.weather\.example, in .*policy\.yaml\n.*No vouch lifts/,
  );
  const repository = await SkillRepository.open(sandbox.environment, {});
  expect(await repository.load("weather", "open_skill")).toMatchObject({
    reason: expect.stringContaining("deny.hosts"),
  });
});
