/** Compiled rules, indexed for the prefilter. */
import { DECODERS, type Decoder } from "../decode/index.ts";
import { LANGUAGES, type Language, type Range } from "../document.ts";
import { ANONYMOUS_HOST_KEYWORDS } from "../match/known-hosts.ts";
import { TAINT, type OperationKind, type TaintLabel } from "../operation.ts";
import { KeywordAutomaton, type KeywordHits } from "../prefilter/automaton.ts";
import { QueryIndex, type Clause, type KeywordIds, type Query } from "../prefilter/queries.ts";
import type { Effect } from "../taint/api.ts";
import { JAVASCRIPT_APIS } from "../taint/javascript-apis.ts";
import { PYTHON_APIS } from "../taint/python-apis.ts";
import type { PathSource } from "../taint/runtime.ts";
import { SHELL_KEYWORDS } from "../taint/shell-commands.ts";
import type { CompiledRule, Definitions, KeywordQueries, Matcher } from "./rule.ts";

export interface RuleMatcher {
  readonly rule: CompiledRule;
  readonly matcher: Matcher;
}

/** What a segment is worth: trying a text matcher, a decoder or a capability, or looking for commands. */
export type SegmentTask =
  | ({ readonly type: "match" } & RuleMatcher)
  | { readonly type: "decode"; readonly decoder: Decoder }
  | { readonly type: "capability"; readonly name: string; readonly pattern: string }
  | { readonly type: "parse" };

const KEYWORDS_BY_LANGUAGE = {
  shell: SHELL_KEYWORDS,
  python: PYTHON_APIS.keywords,
  javascript: JAVASCRIPT_APIS.keywords,
};
/** These come from manifests and from the decode stage, and never from code. */
const STRUCTURAL_KINDS: ReadonlySet<OperationKind> = new Set(["grant", "autorun", "link", "refer", "hide", "overflow"]);
const SENSITIVE_LABELS: readonly TaintLabel[] = [
  "private-key",
  "credential-file",
  "environment",
  "private-data",
  "system-info",
];
/** Code that can run a string can do anything, whatever keywords it has. */
const DYNAMIC_EFFECTS: readonly Effect[] = ["evaluate", "spawn", "reflect"];
/** Python and JavaScript reach these only through a dynamic effect. */
const SHELL_KINDS: ReadonlySet<OperationKind> = new Set(["evaluate", "spawn", "install", "set-registry"]);

function createQueries(queries: KeywordQueries, payload: SegmentTask): Query<SegmentTask>[] {
  return queries.map((clauses) => ({ clauses, payload }));
}

export class RuleSet {
  readonly sources: readonly PathSource[];
  readonly matchersByKind: ReadonlyMap<OperationKind | undefined, readonly RuleMatcher[]>;
  readonly #automaton: KeywordAutomaton;
  readonly #segmentIndex: QueryIndex<SegmentTask>;
  readonly #snippetIndex: QueryIndex<Language>;
  readonly #scriptIndex: QueryIndex<Language>;
  readonly #sourceIndex: QueryIndex<Language>;
  readonly #patterns = { i: new Map<string, RegExp>(), im: new Map<string, RegExp>(), gim: new Map<string, RegExp>() };

