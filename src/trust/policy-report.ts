/** The documents that `policy check --json` and `policy diff --json` print. */
import type { SkillHash } from "../skill/content.ts";
import type { Decision } from "./decide.ts";
import type { PolicyDocument } from "./policy-schema.ts";

export interface CheckedPolicy {
  readonly file: string;
  /** As the file gives them. */
  readonly entries: PolicyDocument;
  /** Entries that are valid, and probably do not do what their author meant. */
  readonly warnings: readonly string[];
}

/** `code` is any text, since an inventory may come from another version. */
export type PolicyOutcome = Pick<Decision, "trusted" | "reason" | "policy"> & { readonly code: string };

export function selectOutcome({ trusted, code, reason, policy }: PolicyOutcome): PolicyOutcome {
  return { trusted, code, reason, policy };
}

export interface PolicyChange {
  readonly name: string;
  readonly path: string;
  readonly hash: SkillHash | null;
  /** Only for a skill from an inventory. */
  readonly machine?: string;
  readonly user?: string;
  readonly before: PolicyOutcome;
  readonly after: PolicyOutcome;
}

export interface PolicyDiff {
  readonly draft: string;
  /** The system policy that the draft would replace. */
  readonly current: string | null;
  readonly skillCount: number;
  /** The skills whose decision would differ once they are scanned. */
  readonly changes: readonly PolicyChange[];
  /** The trusted skills that stay trusted, but are withheld from the deployment until the next scan. */
  readonly rescanCount: number;
  readonly warnings: readonly string[];
}
