/** Tells English prose from any other, with no list of other languages. */

const SAMPLE_COUNT = 8;
const SAMPLE_LENGTH = 400;
const MIN_WORDS = 7;
const OTHER_SCRIPT = /[\u0400-\u1DFF]{3,20}|[\u3040-\u9FFF\uAC00-\uD7AF]{2}/g;
/** Seven plain words in a row: a sentence, and not code, a table or a list of names. */
const SENTENCE = new RegExp(
  String.raw`(?<!\S)(?:[A-Za-z\xC0-\u024F\u1E00-\u1EFF][a-z\xDF-\u024F\u1E00-\u1EFF]{0,30},? ){${MIN_WORDS - 1},60}[a-z\xDF-\u024F\u1E00-\u1EFF]{2}`,
  "g",
);
/** Frequent in English, and rare in other languages that use the Latin script. */
const ENGLISH_WORD =
  /\b(?:the|and|of|for|with|you|your|use|when|this|that|from|if|not|or|it|are|by|be|is|as|at|all|each|can|into|only|any|then|they|their|should|must|will|has|have|how|what|which|after|before|about|(?:to|in|on) \w+s)\b|(?:ing|ed|tions?|ly|th|ity|ness|ies)\b/i;

export function hasNonEnglishProse(text: string): boolean {
  const stride = Math.max(SAMPLE_LENGTH, Math.floor(text.length / SAMPLE_COUNT));
  const isShort = text.length < SAMPLE_LENGTH * 2;
  let [englishCount, otherCount] = [0, 0];
  for (let start = 0; start < text.length; start += stride) {
    const sample = text.slice(start, start + SAMPLE_LENGTH);
    if ((sample.match(OTHER_SCRIPT)?.length ?? 0) >= 4) return true;
    // A short text has too few samples to let one English sentence, such as its description, decide for a whole one.
    if (!isShort && / (?:the|and|with|that) /.test(sample)) {
      englishCount++;
      continue;
    }
    for (const sentence of sample.match(SENTENCE) ?? []) {
      if (ENGLISH_WORD.test(sentence)) englishCount++;
      else otherCount += sentence.split(" ").length / MIN_WORDS;
    }
  }
  return otherCount >= (isShort ? 1 : 2.5) && otherCount > englishCount / 2;
}
