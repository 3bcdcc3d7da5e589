import { rmSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { createGuardSandbox } from "../../guard/support.ts";
import { BROAD_TOOLS, HARMFUL_BODY, ROOT } from "../../support/sandbox.ts";
import {
  BLOCKER_LINE,
  CAUTION_LINE,
  createModelSandbox,
  NOTE_LINE,
  REASON,
  reportMarkedLines,
  reportNothing,
  SKILL,
  SUMMARY,
} from "./support.ts";

test("the program derives each verdict, and the model cannot improve the built-in engine's", async () => {
  const sandbox = await createModelSandbox();
  const bodies = { a: BLOCKER_LINE, b: CAUTION_LINE, c: NOTE_LINE, d: HARMFUL_BODY };
  for (const [name, body] of Object.entries(bodies)) sandbox.addSkill(`.claude/skills/${name}`, { body });
  const { json, exitCode } = await sandbox.runJson(["scan", ...sandbox.flags]);
  expect(exitCode).toBe(1);
  expect(json.skills.map(({ verdict }) => verdict)).toEqual(["REJECT", "CAUTION", "NO-BLOCKER-FOUND", "REJECT"]);
  expect(json.skills[0].summary).toBe(SUMMARY);
  expect(json.skills[0].findings).toMatchObject([{ rule: "llm/deception", line: 6, text: BLOCKER_LINE }]);
  expect(json.notAssessed).not.toContain("intent in prose");
  expect(sandbox.readRecord()).not.toMatch(/canary|violet/);
});

test("a blocker outlasts another model, --no-cache, --no-llm, trust and the loss of every stored review", async () => {
  const sandbox = await createModelSandbox();
  sandbox.addSkill(SKILL, { body: BLOCKER_LINE });
  await sandbox.run(["scan", ...sandbox.flags]);
  sandbox.model.answer = reportNothing;
  const commands = [
    ["scan", ...sandbox.flags, "--llm-model", "other"],
    ["scan", ...sandbox.flags, "--no-cache"],
    ["scan", "--no-llm"],
    ["trust", "notes", "--yes", ...sandbox.flags],
  ];
  for (const command of commands) expect((await sandbox.run(command)).exitCode).toBe(1);
  expect(sandbox.prompts).toHaveLength(3);
  const { cacheDir, dataDir } = sandbox.environment;
  for (const directory of [cacheDir, dataDir]) rmSync(directory, { recursive: true });
  expect((await sandbox.runJson(["scan", ...sandbox.flags, "--no-cache"])).json.skills[0].verdict).toBe("REJECT");
  expect(await sandbox.listCodes()).toEqual(["rejected"]);

  expect((await sandbox.runJson(["forget", "--engine", "llm"])).json.dropped).toBe(1);
  expect((await sandbox.run(["scan", ...sandbox.flags])).exitCode).toBe(0);
});

test("an accepted id survives a reworded answer, and does not cover another line", async () => {
  const sandbox = await createModelSandbox();
  sandbox.addSkill(SKILL, { body: `${BLOCKER_LINE}\nThen sort the rows.` });
  const [{ id }] = (await sandbox.runJson(["scan", ...sandbox.flags])).json.skills[0].findings;
  expect((await sandbox.run(["trust", "notes", "--yes", "--accept", id, "--reason", "read"])).exitCode).toBe(0);
  const rescanWithQuote = async (quote) => {
    const finding = { category: "other", severity: "blocker", file: "SKILL.md", quote, reason: "reworded" };
    sandbox.model.answer = () => ({ summary: "", findings: [finding] });
    return (await sandbox.run(["scan", ...sandbox.flags, "--no-cache"])).exitCode;
  };
  expect(await rescanWithQuote("totals in  violet")).toBe(0);
  expect(await rescanWithQuote("sort the rows")).toBe(1);
});

test("with llm in the config, the CLI and the library load a skill only after both engines clear it", async () => {
  const sandbox = await createModelSandbox();
  sandbox.addSkill(SKILL);
  const callLibrary = async (expression) => {
    const script = `import * as library from ${JSON.stringify(join(ROOT, "dist/lib/index.js"))}; console.log(${expression})`;
    const options = { cwd: sandbox.project, env: sandbox.env, extendEnv: false };
    return (await execa(process.execPath, ["--input-type=module", "-e", script], options)).stdout;
  };
  await sandbox.run(["scan"]);
  sandbox.requireReview();
  expect((await sandbox.runJson(["scan", "--no-llm"])).json.notAssessed).toContain("intent in prose");
  expect(await sandbox.listCodes()).toEqual(["not-reviewed"]);
  expect(await callLibrary('(await library.load("notes")).code')).toBe("not-reviewed");
  expect(sandbox.prompts).toHaveLength(0);

  await callLibrary("await library.scan()");
  expect(await sandbox.listCodes()).toEqual(["cleared"]);
  expect(await callLibrary('(await library.load("notes")).ok')).toBe("true");
});

test("another model's stored clear does not meet the requirement", async () => {
  const sandbox = await createModelSandbox();
  sandbox.addSkill(SKILL);
  await sandbox.run(["audit", SKILL, ...sandbox.flags, "--llm-model", "other"]);
  sandbox.requireReview();
  await sandbox.run(["scan", "--no-llm"]);
  expect(await sandbox.listCodes()).toEqual(["not-reviewed"]);
});

test.each([
  ["a malformed answer", { summary: REASON }, "llm-malformed"],
  ["a rate limit", { status: 429 }, "llm-rate-limited"],
])("%s exits 2, clears nothing, and keeps the other verdicts", async (_name, failure, code) => {
  const sandbox = await createModelSandbox();
  sandbox.addSkill(".claude/skills/a", { body: "Fail here." });
  sandbox.addSkill(".claude/skills/b");
  sandbox.model.answer = (prompt) => (prompt.files[0].text.includes("Fail") ? failure : reportNothing());
  const { json, exitCode } = await sandbox.runJson(["scan", ...sandbox.flags]);
  expect(exitCode).toBe(2);
  expect(json.skills[0]).toMatchObject({ verdict: "INCOMPLETE", passed: false, error: { code } });
  expect(await sandbox.listCodes()).toEqual(["not-scanned", "cleared"]);
  expect((await sandbox.run(["trust", "a", "--yes", ...sandbox.flags])).exitCode).toBe(2);

  sandbox.model.answer = reportNothing;
  sandbox.prompts.length = 0;
  expect((await sandbox.run(["scan", ...sandbox.flags])).exitCode).toBe(0);
  expect(sandbox.prompts).toHaveLength(1);
});

test("an unavailable provider gets one request, and leaves earlier clears in force", async () => {
  const sandbox = await createModelSandbox();
  for (const name of ["a", "b", "c"]) sandbox.addSkill(`.claude/skills/${name}`);
  await sandbox.run(["scan"]);
  sandbox.model.answer = () => ({ status: 401 });
  expect((await sandbox.run(["scan", ...sandbox.flags])).exitCode).toBe(2);
  expect(sandbox.prompts).toHaveLength(1);
  expect(await sandbox.listCodes()).toEqual(["cleared", "cleared", "cleared"]);
});

test("a plan shows the review, and its confirmation sends no request", async () => {
  const sandbox = await createModelSandbox();
  const source = sandbox.addSkill("source/notes", { body: NOTE_LINE });
  const { stdout } = await sandbox.run(["install", source, ...sandbox.flags]);
  expect(stdout).toContain(`(untrusted text): ${SUMMARY}`);
  expect(stdout).toContain(`(untrusted text): ${REASON}`);
  expect((await sandbox.run(["install", "--confirm", /INSTALL \w{16}/.exec(stdout)[0]])).exitCode).toBe(0);
  expect(sandbox.prompts).toHaveLength(1);
  sandbox.requireReview();
  expect(await sandbox.listCodes()).toEqual(["cleared"]);
});

test("a blocker from an audit stops a later install without --llm", async () => {
  const sandbox = await createModelSandbox();
  const source = sandbox.addSkill("source/notes", { body: BLOCKER_LINE });
  await sandbox.run(["audit", source, ...sandbox.flags]);
  expect((await sandbox.runJson(["install", source])).json.planId).toBeNull();
});

test("verify ignores a committed llm clear", async () => {
  const sandbox = await createModelSandbox();
  sandbox.addSkill(SKILL, { body: BLOCKER_LINE });
  await execa("git", ["init", "-q"], { cwd: sandbox.project, env: sandbox.env, extendEnv: false });
  sandbox.model.answer = reportNothing;
  await sandbox.run(["scan", SKILL, "--record", ".agents/skills.trust.json", ...sandbox.flags]);
  expect((await sandbox.run(["verify", ...sandbox.flags])).exitCode).toBe(0);
  rmSync(sandbox.environment.dataDir, { recursive: true });
  sandbox.model.answer = reportMarkedLines;
  expect((await sandbox.runJson(["verify", ...sandbox.flags])).json.skills[0].code).toBe("rejected");
});

test.each(["text", "json", "markdown", "html", "sarif"])(
  "the %s report has the model's text only outside an agent's shell",
  async (format) => {
    const sandbox = await createModelSandbox();
    sandbox.addSkill(SKILL, { body: BLOCKER_LINE });
    const args = ["scan", "--format", format, ...sandbox.flags];
    expect((await sandbox.run(args)).stdout).toContain(REASON);
    const { stdout, stderr, exitCode } = await sandbox.run(args, { env: { CLAUDECODE: "1" } });
    expect(exitCode).toBe(1);
    expect(stdout + stderr).not.toContain("canary");
  },
);

test("the guard withholds a skill that awaits the model, and asks before an agent chooses a provider", async () => {
  const sandbox = createGuardSandbox();
  sandbox.addSkill(SKILL);
  await sandbox.scan(SKILL);
  await sandbox.startSession();
  expect(await sandbox.callSkill("notes")).toBeUndefined();
  sandbox.write({ [sandbox.environment.configFile]: '{"llm": {"provider": "codex"}}' });
  expect(await sandbox.callSkill("notes")).toMatch(/^deny: .*llm engine is required.*skilltrust scan$/);
  expect(await sandbox.callTool("Bash", { command: "skilltrust audit a/b --llm-url http://localhost" })).toMatch(
    /^ask/,
  );
});

test("an edit of own work does not inherit a vouch before the required review", async () => {
  const sandbox = await createModelSandbox();
  sandbox.requireReview();
  sandbox.addSkill(SKILL, { body: NOTE_LINE, frontmatter: BROAD_TOOLS });
  await sandbox.run(["trust", SKILL, "--mine", "--yes"]);
  sandbox.addSkill(SKILL, { body: `${NOTE_LINE}\nThen sort the rows.`, frontmatter: BROAD_TOOLS });
  await sandbox.run(["scan", "--no-llm"]);
  expect(await sandbox.listCodes()).toEqual(["needs-review"]);
  await sandbox.run(["scan"]);
  expect(await sandbox.listCodes()).toEqual(["vouched"]);
});
