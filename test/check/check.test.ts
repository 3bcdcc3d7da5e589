import { createHash } from "node:crypto";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkFile, DEFAULT_POLICY } from "../../src/check/index.ts";
import { findUrls, isPinned } from "../../src/check/sources.ts";
import { portableSha256 } from "../../src/util/sha256.ts";

const createSkillFile = (yaml, body = "# Title\n\nFirst words.\n\nMore.\n") => `---\n${yaml}\n---\n${body}`;
const VALID = "name: demo\ndescription: Does things.";
const getCodes = (issues) => issues.map(({ code }) => code);

function checkText(text, { fileName = "SKILL.md", directoryName = "demo", directory, ...policy } = {}) {
  const input = { path: fileName, fileName, directoryName, bytes: Buffer.from(text), directory };
  return checkFile(input, { ...DEFAULT_POLICY, ...policy }, portableSha256);
}

describe("validator", () => {
  const skill = { name: "demo", description: "Does things.", modelInvocable: true, userInvocable: true };

  test.each([
    ["LF", createSkillFile(VALID)],
    ["CRLF", createSkillFile(VALID).replaceAll("\n", "\r\n")],
    ["blanks after the fences", createSkillFile(VALID).replaceAll("---", "--- \t")],
    ["a byte-order mark", `\uFEFF${createSkillFile(VALID)}`],
    ["no body", `---\n${VALID}\n---`],
  ])("passes %s", (_, text) => {
    const result = { ok: true, skill, errors: [], repairs: [] };
    expect(checkText(text, { failOnRepair: true })).toMatchObject({
      status: "passed",
      sha256: createHash("sha256").update(text).digest("hex"),
      strict: result,
      lenient: result,
      specDepartures: [],
    });
  });

  test.each([
    ["no-frontmatter", "# Title\nFirst\nwords.\n\nMore.", { name: "demo", description: "First words." }],
    ["missing-name", createSkillFile("description: x"), { name: "demo" }],
    ["invalid-name", createSkillFile("name: My Skill\ndescription: x"), { name: "demo" }],
    ["invalid-name", createSkillFile("name: a--b\ndescription: x"), { name: "demo" }],
    ["invalid-name", createSkillFile(`name: ${"a".repeat(65)}\ndescription: x`), { name: "demo" }],
    ["invalid-name", createSkillFile("name: [a]\ndescription: x"), { name: "demo" }],
    ["missing-description", createSkillFile("name: demo"), { description: "First words." }],
    ["invalid-description", createSkillFile("name: demo\ndescription:\n  a: b"), { description: "First words." }],
    ["misspelt-key", createSkillFile(`${VALID}\ndisableModelInvocation: true`), { modelInvocable: false }],
    ["misspelt-key", createSkillFile(`${VALID}\nuser-invokable: false`), { userInvocable: false }],
    [
      "unquoted-colon",
      createSkillFile("name: demo\ndescription: Use when: x\n  or y"),
      { description: "Use when: x or y" },
    ],
  ])("%s is rejected, repaired by --lenient, and rejected again by --fail-on-repair: %#", (code, text, fields) => {
    const { status, strict, lenient } = checkText(text);
    expect([status, strict.skill, strict.errors[0].code]).toEqual(["rejected", null, code]);
    expect(lenient.skill).toMatchObject(fields);
    expect(lenient.repairs[0].code).toBe(code);
    expect(checkText(text, { mode: "lenient" }).status).toBe("passed");
    expect(checkText(text, { mode: "lenient", failOnRepair: true }).status).toBe("rejected");
  });

  test.each([
    ["invalid-yaml", createSkillFile("name: demo\ndescription: [open"), 4],
    ["invalid-yaml", createSkillFile("name: demo\ndescription: x\n  disable-model-invocation: true"), 3],
    ["unindented-line", createSkillFile(`${VALID}\nand more`), 4],
    ["invalid-character", createSkillFile("name: demo\ndescription:\xA0x"), 3],
    ["invalid-character", createSkillFile(`${VALID}\x1b[0m`), 3],
    ["duplicate-key", createSkillFile(`${VALID}\nname: other`), 4],
    ["not-a-mapping", createSkillFile("- a"), 2],
    ["unclosed", `---\n${VALID}\n\nBody`, 1],
    ["misplaced", `\n${createSkillFile(VALID)}`, 1],
    ["misplaced", createSkillFile(VALID).replaceAll("\n", "\r"), 1],
    ["too-complex", createSkillFile(`${VALID}\na: &a [*a]`), 2],
    ["invalid-invocation", createSkillFile(`${VALID}\ndisable-model-invocation: maybe`), 4],
    ["missing-description", createSkillFile("name: demo", ""), null],
  ])("%s is rejected in both modes: %#", (code, text, line) => {
    const { strict, lenient } = checkText(text);
    expect(strict.errors).toMatchObject([{ code, line }]);
    expect(lenient.errors).toMatchObject([{ code, line }]);
  });

  test("a flat file falls back to its own name", () => {
    expect(checkText("Words", { fileName: "Code Review.md" }).lenient.skill.name).toBe("code-review");
  });

  test("both modes coerce numbers and booleans, with no repair", () => {
    const { status, strict, specDepartures } = checkText(createSkillFile("name: 12\ndescription: true"), {
      directoryName: "12",
      failOnRepair: true,
    });
    expect([status, strict.skill.name, strict.skill.description]).toEqual(["passed", "12", "true"]);
    expect(getCodes(specDepartures)).toEqual(["not-text", "not-text"]);
  });

  test("both modes cut a long description at 1,024 code points, as a repair", () => {
    const text = (length) => createSkillFile(`name: demo\ndescription: ${"😀".repeat(length)}`);
    expect(checkText(text(1024), { failOnRepair: true }).status).toBe("passed");
    expect(checkText(text(1025)).strict).toMatchObject({
      skill: { description: "😀".repeat(1024) },
      repairs: [{ code: "long-description" }],
    });
    expect(checkText(text(1025), { failOnRepair: true }).status).toBe("rejected");
  });

  test("disabled invocation is valid, and stays disabled", () => {
    expect(checkText(createSkillFile(`${VALID}\ndisable-model-invocation: true`)).strict.skill.modelInvocable).toBe(
      false,
    );
  });

  test("names in other scripts pass", () => {
    expect(checkText(createSkillFile("name: навык-技能\ndescription: x")).status).toBe("passed");
  });

  test.each([
    ["not-utf8", Buffer.from([0x2d, 0xe9])],
    ["not-utf8", Buffer.from(createSkillFile(VALID), "utf16le")],
    ["too-large", createSkillFile(VALID).padEnd(128 * 1024 + 1)],
  ])("%s is an error", (code, bytes) => {
    expect(checkText(bytes)).toMatchObject({ status: "error", error: { code } });
  });

  test("lenient mode gives the same result for any input that strict mode accepts", async () => {
    const line = fc.constantFrom(
      ...VALID.split("\n"),
      "name: A",
      "x: a: b",
      "  y",
      "z",
      "userInvocable: no",
      "---",
      "",
    );
    await fc.assert(
      fc.property(fc.array(line, { maxLength: 4 }), fc.boolean(), (lines, valid) => {
        const { strict, lenient } = checkText(createSkillFile([valid ? VALID : "", ...lines].join("\n")));
        if (strict.ok) expect(lenient).toEqual(strict);
        else
          expect(getCodes([...lenient.errors, ...lenient.repairs])).toEqual(
            expect.arrayContaining(getCodes(strict.errors)),
          );
      }),
      { seed: 8, numRuns: 500 },
    );
  });
});

