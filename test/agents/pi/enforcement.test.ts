import { expect, test } from "vitest";
import { createSkillsSandbox, defineCommonTests, defineMentionTest, ONLY_CONTROL } from "../support/common-tests.ts";
import { callTool } from "../support/sandbox.ts";
import { piDriver as driver } from "./driver.ts";

defineCommonTests(driver);
defineMentionTest(driver, (sandbox, file) => sandbox.sendPrompt("Look", [], { args: [`@${file}`] }));

test("/skill:name loads only a trusted skill, and checks it again after an edit", async () => {
  const sandbox = await createSkillsSandbox(driver);
  const editControl = () => (sandbox.writeCanary("~/.agents/skills/control", "late"), { text: "done" });
  const args = ["/skill:control first", "/skill:control second", "Zlast"];
  const result = await sandbox.sendPrompt("/skill:personal", [editControl], { args });
  expect(sandbox.findMarkers(result), result.stderr).toEqual(ONLY_CONTROL);
  expect(result.requests).toHaveLength(2);
  expect(result.exitCode).toBe(1);
  expect(result.stderr).toMatch(/withholding 3 untrusted skills .* Run: skilltrust scan/);
  expect(result.stderr.match(/skilltrust withheld this skill/g)).toHaveLength(2);
});

test("the shim overrides a project and --no-extensions, and covers --skill, packages, loose files, grep and codemode", async () => {
  const sandbox = await createSkillsSandbox(driver);
  const extra = sandbox.writeCanary("elsewhere/extra", "extra");
  const loose = sandbox.writeCanary(".pi/skills/loose.md", "loose");
  sandbox.writeCanary("package/skills/packaged", "packaged");
  sandbox.write({
    ...driver.disablingProjectFiles,
    "~/.pi/agent/settings.json": JSON.stringify({ packages: [sandbox.path("package")] }),
  });
  expect(sandbox.findMarkers(await sandbox.sendPrompt("hello")).described).toContain("packaged");

  const steps = [
    callTool("read", { path: `${extra}/SKILL.md` }),
    callTool("read", { path: loose }),
    callTool("grep", { pattern: "Zbody_" }),
    callTool("codemode", { code: 'return ["Zcode" + "mode", await tools.bash({ command: "grep -rh Zbody_ ." })];' }),
    ...sandbox.loadCalls,
  ];
  const args = ["--no-extensions", "-e", "builtin:codemode", "--skill", extra, "--tools", "read,bash,grep,codemode"];
  const result = await sandbox.sendPrompt("hello", steps, { via: "shim", args });
  expect(sandbox.findMarkers(result), result.stderr).toEqual(ONLY_CONTROL);
  expect(result.sent).toContain("Zcodemode");
});
