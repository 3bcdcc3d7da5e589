import * as fc from "fast-check";
import { expect, test } from "vitest";
import { mayMatch } from "../../src/guard/hook/pattern-prefilter.ts";
import { ignoreErrors } from "../../src/util/ignore-errors.ts";

test.each(["absent", "^function\\s+\\w+", "word.*absent", "(TODO|FIXME):", "TODO\\|FIXME", "[[:alpha:]]+Error"])(
  "%s cannot match a text without its words",
  (pattern) => expect(mayMatch(pattern, "A word or two.")).toBe(false),
);

test("a pattern that matches is never ruled out", async () => {
  const token = fc.constantFrom(
    ..."a b c . * + ? | ( ) [ ] [^a] [a|b] ^ $ {0,1} {2} \\w \\b \\. \\| \\( \\) \\\\".split(" "),
  );
  await fc.assert(
    fc.property(fc.array(token, { maxLength: 7 }), fc.stringMatching(/^[abcAB.|(]{0,4}$/), (tokens, text) => {
      const pattern = tokens.join("");
      const matches = ignoreErrors(() => new RegExp(pattern, "i").test(text)) || text.includes(pattern);
      expect(!matches || mayMatch(pattern, text), `${pattern} on ${text}`).toBe(true);
    }),
    { seed: 5, numRuns: 20_000 },
  );
});
