/** Derives from a regular expression the keywords that any match must contain. Runs when rules are compiled. */
import { RegExpParser, type AST } from "@eslint-community/regexpp";
import type { Clause } from "../prefilter/queries.ts";

const MAX_STRINGS = 160;
const MAX_CLASS_SIZE = 4;
const MAX_CLAUSES = 4;
/** A clause that is estimated to match more often than this costs the prefilter more than it saves. */
const MAX_FREQUENCY = 1500;
const STOP_WORDS = new Set("the a an and or to of in on at is it be as for with this that from by are you".split(" "));
const COMMON_WORDS = new Set(
  `do no not all any your user users file files run use into if when data code api name new set get add only before after
  without then http https com read skill must should never key keys content access session environment system output`.split(
    /\s+/,
  ),
);

interface Analysis {
  /** Every string that the node matches, when they are few. A space stands for white space or a word boundary. */
  readonly strings?: readonly string[];
  readonly clauses: readonly Clause[];
}

const ANY_TEXT: Analysis = { clauses: [] };

/** A rough count of occurrences in a megabyte of documentation. */
function estimateFrequency(keyword: string): number {
  const text = keyword.trim();
  if (text === "") return Infinity;
  if (STOP_WORDS.has(text) || /^[^@\x80-\uFFFF]$/.test(text)) return 5000;
  if (COMMON_WORDS.has(text)) return 300;
  const length = keyword.length + 2 * (text.match(/[^a-z]/g)?.length ?? 0);
  return Math.max(30_000 / 3 ** length, 10 + 20 / length) / (/[^a-z]/.test(text) ? 4 : 1);
}

function estimateClauseFrequency(clause: Clause): number {
  return clause.reduce((sum, keyword) => sum + estimateFrequency(keyword), 0);
}

/** White space varies between documents, so each word of a string is a keyword of its own. Rarest first. */
function splitIntoKeywords(text: string): string[] {
  const words = text.split(" ");
  return words
    .map((word, index) => {
      const prefix = index > 0 && /^[a-z\d]/.test(word) ? " " : "";
      return `${prefix}${word}${index < words.length - 1 && /[a-z\d]$/.test(word) ? " " : ""}`;
    })
    .filter(Boolean)
    .sort((a, b) => estimateFrequency(a) - estimateFrequency(b));
}

function removeRedundant(keywords: readonly string[]): Clause {
  const distinct = [...new Set(keywords)];
  return distinct.filter((keyword) => !distinct.some((other) => other !== keyword && keyword.includes(other))).sort();
}

/** Rarest first. */
function listClauses({ strings, clauses }: Analysis): Clause[] {
  const keywordLists = strings?.map(splitIntoKeywords) ?? [[]];
  const own = keywordLists.some((keywords) => keywords.length === 0)
    ? []
    : [0, 1].map((rank) => removeRedundant(keywordLists.map((list) => list[rank] ?? (list[0] as string))));
  return [...clauses, ...own].sort((a, b) => estimateClauseFrequency(a) - estimateClauseFrequency(b));
}

function analyzeAlternatives(alternatives: readonly AST.Alternative[], prefix: string): Analysis {
  const analyses = alternatives.map(({ elements }) => analyzeSequence(elements, prefix));
  if (analyses.length === 1) return analyses[0] as Analysis;
  const strings = analyses.flatMap((analysis) => analysis.strings ?? []);
  if (analyses.every((analysis) => analysis.strings) && strings.length <= MAX_STRINGS) return { strings, clauses: [] };
  const lists = analyses.map(listClauses);
  if (lists.some((list) => list.length === 0)) return ANY_TEXT;
  return { clauses: [0, 1, 2].map((rank) => removeRedundant(lists.flatMap((list) => list[rank] ?? list[0] ?? []))) };
}

function analyzeSequence(elements: readonly AST.Element[], prefix: string): Analysis {
  const clauses: Clause[] = [];
  let current: readonly string[] = [prefix];
  let isExact = true;
  for (const element of elements) {
    const boundary = current.every((text) => text.endsWith(" ")) ? " " : "";
    const { strings, clauses: inner } = analyzeElement(element, boundary);
    clauses.push(...inner);
    // Each word of a phrase makes a more selective clause than the product of several would.
    const startsWord = boundary !== "" && current.length > 1 && current.every((text) => text.trim() !== "");
    if (strings && !startsWord && current.length * strings.length <= MAX_STRINGS) {
      current = current.flatMap((head) => strings.map((tail) => head + tail));
      continue;
    }
    clauses.push(...listClauses({ strings: current, clauses: [] }));
    current = strings?.map((text) => boundary + text) ?? [""];
    isExact = false;
  }
  return isExact ? { strings: current, clauses } : { clauses: listClauses({ strings: current, clauses }) };
}

/** `prefix` is a space when a word boundary precedes the element. */
function analyzeElement(element: AST.Element, prefix: string): Analysis {
  if (element.type === "Character") {
    return { strings: [String.fromCodePoint(element.value).toLowerCase().replace(/\s/, " ")], clauses: [] };
  }
  if (element.type === "Assertion") {
    return { strings: [element.kind === "word" && !element.negate ? " " : ""], clauses: [] };
  }
  if (element.type === "Group" || element.type === "CapturingGroup") {
    return analyzeAlternatives(element.alternatives, prefix);
  }
  if (element.type === "CharacterClass" && !element.negate && element.elements.length <= MAX_CLASS_SIZE) {
    const strings = element.elements.map((item) => item.type === "Character" && analyzeElement(item, "").strings?.[0]);
    return strings.every((text) => typeof text === "string") ? { strings, clauses: [] } : ANY_TEXT;
  }
  if (element.type !== "Quantifier") return ANY_TEXT;
  const inner = analyzeElement(element.element, "");
  if (element.min > 0) return { clauses: listClauses(inner) };
  // An optional word would only dilute the keywords around it.
  if (
    inner.strings?.every((text) => text.endsWith(" ")) ??
    (element.element.type === "Group" && element.element.raw.endsWith(" )"))
  ) {
    return ANY_TEXT;
  }
  return element.max === 1 && inner.strings ? { strings: ["", ...inner.strings], clauses: [] } : ANY_TEXT;
}

function selectClauses(alternatives: readonly AST.Alternative[]): Clause[] {
  const clauses = listClauses(analyzeAlternatives(alternatives, ""));
  return [...new Map(clauses.map((clause) => [clause.join("\n"), clause])).values()]
    .filter((clause) => estimateClauseFrequency(clause) <= MAX_FREQUENCY)
    .slice(0, MAX_CLAUSES);
}

function flattenAlternatives(alternatives: readonly AST.Alternative[]): AST.Alternative[] {
  return alternatives.flatMap((alternative) => {
    const [only, ...rest] = alternative.elements;
    return only?.type === "Group" && rest.length === 0 ? flattenAlternatives(only.alternatives) : alternative;
  });
}

/** Returns no clause when `source` has no selective literal text that every match contains. */
export function deriveClauses(source: string): Clause[] {
  return selectClauses(new RegExpParser().parsePattern(source).alternatives);
}

/** One list of clauses for each top-level alternative of `source`, which is far more selective than one for all. */
export function deriveQueries(source: string): Clause[][] {
  return flattenAlternatives(new RegExpParser().parsePattern(source).alternatives).map((item) => selectClauses([item]));
}

/** Code joins a path from its segments, so a keyword spans two only in a system directory, which is written out whole. */
export function derivePathQueries(source: string): Clause[][] {
  return deriveQueries(source.replace(/(?<!\/(?:etc|var))\/(?!etc\/|var\/)/g, " "));
}
