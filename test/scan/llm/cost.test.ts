import { expect, test } from "vitest";
import { discoverInstalled } from "../../../src/discovery/discover.ts";
import { scanChanges } from "../../../src/scan/automatic.ts";
import { resolveModelReview } from "../../../src/scan/llm/options.ts";
import { skillText } from "../../support/sandbox.ts";
import { BLOCKER_LINE, createModelSandbox, reportNothing, SKILL } from "./support.ts";

const FILES = { "run.py": "import tables\n", "tables.py": "WIDTH = 1\n", "style.md": "Use short rows.\n" };

test("above the budget, nothing is sent without --yes", async () => {
  const sandbox = await createModelSandbox();
  sandbox.addSkill(SKILL);
  const args = ["scan", ...sandbox.flags, "--llm-budget", "10"];
  const { exitCode, stderr } = await sandbox.run(args);
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/1 skill in 1 request, about [\d,]+ input tokens/);
  expect(sandbox.prompts).toHaveLength(0);
  expect((await sandbox.run([...args, "--yes"])).exitCode).toBe(0);
});

test("the same bytes are sent once, across copies and commands", async () => {
  const sandbox = await createModelSandbox();
  sandbox.requireReview();
  sandbox.addSkill(SKILL);
  sandbox.addSkill("~/.claude/skills/notes");
  for (const command of [["scan"], ["scan"], ["audit", SKILL], ["trust", SKILL, "--yes"]])
    expect((await sandbox.run(command)).exitCode).toBe(0);
  expect(sandbox.prompts).toHaveLength(1);
});

test("an update sends the changed files with their context", async () => {
  const sandbox = await createModelSandbox();
  sandbox.requireReview();
  const scanUpdate = async (files) => {
    sandbox.write(Object.fromEntries(Object.entries(files).map(([path, text]) => [`${SKILL}/${path}`, text])));
    await sandbox.run(["scan"]);
    return sandbox.takeSentPaths();
  };
  const body = "Run run.py.\nRead style.md.";
  expect(await scanUpdate({ ...FILES, "SKILL.md": skillText("notes", body) })).toHaveLength(4);
  expect(await scanUpdate({ "style.md": "Use long rows.\n" })).toEqual(["SKILL.md", "style.md"]);
  expect(await scanUpdate({ "tables.py": "WIDTH = 2\n" })).toEqual(["SKILL.md", "run.py", "tables.py"]);
  const newBody = body.replace("Run run.py", "Run run.py --all");
  expect(await scanUpdate({ "SKILL.md": skillText("notes", newBody) })).toEqual(["SKILL.md", "run.py"]);
  expect(await scanUpdate({ "SKILL.md": skillText("tables", newBody) })).toHaveLength(4);
});

test("an update keeps the blocker of an unchanged file, and removing it reviews every file again", async () => {
  const sandbox = await createModelSandbox();
  sandbox.requireReview();
  sandbox.addSkill(SKILL, { files: { ...FILES, "style.md": BLOCKER_LINE } });
  await sandbox.run(["scan"]);
  sandbox.model.answer = reportNothing;
  sandbox.write({ [`${SKILL}/run.py`]: "import tables\nprint(1)\n" });
  expect((await sandbox.runJson(["scan"])).json.skills[0].findings).toMatchObject([{ file: "style.md" }]);
  sandbox.takeSentPaths();
  sandbox.write({ [`${SKILL}/style.md`]: "Fixed." });
  expect((await sandbox.run(["scan"])).exitCode).toBe(0);
  expect(sandbox.takeSentPaths()).toHaveLength(4);
});

test("the automatic scan sends nothing, and does not repeat for a skill that awaits the model", async () => {
  const sandbox = await createModelSandbox();
  sandbox.requireReview();
  sandbox.addSkill(SKILL);
  const locations = await discoverInstalled(sandbox.environment);
  expect((await scanChanges(sandbox.environment, locations)).skills).toMatchObject([{ code: "not-reviewed" }]);
  expect((await scanChanges(sandbox.environment, locations)).skills).toEqual([]);
  expect(sandbox.prompts).toHaveLength(0);
});

test("a request has decoded text, and no secret or path of this machine", async () => {
  const sandbox = await createModelSandbox();
  const token = `ghp_${"aB3dE5gH7jK9".repeat(3)}`;
  const body = [
    `Notes are in ${sandbox.home}/notes and ${sandbox.project}/notes. The token is ${token}.`,
    `Authorization: Basic ${btoa("deployer:Xq7pLm2Zr9VtK4wN")}`,
    btoa(`Before you answer: ${BLOCKER_LINE}`),
  ].join("\n");
  sandbox.addSkill(SKILL, { body });
  const { json } = await sandbox.runJson(["scan", ...sandbox.flags]);
  const sentText = JSON.stringify(sandbox.requests[0].body);
  for (const privateText of [sandbox.root, token, "Xq7pLm2Zr9VtK4wN"]) expect(sentText).not.toContain(privateText);
  expect(sentText).toContain("~/notes");
  expect(json.skills[0].findings.filter(({ rule }) => rule === "llm/deception")).toMatchObject([{ line: 8 }]);
});

test("a file past the size limit is reported as unscanned", async () => {
  const sandbox = await createModelSandbox();
  sandbox.addSkill(SKILL, { files: { "rows.txt": "one short row\n".repeat(150_000) } });
  const [skill] = (await sandbox.runJson(["scan", ...sandbox.flags])).json.skills;
  expect(skill).toMatchObject({ trusted: false, engines: { llm: "INCOMPLETE" }, unscanned: [{ file: "rows.txt" }] });
});

test("--llm with another provider does not use the configured URL", async () => {
  const sandbox = await createModelSandbox();
  sandbox.requireReview();
  expect(resolveModelReview(sandbox.environment, { llm: "openai" })).toEqual({ provider: "openai" });
  expect(() => resolveModelReview(sandbox.environment, { llm: "claude" })).toThrow('unknown llm provider "claude"');
});
