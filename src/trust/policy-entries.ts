/**
 * Record entries and assessments as the policies let them count. A record stores each engine's own verdict, and
 * overrides are applied when it is read, so a change to a policy needs no scan and leaves nothing behind.
 */
import { deriveVerdict, SEVERITIES, type Assessment, type Finding, type Severity } from "../skill/assessment.ts";
import type { SkillHash } from "../skill/content.ts";
import type { Entry, ScanEntry } from "./entry.ts";
import { POLICY_ENGINE, type Policy, type SeverityOverride } from "./policy.ts";
import { filterSignedGrants } from "./signed-decision.ts";

/** Drops the grants that no required signer made and the verdicts of rule packs no longer in use, and applies overrides. */
export function applyPolicies(entry: Entry, hash: SkillHash, policies: readonly Policy[]): Entry {
  if (policies.length === 0 && !Object.keys(entry.scans ?? {}).some(isPackEngine)) return entry;
  const currentScans = Object.entries(entry.scans ?? {})
    .filter(([engine]) => !isPackEngine(engine) || policies.some(({ packs }) => packs?.engine === engine))
    .map(([engine, scan]) => [engine, overrideScan(scan, policies)] as const);
  return policies.reduce<Entry>((each, { signers }) => (signers ? filterSignedGrants(each, hash, signers) : each), {
    ...entry,
    scans: Object.fromEntries(currentScans),
  });
}

export function isPackEngine(engine: string): boolean {
  return engine.startsWith(`${POLICY_ENGINE}:`);
}

export function getFindingRule(id: string): string {
  return id.slice(0, id.lastIndexOf(":"));
}

/** The override that changes a finding's severity, if any. A note is never raised, since no record stores notes. */
export function findOverride(
  rule: string,
  severity: Severity,
  policies: readonly Policy[],
): (SeverityOverride & { file: string }) | undefined {
  if (severity === "note") return undefined;
  let result: ReturnType<typeof findOverride>;
  for (const { overrides, isAdditional, file } of policies) {
    const override = overrides.get(rule);
    const isRaised =
      override && SEVERITIES.indexOf(override.severity) < SEVERITIES.indexOf(result?.severity ?? severity);
    if (override && (isRaised || !isAdditional)) result = { ...override, file };
  }
  return result?.severity === severity ? undefined : result;
}

type OverriddenScan = ScanEntry & { readonly isOverridden?: true };

function overrideScan(scan: ScanEntry, policies: readonly Policy[]): ScanEntry {
  const rateFindings = (severity: Severity, ids: readonly string[] = []): [string, Severity | undefined, Severity][] =>
    ids.map((id) => [id, findOverride(getFindingRule(id), severity, policies)?.severity, severity]);
  const findings = [...rateFindings("blocker", scan.blockers), ...rateFindings("caution", scan.cautions)];
  if (!findings.some(([, overridden]) => overridden)) return scan;
  const listIds = (expected: Severity): string[] =>
    findings.flatMap(([id, overridden, original]) => ((overridden ?? original) === expected ? id : []));
  const blockers = listIds("blocker");
  const cautions = listIds("caution");
  // `REJECT` outranks `INCOMPLETE`, so only the stored count shows that every file was read.
  const isIncomplete = scan.verdict === "INCOMPLETE" || (scan.verdict === "REJECT" && scan.unscanned !== 0);
  const findingsVerdict = cautions.length > 0 ? "CAUTION" : "NO-BLOCKER-FOUND";
  const verdict = blockers.length > 0 ? "REJECT" : isIncomplete ? "INCOMPLETE" : findingsVerdict;
  const overridden: OverriddenScan = { ...scan, verdict, blockers, cautions, isOverridden: true };
  return overridden;
}

export function isOverriddenScan(scan: OverriddenScan): boolean {
  return scan.isOverridden === true;
}

export interface OverriddenFinding extends Finding {
  /** Present when a policy has changed `severity`. */
  readonly override?: { readonly originalSeverity: Severity; readonly reason: string; readonly file: string };
}

/** `assessments` is keyed by engine. */
export function overrideAssessments<Assessments extends Readonly<Record<string, Assessment>>>(
  assessments: Assessments,
  policies: readonly Policy[],
): Assessments {
  if (policies.every(({ overrides }) => overrides.size === 0)) return assessments;
  const overridden = Object.entries(assessments).map(([engine, assessment]) => [
    engine,
    overrideAssessment(assessment, policies),
  ]);
  return Object.fromEntries(overridden) as Assessments;
}

function overrideAssessment(assessment: Assessment, policies: readonly Policy[]): Assessment {
  const findings = assessment.findings.map((finding): OverriddenFinding => {
    const override = findOverride(getFindingRule(finding.id), finding.severity, policies);
    if (!override) return finding;
    const { severity, reason, file } = override;
    return { ...finding, severity, override: { originalSeverity: finding.severity, reason, file } };
  });
  if (!findings.some(({ override }) => override)) return assessment;
  findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return { ...assessment, findings, verdict: deriveVerdict(findings, assessment.unscanned) };
}
