import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { listSourcePrefixes, normalizeSourcePatterns, PatternSet } from "../../src/trust/policy-patterns.ts";
import { createPolicySchema } from "../../src/trust/policy-schema.ts";
import { isValidPolicy } from "../../src/trust/policy-validity.ts";
import { parseSimpleYaml } from "../../src/trust/policy-yaml.ts";

const parseWithLibrary = (text) => parse(text, { schema: "failsafe", customTags: ["null"], logLevel: "error" });
const splitLines = (key, value) => (Array.isArray(value) ? value.flatMap((lines) => lines.split("\n")) : value);
function parseFast(source) {
  const value = parseSimpleYaml(source);
  return value && JSON.parse(JSON.stringify(value, splitLines));
}
const RUNS = { seed: 18, numRuns: 3000 };

const scalar = fc.constantFrom("a", "crypto-*", "*.x.example", "sha256:0a", "./rules", "two words", "1.2.3.4", "a/b");
const list = fc.array(scalar, { maxLength: 3 });
const createMapping = (value) =>
  fc.dictionary(fc.constantFrom("deny", "names", "a/b"), value, { noNullPrototype: true });
const document = createMapping(fc.oneof(scalar, list, createMapping(fc.oneof(scalar, list, createMapping(scalar)))));
const text = fc
  .tuple(document, fc.boolean(), fc.constantFrom("any", "flow", "json"), fc.constantFrom("\n", "\r\n"))
  .map(([value, indentSeq, collectionStyle, newline]) =>
    (collectionStyle === "json"
      ? JSON.stringify(value, null, indentSeq ? 2 : 0)
      : stringify(value, { indentSeq, collectionStyle })
    ).replaceAll("\n", newline),
  );

describe("parseSimpleYaml", () => {
  it("reads what common generators write", async () => {
    await fc.assert(
      fc.property(text, (each) => {
        expect(parseFast(each)).toEqual(parseWithLibrary(each));
      }),
      RUNS,
    );
  });

  it("never reads a mutated text differently from the library", async () => {
    const tokens = [
      ..." \n\r\t#:-,[]{}\"'*&!|>?%@~\\",
      "",
      ": ",
      "- ",
      " # c",
      "\n  ",
      "\n\n",
      "null",
      "---\n",
      "...\n",
      "\n  b: c",
    ];
    const edit = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom(...tokens));
    const applyEdit = (each, [position, length, token]) => {
      const index = position % (each.length + 1);
      return each.slice(0, index) + token + each.slice(index + length);
    };
    await fc.assert(
      fc.property(text, fc.array(edit, { minLength: 1, maxLength: 3 }), (original, edits) => {
        const mutated = edits.reduce(applyEdit, original);
        const value = parseFast(mutated);
        if (value !== undefined) expect(value).toEqual(parseWithLibrary(mutated));
      }),
      { ...RUNS, numRuns: Number(process.env.FUZZ_RUNS ?? 10_000) },
    );
  });
});

describe("isValidPolicy", () => {
  it("agrees with the schema", async () => {
    const hash = `sha256:${"0a".repeat(32)}`;
    const item = fc.constantFrom(
      "a-*",
      "*.x.example",
      "github.com/a/*",
      "a/b",
      "llm",
      "",
      " ",
      "a b",
      hash,
      `${hash}0`,
    );
    const leaf = fc.oneof(item, fc.array(item, { maxLength: 2 }), fc.constantFrom(null, {}));
    const createSection = (fields) => fc.oneof({ weight: 5, arbitrary: fc.record(fields, { requiredKeys: [] }) }, leaf);
    const override = createSection({ severity: fc.constantFrom("note", "off"), reason: leaf });
    const sections = {
      deny: createSection({ names: leaf, hashes: leaf, sources: leaf, hosts: leaf }),
      allow: createSection({ sources: leaf, names: leaf }),
      require: createSection({ engines: leaf, signers: leaf }),
      rules: createSection({ packs: leaf, overrides: createSection({ "a/b": override, a: override }) }),
      shared: leaf,
      $schema: leaf,
      constructor: leaf,
    };
    const policy = fc.oneof(
      ...Object.entries(sections).map(([key, section]) => section.map((value) => ({ [key]: value }))),
    );
    const schema = createPolicySchema();
    await fc.assert(
      fc.property(policy, (value) => isValidPolicy(value) === schema.safeParse(value).success),
      RUNS,
    );
  });
});

describe("source patterns", () => {
  const matches = (pattern, url, path) =>
    new PatternSet([pattern], normalizeSourcePatterns).findMatch(() => listSourcePrefixes({ url, path })) !== undefined;

  it.each([
    ["github.com/acme/*", "https://github.com/acme/skills.git"],
    ["github.com/acme/*", "git@github.com:Acme/skills.git"],
    ["github.com/acme", "ssh://git@github.com:22/acme/skills"],
    ["https://github.com/acme/skills.git", "https://www.github.com./acme/skills/"],
    ["github.com/acme/skills/approved/*", "https://github.com/acme/skills.git", "approved/pdf"],
    ["git.acme.example:8443/*", "https://git.acme.example:8443/team/skills"],
    ["https://github.com/acme/skills/tree/main/skills/pdf", "https://github.com/acme/skills.git", "skills/pdf"],
    ["gitlab.com/acme/team/skills/-/blob/v1/pdf/SKILL.md", "https://gitlab.com/acme/team/skills.git", "pdf"],
    ["github.com/acme/tree/pdf", "https://github.com/acme/tree.git", "pdf"],
    ["/srv/skills/*", "file:///srv/skills/pdf.git"],
  ])("%s matches %s", (...args) => expect(matches(...args)).toBe(true));

  it.each([
    ["github.com/acme/*", "https://github.com/acme-fake/skills"],
    ["github.com/acme/*", "https://github.com/acme./skills"],
    ["github.com/acme/*", "https://github.com/acme.git/skills"],
    ["github.com/acme/*", "https://github.com@evil.example/acme/skills"],
    ["github.com/acme/*", "https://evil.example/github.com/acme/skills"],
    ["github.com/acme/*", "git@github.com:acme/../evil/skills"],
    ["github.com/acme/*", "https://github.com.evil.example/acme/skills"],
    ["git.acme.example", "file://git.acme.example/tmp/local"],
    ["github.com/acme/tree/pdf", "https://github.com/acme/other.git"],
    ["*.acme.example/*", "https://evil.example/git.acme.example/skills"],
    ["github.com/acme/skills/approved/*", "https://github.com/acme/skills.git", "drafts/pdf"],
  ])("%s does not match %s", (...args) => expect(matches(...args)).toBe(false));

  it("agrees with a regular expression", async () => {
    const createText = (characters) => fc.string({ unit: fc.constantFrom(...characters), maxLength: 6 });
    await fc.assert(
      fc.property(
        fc.array(createText("ab/*"), { maxLength: 4 }),
        fc.array(createText("ab/"), { maxLength: 60, size: "max" }),
        (patterns, values) => {
          const set = new PatternSet(patterns, (pattern) => pattern);
          for (const value of values) {
            const isMatch = (pattern) => new RegExp(`^${pattern.replaceAll("*", "[^/]*")}$`).test(value);
            const found = set.findMatch(() => [value]);
            expect(found === undefined ? !patterns.some(isMatch) : patterns.includes(found) && isMatch(found)).toBe(
              true,
            );
          }
        },
      ),
      { ...RUNS, numRuns: 500 },
    );
  });
});
