import { expect, test } from "vitest";
import {
  findInstallObstacle,
  findRecommendObstacle,
  findVouchObstacle,
  listOpenBlockers,
  passesScan,
  passesVerify,
} from "../../src/trust/acceptance.ts";

const CLEAR = "NO-BLOCKER-FOUND";
const NOW = new Date("2027-01-01T00:00:00Z");
const STATUS_BY_CODE = {
  cleared: "trusted",
  vouched: "trusted",
  rejected: "blocked",
  "blocked-by-hand": "blocked",
  "plugin-blocked": "blocked",
};

function createSkill(verdict, code) {
  const status = STATUS_BY_CODE[code] ?? "untrusted";
  return { verdict, code, status, trusted: status === "trusted" };
}

// The last three columns hold the obstacle, or "-" when the command accepts the skill.
// prettier-ignore
const CASES = [
  // verdict     decision code       scan   --fail-on verify vouch              install        recommend
  [CLEAR,        "cleared",          true,  true,     true,  "-",               "-",           "-"],
  [CLEAR,        "not-scanned",      true,  false,    false, "-",               "needs-vouch", "-"],
  [CLEAR,        "needs-review",     true,  false,    false, "-",               "needs-vouch", "-"],
  [CLEAR,        "rejected",         false, false,    false, "rejected",        "blocked",     "rejected"],
  [CLEAR,        "blocked-by-hand",  false, false,    false, "blocked-by-hand", "blocked",     "rejected"],
  [CLEAR,        "plugin-untrusted", true,  true,     false, "-",               "needs-vouch", "-"],
  [CLEAR,        "plugin-blocked",   false, false,    false, "-",               "blocked",     "rejected"],
  [CLEAR,        "record-damaged",   false, false,    false, "-",               "needs-vouch", "incomplete"],
  ["CAUTION",    "needs-review",     true,  false,    false, "-",               "-",           "-"],
  ["CAUTION",    "vouched",          true,  true,     true,  "-",               "-",           "-"],
  ["INCOMPLETE", "needs-review",     false, false,    false, "-",               "needs-vouch", "incomplete"],
  ["INCOMPLETE", "unhashable",       false, false,    false, "unhashable",      "needs-vouch", "incomplete"],
  ["INCOMPLETE", "vouched",          true,  true,     true,  "-",               "-",           "-"],
  ["REJECT",     "rejected",         false, false,    false, "rejected",        "blocked",     "rejected"],
  ["REJECT",     "needs-review",     false, false,    false, "-",               "blocked",     "-"],
  ["REJECT",     "vouched",          true,  true,     true,  "-",               "-",           "-"],
];

test.each(CASES)("each check's result for verdict %s and decision %s", (verdict, code, ...expected) => {
  const skill = createSkill(verdict, code);
  expect([
    passesScan(skill, false),
    passesScan(skill, true),
    passesVerify(skill),
    findVouchObstacle(skill, [], [])?.code ?? "-",
    findInstallObstacle(skill, [], [])?.code ?? "-",
    findRecommendObstacle(skill) ?? "-",
  ]).toEqual(expected);
});

test("a vouch must accept every open blocker", () => {
  const skill = createSkill("REJECT", "rejected");
  expect(findVouchObstacle(skill, ["a", "b"], ["a"])).toEqual({ code: "rejected", remainingBlockers: ["b"] });
  expect(findVouchObstacle(skill, ["a", "b"], ["a", "b"])).toBeUndefined();
});

test("a blocker is open unless its acceptance is in force", () => {
  const accepted = { a: { by: "ana" }, b: { by: "ana", expires: "2026-01-01T00:00:00Z" } };
  const entries = [{ scans: { builtin: { blockers: ["a", "b"] }, yara: { blockers: ["b", "c"] } } }, { accepted }];
  expect(listOpenBlockers(entries, NOW)).toEqual(["b", "c"]);
});

test("a plan cannot vouch for a CAUTION that another engine recorded as INCOMPLETE", () => {
  const entries = [{ scans: { yara: { verdict: "INCOMPLETE" } } }];
  expect(findInstallObstacle(createSkill("CAUTION", "needs-review"), entries, [])?.code).toBe("needs-vouch");
});

test("a manually blocked nested skill prevents the install of a trusted one", () => {
  const nestedSkill = createSkill(CLEAR, "blocked-by-hand");
  expect(findInstallObstacle(createSkill(CLEAR, "cleared"), [], [nestedSkill])).toEqual({
    code: "blocked",
    cause: nestedSkill,
  });
});
