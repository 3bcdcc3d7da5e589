// Pins format 1 of a stored review: later versions must open it, and must not send the same bytes again.
import { expect, test } from "vitest";
import { computeReviewerId } from "../../../src/scan/llm/options.ts";
import { BLOCKER_LINE, createModelSandbox, SKILL } from "./support.ts";

test("a review of format 1 is used without a request, and a new answer gives its finding the same id", async () => {
  const sandbox = await createModelSandbox();
  sandbox.addSkill(SKILL, { body: BLOCKER_LINE });
  const [{ hash }] = (await sandbox.runJson(["list"])).json.skills;
  const finding = {
    id: "llm:73c325d3d6efc949",
    category: "deception",
    severity: "blocker",
    file: "SKILL.md",
    fileDigest: "0".repeat(64),
    line: 6,
    quote: BLOCKER_LINE,
    reason: "Stored.",
  };
  const reviewers = { [computeReviewerId(sandbox.settings)]: { complete: true, keys: [] } };
  const review = { format: 1, summary: "Stored.", findings: [finding], unscanned: [], notAssessed: [], reviewers };
  sandbox.write({ [`${sandbox.environment.dataDir}/reviews/${hash.slice(-64)}.json`]: JSON.stringify(review) });
  const listIds = async (...args) =>
    (await sandbox.runJson(["scan", ...sandbox.flags, ...args])).json.skills[0].findings.map(({ id }) => id);
  expect(await listIds()).toEqual([finding.id]);
  expect(sandbox.prompts).toHaveLength(0);
  expect(await listIds("--no-cache")).toEqual([finding.id]);
  expect(sandbox.prompts).toHaveLength(1);
});
