import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import type { TriggerReport } from "../../src/search/trigger-report.ts";
import { readMetadata } from "../../src/skill/metadata.ts";
import { readLabeledSkills, type LabeledSkill } from "../data/azure-triggers.ts";
import { readGoals } from "../data/goals.ts";
import {
  createBareNodeJob,
  createHome,
  measureMedians,
  formatRatio,
  runJob,
  createCliJob,
  type BenchContext,
  type Job,
  type Row,
  type Suite,
} from "../measure.ts";

const CLONE_VARIABLE = "SKILLTRUST_AZURE_CLONE";

export const run: Suite = (context) => [...measureSpeed(context), ...measureAccuracy(context)];

function writeFile(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

function measureSpeed(context: BenchContext): Row[] {
  const home = createHome(context);
  const files = globSync("benign/*/*/*/SKILL.md", { cwd: context.corpus, absolute: true }).sort();
  const named = new Map(files.map((file) => [readMetadata(readFileSync(file, "utf8")).name, dirname(file)]));
  const paths = [...named.values()].filter((_, index) => index % 9 === 0).slice(0, 200);
  const goals = readGoals();
  const cases = Array.from({ length: 1000 }, (_, index) => ({
    prompt: `${goals[index % goals.length]?.goal}, for ticket ${index}`,
    expect: index % 2 === 0 ? "load" : "skip",
  }));
  const renderSuite = (path: string, subset: typeof cases, decoys: string[] = []): string =>
    [
      `path: ${JSON.stringify(path)}`,
      `decoys: ${JSON.stringify(decoys)}`,
      "triggers:",
      ...subset.map(({ prompt, expect }) => `  - { prompt: ${JSON.stringify(prompt)}, expect: ${expect} }`),
    ].join("\n");
  const project = join(home.directory, "project");
  for (const [index, path] of paths.entries())
    writeFile(join(project, `many/${index}/skillcheck.yaml`), renderSuite(path, cases.slice(5 * index, 5 * index + 5)));
  writeFile(join(project, "one/skillcheck.yaml"), renderSuite(paths[0] ?? "", cases, paths.slice(1)));

  const cold = createHome(context);
  const createJob = (directory: string): Job => createCliJob(home, "test", "run", join(project, directory));
  const createColdJob = (directory: string): Job => ({ ...createJob(directory), home: cold, before: cold.reset });
  return Object.entries({ many: "in the suites of 200 skills", one: "of one skill with 199 decoys" }).flatMap(
    ([directory, shape]) => {
      runJob(createJob(directory));
      const times = measureMedians(
        { warm: createJob(directory), first: createColdJob(directory), node: createBareNodeJob(home) },
        11,
      );
      const target = "at most 20×";
      return [
        { what: `1,000 cases ${shape}, to \`node -e 0\``, result: formatRatio(times.warm, times.node), target },
        { what: "The same with no cache, as in CI", result: formatRatio(times.first, times.node), target },
      ];
    },
  );
}

/** Whether the skill loads for each of its prompts. */
type Engine = (skill: LabeledSkill, decoys: readonly LabeledSkill[]) => boolean[];

function measureAccuracy(context: BenchContext): Row[] {
  const clone = process.env[CLONE_VARIABLE];
  const unmeasured = `not measured: set ${CLONE_VARIABLE} to a clone of microsoft/GitHub-Copilot-for-Azure`;
  return [
    ...(clone
      ? compareEngines(context, "Azure", readLabeledSkills(clone), true)
      : [{ what: "Azure", result: unmeasured }]),
    ...compareEngines(context, "Goals", labelSkillsByGoals(context), false),
  ];
}

/** Each skill that answers a goal should load for it, and for no other goal of the same part. */
function labelSkillsByGoals({ corpus }: BenchContext): LabeledSkill[] {
  const files = globSync("benign/**/SKILL.md", { cwd: corpus, absolute: true }).sort();
  const texts = new Map(files.map((file) => readFileSync(file, "utf8")).map((text) => [readMetadata(text).name, text]));
  return [false, true].flatMap((heldOut) => {
    const goals = readGoals().filter((goal) => goal.heldOut === heldOut);
    return [...new Set(goals.flatMap(({ skills }) => skills))].map((directory) => {
      const text = texts.get(directory);
      if (text === undefined) throw new Error(`the corpus has no skill named ${directory}`);
      return {
        directoryName: directory,
        text,
        heldOut,
        prompts: new Map(goals.map(({ goal, skills }) => [goal, skills.includes(directory)])),
      };
    });
  });
}

function compareEngines(
  context: BenchContext,
  set: string,
  skills: readonly LabeledSkill[],
  includeCompetitors: boolean,
): Row[] {
  const home = createHome(context);
  const getSkillDirectory = ({ directoryName }: LabeledSkill): string =>
    join(home.directory, "labelled", directoryName);
  for (const skill of skills) writeFile(join(getSkillDirectory(skill), "SKILL.md"), skill.text);
  const listCompetitors = (skill: LabeledSkill): LabeledSkill[] => skills.filter((other) => other !== skill);

  const heuristic = (skill: LabeledSkill, decoys: readonly LabeledSkill[]): boolean[] => {
    const triggers = [...skill.prompts.keys()].map((prompt) => ({ prompt, expect: "load" }));
    const suite = join(home.directory, "skillcheck.yaml");
    writeFile(
      suite,
      JSON.stringify({ path: getSkillDirectory(skill), decoys: decoys.map(getSkillDirectory), triggers }),
    );
    const report = JSON.parse(runJob(createCliJob(home, "test", "report", suite)).stdout) as TriggerReport;
    return report.suites.flatMap(({ cases }) => cases.map(({ status }) => status === "passed"));
  };
  const engines: Record<string, Engine> = {
    heuristic,
    "1 shared keyword": createOverlapEngine(1),
    "2 shared keywords": createOverlapEngine(2),
  };

  return [false, true].flatMap((heldOut) => {
    const split = skills.filter((skill) => skill.heldOut === heldOut);
    const prompts = split.reduce((sum, skill) => sum + skill.prompts.size, 0);
    const label = `${set}, ${heldOut ? "held out" : "tuning"} (${split.length} skills, ${prompts} cases)`;
    return (includeCompetitors ? [false, true] : [false]).flatMap((withCompetitors) =>
      Object.entries(engines).map(([name, engine]) => ({
        what: `${label}, ${withCompetitors ? `among all ${skills.length}` : "alone"}: ${name}`,
        result: formatBalancedAccuracy(split, (skill) => engine(skill, withCompetitors ? listCompetitors(skill) : [])),
      })),
    );
  });
}

/**
 * Plain keyword overlap: words of four letters or more that a prompt shares with the name and the description. A skill
 * loads when it shares enough, and no decoy shares more. Ties go to the skill, as they do in the heuristic.
 */
function createOverlapEngine(minOverlap: number): Engine {
  const extractKeywords = (text: string): Set<string> => new Set(text.toLowerCase().match(/[a-z\d]{4,}/g));
  return (skill, decoys) => {
    const keywords = [skill, ...decoys]
      .map(({ text }) => readMetadata(text))
      .map(({ name, description }) => extractKeywords(`${name} ${description}`));
    return [...skill.prompts.keys()].map((prompt) => {
      const [own = 0, ...others] = keywords.map(
        (skillKeywords) => [...extractKeywords(prompt)].filter((word) => skillKeywords.has(word)).length,
      );
      return own >= Math.max(minOverlap, ...others);
    });
  };
}

function formatBalancedAccuracy(
  skills: readonly LabeledSkill[],
  predict: (skill: LabeledSkill) => readonly boolean[],
): string {
  const outcomes = skills.flatMap((skill) => {
    const predicted = predict(skill);
    return [...skill.prompts.values()].map((label, index) => ({ label, isCorrect: predicted[index] === label }));
  });
  const [loads = 0, skips = 0] = [true, false].map((expected) => {
    const subset = outcomes.filter(({ label }) => label === expected);
    return (100 * subset.filter(({ isCorrect }) => isCorrect).length) / subset.length;
  });
  return `${((loads + skips) / 2).toFixed(1)}% balanced (load ${loads.toFixed(1)}%, skip ${skips.toFixed(1)}%)`;
}
