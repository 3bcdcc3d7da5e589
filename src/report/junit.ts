import type { CaseResult, CaseStatus, SuiteResult, TriggerReport } from "../search/trigger-report.ts";
import { escapeLine } from "../util/escape.ts";
import { describeCompetingSkills } from "./triggers.ts";

const OUTCOME_ELEMENTS: Record<CaseStatus, string | undefined> = {
  passed: undefined,
  failed: "failure",
  ambiguous: "failure",
  error: "error",
  skipped: "skipped",
};

export function renderJunit({ suites, engine, caveat }: TriggerReport): string {
  const allCases = suites.flatMap(({ cases }) => cases);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${renderAttributes({ name: "skilltrust test", ...countOutcomes(allCases) })}>`,
    ...suites.flatMap((suite) => [
      `  <testsuite${renderAttributes({ name: suite.skill, file: suite.file, ...countOutcomes(suite.cases) })}>`,
      "    <properties>",
      ...Object.entries({ engine, caveat }).map(
        ([name, value]) => `      <property${renderAttributes({ name, value })}/>`,
      ),
      "    </properties>",
      ...suite.cases.map((result) => `    ${renderCase(result, suite)}`),
      "  </testsuite>",
    ]),
    "</testsuites>",
  ].join("\n");
}

function renderCase({ kind, expect, prompt, status, reason, collisions }: CaseResult, suite: SuiteResult): string {
  const element = OUTCOME_ELEMENTS[status];
  const outcome = element ? `<${element}${renderAttributes({ message: reason, type: status })}/>` : "";
  const systemOut =
    collisions.length > 0
      ? `<system-out>competes with ${escapeXml(describeCompetingSkills(collisions))}</system-out>`
      : "";
  const name = `${expect ?? kind}: ${prompt.replace(/\s+/g, " ").trim()}`;
  return `<testcase${renderAttributes({ classname: suite.skill, name })}>${outcome}${systemOut}</testcase>`;
}

function countOutcomes(cases: readonly CaseResult[]): Record<string, number> {
  const countCases = (element: string): number =>
    cases.filter(({ status }) => OUTCOME_ELEMENTS[status] === element).length;
  return {
    tests: cases.length,
    failures: countCases("failure"),
    errors: countCases("error"),
    skipped: countCases("skipped"),
  };
}

function renderAttributes(values: Readonly<Record<string, string | number>>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escapeXml(String(value))}"`)
    .join("");
}

/** XML 1.0 cannot hold controls, U+FFFE or U+FFFF, even as references. */
function escapeXml(text: string): string {
  return escapeLine(text)
    .replace(/[\uFFFE\uFFFF]/g, "\uFFFD")
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
