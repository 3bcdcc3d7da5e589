import type { UnscannedFile } from "./content.ts";

/** From best to worst. */
export const VERDICTS = ["NO-BLOCKER-FOUND", "CAUTION", "INCOMPLETE", "REJECT"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** From worst to least. A note changes no verdict. */
export const SEVERITIES = ["blocker", "caution", "note"] as const;
export type Severity = (typeof SEVERITIES)[number];

export interface Finding {
  /** `<rule>:<16 hex digits>` of the file and the text, not of the line number: it outlasts edits elsewhere. */
  readonly id: string;
  readonly rule: string;
  readonly severity: Severity;
  /** Relative to the skill. A member of an archive reads `bundle.zip!/run.sh`. */
  readonly file: string;
  /** From 1. Null when the finding is about a whole file. */
  readonly line: number | null;
  /** Why it matters, in our words. */
  readonly message: string;
  /** The skill's own words, shortened and with secrets masked. Renderers still have to escape them. */
  readonly text: string;
  /** What `text` says once it is decoded. */
  readonly decoded?: string;
}

/** What one engine says of one skill's content. */
export interface Assessment {
  readonly verdict: Verdict;
  /** A model's one-line account of what the skill does. It is untrusted text, which no agent may be given. */
  readonly summary?: string;
  readonly findings: readonly Finding[];
  /** Files that were not read, or that are needed and missing. Any of these makes the skill `INCOMPLETE`. */
  readonly unscanned: readonly UnscannedFile[];
  /** Recognised images and fonts. They change no verdict. */
  readonly notInterpreted: readonly UnscannedFile[];
  /** What the scan could not evaluate, such as prose in a language without rules. It changes no verdict. */
  readonly notAssessed: readonly string[];
  /** Sorted, as are `hosts` and `tools`. An update is compared by these three. */
  readonly capabilities: readonly string[];
  readonly hosts: readonly string[];
  readonly tools: readonly string[];
}

export function deriveVerdict(findings: readonly Finding[], unscanned: readonly UnscannedFile[]): Verdict {
  if (findings.some(({ severity }) => severity === "blocker")) return "REJECT";
  if (unscanned.length > 0) return "INCOMPLETE";
  return findings.some(({ severity }) => severity === "caution") ? "CAUTION" : "NO-BLOCKER-FOUND";
}

export function getWorstVerdict(verdicts: readonly Verdict[]): Verdict {
  return VERDICTS.findLast((verdict) => verdicts.includes(verdict)) ?? "NO-BLOCKER-FOUND";
}
