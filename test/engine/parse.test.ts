import * as fc from "fast-check";
import { expect, test } from "vitest";
import { findCodeBlocks } from "../../src/engine/parse/markdown.ts";
import { assessExample, getVerdict } from "./support.ts";

const TOKENS =
  `exec( eval( ) ) ( [ ] { } , : = += . " ' \` \\ $( \${ | && ; < > << f" % * ** => def class lambda for in if import from as
  function return const new this self os.system subprocess.run require curl sh -c open .read() x y 1 https://a.example.net`.split(
    /\s+/,
  );

test.each(["a.py", "a.ts", "a.sh", "a.ps1", "SKILL.md"])(
  "any token sequence in %s gets an assessment",
  async (path) => {
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.constantFrom(...TOKENS, " ", " ", "\n", "\n  "), { size: "medium" }),
        async (tokens) => {
          const text = `eval(x)\n${tokens.join("")}`;
          const { findings, unscanned } = await assessExample({ [path]: text });
          expect(unscanned).toEqual([]);
          for (const { line } of findings) expect(line).toBeLessThanOrEqual(text.split("\n").length);
        },
      ),
      { seed: 3, numRuns: 400 },
    );
  },
);

test("fenced blocks are ordered, disjoint and inside the text", async () => {
  const line = fc.constantFrom("```sh", "```", "````md", "````", "> ```py", "- ~~~", "~~~", "ls", "", "a ```b``` c");
  await fc.assert(
    fc.property(fc.array(line, { maxLength: 14 }), (lines) => {
      const text = lines.join("\n");
      const offsets = [0, ...findCodeBlocks(text).flatMap(({ start, end }) => [start, end]), text.length];
      expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
    }),
    { seed: 4, numRuns: 500 },
  );
});

test.each([
  ["nests too deeply", { "a.js": `eval(${"[".repeat(50_000)}1${"]".repeat(50_000)})` }],
  ["makes the parser backtrack", { "a.ts": `eval(${"<T>(a=".repeat(60)}1${")".repeat(60)})` }],
  ["nests substitutions", { "a.sh": `${"echo $(".repeat(100)}rm -rf ~${")".repeat(100)}` }],
  [
    "takes too many steps",
    {
      "a.py": `import subprocess\nl = [${"1,".repeat(24)}]\nx = [[[[[[a for a in l] for b in l] for c in l] for d in l] for e in l] for f in l]`,
    },
  ],
])("code that %s is incomplete, and never clear", async (_, files) =>
  expect(await getVerdict(files)).toBe("INCOMPLETE"),
);
