import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { renderScanText } from "../../src/report/scan-text.ts";
import { BROAD_TOOLS, createSandbox } from "../support/sandbox.ts";

const BLOCK_REASON = "blocked by the trust record: a person blocked it";
const CAUTION_REASON = "CAUTION from builtin, and no one has vouched for it";
const RECORD = ["--record", ".agents/skills.trust.json"];

const getLeadingText = {
  text: (output) => output.split("\n\n")[0],
  markdown: (output) => output.split("\n\n", 2).join("\n"),
  html: (output) => /<main[^>]*>\s*<header>(.*?)<\/header>/s.exec(output)[1],
  sarif: (output) => JSON.parse(output).runs[0].invocations[0].toolExecutionNotifications[0].message.text,
};

describe.each([
  ["scan", ["scan", "skills"]],
  ["audit", ["audit", "./skills"]],
  ["verify", ["verify"]],
])("%s", (_, command) => {
  test("every format leads with the number of skills that will not load, and the reasons", async () => {
    const { addSkill, run, path } = createSandbox();
    addSkill("skills/blocked");
    addSkill("skills/cleared");
    addSkill("skills/broad", { frontmatter: BROAD_TOOLS });
    execFileSync("git", ["init", "-q"], { cwd: path(".") });
    await run(["scan", "skills", ...RECORD]);
    await run(["block", "skills/blocked", "--yes", ...RECORD]);
    const render = async (format) => (await run([...command, ...RECORD, "--format", format])).stdout;

    for (const [format, getText] of Object.entries(getLeadingText)) {
      expect(getText(await render(format)), format).toMatch(
        new RegExp(`2 of 3 skills will not load.*1 skill: ${BLOCK_REASON}.*1 skill: ${CAUTION_REASON}`, "s"),
      );
    }
    expect(Object.entries(JSON.parse(await render("json")))[0]).toEqual([
      "withheld",
      {
        count: 2,
        total: 3,
        reasons: [
          { code: "blocked-by-hand", reason: BLOCK_REASON, count: 1 },
          { code: "needs-review", reason: CAUTION_REASON, count: 1 },
        ],
      },
    ]);
  });
});

test("a passing scan in which every skill is CAUTION says that none will load", async () => {
  const { addSkill, run } = createSandbox();
  addSkill("broad", { frontmatter: BROAD_TOOLS });
  const { stdout, exitCode } = await run(["scan", "broad", "--format", "markdown"]);
  expect([exitCode, stdout.split("\n")[0]]).toEqual([0, "## skilltrust: 1 of 1 skill will not load"]);
});

test("a skill with no finding is green only while it loads", async () => {
  const { addSkill, run } = createSandbox();
  addSkill("demo");
  const scan = async (format) => (await run(["scan", "demo", "--format", format])).stdout;
  const findGreen = async () => [
    renderScanText(JSON.parse(await scan("json")), { colorize: (color, text) => `<${color}>${text}` }).includes(
      "<green>",
    ),
    /class="[^"]*success/.test(await scan("html")),
  ];

  expect(await findGreen()).toEqual([true, true]);
  await run(["block", "./demo", "--yes"]);
  expect(await findGreen()).toEqual([false, false]);
  expect(await scan("markdown")).toContain("### BLOCKED `demo`");
});
