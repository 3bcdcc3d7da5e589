/** Applies the `text` matchers of rules to the segments of one document. */
import type { WorkBudget } from "../budget.ts";
import {
  createSite,
  findPartitionIndex,
  findContainingRange,
  getRegion,
  type Document,
  type Region,
  type Range,
  type Site,
} from "../document.ts";
import type { Operation } from "../operation.ts";
import { findDelimitedRanges } from "../parse/markdown.ts";
import type { RuleMatcher, RuleSet } from "../rules/rule-set.ts";

/** A matcher's own patterns hold at `site`. Its conditions on the host, file and documentation are yet to be checked. */
export interface Match extends RuleMatcher {
  readonly site: Site;
  readonly operation?: Operation;
  /** The text that a `host` condition takes its URLs from. */
  readonly addressText: string;
}

/** How far from the match of `text` the patterns of `near`, `around` and `unless` are looked for, in characters. */
const NEAR_DISTANCE = 240;
/** Layout that a reader ignores: runs of white space with any comment or quotation marker, emphasis and inline tags. */
const LAYOUT =
  /\s{2,}(?:(?:>|#|\/\/) )?|\n(?:(?:>|\/\/) )?|[^\S ]|\*{1,3}\b(?<!\/\*)|(?<=[\w.:!])\*{2,3}|<\/?(?:[biu]|em|strong|span|font)>/g;
const BLOCK_START = /^(?:[-*+|#] |#+ |\d{1,3}[.)] |```|[\w-]+: )/;

interface NormalizedText {
  readonly text: string;
  /** Pairs of an offset in `text` and the corresponding one in the document, at each change of their difference. */
  readonly anchors: readonly (readonly [number, number])[];
}

/** Joins wrapped lines, so that a pattern needs only single spaces. A list item or a row keeps its line break. */
function normalizeText(source: string, { start, end }: Range): NormalizedText {
  const original = source.slice(start, end);
  const anchors: [number, number][] = [[0, start]];
  let removedCount = 0;
  const text = original.replace(LAYOUT, (layout, offset: number) => {
    const next = offset + layout.length;
    const startsBlock = layout.includes("\n") && BLOCK_START.test(original.slice(next, next + 24));
    const replacement = startsBlock ? "\n" : /^\s/.test(layout) ? " " : "";
    removedCount += layout.length - replacement.length;
    if (layout.length !== replacement.length) anchors.push([next - removedCount, start + next]);
    return replacement;
  });
  return { text, anchors };
}

function mapOffset({ anchors }: NormalizedText, offset: number): number {
  const [from = 0, to = 0] =
    anchors[findPartitionIndex(anchors.length, (index) => (anchors[index]?.[0] ?? 0) > offset) - 1] ?? [];
  return to + offset - from;
}

export class TextMatcher {
  readonly #document: Document;
  readonly #blocks: readonly Range[];
  readonly #rules: RuleSet;
  readonly #budget: WorkBudget;
  #comments: readonly Range[] | undefined;
  #current: { readonly segment: Range; readonly normalized: NormalizedText } | undefined;

  constructor(document: Document, blocks: readonly Range[], rules: RuleSet, budget: WorkBudget) {
    this.#document = document;
    this.#blocks = blocks;
    this.#rules = rules;
    this.#budget = budget;
  }

  #getRegionAt(offset: number): Region {
    const { text, format } = this.#document;
    if (findContainingRange(this.#blocks, offset)) return "snippet";
    this.#comments ??= format === "prose" ? findDelimitedRanges(text, "<!--", "-->") : [];
    const comment = findContainingRange(this.#comments, offset);
    return comment && text[comment.start - 1] !== "`" ? "comment" : getRegion(this.#document);
  }

  addMatches({ rule, matcher }: RuleMatcher, segment: Range, matches: Match[]): void {
    const [document, rules] = [this.#document, this.#rules];
    if (matcher.in && document.format !== "prose" && !matcher.in.includes(getRegion(document))) return;
    if (this.#current?.segment !== segment)
      this.#current = { segment, normalized: normalizeText(document.text, segment) };
    const { normalized } = this.#current;
    const pattern = rules.getPattern(matcher.text ?? "", "gim");
    pattern.lastIndex = 0;
    for (let match = pattern.exec(normalized.text); match; match = pattern.exec(normalized.text)) {
      const { index } = match;
      const end = (pattern.lastIndex = Math.max(pattern.lastIndex, index + 1));
      const around = normalized.text.slice(Math.max(0, index - NEAR_DISTANCE), end + NEAR_DISTANCE);
      if (matcher.near?.some((source) => !rules.getPattern(source).test(around))) continue;
      if (matcher.unless && rules.getPattern(matcher.unless).test(around)) continue;
      const start = mapOffset(normalized, index);
      const surroundings = document.text.slice(Math.max(0, start - NEAR_DISTANCE), start + end - index + NEAR_DISTANCE);
      if (matcher.around && !rules.getPattern(matcher.around).test(surroundings)) continue;
      if (!this.#budget.spend("rule matches", 1, document.path)) return;
      const site = createSite(document, start, mapOffset(normalized, end - 1) + 1, this.#getRegionAt(start));
      matches.push({
        rule,
        matcher,
        site,
        addressText: normalized.text.slice(index, end + (matcher.near ? NEAR_DISTANCE : 0)),
      });
    }
  }
}
