// The real scanner is in test/scanner. These mocks produce failures that it cannot be made to produce.
import { chmodSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { discoverSkills } from "../../src/discovery/discover.ts";
import { scanSkills } from "../../src/scan/scan.ts";
import { buildYaraAssessment, parseScannerReport } from "../../src/skill-scan.ts";
import { createSandbox } from "../support/sandbox.ts";

const analysis = { severity: "SAFE", threat_names: [], threat_summary: "No threats detected", total_findings: 0 };
const clean = { resource_uri: "u", status: "completed", is_safe: true, findings: { yara_analyzer: analysis } };
const createFileResult = (change) => ({ ...clean, findings: { yara_analyzer: { ...analysis, ...change } } });
const parseVerdict = (stdout) =>
  buildYaraAssessment("yara", [{ uri: "u", file: "SKILL.md" }], parseScannerReport(stdout, new Set(["u"]))).verdict;

test.each([
  ["completed and clean", [clean], "NO-BLOCKER-FOUND"],
  ["flagged", [{ ...createFileResult({ severity: "HIGH", total_findings: 1 }), is_safe: false }], "REJECT"],
  ["matched by a rule with no severity", [createFileResult({ total_findings: 1 })], "REJECT"],
  [
    "flagged in a partial scan",
    [{ ...createFileResult({ severity: "LOW", total_findings: 1 }), status: "partial" }],
    "REJECT",
  ],
  ["not mentioned", [], "INCOMPLETE"],
  ["skipped but called safe", [{ ...clean, status: "skipped", findings: {} }], "INCOMPLETE"],
  ["completed with no YARA result", [{ ...clean, findings: {} }], "INCOMPLETE"],
  ["failed", [{ ...clean, status: "failed", is_safe: null }], "INCOMPLETE"],
  ["completed with an analyzer's error", [createFileResult({ severity: "UNKNOWN", status: "error" })], "INCOMPLETE"],
])("a file that is %s", (_, report, verdict) => {
  expect(parseVerdict(JSON.stringify(report))).toBe(verdict);
});

test.each([
  ["nothing", ""],
  ["a warning before the report", `Warning: analyzer failed\n${JSON.stringify([clean])}`],
  ["an object", JSON.stringify({ scan_results: [clean] })],
  ["an unknown status", JSON.stringify([{ ...clean, status: "done" }])],
  ["an unknown analyzer", JSON.stringify([{ ...clean, findings: { ...clean.findings, other_analyzer: analysis } }])],
  ["a file twice", JSON.stringify([clean, clean])],
  ["a file that was not sent", JSON.stringify([{ ...clean, resource_uri: "v" }])],
])("%s on stdout is an error", (_, stdout) => {
  expect(() => parseVerdict(stdout)).toThrow(expect.objectContaining({ code: "scanner-report" }));
});

describe.skipIf(process.platform === "win32")("the scanner's process", () => {
  function createScannerSandbox(script) {
    const sandbox = createSandbox();
    if (script !== undefined) {
      sandbox.write({ "~/bin/mcp-scanner": script });
      chmodSync(sandbox.path("~/bin/mcp-scanner"), 0o755);
    }
    sandbox.env.PATH = sandbox.path("~/bin");
    return sandbox;
  }

  test("runs once, offline, in an empty directory, and receives no credentials or absolute paths", async () => {
    const sandbox = createScannerSandbox(`#!${process.execPath}
      const fs = require("fs");
      const { contents } = JSON.parse(fs.readFileSync(process.argv.at(-1)));
      const call = { args: process.argv.slice(2), env: process.env, directory: fs.readdirSync("."), contents };
      fs.appendFileSync(__dirname + "/calls", JSON.stringify(call));
      console.log(JSON.stringify(contents.map(({ uri }) => ({ ...${JSON.stringify(clean)}, resource_uri: uri }))));`);
    sandbox.env.OPENAI_API_KEY = "a-key";
    sandbox.write({ secret: "OUTSIDE-TARGET" });
    sandbox.addSkill("one/twin", { files: { "page.html": "<p>Hi</p>", "blob.bin": Buffer.alloc(64) } });
    symlinkSync(sandbox.path("secret"), join(sandbox.addSkill("two/twin"), "ref.md"));
    const report = await scanSkills(sandbox.environment, await discoverSkills(sandbox.environment, ["."]), {
      mcpScanner: {},
    });
    expect(report.skills.map(({ engines }) => engines.yara)).toEqual(Array(2).fill("NO-BLOCKER-FOUND"));

    const call = JSON.parse(readFileSync(sandbox.path("~/bin/calls"), "utf8"));
    expect(call.args.slice(0, -1)).toEqual(["--analyzers", "yara", "--raw", "static", "--resources"]);
    expect(call).toMatchObject({ directory: [], env: { LITELLM_LOCAL_MODEL_COST_MAP: "True" } });
    expect(call.env).not.toHaveProperty("OPENAI_API_KEY");
    expect(call.contents.map(({ uri, mimeType }) => `${uri} ${mimeType}`)).toEqual(
      ["1/SKILL.md", "1/page.html", "2/SKILL.md"].map((path) => `skill://${path} text/plain`),
    );
    expect(JSON.stringify(call.contents)).not.toMatch(/OUTSIDE-TARGET|skilltrust-test/);
    expect(existsSync(dirname(call.args.at(-1)))).toBe(false);
  });

  test("is not started when there is nothing to send", async () => {
    expect((await createScannerSandbox(undefined).run(["scan", "--mcp-scanner"])).exitCode).toBe(0);
  });

  test.each([
    ["is missing", undefined, "pipx install"],
    ["crashes", "#!/bin/sh\necho 'syntax error, line 3' >&2; exit 1", "syntax error, line 3"],
    ["hangs, with a child that outlives it", "#!/bin/sh\n/bin/sleep 600 & wait", "--scanner-timeout"],
    ["prints text that is not JSON", "#!/bin/sh\necho all fine", "all fine"],
  ])("that %s is exit 2, and the record is untouched", async (_, script, expectedMessage) => {
    const sandbox = createScannerSandbox(script);
    sandbox.write({ [sandbox.environment.configFile]: '{ "mcpScanner": true, "scannerTimeoutSeconds": 2 }' });
    expect(await sandbox.run(["scan", sandbox.addSkill("a")])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(expectedMessage),
    });
    expect(existsSync(sandbox.environment.recordFile)).toBe(false);
  });
});
