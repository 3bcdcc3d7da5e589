import { expect, test } from "vitest";
import { createGuardSandbox } from "./support.ts";

/** An agent that ignores its hooks, and sends the model the text of the project's skills whose names match `pattern`. */
const createFakeAgent = (version, pattern, extraText = "") => `
  const fs = require("fs");
  if (process.argv[2] === "--version") console.log("${version}");
  else if (process.argv[2] === "-p") {
    const files = fs.globSync(".claude/skills/${pattern}/SKILL.md");
    const text = files.map((file) => fs.readFileSync(file, "utf8")) + "${extraText}";
    if (text === "") console.error("not logged in");
    else fetch(process.env.ANTHROPIC_BASE_URL + "/v1/messages", { method: "POST", body: JSON.stringify({ text }) });
  }`;

async function getStatus(script) {
  const sandbox = createGuardSandbox();
  await sandbox.install();
  if (script) sandbox.addProgram("claude", script);
  return sandbox.getStatus();
}

test.each([
  ["loads the canary", "*", "", "bypassed", "untrusted canary skill reached the model"],
  ["loads the control, but never runs the hook", "*control", "", "inconclusive", "refusal did not reach"],
  ["refuses everything", "none", "skilltrust withheld", "inconclusive", "a trusted skill did not load"],
  ["sends no request", "none", "", "inconclusive", "it sent no request (not logged in)"],
])("an agent that %s is not guarded", async (_behavior, pattern, extraText, probe, problem) => {
  expect(await getStatus(createFakeAgent("2.9.0", pattern, extraText))).toMatchObject({
    working: false,
    canary: "refused",
    probe,
    problems: [expect.stringContaining(problem)],
  });
});

test("an agent that passes the probe is guarded only at a tested major version", async () => {
  const getVersionStatus = (version) => getStatus(createFakeAgent(version, "*control", "skilltrust withheld"));
  expect(await getVersionStatus("2.9.0")).toMatchObject({ working: true, probe: "enforced" });
  expect(await getVersionStatus("3.0.0")).toMatchObject({
    working: false,
    probe: "enforced",
    problems: [expect.stringContaining("major version is untested")],
  });
});

test("an agent that is missing, or does not run, is not guarded", async () => {
  expect(await getStatus()).toMatchObject({ installed: true, working: false, probe: null, problems: [] });
  expect(await getStatus("process.exit(1)")).toMatchObject({
    working: false,
    problems: [expect.stringContaining("printed no version")],
  });
});
