/** Decides from keyword hits which rules, decoders and parsers could apply to a range of text. */
import { findPartitionIndex, type Range } from "../document.ts";
import type { KeywordHits } from "./automaton.ts";

/** Keywords, one of which must occur. */
export type Clause = readonly string[];

export interface Query<Payload> {
  /** All must be satisfied. A query without clauses is satisfied by any text. */
  readonly clauses: readonly Clause[];
  readonly payload: Payload;
}

/** Assigns ids to keywords, so that several indexes share one automaton. */
export type KeywordIds = Map<string, number>;

export class QueryIndex<Payload> {
  /** By query id, as are `#clauseCounts`. */
  readonly #payloads: readonly Payload[];
  readonly #clauseCounts: Int32Array;
  readonly #unconditional: readonly Payload[];
  readonly #clausesByKeyword: (number[] | undefined)[] = [];
  /** A clause that many queries share is stored once. */
  readonly #queriesByClause: number[][] = [];
  // Scratch space. A stamp marks the entries of the current call, so nothing is cleared between calls.
  readonly #clauseStamps: Float64Array;
  readonly #queryStamps: Float64Array;
  readonly #missingCounts: Int32Array;
  #stamp = 0;

  constructor(queries: readonly Query<Payload>[], keywordIds: KeywordIds) {
    this.#payloads = queries.map(({ payload }) => payload);
    this.#clauseCounts = Int32Array.from(queries, ({ clauses }) => clauses.length);
    this.#unconditional = queries.filter(({ clauses }) => clauses.length === 0).map(({ payload }) => payload);
    const clauseIds = new Map<Clause, number>();
    for (const [queryId, { clauses }] of queries.entries()) {
      for (const clause of clauses) {
        const clauseId = clauseIds.get(clause) ?? this.#addClause(clause, keywordIds);
        clauseIds.set(clause, clauseId);
        this.#queriesByClause[clauseId]?.push(queryId);
      }
    }
    this.#clauseStamps = new Float64Array(clauseIds.size);
    this.#queryStamps = new Float64Array(queries.length);
    this.#missingCounts = new Int32Array(queries.length);
  }

  #addClause(clause: Clause, keywordIds: KeywordIds): number {
    const clauseId = this.#queriesByClause.push([]) - 1;
    for (const keyword of clause) {
      const keywordId = keywordIds.get(keyword) ?? keywordIds.size;
      keywordIds.set(keyword, keywordId);
      while (this.#clausesByKeyword.length <= keywordId) this.#clausesByKeyword.push(undefined);
      (this.#clausesByKeyword[keywordId] ??= []).push(clauseId);
    }
    return clauseId;
  }

  /** The payloads of the queries that the hits inside `range` satisfy. */
  findSatisfied(hits: KeywordHits, { start, end }: Range): readonly Payload[] {
    const stamp = ++this.#stamp;
    let satisfied: Payload[] | undefined;
    const first = findPartitionIndex(hits.length >> 1, (index) => (hits[index * 2] as number) > start);
    for (let index = first * 2; index < hits.length && (hits[index] as number) <= end; index += 2) {
      const keywordId = hits[index + 1] as number;
      const clauseIds = keywordId < this.#clausesByKeyword.length ? this.#clausesByKeyword[keywordId] : undefined;
      if (clauseIds === undefined) continue;
      for (const clauseId of clauseIds) {
        if (this.#clauseStamps[clauseId] === stamp) continue;
        this.#clauseStamps[clauseId] = stamp;
        for (const queryId of this.#queriesByClause[clauseId] as number[]) {
          const missing = (this.#queryStamps[queryId] === stamp ? this.#missingCounts : this.#clauseCounts)[queryId];
          this.#queryStamps[queryId] = stamp;
          this.#missingCounts[queryId] = (missing as number) - 1;
          if (missing !== 1) continue;
          const payload = this.#payloads[queryId] as Payload;
          if (!satisfied?.includes(payload)) (satisfied ??= [...this.#unconditional]).push(payload);
        }
      }
    }
    return satisfied ?? this.#unconditional;
  }
}
