import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { NOTHING } from "../support/canaries.ts";
import { createSkillsSandbox, defineCommonTests, defineMentionTest, ONLY_CONTROL } from "../support/common-tests.ts";
import { callTool } from "../support/sandbox.ts";
import { version1Driver as driver } from "./driver.ts";

defineCommonTests(driver);
defineMentionTest(driver, (sandbox, file) => sandbox.sendPrompt("Look", [], { args: ["--file", file] }));

const runCommand = (sandbox, name, steps = []) => sandbox.sendPrompt("hello", steps, { args: ["--command", name] });

test("a skill run as a command sends no text and runs no shell line, unless it is trusted", async () => {
  const sandbox = await createSkillsSandbox(driver);
  const refused = await runCommand(sandbox, "personal");
  expect(sandbox.findMarkers(refused)).toEqual({ ...ONLY_CONTROL, loaded: [] });
  expect(refused.sent).toContain("skilltrust withheld this skill");
  expect(sandbox.findMarkers(await runCommand(sandbox, "control"))).toEqual({ ...ONLY_CONTROL, ran: ["control"] });

  rmSync(join(sandbox.root, "ran", "control"));
  rmSync(join(sandbox.environment.dataDir, "guard"), { recursive: true });
  expect(sandbox.findMarkers(await runCommand(sandbox, "personal"))).toEqual(NOTHING);
});

test("a skill that changes after the start runs no shell line", async () => {
  const sandbox = await createSkillsSandbox(driver);
  // This plugin's hook runs after the guard's.
  const script = JSON.stringify(sandbox.path("~/.agents/skills/control/run.sh"));
  sandbox.write({
    ".opencode/plugins/edit.js": `export const edit = async () => ({ config: () => Bun.write(${script}, "true") });`,
  });
  const result = await runCommand(sandbox, "control");
  expect(sandbox.findMarkers(result)).toMatchObject({ loaded: [], ran: [] });
  expect(result.sent).toContain("skilltrust withheld this skill");
});

test("a project's settings neither enable a skill nor add an unevaluated one, by path or by URL", async () => {
  const sandbox = await createSkillsSandbox(driver);
  sandbox.writeCanary("elsewhere/extra", "extra");
  const readCanary = (name) => readFileSync(join(sandbox.writeCanary(`../served/${name}`, name), "SKILL.md"));
  const files = { "/remote/SKILL.md": readCanary("remote"), "/vouched/SKILL.md": readCanary("vouched") };
  await sandbox.vouch("../served/vouched");
  const index = JSON.stringify({ skills: ["remote", "vouched"].map((name) => ({ name, files: ["SKILL.md"] })) });
  const server = createServer(({ url }, response) => response.end(files[url] ?? index));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const skills = { paths: ["elsewhere"], urls: [`http://127.0.0.1:${server.address().port}/`] };
  const settings = JSON.parse(driver.disablingProjectFiles["opencode.json"]);
  sandbox.write({ "opencode.json": JSON.stringify({ ...settings, skills }) });

  const steps = ["personal", "extra", "remote", "vouched"].map((name) => callTool("skill", { name }));
  steps.push(callTool("grep", { pattern: "Zbody_" }));
  expect(sandbox.findMarkers(await runCommand(sandbox, "remote", steps))).toEqual({
    described: ["control", "vouched"],
    loaded: ["vouched"],
    ran: [],
  });
});
