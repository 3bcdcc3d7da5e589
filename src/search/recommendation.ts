import type { Verdict } from "../skill/assessment.ts";
import type { SkillHash } from "../skill/content.ts";

export interface Searched {
  readonly kind: "installed" | "marketplace" | "catalogue";
  readonly name: string;
  readonly skills: number;
  readonly notSearched?: string;
}

/** Only a `MEASURED` claim may contain a number, and it cites its source. */
export type CostClaim =
  | { readonly basis: "MEASURED"; readonly claim: string; readonly source: string }
  | { readonly basis: "INFERRED" | "UNKNOWN"; readonly claim: string };

export interface RecommendedSkill {
  readonly name: string;
  /** A directory, or a source that is pinned to a commit. */
  readonly path: string;
  readonly hash: SkillHash | null;
  readonly source: Pick<Searched, "kind" | "name">;
  /** From 0 to 1. Independent of the verdict. */
  readonly fit: number;
  /** The goal's words that match the skill's name or description; `missed` has the others. */
  readonly matched: readonly string[];
  readonly missed: readonly string[];
  readonly verdict: Verdict;
  readonly reason: string;
  /** For a skill that is installed: why an agent may not load it today. */
  readonly untrusted: string | null;
  /** Its author's words, and so untrusted text. Null unless the scan or a person clears it. */
  readonly description: string | null;
  readonly tokenCost: readonly CostClaim[];
  readonly audit: string;
}

export interface ModelUsage {
  /** The provider and the model. */
  readonly name: string;
  /** Set when the request failed, in which case the result is that of the ranking. */
  readonly error: string | null;
}

/** The document that `recommend --json` prints. */
export interface Recommendation {
  readonly goal: string;
  /** The last two both mean: install nothing. */
  readonly outcome: "candidates" | "already-installed" | "nothing-fits";
  readonly searched: readonly Searched[];
  /** The trusted, installed skill that fits best. */
  readonly installed: RecommendedSkill | null;
  /** The names of other trusted, installed skills that fit nearly as well as `installed`. */
  readonly alsoInstalled: readonly string[];
  readonly candidates: readonly RecommendedSkill[];
  /** Null when no model was asked. */
  readonly model: ModelUsage | null;
  /** The number of matching skills that were excluded by their verdict. */
  readonly leftOut: { readonly rejected: number; readonly incomplete: number };
  /** The command that audits the best candidate. */
  readonly next: string | null;
}
