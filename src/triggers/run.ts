import { getDisplayPath } from "../load/names.ts";
import {
  CASE_STATUSES,
  type CaseResult,
  type CaseStatus,
  type SuiteResult,
  type TriggerReport,
} from "../search/trigger-report.ts";
import type { Environment } from "../storage/environment.ts";
import { getRelativePath, isInside, resolveRealPath } from "../storage/paths.ts";
import { maskSecrets } from "../util/mask.ts";
import { formatCount } from "../util/text.ts";
import { VERSION } from "../util/version.ts";
import { createCompetitorFinder, listNeighbors } from "./collisions.ts";
import { FixtureLoader, type Fixtures } from "./fixtures.ts";
import { HEURISTIC_CAVEAT, runHeuristic, type Outcome } from "./heuristic.ts";
import type { LlmOptions } from "./llm.ts";
import { measureCoverage } from "./placeholders.ts";

export interface RunOptions {
  /** In place of the skill that each suite names. */
  readonly skill?: string;
  /** False looks for collisions among the suites' own skills and decoys only. */
  readonly installed?: boolean;
  readonly failOnCollision?: boolean;
  /** Ask a model, in place of the heuristic. */
  readonly llm?: LlmOptions;
}

/** Every suite is read, and every skill found, before any case runs. */
export async function runSuites(
  environment: Environment,
  paths: readonly string[],
  options: RunOptions = {},
): Promise<TriggerReport> {
  const { llm } = options;
  const loader = new FixtureLoader(environment);
  const suiteFixtures = await loader.loadSuites(paths, options.skill);
  const installed = options.installed === false ? undefined : await loader.listInstalledSkills();
  const tested = suiteFixtures.map(({ skill }) => skill);
  const neighbors = listNeighbors(environment, tested, { installed });

  const { label, outcomes } = llm
    ? await (await import("./llm.ts")).runWithModel(environment, suiteFixtures, llm)
    : { label: undefined, outcomes: suiteFixtures.map(runHeuristic) };

  const suites = suiteFixtures.map((fixtures, index): SuiteResult => {
    const findCompetitors = createCompetitorFinder(fixtures, neighbors, environment.cwd);
    const definitions = [
      ...fixtures.suite.triggers,
      ...fixtures.suite.behavior.map(({ prompt }) => ({ prompt, expect: undefined })),
    ];
    const cases = definitions.map(({ prompt, expect }, caseIndex): CaseResult => {
      const { winningDecoys, ...outcome } = (outcomes[index] ?? [])[caseIndex] as Outcome;
      const collisions = expect === "load" ? findCompetitors(prompt, winningDecoys) : [];
      const collides = options.failOnCollision && outcome.status === "passed" && collisions.length > 0;
      return {
        kind: expect ? "trigger" : "behavior",
        prompt: maskSecrets(prompt),
        expect,
        ...outcome,
        ...(collides && { status: "failed", reason: `${outcome.reason}; but another skill competes for it` }),
        collisions,
      };
    });
    const file = getRelativePath(environment.cwd, fixtures.suite.file);
    const path = getDisplayPath(fixtures.skill.location, environment.cwd);
    return { file, skill: fixtures.skill.name, path, cases, notes: listSuiteNotes(fixtures) };
  });

  const statuses = suites.flatMap(({ cases }) => cases.map(({ status }) => status));
  const statusCounts = CASE_STATUSES.map((status) => [status, statuses.filter((other) => other === status).length]);
  return {
    version: VERSION,
    engine: llm ? "llm" : "heuristic",
    model: llm ? (llm.model ?? label ?? null) : null,
    caveat: llm
      ? `Engine: ${label}, ${formatCount(llm.runs, "run")} a case, shown only the skill and its decoys. That is a proxy for a real agent.`
      : HEURISTIC_CAVEAT,
    passed: statuses.every((status) => status === "passed" || status === "skipped"),
    summary: Object.fromEntries(statusCounts) as Record<CaseStatus, number>,
    suites,
  };
}

function listSuiteNotes({ suite, skill }: Fixtures): string[] {
  return [
    isInside(resolveRealPath(suite.file) ?? suite.file, skill.location.realPath) &&
      "This suite is inside the skill, so each edit to it changes the skill's hash. Move it out.",
    suite.triggers.some(({ expect }) => expect === "load") &&
      measureCoverage(skill, suite.triggers).loadPromptCount === 0 &&
      "Every load prompt is copied from the description, so a pass proves nothing. Write what a user would type.",
    skill.brokenFrontmatter &&
      "The skill's frontmatter does not parse, so an agent may never see this description. `skilltrust check` says why.",
  ].filter((note) => note !== false);
}
