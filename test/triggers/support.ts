import { createSandbox } from "../support/sandbox.ts";

export const DESCRIPTION = "Tunes slow PostgreSQL queries with indexes and statistics. Use when a query is slow.";
export const SLOW_QUERY_PROMPT = "this query is slow, can you optimize it";
export const HAIKU_PROMPT = "write me a haiku about the ocean";

export const createSkillFile = (name, description, extraYaml = "") =>
  `---\nname: ${name}\ndescription: ${description}\n${extraYaml}---\nRead the plan first.\n`;

export const SUITE = `skill: postgres-perf
path: ./mine/postgres-perf
triggers:
  - {prompt: "${SLOW_QUERY_PROMPT}", expect: load}
  - {prompt: "${HAIKU_PROMPT}", expect: skip}
`;

/** A project with one skill and its suite, to which `extraYaml` is appended. */
export function createProject(extraYaml = "") {
  const sandbox = createSandbox();
  sandbox.write({
    "mine/postgres-perf/SKILL.md": createSkillFile("postgres-perf", DESCRIPTION),
    "skillcheck.yaml": SUITE + extraYaml,
  });
  return sandbox;
}

export const listCases = (report) => report.suites.flatMap(({ cases }) => cases);
export const listStatuses = (report) => listCases(report).map(({ status }) => status);
