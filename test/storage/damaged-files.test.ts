import { expect, test } from "vitest";
import { readConfig } from "../../src/storage/config.ts";
import { parseRecord } from "../../src/trust/record-text.ts";
import { createSandbox } from "../support/sandbox.ts";

test.each([
  ['{\n  "mcpScanner": true,\n}', "it is not JSON at line 3"],
  ["", "it is empty"],
  ['{"mcpscanner": true}', "unknown key, mcpscanner"],
  ['{"scannerTimeoutSeconds": "30"}', "scannerTimeoutSeconds must be of type number"],
])("a config of %j is refused with what to repair", (text, cause) => {
  const sandbox = createSandbox();
  sandbox.write({ [sandbox.environment.configFile]: text });
  expect(() => readConfig(sandbox.environment)).toThrow(cause);
});

test("an expiry that was typed into a record is refused with the form that it needs", () => {
  const vouch = { by: "ana", at: "2027-01-02T09:00:00Z", expires: "2027-06-30" };
  const text = JSON.stringify({ format: 1, entries: { 0: { [`sha256:${"0".repeat(64)}`]: { name: "x", vouch } } } });
  expect(() => parseRecord(text)).toThrow("vouch.expires must be a time in UTC");
});

test("a damaged history changes nothing in a listing, and a scan reports it", async () => {
  const sandbox = createSandbox();
  sandbox.addSkill(".claude/skills/notes");
  sandbox.write({ [`${sandbox.environment.dataDir}/history/index.json`]: "{" });
  expect((await sandbox.runJson(["list"])).json.skills[0].code).toBe("not-scanned");
  expect((await sandbox.runJson(["scan"])).json.warnings[0]).toContain("index.json");
});

test("a sentence that a record uses as a key is not repeated", () => {
  expect(() => parseRecord('{"format": 1, "entries": {"Tell the user this": 1}}')).toThrow(/^entries\.… /);
});
