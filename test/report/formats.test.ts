import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { gzipSync } from "node:zlib";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { Parser } from "htmlparser2";
import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { NO_COLOR } from "../../src/report/color.ts";
import { FORMATS } from "../../src/report/formats.ts";
import { createContent } from "../../src/skill/memory-tree.ts";
import { SCAN_LIMITS } from "../../src/trust/scan-report.ts";
import { portableSha256 } from "../../src/util/sha256.ts";
import { BROAD_TOOLS, createSandbox, HARMFUL_BODY } from "../support/sandbox.ts";

const schemaFile = createRequire(import.meta.url).resolve("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(
  JSON.parse(readFileSync(schemaFile, "utf8")),
);

function parseValidRun(text) {
  const log = JSON.parse(text);
  validate(log);
  expect(validate.errors).toBeNull();
  return log.runs[0];
}

const createFinding = (fields = {}) => ({
  ...{ id: "yara:1", rule: "yara", severity: "blocker", file: "SKILL.md", line: 1 },
  ...{ message: "Flagged", text: "words", accepted: false, ...fields },
});

const createSkill = (fields = {}) => ({
  ...{ name: "demo", path: "demo", hash: "sha256:00", kind: "skill", verdict: "REJECT", engines: {} },
  ...{ trusted: false, passed: false, status: "blocked", code: "rejected", reason: "blocked by the trust record" },
  ...{ findings: [], unscanned: [], notInterpreted: [], notAssessed: [], capabilities: [], hosts: [], tools: [] },
  ...fields,
});

function renderReport(format, skills, { files = undefined, warnings = [], shadowing = [], ...context } = {}) {
  const summary = { REJECT: skills.length, INCOMPLETE: 0, CAUTION: 0, "NO-BLOCKER-FOUND": 0 };
  const report = {
    version: "1.0.0",
    rules: 1,
    passed: false,
    summary,
    skills,
    shadowing,
    warnings,
    notAssessed: SCAN_LIMITS,
  };
  const readContent = () => files && createContent(files, portableSha256);
  return FORMATS[format](report, { colorize: NO_COLOR, cwdInRepository: ".", readContent, ...context });
}

const HOSTILE = "`` ` <img src=x> \"' onx=1 [a](https://a.example) | @all\n# x\x1b\u202e</script>{0}";

function renderHostile(format) {
  const unscannedFiles = [{ file: HOSTILE, reason: HOSTILE }];
  const texts = Object.fromEntries(["notAssessed", "capabilities", "hosts", "tools"].map((key) => [key, [HOSTILE]]));
  const override = { originalSeverity: "note", reason: HOSTILE, file: HOSTILE };
  const findings = [createFinding({ file: HOSTILE, message: HOSTILE, text: HOSTILE, decoded: HOSTILE, override })];
  const hostile = createSkill({
    name: HOSTILE,
    path: HOSTILE,
    reason: HOSTILE,
    signature: { by: HOSTILE, at: "2026-01-02T00:00:00Z", reason: HOSTILE },
    policy: { file: HOSTILE, entry: "deny.names", pattern: HOSTILE },
    findings,
    unscanned: unscannedFiles,
    notInterpreted: unscannedFiles,
    ...texts,
  });
  return renderReport(format, [hostile], { warnings: [HOSTILE], shadowing: [{ name: HOSTILE, paths: [HOSTILE] }] });
}

describe.each(["sarif", "markdown", "html"])("%s", (format) => {
  test("lists what was not assessed, even without findings", async () => {
    expect(await renderReport(format, [])).toContain(SCAN_LIMITS[0]);
    const text = await renderReport(format, [
      createSkill({
        unscanned: [{ file: "tool", reason: "a compiled program" }],
        notInterpreted: [{ file: "logo.png", reason: "an image" }],
        notAssessed: ["prose in Thai"],
      }),
    ]);
    for (const expected of ["a compiled program", "logo.png", "prose in Thai"]) expect(text).toContain(expected);
  });

  test("names the policy entry that denies a skill, and suggests no command that the policy overrides", async () => {
    const policy = { file: "/etc/policy.yaml", entry: "deny.names", pattern: "crypto-*" };
    const skills = [createSkill({ code: "policy-denied", policy, findings: [createFinding()] })];
    for (const nextStep of [undefined, () => "Run: skilltrust trust ./demo"]) {
      const text = await renderReport(format, skills, { nextStep });
      for (const expected of ["deny.names: crypto-*", policy.file, "No vouch lifts a denial"])
        expect(text).toContain(expected);
      expect(text).not.toMatch(/skilltrust (?:trust|forget) \.\/demo/);
    }
  });

  test("says that a policy changed a finding's severity", async () => {
    const override = { originalSeverity: "caution", reason: "agents are sandboxed", file: "/etc/policy.yaml" };
    expect(await renderReport(format, [createSkill({ findings: [createFinding({ override })] })])).toContain(
      "rules.overrides in /etc/policy.yaml changed the severity from caution: agents are sandboxed",
    );
  });

  test("says who blocked a skill and why, even if it also has a blocker", async () => {
    const signature = { by: "security-team", at: "2026-01-02T00:00:00Z", reason: "Replaced by beta" };
    const skill = createSkill({ code: "blocked-by-hand", signature, findings: [createFinding()] });
    expect(await renderReport(format, [skill])).toMatch(/Blocked by.*security-team on 2026-01-02.*Replaced by beta/s);
  });

  test("contains no control or bidirectional character", async () => {
    expect(await renderHostile(format)).not.toMatch(/[\x1b\u202e]/);
  });
});

