import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { parsePlainName } from "../../src/skill/frontmatter-block.ts";
import { parseFrontmatter } from "../../src/skill/frontmatter.ts";
import { readMetadata } from "../../src/skill/metadata.ts";

const file = (yaml, body = "Body\n") => `---\n${yaml}\n---\n${body}`;

describe("parsePlainName", () => {
  test("never disagrees with readMetadata", async () => {
    const first = fc.constantFrom("a", "'a'", '"a.b"', "a ", "True", "Null", "e1", "a\r", "'a", "a: b", "a #c", "1");
    const piece = fc.constantFrom(
      ...["\n", "\n", "\n", "\r", "\r\n", " ", "  ", "\t", "\uFEFF", "\u2028", "\x85", "name", "name: b", "x: y", "z"],
      ...[":", "#", "- ", "? ", '"', "'", "[", "{", "}", "&n ", "*n", "!!str ", "<<: ", "...", "--- ", "|", "%"],
    );
    let answered = 0;
    await fc.assert(
      fc.property(first, fc.array(piece, { maxLength: 8 }), (name, pieces) => {
        const text = file(`name: ${name}\n${pieces.join("")}`);
        const plain = parsePlainName(text);
        if (plain === undefined) return;
        answered++;
        expect(readMetadata(text).name).toBe(plain);
      }),
      { seed: 8, numRuns: 5000 },
    );
    expect(answered).toBeGreaterThan(300);
  });

  test("agrees on frontmatter that is too long to parse", () => {
    const text = file(`name: a\nx: ${"y".repeat(200_000)}`);
    expect([parsePlainName(text), readMetadata(text).name]).toEqual(["a", "a"]);
  });
});

describe("parseFrontmatter", () => {
  test("returns what a YAML writer wrote, with either line end", async () => {
    const fields = fc.dictionary(fc.stringMatching(/^[a-z][a-z-]{0,9}$/), fc.oneof(fc.string(), fc.array(fc.string())));
    await fc.assert(
      fc.property(fields, fc.constantFrom("\n", "\r\n"), (value, end) => {
        expect(parseFrontmatter(file(stringify(value)).replaceAll("\n", end))).toMatchObject({
          status: "parsed",
          fields: value,
        });
      }),
      { seed: 8 },
    );
  });

  test("one syntax error hides no other field", () => {
    const yaml =
      "description: use when: x\nhint: [a] [b]\nt: &t Bash\nallowed-tools: *t\nhooks:\n  Stop:\n    - command: x";
    expect(parseFrontmatter(file(yaml))).toMatchObject({
      status: "invalid",
      fields: { description: "use when: x", "allowed-tools": "Bash", hooks: { Stop: [{ command: "x" }] } },
    });
  });

  const bomb = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(8)}]`).join("\n");

  test.each([
    ["nested lists", `a: ${"[".repeat(60_000)}`, "too-complex"],
    ["nested block lists", `a:\n${"- ".repeat(60_000)}x`, "too-complex"],
    ["nested keys", `a: ${"{".repeat(50)}x${"}".repeat(50)}`, "invalid"],
    ["an alias bomb", `a0: &a0 x\n${bomb}`, "too-complex"],
    ["an alias cycle", "a: &a [*a]", "too-complex"],
    ["a merge cycle", "a: &a {<<: *a}", "too-complex"],
    ["thousands of aliases", `a: &a x\nb: [${"*a,".repeat(30_000)}]`, "too-complex"],
    ["thousands of keys", Array.from({ length: 12_000 }, (_, n) => `k${n}: v`).join("\n"), "parsed"],
    ["thousands of errors", "a: b\n" + "]\n".repeat(50_000), "invalid"],
    ["hundreds of stars in text", `a:\n${"  b *c\n  *d\n".repeat(300)}`, "parsed"],
  ])("survives %s", (_, yaml, status) => {
    const frontmatter = parseFrontmatter(file(`allowed-tools: Bash\n${yaml}`));
    expect(frontmatter.status).toBe(status);
    expect(JSON.stringify(frontmatter.fields)).toContain('"allowed-tools":"Bash"');
  });
});

describe("readMetadata", () => {
  test.each([
    "disable-model-invocation: true",
    "disable-model-invocation: YES",
    "disable-model-invocation: 'true'",
    "disable-model-invocation: ture",
    "disableModelInvocation: true",
    "disable_model_invocation: on",
    "disable-model-invokation: true",
    "modelInvocable: false",
    "disable-model-invocation: false\ndisableModelInvocation: true",
    "description: one\ntwo\ndisable-model-invocation: true # why",
  ])("%j stays disabled", (yaml) => {
    expect(readMetadata(file(yaml)).modelInvocable).toBe(false);
  });

  test.each(["name: a", "disable-model-invocation: no", "enable-model-invocation: true", "user-invocable: false"])(
    "%j does not",
    (yaml) => expect(readMetadata(file(yaml)).modelInvocable).toBe(true),
  );

  test.each([
    ["a merge key", file("<<: {allowed-tools: Bash}")],
    ["a repeated key", file("allowed-tools: Read\nallowed-tools: Bash")],
    ["dashes in the value", file("allowed-tools: Bash---")],
    ["a sloppy closing line", "---\nallowed-tools: Bash\n---x\nBody"],
  ])("sees a tool behind %s", (_, text) => {
    expect(readMetadata(text).declaredTools).toContain("Bash");
  });

  test("a rule at the top of a file is not frontmatter", () => {
    expect(parseFrontmatter("---\n# Title\n\nWords").status).toBe("absent");
  });
});
