/**
 * The ranking used by `find_skills`, `recommend` and `test`. Like an agent before it loads a skill, it sees only
 * the name and description. BM25 scores are relative, but every caller needs an absolute threshold for "no match",
 * with two skills or two thousand. So `fit` compares the weight of the matched query words with that of the
 * unmatched ones.
 */
import type { Profile } from "./profile.ts";
import { normalizeTerm, splitWords } from "./terms.ts";
import { PRODUCT_CATEGORIES, GENERAL_WORDS, IMPLICATIONS, SYNONYMS } from "./vocabulary.ts";

/** The minimum fit for each use, in increasing order of the cost of a false positive. */
export const MIN_FIT = { listed: 0.3, loaded: 0.45, recommended: 0.6 } as const;

/** Set on the tuning halves of the `triggers` and `recommend` benchmarks. A topical word that is matched counts 1. */
const WEIGHTS = {
  generalWord: 0.3,
  generalWordInName: 0.6,
  /** A related term in the description. One in the name counts in full. */
  relatedTerm: 0.7,
  /** A skill term that an earlier query word has matched. */
  reusedTerm: 0.5,
  inName: 0.3,
  atStart: 0.2,
  repeated: 0.15,
  phrase: 0.6,
  /** The evidence that gives a fit of one half when no word is missed. */
  baseline: 0.6,
  missed: 0.7,
  /** Added to the weight of a missed word that no skill contains: the query is probably on another topic. */
  unknownWord: 0.5,
  length: 0.12,
  unmatchedName: 0.25,
  penalty: 0.4,
} as const;
/** A long query is mostly context, so further missed words are not counted. */
const MAX_MISSED_WEIGHT = 3;
/** The index in the description at which a term gets half of `WEIGHTS.atStart`. */
const HALF_WEIGHT_INDEX = 3;
const TYPICAL_TERM_COUNT = 25;
const PRIOR_SKILL_COUNT = 20;
const MAX_WORDS = 400;

export interface Match<Item> {
  readonly item: Item;
  /** From 0 to 1. */
  readonly fit: number;
  /** The matched words. They come from the query, so they can be displayed even for an untrusted skill. */
  readonly matched: readonly string[];
  /** The query's topical words that did not match. */
  readonly missed: readonly string[];
  /** The reason for a penalty on `fit`, if one applied. */
  readonly penalty: "excluded" | "other-product" | undefined;
}

interface QueryWord {
  readonly word: string;
  readonly term: string;
  readonly weight: number;
  /** Replaces `weight` when the term is in the skill's name. */
  readonly nameWeight: number;
  readonly missedWeight: number;
  /** `term`, then its synonyms and implications. */
  readonly related: readonly string[];
}

interface Query {
  readonly words: readonly QueryWord[];
  readonly terms: ReadonlySet<string>;
  /** For each product category in the query: the terms of the named products, and of the whole category. */
  readonly products: readonly { named: string[]; all: string[] }[];
}

const generalTerms = new Set(GENERAL_WORDS.map(normalizeTerm));
/** For each query term: the other terms that it matches. */
const relatedTerms = new Map<string, string[]>();
for (const [queryWords, skillWords] of [...SYNONYMS.map((group) => [group, group] as const), ...IMPLICATIONS])
  for (const term of queryWords.map(normalizeTerm))
    relatedTerms.getOrInsert(term, [term]).push(...skillWords.map(normalizeTerm).filter((other) => other !== term));
const productCategories = PRODUCT_CATEGORIES.map((category) =>
  category.map((aliases) => aliases.map(normalizeTerm)),
).map((members) => ({
  members,
  all: new Set(members.flat()),
}));

export function isTopical(term: string): boolean {
  return !generalTerms.has(term);
}

export class Ranking<Item extends { readonly profile: Profile }> {
  readonly #items: readonly Item[];
  /** Inverted index: for each term, the indexes of the items that contain it. */
  readonly #postings = new Map<string, number[]>();
  #lastQuery: { text: string; query: Query } | undefined;

  constructor(items: readonly Item[]) {
    this.#items = items;
    items.forEach(({ profile }, index) => {
      for (const term of splitTerms(`${profile.name} ${profile.about}`)) {
        const postings = this.#postings.getOrInsert(term, []);
        if (postings.at(-1) !== index) postings.push(index);
      }
    });
  }