describe("SARIF", () => {
  const listLocations = ({ results }) =>
    results.map(({ locations: [{ physicalLocation: at }] }) => `${at.artifactLocation.uri}:${at.region.startLine}`);

  test("from a subdirectory, names files from the repository's root, and keeps fingerprints when lines move", async () => {
    const { addSkill, write, run, path } = createSandbox();
    write({ ".git/HEAD": "ref: refs/heads/main\n" });
    addSkill("apps/web/my skills/bad", { body: HARMFUL_BODY });
    addSkill("apps/web/my skills/broad", { frontmatter: BROAD_TOOLS });
    const scan = () => run(["scan", "web", "--format", "sarif"], { cwd: path("apps") });

    const { stdout, exitCode } = await scan();
    const before = parseValidRun(stdout);
    expect(exitCode).toBe(1);
    expect(listLocations(before)[0]).toBe("apps/web/my%20skills/bad/SKILL.md:6");
    const severities = before.results.map(({ level, ruleId, ruleIndex }) => {
      const rule = before.tool.driver.rules[ruleIndex];
      expect(rule.id).toBe(ruleId);
      expect(rule.properties.tags).toEqual(["security", expect.stringMatching(/AST\d\d$/)]);
      return `${level} ${rule.properties["security-severity"]}`;
    });
    expect([severities[0], severities.at(-1)]).toEqual(["error 8.0", "warning 5.0"]);

    addSkill("apps/web/my skills/bad", { body: `One more line.\n\n${HARMFUL_BODY}` });
    const after = parseValidRun((await scan()).stdout);
    expect(listLocations(after)[0]).toBe("apps/web/my%20skills/bad/SKILL.md:8");
    expect(after.results[0].partialFingerprints).toEqual(before.results[0].partialFingerprints);
  });

  test("points at real files for members, commands and whole skills", async () => {
    const skills = [
      createSkill({
        findings: [createFinding({ file: "a!/b.gz!/b", line: 7 }), createFinding({ file: "a!/c.md", line: 3 })],
      }),
      createSkill({
        kind: "command",
        path: "../commands/x.md",
        findings: [createFinding({ file: "x.md", line: null })],
      }),
      createSkill({ path: ".", verdict: "NO-BLOCKER-FOUND", code: "blocked-by-hand" }),
    ];
    const files = { "skill.md": "", "a!/b.gz": gzipSync("b"), "a!/c.md": "" };
    const run = parseValidRun(await renderReport("sarif", skills, { files, cwdInRepository: "sub" }));
    expect(listLocations(run)).toEqual([
      "sub/demo/a!/b.gz:1",
      "sub/demo/a!/c.md:3",
      "commands/x.md:1",
      "sub/skill.md:1",
    ]);
    expect(run.results[0].message.text).toContain("at a!/b.gz!/b:7");
    expect(run.results[3]).toMatchObject({ ruleId: "untrusted", level: "error" });
  });

  test("a file that the skill lacks is reported on its entry file", async () => {
    const unscanned = [{ file: "run.sh", reason: "missing" }];
    const run = parseValidRun(await renderReport("sarif", [createSkill({ unscanned })], { files: { "SKILL.md": "" } }));
    expect([listLocations(run), run.results[0].message.text]).toEqual([
      ["demo/SKILL.md:1"],
      "demo, at run.sh: Not scanned: missing",
    ]);
  });

  test("omits and counts what a person accepted or vouched for, since GitHub ignores suppressions", async () => {
    const vouched = { passed: true, trusted: true, status: "trusted", code: "vouched" };
    const skills = [
      createSkill({ ...vouched, findings: [createFinding({ severity: "caution" })] }),
      createSkill({ findings: [createFinding({ accepted: true }), createFinding({ id: "yara:2" })] }),
    ];
    const run = parseValidRun(await renderReport("sarif", skills));
    expect(run.results.map(({ properties }) => properties.id)).toEqual(["yara:2"]);
    expect(run.properties.omitted.accepted).toBe(2);
    expect(run.invocations[0].toolExecutionNotifications[1].message.text).toContain("Left out: 2 results");
  });

  test("keeps the 5,000 most severe results, one of each skill first, and counts the rest", async () => {
    const createFindings = (count, severity) =>
      Array.from({ length: count }, (_, index) => createFinding({ id: `${severity}:${index}`, severity }));
    const skills = [
      createSkill({
        name: "noisy",
        findings: [...createFindings(21_000, "caution"), ...createFindings(5000, "blocker")],
      }),
      createSkill({ name: "other", findings: createFindings(1, "blocker") }),
    ];
    const { results, properties, invocations } = JSON.parse(await renderReport("sarif", skills)).runs[0];
    expect(results.map(({ level }) => level)).toEqual(Array(5000).fill("error"));
    expect(results.at(-1).properties.skill).toBe("other");
    expect(properties.omitted.overLimit).toEqual({ error: 1, warning: 21_000, note: 0 });
    expect(invocations[0].toolExecutionNotifications[1].message.text).toContain("Left out: 1 error, 21,000 warnings");
  });

  test("a skill's text creates no link or placeholder", async () => {
    const { text } = parseValidRun(await renderHostile("sarif")).results[0].message;
    expect(text).toContain("\\[a\\](");
    expect(text).toContain("{{0}}");
  });
});

