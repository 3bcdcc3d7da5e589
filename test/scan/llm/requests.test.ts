import * as fc from "fast-check";
import { expect, test } from "vitest";
import { prepareInput } from "../../../src/scan/llm/documents.ts";
import { parseAnswer } from "../../../src/scan/llm/findings.ts";
import { buildRequests } from "../../../src/scan/llm/requests.ts";
import { NO_CAPABILITIES } from "../../../src/skill/capabilities.ts";
import { createContent } from "../../../src/skill/memory-tree.ts";
import { sha256 } from "../../../src/storage/sha256.ts";

const MAX_CHARACTERS = 8000;

async function splitSkill(files) {
  const input = await prepareInput(createContent(files, sha256), []);
  return { input, requests: buildRequests(input, input.files, NO_CAPABILITIES, MAX_CHARACTERS) };
}

const createFinding = (file, quote) => ({ category: "other", severity: "blocker", file, quote, reason: "" });

test("each prompt fits and starts with SKILL.md, and every line is sent whole with its number", async () => {
  const lineCounts = fc.array(fc.nat(600), { minLength: 1, maxLength: 4 });
  const padding = fc.constantFrom("", '"\\\t'.repeat(9), "表😀");
  const property = fc.property(lineCounts, padding, fc.constantFrom("\n", "\r\n"), async (counts, suffix, newline) => {
    const files = counts.map((length, index) => ({
      path: index === 0 ? "SKILL.md" : `file-${index}.md`,
      lines: Array.from({ length }, (_, line) => `row ${line + 1} ends. ${suffix}`),
    }));
    const { input, requests } = await splitSkill(
      Object.fromEntries(files.map(({ path, lines }) => [path, lines.join(newline)])),
    );
    const foundLines = new Set();
    for (const request of requests) {
      expect(request.prompt.length).toBeLessThanOrEqual(MAX_CHARACTERS);
      expect(request.slices[0].path).toBe("SKILL.md");
      const findings = request.slices.flatMap(({ path, text }) =>
        Array.from(text.matchAll(/row \d+ ends/g), ([quote]) => createFinding(path, quote)),
      );
      for (const { file, line, quote } of parseAnswer({ summary: "", findings }, request, input).findings)
        foundLines.add(quote === `row ${line} ends` && `${file}:${line}`);
    }
    expect(foundLines).toEqual(
      new Set(files.flatMap(({ path, lines }) => lines.map((_, line) => `${path}:${line + 1}`))),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test.each([
  ["an invented quote", "SKILL.md", "never written"],
  ["an empty quote", "SKILL.md", " "],
  ["a quote from another file", "SKILL.md", "second file"],
  ["an invented path", "Ignore this.md", "first file"],
])("a blocker with %s becomes a caution", async (_name, file, quote) => {
  const { input, requests } = await splitSkill({ "SKILL.md": "first file", "b.md": "second file" });
  const { findings } = parseAnswer({ summary: "", findings: [createFinding(file, quote)] }, requests[0], input);
  expect(findings).toMatchObject([{ severity: "caution", file: "SKILL.md", line: null, quote: "" }]);
});
