import { stemmer } from "stemmer";
import { ALIASES, IMPLICATIONS, PUNCTUATED_NAMES, STOP_WORDS, SYNONYMS } from "./vocabulary.ts";

const stopWords = new Set(STOP_WORDS);
const PUNCTUATED_NAME = /\bc\+\+|\bc#|\B\.net\b|\b(?:node|next)\.js\b/g;
const GO_LANGUAGE_NAME = /(?<=[a-z,] )Go\b/g;
// These scripts do not delimit words or suffixes with spaces, so they are tokenized as character bigrams.
const UNSEGMENTED_SCRIPT = /([\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}]+)/u;
const NOT_ASCII = /[^\0-\x7F]/;
const MAX_WORD_LENGTH = 40;
const BRITISH_SUFFIX = /(?<=[a-z]{3}[lmnrt])is(?=(?:e[dsr]?|ing|ations?)$)/;
const PHRASES = [ALIASES, SYNONYMS, IMPLICATIONS].flat(3).filter((word) => word.includes("_"));
const PHRASE = new RegExp(String.raw`\b(?:${PHRASES.join("|").replaceAll("_", "[ -]")})s?\b`, "g");

/** The words of a text that could name a topic, in order and in lower case. A known phrase is joined by `_`. */
export function splitWords(text: string): string[] {
  const lower = text
    .replace(GO_LANGUAGE_NAME, "golang")
    .toLowerCase()
    .replace(/[\s_]+/g, " ")
    .replace(PUNCTUATED_NAME, (name) => ` ${PUNCTUATED_NAMES[name]} `)
    .replace(PHRASE, (phrase) => phrase.replace(/[ -]/, "_"));
  const words = NOT_ASCII.test(lower) ? splitUnicodeWords(lower) : (lower.match(/\w+/g) ?? []);
  return words.filter((word) => !stopWords.has(word) && word.length <= MAX_WORD_LENGTH && !/^\d{1,2}$/.test(word));
}

function splitUnicodeWords(text: string): string[] {
  const unaccented = text
    .normalize("NFKD")
    .replace(/[\u0300-\u036F]/g, "")
    .normalize("NFC")
    .toLowerCase();
  return (unaccented.match(/[\p{L}\p{M}\p{N}_]+/gu) ?? []).flatMap((word) =>
    word.split(UNSEGMENTED_SCRIPT).flatMap((part, index) => (index % 2 === 1 ? buildBigrams([...part]) : part || [])),
  );
}

function buildBigrams(characters: readonly string[]): readonly string[] {
  return characters.length < 2 ? characters : characters.slice(1).map((second, index) => characters[index] + second);
}

function getStem(word: string): string {
  // The stemmer would turn "aws" into "aw", and "ios" into "io".
  return word.length <= 3 ? word : stemmer(word.replace(BRITISH_SUFFIX, "iz"));
}

const canonicalStems = new Map(
  ALIASES.map((group) => group.map(getStem)).flatMap((stems) => stems.map((stem) => [stem, stems[0]])),
);

// A few thousand words make up nearly all of any set of skills.
const termsByWord = new Map<string, string>();
const MAX_CACHED_TERMS = 50_000;

/** Returns the index term of `word`, so that "queries" matches "query", and "k8s" matches "kubernetes". */
export function normalizeTerm(word: string): string {
  if (termsByWord.size === MAX_CACHED_TERMS) termsByWord.clear();
  return termsByWord.getOrInsertComputed(word, computeTerm);
}

function computeTerm(word: string): string {
  const stem = getStem(word);
  return canonicalStems.get(stem) ?? stem;
}

export function extractTerms(text: string): string[] {
  return splitWords(text).map(normalizeTerm);
}
