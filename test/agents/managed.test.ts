/** Each real agent reads its real /etc location, in a private mount namespace whose /etc is an overlay. */
import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { readAuditLog } from "../audit/support.ts";
import { ROOT } from "../support/sandbox.ts";
import { claudeDriver } from "./claude-code/driver.ts";
import { codexDriver } from "./codex/driver.ts";
import { geminiDriver } from "./gemini-cli/driver.ts";
import { copilotDriver } from "./github-copilot/driver.ts";
import { version1Driver, version2Driver } from "./opencode/driver.ts";
import { createSkillsSandbox } from "./support/common-tests.ts";
import { callTool, installAgent } from "./support/sandbox.ts";

const UNSHARE = ["unshare", "--map-root-user", "--mount"];
const canMount = execaSync(UNSHARE[0], [...UNSHARE.slice(1), "true"], { reject: false }).exitCode === 0;

/** Each agent's driver, and a project's attempt to disable the guard. */
const CASES = [
  [
    { ...claudeDriver, createLoadCalls: (skill) => [callTool("Skill", { skill })], skillDirectory: ".claude/skills" },
    { ".claude/settings.json": '{"disableAllHooks":true}' },
  ],
  [codexDriver, codexDriver.disablingProjectFiles],
  [
    geminiDriver,
    { ".gemini/settings.json": '{"hooksConfig":{"enabled":false,"disabled":["skilltrust-guard"]},"hooks":null}' },
  ],
  [copilotDriver, { ".github/copilot/settings.json": '{"disableAllHooks":true}' }],
  [version1Driver, version1Driver.disablingProjectFiles],
  [version2Driver, version2Driver.disablingProjectFiles],
];

async function createManagedSandbox(driver, options) {
  const sandbox = await createSkillsSandbox(driver, options);
  const overlay = join(sandbox.root, "overlay");
  // The hook must be where every account can read it, which this checkout may not be.
  cpSync(join(ROOT, "dist"), join(overlay, "etc/package/dist"), { recursive: true });
  mkdirSync(join(overlay, "work"));
  const mount = `mount -t overlay overlay -o "lowerdir=/etc,upperdir=$0/etc,workdir=$(mktemp -d "$0/work/XXXXXX")" /etc`;
  const wrapper = [...UNSHARE, "sh", "-c", `${mount} && exec "$@"`, overlay];

  async function runManaged(...args) {
    const words = [...wrapper.slice(1), "node", "/etc/package/dist/cli/skilltrust.cjs", "guard", ...args];
    const { stdout, stderr } = await sandbox.exec(wrapper[0], [...words, driver.agent.id, "--json"], {
      env: { SKILLTRUST_SYSTEM_ROOT: "" },
    });
    return { ...JSON.parse(stdout), stderr };
  }
  const sendLoadCalls = () =>
    sandbox.sendPrompt("hello", sandbox.loadCalls, { wrapper, env: { GEMINI_CLI_SYSTEM_SETTINGS_PATH: "" } });
  return { ...sandbox, runManaged, sendLoadCalls };
}

for (const [driver, disablingProjectFiles] of CASES) {
  describe.skipIf(!canMount)(`${driver.agent.id} ${driver.version}`, () => {
    beforeAll(() => installAgent(driver));

    test("managed settings alone enforce the record, whatever the project sets, until they are uninstalled", async () => {
      const sandbox = await createManagedSandbox(driver, { install: false });
      const { agents, stderr } = await sandbox.runManaged("install", "--managed", "--yes");
      expect(agents, stderr).toMatchObject([{ managed: true, canary: "refused", probe: "enforced" }]);

      sandbox.write(disablingProjectFiles);
      // The first start also changes the agent's own state, such as its list of installed plugins.
      const first = await sandbox.sendLoadCalls();
      expect(sandbox.findMarkers(first).described).toEqual(driver.hasStaticListing ? [] : ["control"]);
      const result = await sandbox.sendLoadCalls();
      expect(sandbox.findMarkers(result), result.stderr).toMatchObject({ described: ["control"], loaded: ["control"] });
      expect(readAuditLog(sandbox)).toContainEqual(
        expect.objectContaining({ event: "load", agent: driver.agent.id, name: "control", code: "vouched" }),
      );

      await sandbox.runManaged("uninstall", "--managed");
      sandbox.writeCanary(`~/${driver.skillDirectory ?? ".agents/skills"}/later`, "later");
      expect(sandbox.findMarkers(await sandbox.sendLoadCalls()).described).toContain("later");
    });

    test("a managed guard and the user's own work together", async () => {
      const sandbox = await createManagedSandbox(driver, { install: true });
      await sandbox.runManaged("install", "--managed", "--yes");
      if (driver.hasStaticListing) expect((await sandbox.sendLoadCalls()).requests).toEqual([]);
      const result = await sandbox.sendLoadCalls();
      expect(sandbox.findMarkers(result), result.stderr).toMatchObject({ described: ["control"], loaded: ["control"] });
    });
  });
}
