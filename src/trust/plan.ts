import type { SkillContent } from "../skill/content.ts";
import type { Source } from "./entry.ts";
import type { SkillReport } from "./scan-report.ts";

/** What a plan does for one skill in one directory. */
export interface PlanStep {
  readonly name: string;
  readonly source: Source;
  readonly content: SkillContent;
  /** The files of `content` that come from the destination, and not from `source`. */
  readonly localFiles?: readonly string[];
  readonly destination: string;
  /** The hash of what is at the destination now, with a link's target. Null when nothing is there. */
  readonly replaces: string | null;
  readonly report: SkillReport;
  /** Confirming the plan vouches for the cautions in `report`. */
  readonly vouches: boolean;
  /** Sentences for the user to read before confirming. They are not part of the plan text. */
  readonly notes?: readonly string[];
}

export interface ShownPlan {
  readonly id: string;
  readonly text: string;
  readonly steps: readonly PlanStep[];
}
