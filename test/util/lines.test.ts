import * as fc from "fast-check";
import { expect, test } from "vitest";
import { checkFile, DEFAULT_POLICY } from "../../src/check/index.ts";
import { assessSkill } from "../../src/engine/index.ts";
import { createContent } from "../../src/skill/memory-tree.ts";
import { sha256 } from "../../src/storage/sha256.ts";
import { decodeText, encodeText } from "../../src/util/decode.ts";
import { getLineNumber, splitLines, splitLinesWithTerminators } from "../../src/util/lines.ts";
import { LINE_ENDING_VARIANTS } from "../support/line-endings.ts";
import { HARMFUL_BODY, skillText } from "../support/sandbox.ts";

test("LF, CRLF and a lone CR end a line, and U+2028 does not", () => {
  expect(splitLines("a\nb\r\nc\rd\u2028e\r\r\n")).toEqual(["a", "b", "c", "d\u2028e", ""]);
});

test("every function agrees on the line of each character", async () => {
  const texts = fc.string({ unit: fc.constantFrom("a", "\r", "\n", "\u2028"), maxLength: 30 });
  await fc.assert(
    fc.property(texts, (text) => {
      const lines = splitLinesWithTerminators(text);
      expect(lines.map((line) => line.replace(/[\r\n]/g, ""))).toEqual(splitLines(text));
      expect(text.split("").map((_, offset) => getLineNumber(text, offset))).toEqual(
        lines.flatMap((line, index) => Array(line.length).fill(index + 1)),
      );
    }),
    { seed: 9 },
  );
});

test.each(LINE_ENDING_VARIANTS)("the engine's line numbers agree in a file with %s", async (_, bytes) => {
  const { findings } = await assessSkill(createContent({ "SKILL.md": skillText("demo"), "steps.md": bytes }, sha256));
  const { line } = findings.find(({ severity }) => severity === "blocker");
  expect(splitLines(decodeText(bytes))[line - 1]).toBe(HARMFUL_BODY);
});

test("the line numbers of check agree after a lone CR in the frontmatter", () => {
  const text = "---\nname: demo\n# a\r# b\ndescription: Use when: asked\n---\nText\n";
  const input = { path: "SKILL.md", fileName: "SKILL.md", directoryName: "demo", bytes: encodeText(text) };
  const [{ line }] = checkFile(input, DEFAULT_POLICY, sha256).rejections;
  expect(splitLines(text)[line - 1]).toBe("description: Use when: asked");
});
