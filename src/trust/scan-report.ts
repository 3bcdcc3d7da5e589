import type { Assessment, Verdict } from "../skill/assessment.ts";
import type { Capabilities } from "../skill/capabilities.ts";
import type { SkillHash, SkillKind } from "../skill/content.ts";
import type { Shadowing } from "../skill/shadowing.ts";
import type { Decision } from "./decide.ts";
import type { OverriddenFinding } from "./policy-entries.ts";

export interface ReportedFinding extends OverriddenFinding {
  /** A person has accepted it for these bytes. */
  readonly accepted: boolean;
}

/** `verdict`, `findings` and `unscanned` cover every engine of this run. The decision also counts the records. */
export interface SkillReport extends Assessment, Decision {
  readonly name: string;
  /** From the working directory to the skill's directory, or to a command's file, with `/` separators. */
  readonly path: string;
  readonly hash: SkillHash | null;
  readonly kind: SkillKind;
  /** Whether it lets the gate pass. */
  readonly passed: boolean;
  /** Why its model review failed. No engine's clear was recorded for it then. */
  readonly error?: { readonly code: string; readonly message: string };
  /** Set if an automatic scan had held these bytes: what they add to the last trusted version. */
  readonly gained?: Capabilities;
  readonly engines: Readonly<Record<string, Verdict>>;
  readonly findings: readonly ReportedFinding[];
}

/** The document that `scan --json` prints, and that every other format is rendered from. */
export interface ScanReport {
  readonly version: string;
  readonly rules: number;
  readonly passed: boolean;
  readonly summary: Readonly<Record<Verdict, number>>;
  readonly skills: readonly SkillReport[];
  readonly shadowing: readonly Shadowing[];
  /** What no scan assesses. Each skill has a list of its own as well. */
  readonly notAssessed: readonly string[];
  readonly warnings: readonly string[];
}

export const SCAN_LIMITS: readonly string[] = [
  "intent in prose",
  "whatever a skill fetches or installs when it runs",
  "harm that no rule describes",
];

/** In place of `SCAN_LIMITS`, when a model has reviewed every skill of a report. */
export const MODEL_REVIEW_LIMITS: readonly string[] = [
  "whatever a skill fetches or installs when it runs",
  "harm that neither the rules nor the model recognized",
];
