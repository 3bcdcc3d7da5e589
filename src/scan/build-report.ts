import { getDisplayPath } from "../load/names.ts";
import type { RecordResolver } from "../load/records.ts";
import { createSubjectFactory } from "../load/subject.ts";
import { getWorstVerdict, VERDICTS, type Verdict } from "../skill/assessment.ts";
import type { SkillHash } from "../skill/content.ts";
import type { SkillLocation } from "../skill/location.ts";
import { maskAssessment } from "../skill/mask-assessment.ts";
import { BUILTIN_ENGINE, LLM_ENGINE, RULES_VERSION } from "../skill/rules-version.ts";
import { findShadowing } from "../skill/shadowing.ts";
import type { Environment } from "../storage/environment.ts";
import { readSkill } from "../storage/read-skill.ts";
import { passesScan } from "../trust/acceptance.ts";
import { decide, isFindingAccepted, type Subject } from "../trust/decide.ts";
import { listPolicies } from "../trust/decision.ts";
import { overrideAssessments } from "../trust/policy-entries.ts";
import { MODEL_REVIEW_LIMITS, SCAN_LIMITS, type ScanReport, type SkillReport } from "../trust/scan-report.ts";
import { VERSION } from "../util/version.ts";
import { listRecordEntries, type ScanResult, type UndecidedResult } from "./result.ts";

export interface ReportOptions {
  readonly environment: Environment;
  readonly now: Date;
  readonly failOnCaution?: boolean;
}

/** `resolveRecords` must return records that include the verdicts of `results`. */
export function decideResults(
  results: readonly UndecidedResult[],
  resolveRecords: RecordResolver,
  options: ReportOptions,
): ScanResult[] {
  const { environment, now, failOnCaution = false } = options;
  const createSubject = createSubjectFactory(environment);
  const pluginHashes = new Map(
    results
      .filter(({ location }) => location.kind === "plugin")
      .map(({ location, hash }) => [location.identity + location.realPath, hash]),
  );
  const getPluginHash = (unit: SkillLocation): SkillHash | null => {
    const hash = pluginHashes.get(unit.identity + unit.realPath);
    return hash === undefined ? readSkill(unit).hash : hash;
  };

  return results.map((result): ScanResult => {
    const { location, name, hash, deniedHash, error } = result;
    const records = resolveRecords(location);
    const subject: Subject = {
      ...createSubject(location, hash, getPluginHash),
      hosts: result.assessments[BUILTIN_ENGINE].hosts,
      ...(deniedHash !== undefined && { listEarlierHashes: () => [deniedHash] }),
    };
    const decision = decide(subject, records, now);
    const assessments = overrideAssessments(result.assessments, listPolicies(records));
    const engineAssessments = Object.values(assessments);
    const { capabilities, hosts, tools } = assessments[BUILTIN_ENGINE];
    const summary = assessments[LLM_ENGINE]?.summary;
    const verdict = getWorstVerdict(engineAssessments.map((assessment) => assessment.verdict));
    const findings = engineAssessments.flatMap((assessment) => assessment.findings);
    const entries = findings.length > 0 ? listRecordEntries({ hash, records }) : [];
    const report: SkillReport = {
      name,
      path: getDisplayPath(location, environment.cwd),
      hash,
      verdict,
      kind: location.kind,
      ...decision,
      ...(summary && { summary }),
      ...(error && { error }),
      passed: !error && passesScan({ ...decision, verdict }, failOnCaution),
      engines: Object.fromEntries(Object.entries(assessments).map(([engine, { verdict }]) => [engine, verdict])),
      findings: findings.map((finding) => ({ ...finding, accepted: isFindingAccepted(finding.id, entries, now) })),
      unscanned: [
        ...new Map(
          engineAssessments.flatMap(({ unscanned }) => unscanned).map((item) => [`${item.file}\0${item.reason}`, item]),
        ).values(),
      ],
      notInterpreted: engineAssessments.flatMap((assessment) => assessment.notInterpreted),
      notAssessed: engineAssessments.flatMap((assessment) => assessment.notAssessed),
      capabilities,
      hosts,
      tools,
    };
    return { ...result, records, report: maskAssessment(report) };
  });
}

export function buildReport(results: readonly ScanResult[]): ScanReport {
  const skills = results.map(({ report }) => report);

  const isReviewed = skills.length > 0 && skills.every(({ engines, error }) => LLM_ENGINE in engines && !error);
  const verdictCounts = VERDICTS.map((verdict) => [
    verdict,
    skills.filter((skill) => skill.verdict === verdict).length,
  ]);
  return {
    version: VERSION,
    rules: RULES_VERSION,
    passed: skills.every(({ passed }) => passed),
    summary: Object.fromEntries(verdictCounts) as Record<Verdict, number>,
    skills,
    shadowing: findShadowing(
      results.map(({ location, name, hash, report }) => ({ location, name, hash, path: report.path })),
    ),
    notAssessed: isReviewed ? MODEL_REVIEW_LIMITS : SCAN_LIMITS,
    warnings: [],
  };
}
