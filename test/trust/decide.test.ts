import { expect, test } from "vitest";
import { RULES_VERSION } from "../../src/skill/rules-version.ts";
import { decide } from "../../src/trust/decide.ts";

const NOW = new Date("2027-01-02T00:00:00Z");
const attribution = { by: "IGNORE-ME", at: NOW.toISOString(), reason: "IGNORE-ME" };
const expired = { ...attribution, expires: "2027-01-01T00:00:00Z" };
const clear = { verdict: "NO-BLOCKER-FOUND", rules: RULES_VERSION };
const reject = { verdict: "REJECT", rules: 1, blockers: ["a:1", "b:2"] };
const both = { "a:1": attribution, "b:2": attribution };
const subject = { hash: "sha256:1", identity: "path:/s" };
const reader = (entry, block = undefined) => ({
  getEntry: (hash) => (hash === subject.hash ? entry : undefined),
  getIdentityBlock: () => block,
  getBlocksByTrait: () => new Map(),
});

test.each([
  ["nothing", [reader(undefined)], "not-scanned"],
  ["a built-in clear", [reader({ scans: { builtin: clear } })], "cleared"],
  ["a clear by older rules", [reader({ scans: { builtin: { ...clear, rules: RULES_VERSION - 1 } } })], "not-scanned"],
  ["a clear by newer rules", [reader({ scans: { builtin: { ...clear, rules: RULES_VERSION + 1 } } })], "cleared"],
  ["a yara clear alone", [reader({ scans: { yara: clear } })], "not-scanned"],
  ["a caution", [reader({ scans: { builtin: { verdict: "CAUTION" } } })], "needs-review"],
  [
    "a clear beside another engine's gap",
    [reader({ scans: { builtin: clear, yara: { verdict: "INCOMPLETE" } } })],
    "needs-review",
  ],
  ["a vouched caution", [reader({ scans: { builtin: { verdict: "CAUTION" } }, vouch: attribution })], "vouched"],
  ["an expired vouch", [reader({ scans: { builtin: { verdict: "CAUTION" } }, vouch: expired })], "needs-review"],
  ["a vouched blocker", [reader({ scans: { builtin: reject }, vouch: attribution })], "rejected"],
  [
    "one blocker of two accepted",
    [reader({ scans: { builtin: reject }, vouch: attribution, accepted: { "a:1": attribution } })],
    "rejected",
  ],
  ["every blocker accepted", [reader({ scans: { builtin: reject }, vouch: attribution, accepted: both })], "vouched"],
  ["every blocker accepted, and no vouch", [reader({ scans: { builtin: reject }, accepted: both })], "needs-review"],
  [
    "an expired acceptance",
    [reader({ scans: { builtin: reject }, vouch: attribution, accepted: { ...both, "b:2": expired } })],
    "rejected",
  ],
  [
    "a rejection with its blockers deleted",
    [reader({ scans: { builtin: { verdict: "REJECT" } }, vouch: attribution })],
    "rejected",
  ],
  [
    "a blocker in another record",
    [reader({ vouch: attribution }), reader({ scans: { "IGNORE-ME": reject } })],
    "rejected",
  ],
  [
    "a block on the bytes",
    [reader({ scans: { builtin: clear }, vouch: attribution, block: attribution })],
    "blocked-by-hand",
  ],
  ["a block on the identity", [reader({ vouch: attribution }), reader(undefined, attribution)], "blocked-by-hand"],
  ["an expired block", [reader({ scans: { builtin: clear }, block: expired })], "cleared"],
  ["any damaged record", [reader({ vouch: attribution }), { ...reader(undefined), damage: "torn" }], "record-damaged"],
])("%s", (_, readers, code) => {
  const decision = decide(subject, readers, NOW);
  expect(decision).toMatchObject({ code, trusted: code === "cleared" || code === "vouched" });
  expect(decision.reason).not.toContain("IGNORE-ME");
});

test("a skill with no hash is never trusted", () => {
  expect(
    decide(
      { ...subject, hash: null },
      [{ getEntry: () => ({ vouch: attribution }), getIdentityBlock: () => undefined }],
      NOW,
    ).code,
  ).toBe("unhashable");
});

test("a plugin's skill needs the plugin's own files", () => {
  const needs = { hash: "sha256:2", identity: "plugin:m/p" };
  expect(decide({ ...subject, needs }, [reader({ vouch: attribution })], NOW).code).toBe("plugin-untrusted");
  expect(decide({ ...subject, needs: subject }, [reader({ vouch: attribution })], NOW).code).toBe("vouched");
});

test.each([
  [attribution, "needs-review"],
  [expired, "cleared"],
])("a shared trait counts only while its block is in force", (block, code) => {
  const blocks = { ...reader(undefined), getBlocksByTrait: () => new Map([["name:1", [block]]]) };
  const decision = decide(
    { ...subject, listTraits: () => ["name:1"] },
    [reader({ scans: { builtin: clear } }), blocks],
    NOW,
  );
  expect(decision.code).toBe(code);
});