  constructor(rules: readonly CompiledRule[], definitions: Omit<Definitions, "fragments">) {
    const matchers = rules.flatMap((rule) => rule.matchers.map((matcher) => ({ rule, matcher })));
    this.matchersByKind = Map.groupBy(matchers, ({ matcher }) => matcher.operation);
    this.sources = definitions.sources.map(({ name, pattern }) => ({
      pattern: this.getPattern(pattern),
      taint: TAINT[name],
    }));

    const createCodeQueries = (region: "script" | "snippet"): Query<Language>[] =>
      LANGUAGES.flatMap((language) => {
        const applicable = matchers
          .map(({ matcher }) => matcher)
          .filter((matcher) => matcher.in?.includes(region) ?? true);
        return deriveCodeClauses(applicable, language, definitions.sources).map((clauses) => ({
          clauses,
          payload: language,
        }));
      });
    const snippetQueries = createCodeQueries("snippet");
    const segmentQueries: Query<SegmentTask>[] = [
      ...(this.matchersByKind.get(undefined) ?? []).flatMap((item) =>
        createQueries(item.matcher.queries, { type: "match", ...item }),
      ),
      ...DECODERS.map((decoder) => ({ clauses: [decoder.keywords], payload: { type: "decode" as const, decoder } })),
      ...definitions.capabilities.flatMap(({ queries, ...capability }) =>
        createQueries(queries, { type: "capability", ...capability }),
      ),
      ...createQueries(
        snippetQueries.map(({ clauses }) => clauses),
        { type: "parse" },
      ),
    ];
    const keywordIds: KeywordIds = new Map();
    this.#segmentIndex = new QueryIndex(segmentQueries, keywordIds);
    this.#snippetIndex = new QueryIndex(snippetQueries, keywordIds);
    this.#scriptIndex = new QueryIndex(createCodeQueries("script"), keywordIds);
    const sourceQueries = LANGUAGES.flatMap((language) =>
      SENSITIVE_LABELS.flatMap((label) => listLabelQueries(label, language, definitions.sources)).map((clauses) => ({
        clauses,
        payload: language,
      })),
    );
    this.#sourceIndex = new QueryIndex(sourceQueries, keywordIds);
    this.#automaton = new KeywordAutomaton([...keywordIds.keys()]);
  }

  /** Patterns are compiled on first use, since a skill needs few of them. */
  getPattern(source: string, flags: "i" | "im" | "gim" = "im"): RegExp {
    const patterns = this.#patterns[flags];
    return patterns.get(source) ?? patterns.getOrInsert(source, new RegExp(source, flags));
  }

  findKeywords(text: string): KeywordHits {
    return this.#automaton.findKeywords(text);
  }

  findSegmentTasks(hits: KeywordHits, range: Range): readonly SegmentTask[] {
    return this.#segmentIndex.findSatisfied(hits, range);
  }

  /** Whether code in `language` could read something sensitive, which another file may then send. */
  hasTaintSource(hits: KeywordHits, range: Range, language: Language): boolean {
    return this.#sourceIndex.findSatisfied(hits, range).includes(language);
  }

  /** The languages in which the code in `range` could match a rule. */
  findRelevantLanguages(hits: KeywordHits, range: Range, region: "script" | "snippet"): readonly Language[] {
    return (region === "script" ? this.#scriptIndex : this.#snippetIndex).findSatisfied(hits, range);
  }
}

/** A label comes from an API or from a path. Any file has content, so that label needs no keyword. */
function listLabelQueries(label: TaintLabel, language: Language, sources: Definitions["sources"]): KeywordQueries {
  const apiClause = KEYWORDS_BY_LANGUAGE[language].get(label);
  if (label === "file-content") return [[]];
  return [...(apiClause ? [[apiClause]] : []), ...(sources.find(({ name }) => name === label)?.queries ?? [])];
}

/** The lists of clauses that code in `language` must satisfy, one list or another, to match one of `matchers`. */
function deriveCodeClauses(
  matchers: readonly Matcher[],
  language: Language,
  sources: Definitions["sources"],
): Clause[][] {
  const keywords = KEYWORDS_BY_LANGUAGE[language];
  const lists = matchers.flatMap(({ operation, taint, host, queries }) => {
    if (!operation || STRUCTURAL_KINDS.has(operation)) return [];
    if (language !== "shell" && SHELL_KINDS.has(operation)) return [];
    const kindClause = keywords.get(operation === "authenticate" || operation === "connect" ? "send" : operation);
    const hostClause = host?.every((name) => name === "anonymous") ? ANONYMOUS_HOST_KEYWORDS : undefined;
    const required = [kindClause, hostClause].filter((clause) => clause !== undefined);
    // The patterns are the rarer condition, when there are any.
    const alternatives =
      taint && queries.every((clauses) => clauses.length === 0)
        ? taint.flatMap((label) => listLabelQueries(label, language, sources))
        : queries;
    return alternatives.map((clauses) => [...required, ...clauses]);
  });
  return [[DYNAMIC_EFFECTS.flatMap((effect) => keywords.get(effect) ?? [])], ...lists];
}
