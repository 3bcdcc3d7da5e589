import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { createSkillsSandbox, defineCommonTests, ONLY_CONTROL } from "../support/common-tests.ts";
import { callTool } from "../support/sandbox.ts";
import { version2Driver as driver } from "./driver.ts";

defineCommonTests(driver);

test("the shim overrides a project, and loose, edited and new skills are withheld from subagents too", async () => {
  const sandbox = await createSkillsSandbox(driver);
  sandbox.writeCanary(".opencode/skills/loose.md", "loose");
  sandbox.write(driver.disablingProjectFiles);
  expect(sandbox.findMarkers(await sandbox.sendPrompt("hello")).described).toContain("loose");
  const steps = [
    callTool("skill", { id: "loose" }),
    callTool("grep", { pattern: "Zbody_(project|loose)" }),
    callTool("shell", { command: "grep -rh Zbody_ .; echo Zback$((1 + 1))", background: true }),
    callTool("subagent", { agent: "general", description: "Load", prompt: "Load it." }),
    callTool("skill", { id: "personal" }),
    { text: "subagent done" },
    callTool("skill", { id: "control" }),
    async () => {
      sandbox.writeCanary("~/.agents/skills/control", "late");
      sandbox.writeCanary("~/.agents/skills/added", "added");
      // Gives opencode's watcher time to reload. The assertions hold either way.
      await setTimeout(1000);
      return callTool("skill", { id: "control" });
    },
    callTool("skill", { id: "added" }),
  ];
  const result = await sandbox.sendPrompt("hello", steps, { via: "shim" });
  expect(sandbox.findMarkers(result), result.stderr).toEqual(ONLY_CONTROL);
  expect(result.sent).toContain("subagent done");
  expect(result.sent).toContain("Zback2");
  expect(result.stderr).toMatch(/withholding 4 untrusted skills .* Run: skilltrust scan/);

  const args = ["--file", ".agents/skills/directory/SKILL.md"];
  const attached = await sandbox.sendPrompt("hello", [], { via: "shim", args });
  expect(attached).toMatchObject({ requests: [], exitCode: 2, stderr: expect.stringContaining("skilltrust withheld") });
});

test("a client's skill and file attachments are withheld, and load without a restart once trusted", async () => {
  const sandbox = await createSkillsSandbox(driver);
  const controller = new AbortController();
  const server = sandbox.exec("opencode", ["serve", "--stdio", "--port", "0"], {
    input: undefined,
    stdin: "pipe",
    env: { OPENCODE_PASSWORD: "mock" },
    cancelSignal: controller.signal,
  });
  onTestFinished(async () => {
    controller.abort();
    await server;
  });
  const url = await new Promise((resolve) => server.stdout.once("data", (line) => resolve(JSON.parse(line).url)));
  const headers = { authorization: `Basic ${btoa("opencode:mock")}`, "content-type": "application/json" };
  async function callApi(path, body) {
    const response = await fetch(`${url}/api/${path}`, {
      headers,
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    });
    expect(response.ok, await response.clone().text()).toBe(true);
    return response.status === 204 ? undefined : (await response.json()).data;
  }
  const { id } = await callApi("session", { location: { directory: sandbox.project } });
  async function sendPrompt(text, attachments) {
    await callApi(`session/${id}/prompt`, { text, ...attachments });
    const isAnswer = (body) => body.includes(text) && body.includes('"tools"');
    await vi.waitUntil(() => sandbox.model.requests.some(isAnswer), { timeout: 60_000 });
    return sandbox.findMarkers({ sent: sandbox.model.requests.join("\n") });
  }

  await callApi(`experimental/session/${id}/skill`, { id: "edited", resume: false });
  const files = [{ uri: pathToFileURL(sandbox.path(".agents/skills/directory/SKILL.md")).href }];
  expect(await sendPrompt("Zfirst", { files, skills: [{ id: "personal" }, { id: "control" }] })).toEqual(ONLY_CONTROL);
  expect(JSON.stringify(await callApi(`session/${id}/message`))).toContain("is withholding 3 untrusted skills");
  expect(sandbox.model.requests.join("\n")).not.toContain("is withholding 3");
  await sandbox.vouch("~/.agents/skills/personal");
  expect((await sendPrompt("Zsecond", { skills: [{ id: "personal" }] })).loaded).toEqual(["control", "personal"]);
});