describe("non-blocking diagnostics", () => {
  test.each([
    ["name-mismatch", "name: other\ndescription: x"],
    ["unknown-field", `${VALID}\nmodel: x`],
    ["not-text", `${VALID}\nallowed-tools: [Read]`],
    ["compatibility-length", `${VALID}\ncompatibility: ${"x".repeat(501)}`],
    ["metadata-shape", `${VALID}\nmetadata:\n  version: 1`],
  ])("%s violates the specification, and passes", (code, yaml) => {
    expect(checkText(createSkillFile(yaml))).toMatchObject({ status: "passed", specDepartures: [{ code }] });
  });

  test.each([
    [`\uFEFF${createSkillFile(VALID)}`, "Codex and skills-ref skip a skill that starts with a byte-order mark"],
    [createSkillFile("name: demo\ndescription: Use when: x"), "strict YAML parsers (Copilot CLI, pi, skills-ref) skip"],
    [
      createSkillFile(`${VALID}\nand more\ndisable-model-invocation: true`),
      "every field is lost, disable-model-invocation included",
    ],
    [
      createSkillFile(`${VALID} --- x\ndisable-model-invocation: true`),
      "the rest of it is lost, disable-model-invocation included",
    ],
    [createSkillFile(`${VALID}\ndisableModelInvocation: true`), "agents ignore this spelling"],
    [createSkillFile(`${VALID}\ndisable-model-invocation: true`), "Codex, Gemini CLI and opencode 1 ignore"],
    [createSkillFile("description: x"), "Gemini CLI and opencode 1 skip a skill with no name"],
    ["Words", "Codex, Gemini CLI, Copilot CLI, opencode and pi skip"],
  ])("reports agent compatibility: %#", (text, message) => {
    expect(checkText(text).agentNotes).toContainEqual(
      expect.objectContaining({ message: expect.stringContaining(message) }),
    );
  });

  test("sources and tools are listed even when parsing fails, with secrets masked", () => {
    const text = createSkillFile(
      "description: [open\nallowed-tools: Bash(git add *), Read",
      "https://me:hunter2@a.example/x",
    );
    expect(checkText(text)).toMatchObject({
      status: "rejected",
      declaredTools: ["Bash(git add *)", "Read"],
      externalSources: ["https://me:[masked]@a.example/x"],
      unpinnedSources: ["https://me:[masked]@a.example/x"],
    });
  });

  test("lists a URL that is encoded with YAML escapes", () => {
    expect(checkText(createSkillFile(`${VALID}\nlicense: "\\x68ttps://a.example"`)).externalSources).toEqual([
      "https://a.example",
    ]);
  });
});

