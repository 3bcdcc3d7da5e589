import * as fc from "fast-check";
import { expect, test } from "vitest";
import { encodeEdit, readTextFile } from "../../playground/text-file.ts";

const ENCODERS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\uFEFF${text}`),
  (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
];
const createTextArbitrary = (...terminators) =>
  fc.string({ unit: fc.constantFrom("a", "é", "😀", "\u2028", ...terminators), maxLength: 30 });

test("any edit decodes to the edited text, and undoing it restores the bytes", async () => {
  const arbitraries = [
    fc.constantFrom(...ENCODERS),
    createTextArbitrary("\n", "\r", "\r\n"),
    createTextArbitrary("\n"),
  ];
  await fc.assert(
    fc.property(...arbitraries, (encode, originalText, editedText) => {
      const original = encode(originalText);
      expect(readTextFile(encodeEdit(original, editedText)).text).toBe(editedText);
      expect(Buffer.from(encodeEdit(original, readTextFile(original).text))).toEqual(original);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each(ENCODERS)("between two edits, lines keep their mixed line endings", (encode) => {
  const edited = encodeEdit(encode("one\r\ntwo\nthree\rfour\r\nfive"), "ONE\ntwo\nthree\nfour\nfive\nsix");
  expect(Buffer.from(edited)).toEqual(encode("ONE\r\ntwo\nthree\rfour\r\nfive\r\nsix"));
});
