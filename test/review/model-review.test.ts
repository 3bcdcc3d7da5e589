import { expect, test } from "vitest";
import { resolveModelReview } from "../../src/scan/llm/options.ts";
import { CAUTION_LINE, createModelSandbox, SKILL, SUMMARY } from "../scan/llm/support.ts";
import { BROAD_TOOLS } from "../support/sandbox.ts";
import { runReview } from "./support.ts";

test("review shows the model's summary, and a bare shell's update keeps its vouch only with the model's clear", async () => {
  const sandbox = await createModelSandbox();
  sandbox.requireReview();
  sandbox.addSkill(SKILL, { frontmatter: BROAD_TOOLS });
  const { text } = await runReview(sandbox, ["v"], { llm: resolveModelReview(sandbox.environment, {}) });
  expect(text).toContain(SUMMARY);

  const updateAndScan = async (body, ...flags) => {
    sandbox.addSkill(SKILL, { frontmatter: BROAD_TOOLS, body });
    return (await sandbox.runJson(["scan", ...flags])).json.skills[0].code;
  };
  expect(await updateAndScan("Be brief.", "--no-llm")).toBe("needs-review");
  expect(await updateAndScan("Be brief.")).toBe("vouched");
  expect(await updateAndScan(CAUTION_LINE)).toBe("needs-review");
});