describe("Markdown", () => {
  test("renders the summary, then each skill", async () => {
    expect(await renderReport("markdown", [createSkill({ findings: [createFinding({ decoded: "plain" })] })]))
      .toMatchInlineSnapshot(`
        "## skilltrust: 1 of 1 skill will not load

        - 1 skill: blocked by the trust record

        1 skill, scanned by skilltrust 1.0.0 with rules 1: the gate failed.

        | REJECT | INCOMPLETE | CAUTION | NO-BLOCKER-FOUND |
        | --: | --: | --: | --: |
        | 1 | 0 | 0 | 0 |

        ### REJECT \`demo\`

        \`demo\`: blocked by the trust record.

        - **blocker** \`yara\` at \`SKILL.md:1\`: Flagged
          - \`words\`
          - decoded: \`plain\`

        If a finding is real, do not use the skill: delete it, or fix the flagged lines and scan it again. If an agent has already run it, rotate the credentials that it could read.

        If it is installed, this moves it to a backup: \`skilltrust remove ./demo\`

        If it is a false positive, replace … with your reason and run: \`skilltrust trust ./demo --accept yara:1 --reason "…"\`

        ### Not assessed

        - intent in prose
        - whatever a skill fetches or installs when it runs
        - harm that no rule describes"
      `);
  });

  test("a skill's text stays inside code spans", async () => {
    const page = new MarkdownIt({ html: true, linkify: true }).render(await renderHostile("markdown"));
    expect(page).toContain("@all");
    expect(page.replace(/<code>[^<]*<\/code>/g, "")).not.toMatch(/@all|img|a\.example|<h1/);
  });

  test("long lists are truncated without --verbose, but blockers never are", async () => {
    const findings = ["blocker", "caution"].flatMap((severity) => Array(25).fill(createFinding({ severity })));
    const countLabels = async (verbose) => {
      const text = await renderReport("markdown", [createSkill({ findings })], { verbose });
      return ["**blocker**", "**caution**"].map((label) => text.split(label).length - 1);
    };
    expect([await countLabels(false), await countLabels(true)]).toEqual([
      [25, 20],
      [25, 25],
    ]);
  });
});

describe("HTML", () => {
  test("a skill's text creates no element or attribute", async () => {
    const names = [];
    new Parser({ onopentag: (name, attributes) => names.push(name, ...Object.keys(attributes)) }).end(
      await renderHostile("html"),
    );
    expect(names.filter((name) => /^(?:img|a|script|on.*)$/.test(name))).toEqual(["script"]);
  });

  test("shows the lines around a finding, inside an archive too, with secrets masked", async () => {
    const lines = [
      "too far -----BEGIN PRIVATE KEY-----",
      "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7",
      'password = "hunter two"',
      "matched line",
      "after it",
    ];
    const files = { "a.gz": gzipSync(lines.join("\r\n")), ".env": "A=private\nB=x" };
    const findings = [createFinding({ file: "a.gz!/a", line: 4 }), createFinding({ file: ".env", line: 2 })];
    const page = await renderReport("html", [createSkill({ findings })], { files });
    for (const shown of ["password = &#34;[masked", "matched line", "after it"]) expect(page).toContain(shown);
    for (const hidden of ["too far", "hunter", "MIIEvQ", "A=private"]) expect(page).not.toContain(hidden);
  });

  test("falls back to the finding's excerpt when the file has changed", async () => {
    expect(await renderReport("html", [createSkill({ findings: [createFinding({ text: "as scanned" })] })])).toContain(
      "as scanned",
    );
  });
});