describe("a # in a value", () => {
  const listCommentNotes = (yaml) =>
    checkText(createSkillFile(`name: demo\n${yaml}`)).agentNotes.filter(({ code }) => code === "comment-in-value");

  test.each([
    ["description: Closes issue #7 when asked.", 3],
    ["description: Formats C# code\n  and closes issue #7 when asked.\r", 4],
    ["description:\n  Closes issue\t#7 when asked.", 4],
    ["description: #7 when asked.", 3],
    ["description: x\nwhen_to_use: For issue #7 when asked.", 4],
  ])("reports the lost text of %j", (yaml, line) => {
    expect(listCommentNotes(yaml)).toMatchObject([
      { line, message: expect.stringContaining('lost: "#7 when asked."') },
    ]);
  });

  test.each([
    "description: Formats C# and F# code.",
    'description: "Closes issue #7." # a comment',
    "description: >\n  Closes issue #7.",
    "description:\n  'Closes issue #7.'",
    "description: x\n  # a comment\nlicense: MIT # a comment",
  ])("reports nothing for %j", (yaml) => expect(listCommentNotes(yaml)).toEqual([]));
});

describe("upload services", () => {
  const createFiles = (fileCount, size = 1) =>
    Array.from({ length: fileCount }, (_, index) => ({ path: `f${index}`, size }));
  const ANTHROPIC = ["claude.ai", "Claude API"];

  test.each([
    ["reserved-word", "name: claude-demo\ndescription: x", [], ANTHROPIC],
    ["non-ascii-name", "name: démo\ndescription: x", [], [...ANTHROPIC, "gh skill publish"]],
    ["xml-tag", `${VALID} For <Button> props.`, [], ANTHROPIC],
    ["long-description", VALID + "x".repeat(1024), [], [...ANTHROPIC, "OpenAI API"]],
    ["not-text", "name: demo\ndescription: 12", [], [...ANTHROPIC, "skills add"]],
    ["unknown-field", `${VALID}\nargument-hint: x`, [], ANTHROPIC],
    ["tools-list", `${VALID}\nallowed-tools: [Read]`, [], ["gh skill publish"]],
    ["install-metadata", `${VALID}\nmetadata: {github-repo: x}`, [], ["gh skill publish"]],
    ["invalid-frontmatter", "name: demo", [], [...ANTHROPIC, "OpenAI API", "gh skill publish", "skills add"]],
    ["nested-skill", VALID, [{ path: "a/skill.md", size: 1 }], ["claude.ai", "OpenAI API"]],
    ["too-many-files", VALID, createFiles(201), ["claude.ai"]],
    ["large-skill", VALID, createFiles(30, 2 ** 20), ["Claude API"]],
    ["large-file", VALID, createFiles(1, 26 * 2 ** 20), ["OpenAI API"]],
  ])("reports %s", (code, yaml, files, services) => {
    const directoryName = /^name: (.*)/.exec(yaml)[1];
    expect(checkText(createSkillFile(yaml), { directoryName, directory: { files } }).uploadNotes).toMatchObject([
      { code, services },
    ]);
  });

  test("reports nothing for a comparison, 200 files, or a flat file", () => {
    const directory = { files: createFiles(200) };
    expect(checkText(createSkillFile(`${VALID} For n < 5 and m > 2.`), { directory }).uploadNotes).toEqual([]);
    expect(checkText(createSkillFile(`${VALID}\nmodel: x`), { fileName: "demo.md" }).uploadNotes).toEqual([]);
  });

  test("a note rejects the file only for a target that it names", () => {
    const getStatus = (...targets) => checkText(`\uFEFF${createSkillFile(`${VALID}\nmodel: x`)}`, { targets }).status;
    expect([getStatus(), getStatus("claude-code", "openai-api")]).toEqual(["passed", "passed"]);
    expect([getStatus("codex"), getStatus("claude-ai")]).toEqual(["rejected", "rejected"]);
  });
});

