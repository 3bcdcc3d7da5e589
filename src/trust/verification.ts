import type { Attribution } from "./entry.ts";
import type { ScanReport } from "./scan-report.ts";

/** One decision that differs between two versions of a record. */
export interface RecordChange {
  /** A `verdict` is an engine's, and is listed when it holds a skill back. */
  readonly decision: "vouch" | "acceptance" | "block" | "verdict";
  readonly change: "added" | "changed" | "removed";
  /** Whether it may let a skill load that did not before. */
  readonly widens: boolean;
  readonly key: string;
  /** As the record gives it, which proves nothing. `paths` is what the key really stands for. */
  readonly name: string;
  /** The skills here that it is about. None, for a decision that waits for other bytes. */
  readonly paths: readonly string[];
  /** An acceptance's finding, or a verdict with its engine. */
  readonly detail?: string;
  /** The decision as the record gives it. Its `by` proves nothing. */
  readonly signature?: Attribution;
  /** The hash that the record says a scan carried the vouch over from. No person decided on these bytes then. */
  readonly carriedFrom?: string;
  /** The principals of the allowed key that signed it. */
  readonly signer?: string;
  /** Of the key that signed it, whether or not that key is allowed. Absent if it has no valid signature. */
  readonly keyFingerprint?: string;
  /** With `--base`: the commit that made the change. Git does not authenticate `author`. */
  readonly commit?: { readonly id: string; readonly author: string };
}

/** The document that `verify --json` prints. A skill has `passed` only if it is trusted. */
export interface Verification extends ScanReport {
  /** From the working directory. */
  readonly record: string;
  readonly hasRecord: boolean;
  /** Null without `--base`. */
  readonly base: { readonly ref: string; readonly commit: string; readonly changes: readonly RecordChange[] } | null;
}
