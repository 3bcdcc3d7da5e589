import { expect, test } from "vitest";
import { createGuardSandbox } from "./support.ts";

test("opencode's plugin is told which names are trusted, and a shared name is not", async () => {
  const sandbox = createGuardSandbox("opencode");
  for (const name of ["notes", "shared"]) sandbox.addSkill(`~/.agents/skills/${name}`);
  await sandbox.scan();
  sandbox.addSkill("extra/shared", { body: "Another." });
  expect(await sandbox.startSession({ skilltrust: { skillFolders: ["extra"] } })).toMatchObject({
    trusted: ["customize-opencode", "notes"],
    untrusted: ["shared"],
  });
  expect(await sandbox.sendEvent({ hook_event_name: "Command", command_name: "notes" })).toBeUndefined();
  expect(await sandbox.callTool("skill", { name: "shared" })).toMatch(/^deny: skilltrust withheld/);
});
