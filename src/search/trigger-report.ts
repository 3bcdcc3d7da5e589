export const CASE_STATUSES = ["passed", "failed", "ambiguous", "error", "skipped"] as const;

export type CaseStatus = (typeof CASE_STATUSES)[number];

/** Another skill that competes for a prompt. */
export interface CompetingSkill {
  readonly name: string;
  readonly origin: "decoy" | "project" | "installed";
  /** Null for a decoy that is written out in the suite. */
  readonly path: string | null;
}

export interface CaseResult {
  readonly kind: "trigger" | "behavior";
  readonly prompt: string;
  readonly expect?: "load" | "skip";
  readonly status: CaseStatus;
  readonly reason: string;
  /** From the heuristic engine: 0 to 1. */
  readonly fit?: number;
  /** From a model: the share of runs that went as expected. */
  readonly passRate?: number;
  readonly collisions: readonly CompetingSkill[];
}

export interface SuiteResult {
  readonly file: string;
  readonly skill: string;
  readonly path: string;
  readonly cases: readonly CaseResult[];
  readonly notes: readonly string[];
}

/** The document that `test report --json` prints. */
export interface TriggerReport {
  readonly version: string;
  /** `claude` is `llm` with the `anthropic` provider, selected by `--engine claude`. */
  readonly engine: "heuristic" | "llm" | "claude";
  readonly model: string | null;
  /** What this engine's results can and cannot show. */
  readonly caveat: string;
  readonly passed: boolean;
  readonly summary: Readonly<Record<CaseStatus, number>>;
  readonly suites: readonly SuiteResult[];
}

export interface Suggestion {
  readonly code: string;
  /** What it adds to the ambiguity. */
  readonly points: number;
  readonly problem: string;
  readonly fix: string;
}

/** The document that `test score --json` prints. */
export interface ScoreReport {
  readonly skill: string;
  readonly path: string;
  /** From 0, the clearest, to 100. */
  readonly ambiguity: number;
  /** `untested` replaces `clear` when no `load` prompt is independent of the description. */
  readonly rating: "clear" | "untested" | "unclear" | "ambiguous";
  /** How many cases of its suites were tried. */
  readonly cases: number;
  readonly suggestions: readonly Suggestion[];
  readonly collisions: readonly CompetingSkill[];
}
