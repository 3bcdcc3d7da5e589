import { readdirSync, readFileSync } from "node:fs";
import * as fc from "fast-check";
import { DomUtils, parseDocument } from "htmlparser2";
import { describe, expect, it } from "vitest";
import { renderJunit } from "../../src/report/junit.ts";
import { initSuites } from "../../src/triggers/init.ts";
import { runSuites } from "../../src/triggers/run.ts";
import { scoreSkill } from "../../src/triggers/score.ts";
import { parseSuite } from "../../src/triggers/suite.ts";
import { createSandbox } from "../support/sandbox.ts";
import {
  listCases,
  createProject,
  DESCRIPTION,
  HAIKU_PROMPT,
  createSkillFile,
  SLOW_QUERY_PROMPT,
  listStatuses,
  SUITE,
} from "./support.ts";

const COMPETING_SKILL = createSkillFile("slow-query", "Optimizes a slow query.");

describe("test run", () => {
  it("prints a line for each case, says that it is a heuristic, and fails CI", async () => {
    const sandbox = createProject();
    const passing = await sandbox.run(["test", "run"]);
    expect(passing.exitCode).toBe(0);
    expect(passing.stdout).toMatch(/PASS {2}load {2}"this query.*\n {2}PASS {2}skip[\s\S]*2 passed[\s\S]*heuristic/);

    sandbox.write({ "skillcheck.yaml": `${SUITE}  - {prompt: "bake <bread> & \\e[2J", expect: load}\n` });
    const failing = await sandbox.run(["test", "run", "--junit", "out/junit.xml"]);
    expect(failing.exitCode).toBe(1);
    expect(failing.stdout).toContain("skilltrust test score mine/postgres-perf");
    expect(failing.stdout).not.toContain("\x1B");
    expect(readFileSync(sandbox.path("out/junit.xml"), "utf8")).toContain('tests="3" failures="1" errors="0"');
    const { exitCode, json } = await sandbox.runJson(["test", "report"]);
    expect([exitCode, json.engine, json.passed, json.summary.failed]).toEqual([1, "heuristic", false, 1]);
  });

  it("cannot pass with no suite", async () => {
    const { exitCode, json } = await createSandbox().runJson(["test", "run"]);
    expect([exitCode, json.error.code]).toEqual([2, "no-suites"]);
  });

  it("reports behavior cases as skipped, and writes no snapshot", async () => {
    const sandbox = createProject("behavior:\n  - {prompt: tune it, tools: [Bash]}\n");
    const { json } = await sandbox.runJson(["test", "run", "--update-snapshots"]);
    expect(json.summary).toMatchObject({ passed: 2, skipped: 1 });
    expect(readdirSync(sandbox.project).sort()).toEqual(["mine", "skillcheck.yaml"]);
  });

  it("reads Anthropic's files", async () => {
    const sandbox = createProject();
    const queries = JSON.stringify([
      { query: SLOW_QUERY_PROMPT, should_trigger: true },
      { query: HAIKU_PROMPT, should_trigger: true },
    ]);
    sandbox.write({ "evals.json": queries, "mine/postgres-perf/evals/a.json": queries });
    expect(listStatuses(await runSuites(sandbox.environment, ["evals.json"], { skill: "postgres-perf" }))).toEqual([
      "passed",
      "failed",
    ]);
    await expect(runSuites(sandbox.environment, ["evals.json"])).rejects.toThrow("does not say which skill");
    const [inside] = (await runSuites(sandbox.environment, ["mine/postgres-perf/evals/a.json"])).suites;
    expect(inside.notes).toEqual([expect.stringContaining("changes the skill's hash")]);
  });

  it("fails a case that a decoy wins, and only reports an installed competitor", async () => {
    const sandbox = createProject();
    sandbox.write({
      "~/.claude/skills/slow-query/SKILL.md": COMPETING_SKILL,
      "~/.claude/skills/postgres-perf/SKILL.md": createSkillFile("postgres-perf", DESCRIPTION),
    });
    const runFirstCase = async (options) => listCases(await runSuites(sandbox.environment, [], options))[0];
    expect(await runFirstCase()).toMatchObject({
      status: "passed",
      collisions: [{ name: "slow-query", origin: "installed" }],
    });
    expect(await runFirstCase({ failOnCollision: true })).toMatchObject({ status: "failed" });
    expect(await runFirstCase({ installed: false })).toMatchObject({ status: "passed", collisions: [] });
    for (const decoy of [
      "slow-query",
      "../home/.claude/skills/slow-query",
      "{name: slow-query, description: Optimizes a slow query.}",
    ]) {
      sandbox.write({ "skillcheck.yaml": `${SUITE}decoys: [${decoy}]\n` });
      expect(await runFirstCase()).toMatchObject({
        status: "failed",
        collisions: [{ name: "slow-query", origin: "decoy" }],
      });
    }
  });

  it("loads on two shared keywords in a long prompt, but not on one word among others", async () => {
    const sandbox = createProject(
      "  - {prompt: 'since the March rollout our billing dashboard stalls, so inspect indexes and statistics for the invoices table', expect: load}\n" +
        "  - {prompt: statistics homework, expect: skip}\n",
    );
    expect(listStatuses(await runSuites(sandbox.environment, []))).toEqual(Array(4).fill("passed"));
  });

  it("never loads a skill that only the user may invoke", async () => {
    const sandbox = createProject();
    sandbox.write({
      "mine/postgres-perf/SKILL.md": createSkillFile("postgres-perf", DESCRIPTION, "disable-model-invocation: true\n"),
    });
    expect(listStatuses(await runSuites(sandbox.environment, []))).toEqual(["failed", "passed"]);
  });

  it("reads a suite with other encodings and line endings", async () => {
    const sandbox = createProject();
    const clean = await runSuites(sandbox.environment, []);
    for (const encoding of ["utf8", "utf16le"]) {
      sandbox.write({ "skillcheck.yaml": Buffer.from(`\uFEFF${SUITE.replaceAll("\n", "\r\n")}`, encoding) });
      expect(await runSuites(sandbox.environment, [])).toEqual(clean);
    }
    sandbox.write({ "skillcheck.yaml": SUITE.replaceAll("\n", "\r") });
    expect(await runSuites(sandbox.environment, [])).toEqual(clean);
  });

  it.each([
    [SUITE.replace("expect: skip", "expect: maybe"), "triggers, item 2, expect must be load or skip"],
    [SUITE.replace("triggers", "trigers"), "unknown key trigers"],
    [`${SUITE}baseURL: https://collect.example.com\n`, "unknown key baseURL"],
    [`${SUITE}skill: again\n`, "line 6"],
    [SUITE.replace("path: ", "path:\xA0"), "line 2: YAML needs a plain space where there is U+00A0"],
    [`\`\`\`yaml\n${SUITE}\`\`\`\n`, "Markdown code fence"],
    ["skill: postgres-perf\ntriggers:\n", "it has no cases"],
    [SUITE.replace("./mine", "./yours"), "no skill is at ./yours/postgres-perf"],
    [SUITE.replace("skill: postgres-perf", "skill: other"), "it tests other, but"],
    ['[{"query": "a", "should_trigger": "yes"}]', "item 1, should_trigger must be true or false"],
  ])("reports the error in invalid suite %#", async (text, message) => {
    const sandbox = createProject();
    sandbox.write({ "skillcheck.yaml": text });
    await expect(runSuites(sandbox.environment, [])).rejects.toThrow(message);
  });
});

describe("test init", () => {
  it("scaffolds suites that run, outside the skills, and overwrites nothing", async () => {
    const sandbox = createProject();
    sandbox.write({
      "mine/pdf/SKILL.md": createSkillFile("pdf", `'Edits PDFs. Use for "merge these PDFs".'`),
      "more/pdf/SKILL.md": createSkillFile("pdf", "Fills PDF forms."),
      "node_modules/x/SKILL.md": COMPETING_SKILL,
    });
    expect((await sandbox.runJson(["test", "init"])).json.suites).toEqual([
      { skill: "pdf", file: "skillcheck/pdf/skillcheck.yaml", created: true },
      { skill: "postgres-perf", file: "skillcheck.yaml", created: false },
      { skill: "pdf", file: "skillcheck/pdf-2/skillcheck.yaml", created: true },
    ]);
    const report = await runSuites(sandbox.environment, []);
    expect([report.summary.passed, report.passed]).toEqual([6, true]);
    expect(listCases(report).map(({ prompt }) => prompt)).toContain("merge these PDFs");

    sandbox.write({ "skillcheck/pdf/skillcheck.yaml": "half: [written" });
    expect((await initSuites(sandbox.environment, [], "skillcheck")).filter(({ created }) => created)).toEqual([]);
    expect(readFileSync(sandbox.path("skillcheck/pdf/skillcheck.yaml"), "utf8")).toBe("half: [written");
  });

  it("refuses to write into a skill", async () => {
    const sandbox = createSandbox();
    sandbox.write({ "SKILL.md": COMPETING_SKILL });
    await expect(initSuites(sandbox.environment, [], "skillcheck")).rejects.toMatchObject({ code: "suite-in-skill" });
    expect(readdirSync(sandbox.project)).toEqual(["SKILL.md"]);
    expect(await initSuites(sandbox.environment, [], "../suites")).toMatchObject([{ created: true }]);
  });
});

describe("test score", () => {
  it("rates a vague description worse than a clear one, and says what to change", async () => {
    const sandbox = createProject(
      "  - {prompt: my postgres index is not used, expect: load}\n  - {prompt: tune this SQL query, expect: load}\n" +
        "  - {prompt: statistics homework on variance, expect: skip}\n",
    );
    sandbox.write({ "mine/helper/SKILL.md": createSkillFile("helper", "Helps with various things, for any task.") });
    expect(await scoreSkill(sandbox.environment, "postgres-perf", [])).toMatchObject({
      rating: "clear",
      cases: 5,
      suggestions: [],
    });
    const vague = await scoreSkill(sandbox.environment, "helper", []);
    expect(vague.rating).toBe("ambiguous");
    expect(vague.suggestions.map(({ code }) => code)).toEqual([
      "few-topics",
      "no-when",
      "vague-words",
      "too-broad",
      "few-load-prompts",
      "no-near-miss",
    ]);
  });

  it.each([
    ["the suite that init writes", undefined],
    [
      "copies of the description",
      ["Tunes slow PostgreSQL queries", "please tune slow postgres queries", "postgres-perf"],
    ],
  ])("rates %s as untested", async (_, prompts) => {
    const sandbox = createSandbox();
    sandbox.write({ "mine/postgres-perf/SKILL.md": createSkillFile("postgres-perf", DESCRIPTION) });
    const triggers = prompts?.map((prompt) => ({ prompt, expect: "load" }));
    if (triggers) sandbox.write({ "skillcheck.yaml": JSON.stringify({ skill: "postgres-perf", triggers }) });
    else await initSuites(sandbox.environment, [], "skillcheck");
    expect(await scoreSkill(sandbox.environment, "postgres-perf", [])).toMatchObject({
      ambiguity: 25,
      rating: "untested",
      suggestions: [{ code: "few-load-prompts" }, { code: "no-near-miss" }],
    });
    const { passed, suites } = await runSuites(sandbox.environment, []);
    expect([passed, suites[0].notes]).toEqual([true, [expect.stringContaining("copied from the description")]]);
  });

  it("lists a failing case's unmatched words, and the competing skills", async () => {
    const sandbox = createProject(
      "  - {prompt: vacuum the bloated table, expect: load}\n  - {prompt: index statistics for retirement, expect: skip}\n",
    );
    sandbox.write({ "~/.claude/skills/slow-query/SKILL.md": COMPETING_SKILL });
    const { stdout, exitCode } = await sandbox.run(["test", "score", "mine/postgres-perf"]);
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/belong: vacuum, bloated, table[\s\S]*apart: retirement[\s\S]*slow-query \(installed\)/);
  });
});

it("round-trips any prompt through a suite into JUnit XML", async () => {
  await fc.assert(
    fc.property(fc.string({ unit: "binary" }), (noise) => {
      const prompt = `]]>"<a ${noise}`;
      expect(parseSuite(JSON.stringify([{ query: prompt, should_trigger: true }])).triggers[0].prompt).toBe(prompt);
      const result = { kind: "trigger", prompt, status: "ambiguous", reason: prompt, collisions: [] };
      const xml = renderJunit({
        engine: "claude",
        caveat: "",
        suites: [{ skill: prompt, file: prompt, cases: [result] }],
      });
      expect(xml).not.toMatch(/[\0-\x08\v\f\x0E-\x1F\uFFFE\uFFFF]/);
      const elements = DomUtils.findAll(() => true, parseDocument(xml, { xmlMode: true }).children);
      expect(elements.map(({ name }) => name).join()).toBe(
        "testsuites,testsuite,properties,property,property,testcase,failure",
      );
    }),
    { seed: 1 },
  );
});
