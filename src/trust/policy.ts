/** A policy as `decide()` sees it: validated, with the files that it names opened. docs/policy.md describes the file. */
import type { Severity } from "../skill/assessment.ts";
import type { PatternSet } from "./policy-patterns.ts";
import type { SignerVerifier } from "./signed-decision.ts";

/** The prefix of `policy:<digest>`, the engine that a policy's rule packs make. */
export const POLICY_ENGINE = "policy";

export interface SeverityOverride {
  readonly severity: Severity;
  readonly reason: string;
}

export interface RulePacks {
  /** It changes with any byte of any rule file. */
  readonly engine: string;
  /** `path` is relative to `directory`, and is the rule's id with an extension. */
  readonly files: readonly { readonly directory: string; readonly path: string; readonly text: string }[];
}

export interface Policy {
  /** Absolute. */
  readonly file: string;
  /** Another policy comes before it, so its overrides may only raise a severity. */
  readonly isAdditional: boolean;
  readonly deny: Readonly<Record<"names" | "hashes" | "sources" | "hosts", PatternSet>>;
  /** Undefined when any source is allowed. */
  readonly allowedSources?: PatternSet;
  readonly signers?: SignerVerifier;
  readonly packs?: RulePacks;
  /** By rule id. */
  readonly overrides: ReadonlyMap<string, SeverityOverride>;
}
