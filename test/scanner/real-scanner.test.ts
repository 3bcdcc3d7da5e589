// Needs Cisco's mcp-scanner on PATH: pipx install --python python3.14 cisco-ai-mcp-scanner==4.8.7
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { createSandbox, HARMFUL_BODY } from "../support/sandbox.ts";

const findListedSkill = async (sandbox, name) =>
  (await sandbox.run(["--skills-list"])).stdout.split("\n").find((line) => line.includes(` ${name} `));

test("scans, records, and lists what it flagged as blocked until its verdicts are dropped", async () => {
  const sandbox = createSandbox();
  sandbox.addSkill(".claude/skills/good");
  sandbox.addSkill(".claude/skills/bad", { body: HARMFUL_BODY });
  sandbox.addSkill(".claude/skills/noisy", { files: { "hello.sh": "#!/bin/bash\necho hello\n" } });

  const { stdout, stderr, exitCode } = await sandbox.run(["scan", "--mcp-scanner"]);
  expect([stderr, exitCode]).toEqual(["", 1]);
  expect(stdout).toContain("yara  hello.sh");
  expect(stdout).toContain("skilltrust forget --engine yara");
  expect(await findListedSkill(sandbox, "good")).toContain("cleared by yara");
  expect(await findListedSkill(sandbox, "bad")).toContain("blocked by the trust record");

  await sandbox.run(["scan"]);
  expect(await findListedSkill(sandbox, "noisy")).toContain("blocked by the trust record: yara");
  expect((await sandbox.run(["trust", "noisy", "--yes"])).exitCode).toBe(1);

  await sandbox.run(["forget", "--engine", "yara"]);
  expect(await findListedSkill(sandbox, "noisy")).toMatch(/^trusted/);
  expect(await findListedSkill(sandbox, "bad")).toContain("blocked by the trust record: builtin");
});

test("runs an organisation's rules as an engine of their own, on HTML comments too", async () => {
  const sandbox = createSandbox();
  sandbox.write({ "rules/org.yar": 'rule internal_codename { strings: $a = "BLUEBIRD" condition: $a }' });
  sandbox.addSkill(".claude/skills/leaky", { files: { "page.html": "<p>Hi</p><!-- BLUEBIRD -->" } });
  sandbox.addSkill(".claude/skills/noisy", { files: { "hello.sh": "#!/bin/bash\necho hello\n" } });

  const { json } = await sandbox.runJson(["scan", "--yara-rules", "rules"]);
  expect(json.skills).toMatchObject([
    { verdict: "REJECT", findings: [{ file: "page.html", message: expect.stringContaining("internal codename") }] },
    { trusted: true, reason: expect.stringMatching(/cleared by yara:[0-9a-f]{12}/) },
  ]);
  await sandbox.run(["forget", "--engine", "yara"]);
  expect(await findListedSkill(sandbox, "leaky")).toContain("blocked by the trust record");

  const accepted = await sandbox.run([
    "trust",
    "leaky",
    "--yes",
    "--accept",
    json.skills[0].findings[0].id,
    "--reason",
    "public now",
  ]);
  expect([accepted.exitCode, await findListedSkill(sandbox, "leaky")]).toEqual([0, expect.stringMatching(/^trusted/)]);
});

test("shows why rules do not compile, and records nothing", async () => {
  const sandbox = createSandbox();
  sandbox.write({ "rules/broken.yar": "rule broken { condition: }" });
  const result = await sandbox.run(["scan", sandbox.addSkill("a"), "--yara-rules", "rules"]);
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("syntax error") });
  expect(existsSync(sandbox.environment.recordFile)).toBe(false);
});
