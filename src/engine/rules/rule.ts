/** A rule after compilation: plain data, which the build stores as JSON. */
import type { Severity } from "../../skill/assessment.ts";
import { escapeLines } from "../../util/escape.ts";
import type { Region } from "../document.ts";
import type { OperationKind, TaintLabel } from "../operation.ts";
import type { Clause } from "../prefilter/queries.ts";

/** The OWASP Agentic Skills Top 10. */
export const OWASP_CATEGORIES = {
  AST01: "Malicious Skills",
  AST02: "Supply Chain Compromise",
  AST03: "Over-Privileged Skills",
  AST04: "Insecure Metadata",
  AST05: "Untrusted External Instructions",
  AST06: "Weak Isolation",
  AST07: "Update Drift",
  AST08: "Poor Scanning",
  AST09: "No Governance",
  AST10: "Cross-Platform Reuse",
} as const;

/** docs/engine.md defines each class. */
export const HOST_CLASSES = ["local", "variable", "provider", "own", "documented", "unknown", "anonymous"] as const;
export type HostClass = (typeof HOST_CLASSES)[number];

/** The text of a `SKILL.md`, or a skill's files. A path written `name -> target` is a link out of the skill. */
export type Example = string | Readonly<Record<string, string>>;

/** Derived from patterns. Text can match them only if it satisfies every clause of one of the lists. */
export type KeywordQueries = readonly (readonly Clause[])[];

/** The conditions of one way to match. All must hold. Patterns are the sources of case-insensitive expressions. */
export interface Matcher {
  readonly operation?: OperationKind;
  readonly target?: string;
  readonly content?: string;
  readonly taint?: readonly TaintLabel[];
  readonly similarTo?: readonly string[];
  readonly resultDiscarded?: boolean;
  readonly text?: string;
  readonly near?: readonly string[];
  readonly around?: string;
  readonly host?: readonly HostClass[];
  readonly in?: readonly Region[];
  readonly file?: string;
  readonly unless?: string;
  readonly unlessDocumented?: string;
  readonly severity: Severity;
  readonly queries: KeywordQueries;
}

export interface CompiledRule {
  readonly id: string;
  /** What the skill does. It is the message of each finding. */
  readonly title: string;
  /** The worst that the rule reports. */
  readonly severity: Severity;
  readonly matchers: readonly Matcher[];
}

export interface RuleDocumentation extends Omit<CompiledRule, "matchers"> {
  readonly owasp?: keyof typeof OWASP_CATEGORIES;
  readonly reason: string;
  readonly advice: string;
  readonly mustMatch: readonly Example[];
  readonly mustNotMatch: readonly Example[];
}

export type Rule = CompiledRule & RuleDocumentation;

export interface NamedPattern<Name extends string = string> {
  readonly name: Name;
  readonly pattern: string;
  readonly queries: KeywordQueries;
}

/** The compiled form of rules/definitions.yaml. */
export interface Definitions {
  readonly fragments: Readonly<Record<string, string>>;
  /** The paths whose content has each label. */
  readonly sources: readonly NamedPattern<TaintLabel>[];
  readonly capabilities: readonly NamedPattern[];
}

export function formatExample(example: Example): string {
  const parts =
    typeof example === "string" ? [example] : Object.entries(example).map(([path, text]) => `[${path}]\n${text}`);
  return parts.map((part) => escapeLines(part.trimEnd())).join("\n");
}

export function describeRule({ severity, owasp }: RuleDocumentation): string {
  return `At worst a ${severity}.${owasp ? ` OWASP ${owasp}, ${OWASP_CATEGORIES[owasp]}.` : ""}`;
}
