import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import MiniSearch from "minisearch";
import { stemmer } from "stemmer";
import { globSync } from "tinyglobby";
import { stringify } from "yaml";
import type { Recommendation } from "../../src/search/recommendation.ts";
import { readMetadata } from "../../src/skill/metadata.ts";
import { readGoals, type Goal } from "../data/goals.ts";
import {
  createBareNodeJob,
  createHome,
  measureMedians,
  formatRatio,
  runJob,
  createCliJob,
  type BenchContext,
  type Home,
  type Job,
  type Row,
  type Suite,
} from "../measure.ts";

export const run: Suite = (context) => [...measureCatalogue(context), ...measurePlainRequests(context)];

function measureCatalogue(context: BenchContext): Row[] {
  const catalogue = join(context.corpus, "benign");
  const skills = globSync("**/SKILL.md", { cwd: catalogue, absolute: true, dot: true })
    .sort()
    .map((file, id) => {
      const { name = basename(dirname(file)), description } = readMetadata(readFileSync(file, "utf8"));
      return { id, name, description };
    });
  const createJob = (home: Home, goal: string): Job => ({
    ...createCliJob(home, "recommend", goal, "--catalogue", catalogue, "--json"),
    exitCodes: [0],
  });
  const runRecommend = (home: Home, goal: string): Recommendation =>
    JSON.parse(runJob(createJob(home, goal)).stdout) as Recommendation;

  const emptyHome = createHome(context);
  const goal = "speed up a slow Postgres query";
  const first = runJob(createJob(emptyHome, goal)).seconds;
  // A new goal finds skills that have not been scanned before.
  const unscanned = createHome(context);
  runRecommend(unscanned, "bake sourdough bread");
  const clearScanCache = (): void =>
    rmSync(join(unscanned.env["XDG_CACHE_HOME"] ?? "", "skilltrust", "assessments"), { recursive: true, force: true });
  const scanned = createHome(context);
  runJob(createCliJob(scanned, "scan", "--no-record", catalogue));
  runRecommend(scanned, "bake sourdough bread");
  const times = measureMedians(
    {
      fresh: { ...createJob(unscanned, goal), before: clearScanCache },
      warm: createJob(emptyHome, goal),
      scanned: createJob(scanned, goal),
      node: createBareNodeJob(emptyHome),
    },
    15,
  );
  const sizeLabel = `${skills.length} skills`;
  const rows: Row[] = [
    {
      what: `${sizeLabel}, indexed, a new goal, to \`node -e 0\``,
      result: formatRatio(times.fresh, times.node),
      target: "under 10×",
    },
    { what: "The same goal again", result: formatRatio(times.warm, times.node), target: "under 10×" },
    {
      what: "Any goal, once the catalogue has been scanned",
      result: formatRatio(times.scanned, times.node),
      target: "under 10×",
    },
    { what: "The first run, which indexes", result: formatRatio(first, times.node) },
  ];

  const rankers = {
    recommend: (text: string) => runRecommend(emptyHome, text).candidates.map(({ name }) => name),
    "BM25 (MiniSearch)": createBm25Ranker(skills),
  };
  return [...rows, ...compareRankers(`Goals, ${sizeLabel}`, readGoals(), rankers)];
}

/** Every skill in `plugins` is installed as a stub with its name and description, and trusted. */
function measurePlainRequests(context: BenchContext): Row[] {
  const files = globSync("plugins/**/SKILL.md", { cwd: context.corpus, absolute: true, dot: true }).sort();
  if (files.length === 0)
    return [{ what: "Plain requests", result: "not measured: lay out plain-requests-sources.tsv in the corpus" }];
  const home = createHome(context);
  const skills = files.map((file, id) => {
    const { name = basename(dirname(file)), description, frontmatter } = readMetadata(readFileSync(file, "utf8"));
    const fields = { name, description, when_to_use: frontmatter.fields["when_to_use"] };
    installStub(home, `${name}-${id}`, fields);
    return { id, name, description };
  });
  runJob(createCliJob(home, "scan"));
  const rankers = {
    recommend(text: string): string[] {
      const { stdout } = runJob(createCliJob(home, "recommend", text, "--json"));
      const { candidates, installed, alsoInstalled } = JSON.parse(stdout) as Recommendation;
      return [...candidates, ...(installed ? [installed] : [])].map(({ name }) => name).concat(alsoInstalled);
    },
    "BM25 (MiniSearch)": createBm25Ranker(skills),
  };
  return compareRankers(`Plain requests, ${skills.length} installed`, readGoals("plain-requests.tsv"), rankers);
}

function installStub(home: Home, directoryName: string, fields: object): void {
  const directory = join(home.directory, ".claude", "skills", directoryName);
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, "SKILL.md"), `---\n${stringify(fields)}---\n`);
}

/** Returns the names of the skills for a goal, best first. */
type Ranker = (goal: string) => string[];

function createBm25Ranker(skills: readonly { id: number; name: string; description: string }[]): Ranker {
  const index = new MiniSearch({ fields: ["name", "description"], processTerm: (word) => stemmer(word) });
  index.addAll(skills);
  return (text) => index.search(text).flatMap(({ id }) => skills[id as number]?.name ?? []);
}

function compareRankers(label: string, goals: readonly Goal[], rankers: Record<string, Ranker>): Row[] {
  return [false, true].flatMap((heldOut) =>
    Object.entries(rankers).map(([ranker, rank]) => {
      const split = goals.filter((entry) => entry.heldOut === heldOut);
      const answers = new Map(split.map((entry) => [entry, rank(entry.goal)]));
      const formatTopK = (maxRank: number): string =>
        formatProportion(
          split.filter((entry) => entry.skills.length > 0),
          (entry) => (answers.get(entry) ?? []).slice(0, maxRank).some((name) => entry.skills.includes(name)),
        );
      const emptyResultRate = formatProportion(
        split.filter((entry) => entry.skills.length === 0),
        (entry) => answers.get(entry)?.length === 0,
      );
      return {
        what: `${label}, ${heldOut ? "held out" : "tuning"}: ${ranker}`,
        result: `first ${formatTopK(1)}, in three ${formatTopK(3)}, nothing when nothing fits ${emptyResultRate}`,
      };
    }),
  );
}

function formatProportion(goals: readonly Goal[], isCorrect: (goal: Goal) => boolean): string {
  return `${goals.filter(isCorrect).length} of ${goals.length}`;
}
