import { MAX_LISTED_DESCRIPTION_LENGTH } from "./listing.ts";
import { extractTerms } from "./terms.ts";

export { MAX_LISTED_DESCRIPTION_LENGTH };

/** Increment when the output of `buildProfile`, or the shape of a cached index entry, changes. */
export const PROFILE_VERSION = 3;

/** The indexed form of a skill. Each string is a space-separated list of terms. */
export interface Profile {
  readonly name: string;
  readonly about: string;
  /** One entry for each use that the description excludes. */
  readonly excluded: readonly string[];
}

const EXCLUSION =
  /\b(?:(?:do not|don['’]t|never|should not) (?:be )?(?:use|trigger|invoke|load|activate)d?\b|not (?:intended |meant |suitable )?for\b|skip (?:only )?(?:when|for|if)\b)/i;
// Lists of keywords often run on into the next label with no full stop.
const SENTENCE_END = /(?<=[.!?])\s(?=[A-Z])|\n|(?<![A-Z]) (?=(?:USE FOR|USE WHEN|WHEN):)/;

// "Use test-runner for tests" refers those requests to another skill.
const REFERRAL = /(?:^|; )(?:use|prefer|see) `?[a-z\d]+-[a-z\d-]+`? (?:for|when|if|to|instead)\b[^;]*/gi;

export function buildProfile(name: string, description: string): Profile {
  const { included, excluded } = splitClauses(description);
  // In "tests (use test-runner)", the brackets name another skill and not a thing to avoid.
  const items = excluded.flatMap((clause) => clause.replace(/\([^()]*\)/g, "").split(/[,;]|\bor\b/));
  return {
    name: extractTerms(name.slice(name.lastIndexOf(":") + 1)).join(" "),
    about: extractTerms(included.join(" ")).join(" "),
    excluded: items.map((item) => extractTerms(item).join(" ")).filter(Boolean),
  };
}

/** Splits `description` into the clauses that state its uses and those that exclude uses. */
export function splitClauses(description: string): { included: string[]; excluded: string[] } {
  const included: string[] = [];
  const excluded: string[] = [];
  for (const sentence of description.slice(0, MAX_LISTED_DESCRIPTION_LENGTH).split(SENTENCE_END)) {
    const match = EXCLUSION.exec(sentence);
    included.push(sentence.slice(0, match?.index).replace(REFERRAL, ""));
    if (match) excluded.push(sentence.slice(match.index + match[0].length));
  }
  return { included, excluded };
}
