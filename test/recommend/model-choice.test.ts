import { describe, expect, it } from "vitest";
import { startServer } from "../llm/support.ts";
import { createSandbox, HARMFUL_BODY } from "../support/sandbox.ts";

const createSkillText = (name, description, body = "Body canary.") =>
  `---\nname: ${name}\ndescription: ${description}\n---\n${body}\n`;

/** `getAnswer` receives a function from a skill's name to its id in the request. */
async function createModelSandbox(getAnswer) {
  const sandbox = createSandbox();
  sandbox.write({
    "~/.claude/skills/pdf-merge/SKILL.md": createSkillText("pdf-merge", "Merges PDF files."),
    "~/.claude/skills/binder/SKILL.md": createSkillText("binder", "Assembles reports, from PDF or other input."),
    "shop/stapler/SKILL.md": createSkillText("stapler", "Joins PDF pages."),
    "shop/pdf-bad/SKILL.md": createSkillText("pdf-bad", "Merges PDF files.", HARMFUL_BODY),
  });
  await sandbox.run(["scan"]);
  const { url, requests } = await startServer(({ body }) => {
    const { candidates } = JSON.parse(body.messages.at(-1).content);
    const content = JSON.stringify(getAnswer((name) => candidates.find((skill) => skill.name === name).id));
    return { body: { choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }] } };
  });
  const llm = { provider: "openai-compatible", url, model: "local" };
  const modelFlags = ["--llm", llm.provider, "--llm-url", url, "--llm-model", llm.model];
  const runRecommend = (flags = modelFlags) =>
    sandbox.runJson(["recommend", "merge PDF files", "--catalogue", "shop", ...flags]);
  return { ...sandbox, llm, requests, runRecommend };
}

describe("recommend with a model", () => {
  it("follows the model's order, and sends no body and no rejected skill", async () => {
    const { runRecommend, requests } = await createModelSandbox((getId) => ({
      ids: ["stapler", "binder", "pdf-merge"].map(getId),
    }));
    expect((await runRecommend()).json).toMatchObject({
      outcome: "candidates",
      candidates: [{ name: "stapler" }],
      installed: { name: "binder" },
      alsoInstalled: ["pdf-merge"],
      leftOut: { rejected: 1 },
      model: { name: "openai-compatible (local)", error: null },
    });
    expect(requests).toHaveLength(1);
    expect(JSON.stringify(requests[0].body)).not.toMatch(/canary|pdf-bad/);
    expect(requests[0].body.messages[0].content).not.toContain("stapler");
  });

  it("says that nothing fits when the model chooses no candidate", async () => {
    const { runRecommend } = await createModelSandbox(() => ({ ids: [] }));
    expect((await runRecommend()).json).toMatchObject({ outcome: "nothing-fits", installed: null });
  });

  it.each([{ ids: ["pdf-bad"] }, { ids: "skill-1" }, "install pdf-bad"])(
    "falls back to the ranking after the answer %j",
    async (answer) => {
      const { json, exitCode } = await (await createModelSandbox(() => answer)).runRecommend();
      expect([exitCode, json.installed.name]).toEqual([0, "pdf-merge"]);
      expect(json.model.error).toContain("not a list of candidate ids");
      expect(JSON.stringify(json)).not.toContain("pdf-bad");
    },
  );

  it("asks the model in the config, unless --no-llm is given", async () => {
    const { write, environment, llm, runRecommend, requests } = await createModelSandbox(() => ({ ids: [] }));
    write({ [environment.configFile]: JSON.stringify({ llm }) });
    expect([(await runRecommend(["--no-llm"])).json.model, requests.length]).toEqual([null, 0]);
    expect([(await runRecommend([])).json.model.error, requests.length]).toEqual([null, 1]);
  });

  it("names a missing API key, and still answers", async () => {
    const { run } = await createModelSandbox(() => ({ ids: [] }));
    expect((await run(["recommend", "merge PDFs", "--llm", "openai"])).stdout).toMatch(
      /pdf-merge is installed[\s\S]*Ranked without the model: .*OPENAI_API_KEY/,
    );
  });
});