describe("referenced files", () => {
  const files = ["SKILL.md", "scripts/run.py", "docs/Über uns.md", "Guide.md"].map((path) => ({ path, size: 1 }));
  const listMissingFiles = (body) => checkText(createSkillFile(VALID, body), { directory: { files } }).missingFiles;

  test.each([
    ["See [the forms](FORMS.md#top).", '"FORMS.md" does not exist'],
    ['![chart](<./img/a b.png> "title")', '"img/a b.png" does not exist'],
    ["[forms]: docs/../forms.md", '"forms.md" does not exist'],
    ["Read `references/api.md` first.", '"references/api.md" does not exist'],
    ["Then scripts/gone.sh.", '"scripts/gone.sh" does not exist'],
    ["    python ${CLAUDE_SKILL_DIR}/bin/x.py", '"bin/x.py" does not exist'],
    ["See [it](guide.md), twice: [it](guide.md)", '"guide.md" differs in case from "Guide.md"'],
  ])("reports %j", (body, message) => {
    expect(listMissingFiles(`Intro.\r\n${body}\r\n`)).toEqual([
      { code: "missing-file", line: 6, message: `the referenced file ${message}` },
    ]);
  });

  test.each([
    "[a](scripts/run.py), [b](docs/), [c](docs/U\u0308ber%20uns.md), `./scripts/run.py`",
    "[a](https://a.example/x.md) [b](#top) [c](url) [d]({name}.md) [e](/etc/x.md) [f](mailto:a@b.co)",
    "````md\n```\n[a](sample.md)\n```\n````\n`[a](sample.md)`",
    "Save the result as `references/report.md`.",
    "Run `scripts/deploy.sh` in your project.",
    "Open assets/logo.png, scripts/*.py or scripts/{name}.py",
    "Read `../sibling/SKILL.md` and [more](../), which a directory listing cannot show.",
  ])("reports nothing for %j", (body) => expect(listMissingFiles(body)).toEqual([]));

  test("reports at most 20 issues, each on a line of the file, for any body", async () => {
    const token = fc.constantFrom("[a](", ")", "`", "```", "\n", "\r", "../", "scripts/", "x.md", "%", "<", " ", "#");
    await fc.assert(
      fc.property(
        fc.array(
          fc.oneof(
            token,
            fc.nat(99).map((index) => `[a](${index}.md)`),
          ),
          { maxLength: 200, size: "max" },
        ),
        (tokens) => {
          const body = tokens.join("");
          const issues = listMissingFiles(body);
          expect(issues.length).toBeLessThanOrEqual(20);
          for (const { line } of issues) expect(body.split(/\r\n?|\n/)[line - 5]).toMatch(/\.md|\//);
        },
      ),
      { seed: 3, numRuns: 200 },
    );
  });
});

describe("sources", () => {
  const SHA = "0123456789abcdef0123456789abcdef01234567";
  const RAW = `https://raw.githubusercontent.com/o/r/${SHA}`;

  test.each([
    ["See https://a.example/x.", ["https://a.example/x"]],
    [
      "[https://a.example](HTTP://b.example/p_(q)), **https://c.example**",
      ["https://a.example", "HTTP://b.example/p_(q)", "https://c.example"],
    ],
    ["<https://a.example> `https://a.example` |https://b.example|", ["https://a.example", "https://b.example"]],
    ["https://a.example/x,https://b.example。https://", ["https://a.example/x", "https://b.example"]],
    ["http://[::1]:80/?to=https://b.example", ["http://[::1]:80/?to=https://b.example"]],
  ])("finds the URLs in %s", (text, urls) => expect(findUrls(text)).toEqual(urls));

  test.each([
    `${RAW}/a/b.md`,
    ...["blob", "raw", "tree"].map((kind) => `https://github.com/o/r/${kind}/${SHA}/a`),
    `https://github.com/o/r/blob/${SHA}/a.md#L10`,
    `https://huggingface.co/o/r/resolve/${SHA}/a`,
    `https://huggingface.co/datasets/o/r/blob/${SHA}/a`,
    `https://huggingface.co/spaces/o/r/resolve/${SHA}/a`,
  ])("%s is pinned", (url) => {
    expect(checkText(createSkillFile(VALID, `(${url})`), { requirePinnedSources: true })).toMatchObject({
      status: "passed",
      externalSources: [url],
    });
  });

  test.each([
    ...["", "/", "0/a", "/a?b", "/../main/a", "/%2E%2e/main/a", "/a\\..\\..\\main", "/$FILE", "/a#sha256=ab"].map(
      (end) => RAW + end,
    ),
    ...["http://", "https://me@", "https://x.", "https://a.example/"].map(
      (start) => `${RAW.replace("https://", start)}/a`,
    ),
    ...[".com:443", ".com.a.example"].map((host) => `${RAW.replace(".com", host)}/a`),
    `${RAW.slice(0, -1)}/a`,
    `https://raw.githubusercontent.com/o/r/main/${SHA}/a`,
    `https://github.com/o/r/commit/${SHA}/a`,
    `https://huggingface.co/o/r/tree/${SHA}/a`,
    `https://a.example/a#sha256=${SHA}`,
  ])("%s is not pinned", (url) => {
    expect(isPinned(url)).toBe(false);
    expect(checkText(createSkillFile(VALID, url)).status).toBe("passed");
    expect(getCodes(checkText(createSkillFile(VALID, url), { requirePinnedSources: true }).rejections)).toEqual([
      "unpinned-source",
    ]);
  });
});
