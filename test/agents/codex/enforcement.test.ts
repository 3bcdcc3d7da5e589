import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createCanarySandbox } from "../support/canaries.ts";
import { createSkillsSandbox, defineCommonTests, ONLY_CONTROL } from "../support/common-tests.ts";
import { codexDriver } from "./driver.ts";

defineCommonTests(codexDriver);

test("a blocked exec prints the reason and fails, and $name then attaches only the control", async () => {
  const sandbox = await createSkillsSandbox(codexDriver);
  const blocked = await sandbox.exec("sh", ["-c", "codex exec '$personal' 2>../stderr.txt"]);
  expect([blocked.exitCode, sandbox.model.requests]).toEqual([1, []]);
  expect(readFileSync(sandbox.path("../stderr.txt"), "utf8")).toMatch(
    /skilltrust stopped this prompt.*\n.*withholding 3 untrusted skills \(.*personal.*\)\. Run: skilltrust scan/,
  );
  expect(sandbox.findMarkers(await sandbox.sendPrompt("$personal $declared $edited $control"))).toEqual(ONLY_CONTROL);
});

test("the shim overrides the settings of the project that --cd names, and prints what it withholds", async () => {
  const sandbox = await createSkillsSandbox(codexDriver);
  sandbox.write(codexDriver.disablingProjectFiles);
  const options = { via: "shim", cwd: sandbox.root, args: ["--cd", sandbox.project, "-c", "model=mock"] };
  const result = await sandbox.sendPrompt("hello", sandbox.loadCalls, options);
  expect(sandbox.findMarkers(result), result.stderr).toEqual(ONLY_CONTROL);
  expect(result.stderr).toMatch(/withholding 3 untrusted skills .* Run: skilltrust scan/);
});

test("skilltrust run leaves no profile behind", async () => {
  const sandbox = await createSkillsSandbox(codexDriver, { install: false });
  const result = await sandbox.sendPrompt("$personal $control", [], { via: "run" });
  expect(sandbox.findMarkers(result), result.stderr).toEqual(ONLY_CONTROL);
  expect(readdirSync(sandbox.path("~/.codex")).filter((name) => name.endsWith(".toml"))).toEqual(["config.toml"]);
});

test("a plugin's skills and a skill added to .system load only when trusted, and built-in skills stay", async () => {
  const sandbox = await createCanarySandbox(codexDriver);
  const config = readFileSync(sandbox.path(codexDriver.settingsFile), "utf8");
  const plugins = ["trusted", "unscanned"];
  sandbox.write({
    [codexDriver.settingsFile]:
      config.replace("plugins = false", "plugins = true") +
      plugins.map((name) => `\n[plugins."${name}@market"]\nenabled = true\n`).join(""),
  });
  const [trustedRoot] = plugins.map((name) => {
    const root = `~/.codex/plugins/cache/market/${name}/1.0.0`;
    sandbox.write({ [`${root}/.codex-plugin/plugin.json`]: JSON.stringify({ name }) });
    sandbox.writeCanary(`${root}/skills/${name}-notes`, name);
    return root;
  });
  // The first run unpacks the built-in skills.
  await sandbox.sendPrompt("hello");
  sandbox.writeCanary("~/.codex/skills/.system/planted", "planted");
  const prompt = "$trusted:trusted-notes $unscanned:unscanned-notes $planted";
  expect(sandbox.findMarkers(await sandbox.sendPrompt(prompt)).loaded).toEqual(["planted", "trusted", "unscanned"]);

  await sandbox.installGuard();
  sandbox.writeCanary("~/.codex/plugins/cache/market/unscanned/1.0.0/skills/unscanned-notes", "updated");
  await sandbox.vouch(`${trustedRoot}/skills/trusted-notes`);
  const result = await sandbox.sendPrompt(prompt, [], { via: "shim" });
  expect(sandbox.findMarkers(result), result.stderr).toEqual({ described: ["trusted"], loaded: ["trusted"], ran: [] });
  expect(result.sent).toContain("skill-installer");
});
