import * as fc from "fast-check";
import { expect, test } from "vitest";
import { KeywordAutomaton } from "../../src/engine/prefilter/automaton.ts";
import { QueryIndex } from "../../src/engine/prefilter/queries.ts";
import { deriveClauses } from "../../src/engine/rules/keywords.ts";

test("the automaton finds what a naive search finds", async () => {
  const word = fc.string({ unit: fc.constantFrom("a", "b", ".", "я"), minLength: 1, maxLength: 4 });
  const text = fc.string({ unit: fc.constantFrom("a", "A", "b", ".", " ", "S", "Я", "я"), maxLength: 40 });
  await fc.assert(
    fc.property(fc.uniqueArray(word, { minLength: 1 }), text, (keywords, source) => {
      const hits = new KeywordAutomaton(keywords).findKeywords(source);
      const actual = hits.flatMap((end, index) => (index % 2 === 0 ? `${end} ${hits[index + 1]}` : []));
      const expected = keywords.flatMap((keyword, id) =>
        Array.from(source).flatMap((_, start) =>
          source.toLowerCase().startsWith(keyword, start) ? `${start + keyword.length} ${id}` : [],
        ),
      );
      expect(actual.sort()).toEqual(expected.sort());
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("text that matches a pattern satisfies the clauses derived from it", async () => {
  const words = ["curl", "send", "key", ".env", " ", " ", "s"];
  const { pattern } = fc.letrec((tie) => ({
    element: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(...words.map(RegExp.escape), "\\b", "\\w{0,3}", "[sk]"),
      fc
        .tuple(fc.array(tie("pattern"), { minLength: 1, maxLength: 3 }), fc.constantFrom("", "", "?", "{1,2}"))
        .map(([list, quantifier]) => `(?:${list.join("|")})${quantifier}`),
    ),
    pattern: fc.array(tie("element"), { minLength: 1, maxLength: 3 }).map((elements) => elements.join("")),
  }));
  const texts = fc.array(fc.array(fc.constantFrom(...words), { maxLength: 8 }), { minLength: 20 });
  let checkedCount = 0;
  await fc.assert(
    fc.property(pattern, texts, (source, wordLists) => {
      const clauses = deriveClauses(source);
      const keywordIds = new Map();
      const index = new QueryIndex([{ clauses, payload: source }], keywordIds);
      const automaton = new KeywordAutomaton([...keywordIds.keys()]);
      for (const text of wordLists.map((list) => list.join("")).filter((item) => new RegExp(source, "i").test(item))) {
        checkedCount += Math.sign(clauses.length);
        expect(index.findSatisfied(automaton.findKeywords(text), { start: 0, end: text.length }), text).toEqual([
          source,
        ]);
      }
    }),
    { seed: 2, numRuns: 600 },
  );
  expect(checkedCount).toBeGreaterThan(200);
});
