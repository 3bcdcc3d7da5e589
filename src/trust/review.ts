import type { SkillHash, SkillKind } from "../skill/content.ts";
import type { SkillDiff } from "../skill/diff.ts";
import type { DecisionCode } from "./decide.ts";
import type { Attribution } from "./entry.ts";
import type { SkillReport } from "./scan-report.ts";

/** One row of what `review --json` prints. */
export interface WaitingSkill {
  readonly name: string;
  readonly path: string;
  readonly hash: SkillHash | null;
  readonly kind: SkillKind;
  readonly code: DecisionCode;
  readonly reason: string;
  /** The version that it is compared with. Null when the whole of it is to be read. */
  readonly lastTrusted: SkillHash | null;
  /** What there is to read. */
  readonly files: number;
  readonly lines: number;
}

/** A skill as a person is shown it. */
export interface ReviewDetails {
  readonly skill: SkillReport;
  /** From the last trusted version. Undefined if there is none, or if it has the same bytes. */
  readonly diff: SkillDiff | undefined;
  readonly carryObstacle: CarryObstacle | undefined;
  /** The version that it is compared with has been blocked since. */
  readonly isEarlierBlocked: boolean;
  /** The findings that were accepted in the last trusted version, by id. */
  readonly reviewed: ReadonlyMap<string, Attribution>;
}

/** The skills that one decision can cover: those of a plugin or pack, or a single skill. */
export interface ReviewGroup<Skill> {
  /** Such as `plugin superpowers`. Undefined for a single skill. */
  readonly label: string | undefined;
  readonly skills: readonly Skill[];
}

/** The outcome of a review session. Identical copies count as one skill. */
export interface ReviewCounts {
  readonly vouched: number;
  readonly blocked: number;
  readonly restored: number;
  readonly waiting: number;
}

/** Why an update did not keep the vouch for its previous version. */
export const CARRY_OBSTACLES = {
  "new-finding": "it has a new finding",
  "finding-file-changed": "a file with an accepted finding changed",
  "unprompted-code-changed": "it runs commands with no prompt, and its instructions or scripts changed",
  "unscanned-file-changed": "an unscanned file is new or changed",
  "gained-capability": "it gained a capability, host or tool",
} as const;

export type CarryObstacle = keyof typeof CARRY_OBSTACLES;