  /** Best first. Ties keep the order that the items were given in. */
  search(text: string, minFit: number): Match<Item>[] {
    const query = this.#getQuery(text);
    const candidateIndexes = new Set<number>();
    for (const { related } of query.words)
      for (const term of related) for (const index of this.#postings.get(term) ?? []) candidateIndexes.add(index);
    const matches: Match<Item>[] = [];
    for (const index of Uint32Array.from(candidateIndexes).sort()) {
      const match = this.#match(query, this.#items[index] as Item, minFit);
      if (match) matches.push(match);
    }
    return matches.sort((a, b) => b.fit - a.fit);
  }

  /** `item` need not be one of those ranked. */
  match<Other extends { readonly profile: Profile }>(text: string, item: Other): Match<Other> {
    return this.#match(this.#getQuery(text), item, 0) as Match<Other>;
  }

  #getQuery(text: string): Query {
    if (this.#lastQuery?.text !== text) this.#lastQuery = { text, query: this.#parseQuery(text) };
    return this.#lastQuery.query;
  }

  #parseQuery(text: string): Query {
    const words = [...new Map(splitWords(text).map((word) => [normalizeTerm(word), word]))]
      .slice(0, MAX_WORDS)
      .map(([term, word]) => this.#parseWord(word, term));
    const terms = new Set(words.map(({ term }) => term));
    const products = productCategories
      .filter(({ all }) => words.some(({ term }) => all.has(term)))
      .map(({ members, all }) => ({
        named: members.filter((aliases) => aliases.some((term) => terms.has(term))).flat(),
        all: [...all],
      }));
    return { words, terms, products };
  }

  #parseWord(word: string, term: string): QueryWord {
    const related = relatedTerms.get(term) ?? [term];
    const weight = this.#getTermWeight(term);
    // In a small collection most words are unknown, so it is weak evidence there.
    const confidence = this.#items.length / (this.#items.length + PRIOR_SKILL_COUNT);
    const isUnknown = !related.some((other) => this.#postings.has(other));
    return {
      word: word.replace("_", " "),
      term,
      weight,
      nameWeight: this.#getTermWeight(term, WEIGHTS.generalWordInName),
      missedWeight: isUnknown ? weight * (1 + WEIGHTS.unknownWord * confidence) : weight,
      related,
    };
  }

  /** Inverse document frequency, smoothed with a prior because a small collection gives a poor estimate. */
  #getTermWeight(term: string, generalWeight: number = WEIGHTS.generalWord): number {
    const documentCount = this.#items.length + PRIOR_SKILL_COUNT;
    const rarity = Math.log(documentCount / (this.#postings.get(term)?.length ?? 1)) / Math.log(documentCount);
    return Math.sqrt(rarity) * (isTopical(term) ? 1 : generalWeight);
  }

  #match<Other extends { readonly profile: Profile }>(
    query: Query,
    item: Other,
    minFit: number,
  ): Match<Other> | undefined {
    const profile = parseProfile(item.profile);
    const { name, length, text } = profile;
    const matchedTerms: (string | undefined)[] = [];
    let evidence = 0;
    let missedWeight = 0;
    query.words.forEach((word, index) => {
      const best = findBestTerm(word, profile, matchedTerms);
      matchedTerms.push(best?.term);
      if (best) evidence += best.evidence;
      else missedWeight += word.missedWeight;
      const previous = query.words[index - 1];
      if (best && previous && matchedTerms[index - 1] && text.includes(` ${previous.term} ${word.term} `))
        evidence += WEIGHTS.phrase * Math.min(word.weight, previous.weight);
    });

    const baseline = WEIGHTS.baseline + WEIGHTS.missed * Math.sqrt(Math.min(missedWeight, MAX_MISSED_WEIGHT));
    // A long description matches more by chance.
    evidence *= (TYPICAL_TERM_COUNT / Math.max(length, TYPICAL_TERM_COUNT / 2)) ** WEIGHTS.length;
    // The remaining steps are expensive and can only lower the fit.
    if (evidence / (evidence + baseline) < minFit) return undefined;
    // The name summarizes the skill, so unmatched name terms are penalized.
    evidence *= 1 - WEIGHTS.unmatchedName * (1 - this.#getWeightedOverlap(name, new Set(matchedTerms)));
    const penalty = this.#findPenalty(query, item.profile);
    if (penalty) evidence *= WEIGHTS.penalty;
    const fit = evidence / (evidence + baseline);
    if (fit < minFit) return undefined;
    const matched = query.words.filter((_, index) => matchedTerms[index]).map(({ word }) => word);
    const missed = query.words
      .filter(({ term }, index) => !matchedTerms[index] && isTopical(term))
      .map(({ word }) => word);
    return { item, fit, matched, missed, penalty };
  }

  #findPenalty({ terms, products }: Query, profile: Profile): Match<Item>["penalty"] {
    const { strengths, excluded } = parseProfile(profile);
    const hasTerm = (term: string): boolean => strengths.has(term);
    const isExcluded = (exclusion: readonly string[]): boolean =>
      exclusion.some((term) => terms.has(term) && isTopical(term) && !hasTerm(term)) &&
      this.#getWeightedOverlap(exclusion, terms) >= 0.5;
    if (excluded.some(isExcluded)) return "excluded";
    return products.some(({ named, all }) => !named.some(hasTerm) && all.some(hasTerm)) ? "other-product" : undefined;
  }

  /** The fraction of `terms`, by weight, that is in `present`. */
  #getWeightedOverlap(terms: readonly string[], present: ReadonlySet<string | undefined>): number {
    const sumWeights = (subset: readonly string[]): number =>
      subset.reduce((sum, term) => sum + this.#getTermWeight(term), 0);
    const shared = terms.filter((term) => present.has(term));
    return shared.length === 0 ? 0 : sumWeights(shared) / sumWeights(terms);
  }
}

/** Returns the term of `profile` that is the strongest evidence for a query word. */
function findBestTerm(
  { term: queryTerm, weight, nameWeight, related }: QueryWord,
  { name, strengths }: ParsedProfile,
  usedTerms: readonly (string | undefined)[],
): { term: string; evidence: number } | undefined {
  let best: { term: string; evidence: number } | undefined;
  for (const term of related) {
    let evidence = strengths.get(term);
    if (evidence === undefined) continue;
    if (term === queryTerm) evidence *= name.includes(term) ? nameWeight : weight;
    else evidence *= name.includes(term) ? weight : weight * WEIGHTS.relatedTerm;
    if (usedTerms.includes(term)) evidence *= WEIGHTS.reusedTerm;
    if (!best || evidence > best.evidence) best = { term, evidence };
  }
  return best;
}

interface ParsedProfile {
  readonly name: readonly string[];
  readonly length: number;
  readonly text: string;
  /** The weight of each term in the skill, from 1. */
  readonly strengths: ReadonlyMap<string, number>;
  readonly excluded: readonly string[][];
}

// Parsed lazily and memoized: a search reads few profiles, and a test run reads the same ones repeatedly.
const parsedProfiles = new WeakMap<Profile, ParsedProfile>();

function parseProfile(profile: Profile): ParsedProfile {
  return parsedProfiles.getOrInsertComputed(profile, () => {
    const name = splitTerms(profile.name);
    const about = splitTerms(profile.about);
    const counts = new Map<string, number>();
    for (const term of [...name, ...about]) counts.set(term, (counts.get(term) ?? 0) + 1);
    const strengths = new Map<string, number>();
    for (const [term, count] of counts) {
      // A description states its main use first.
      const proximity = HALF_WEIGHT_INDEX / (HALF_WEIGHT_INDEX + Math.max(about.indexOf(term), 0));
      const repeats = Math.log2(Math.min(count, 4));
      const nameBonus = name.includes(term) ? WEIGHTS.inName : 0;
      strengths.set(term, 1 + WEIGHTS.repeated * repeats + WEIGHTS.atStart * proximity + nameBonus);
    }
    const text = ` ${profile.name} | ${profile.about} `;
    return { name, length: about.length, text, strengths, excluded: profile.excluded.map(splitTerms) };
  });
}

function splitTerms(terms: string): string[] {
  return terms === "" ? [] : terms.split(" ");
}
