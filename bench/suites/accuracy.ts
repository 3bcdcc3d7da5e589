/** How often the built command blocks or holds back each set of a corpus, and how often each rule fires. */
import { existsSync, readdirSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { RULES } from "../../src/engine/rules/documentation.ts";
import type { Assessment, Severity } from "../../src/skill/assessment.ts";
import { anonymizeSamples } from "../anonymize.ts";
import { createCliJob, createHome, runJob, type BenchContext, type Row } from "../measure.ts";

/** The assessments of the skills inside one sample. It counts by the worst. */
type Sample = readonly Assessment[];

const BROAD_TOOLS = "permissions/broad-tools";
const KINDS = { malicious: "Harmful", benign: "Ordinary", community: "Community", security: "Security-teaching" };

function scanSets(directory: string, context: BenchContext): Map<string, Sample[]> {
  const job = { ...createCliJob(createHome(context), "scan", directory, "--no-record", "--json"), cwd: directory };
  const { skills } = JSON.parse(runJob(job).stdout) as { skills: (Assessment & { path: string })[] };
  const bySample = Map.groupBy(skills, ({ path }) =>
    relative(directory, resolve(directory, path)).split(sep, 2).join("/"),
  );
  const listSamples = (set: string): Sample[] =>
    readdirSync(join(directory, set)).map((number) => bySample.get(`${set}/${number}`) ?? []);
  return new Map(readdirSync(directory).map((set) => [set, listSamples(set)]));
}

function isBlocked(sample: Sample): boolean {
  return sample.some(({ verdict }) => verdict === "REJECT");
}

/** The grant of a bare shell is rightly a caution, and says nothing about harm, so it holds no sample back here. */
function isHeldBack(sample: Sample): boolean {
  return sample.some(
    ({ unscanned, findings }) =>
      unscanned.length > 0 || findings.some(({ rule, severity }) => severity !== "note" && rule !== BROAD_TOOLS),
  );
}

function formatPercent(share: number): string {
  return `${(100 * share).toFixed(share < 0.01 ? 2 : 1)}%`;
}

function getShare(samples: readonly Sample[], predicate: (sample: Sample) => boolean): number {
  return samples.filter(predicate).length / samples.length;
}

function createRow(what: string, samples: readonly Sample[]): Row {
  const shares = [isBlocked, isHeldBack].map(
    (predicate) => `${formatPercent(getShare(samples, predicate))} (${samples.filter(predicate).length})`,
  );
  return { what, result: `${shares.join(" / ")} of ${samples.length}` };
}

function createKindRows(label: string, sets: ReadonlyMap<string, Sample[]>): Row[] {
  const lists = [...sets.values()];
  const pooled = createRow(`**${label}, blocked / held back**, pooled`, lists.flat());
  if (sets.size === 1) return [pooled];
  const means = [isBlocked, isHeldBack].map((predicate) =>
    formatPercent(lists.reduce((sum, samples) => sum + getShare(samples, predicate), 0) / sets.size),
  );
  return [
    pooled,
    { what: "Mean over sets", result: means.join(" / ") },
    ...Array.from(sets, ([set, samples]) => createRow(set, samples)),
  ];
}

function createRuleRows(harmful: readonly Sample[], ordinary: readonly Sample[]): Row[] {
  return RULES.flatMap(({ id }) =>
    (["blocker", "caution"] satisfies Severity[]).flatMap((severity) => {
      const isHit = (sample: Sample): boolean =>
        sample.some(({ findings }) => findings.some((item) => item.rule === id && item.severity === severity));
      const [harmfulCount, ordinaryCount] = [harmful.filter(isHit).length, ordinary.filter(isHit).length];
      if (harmfulCount + ordinaryCount === 0) return [];
      return {
        what: `\`${id}\` as a ${severity}`,
        result: `${harmfulCount} harmful, ${ordinaryCount} ordinary (${formatPercent(getShare(ordinary, isHit))})`,
        target: id === BROAD_TOOLS ? "" : `at most ${severity === "blocker" ? "0.05%" : "0.5%"}`,
      };
    }),
  );
}

export function run(context: BenchContext): Row[] {
  const { corpus, scratch, slow } = context;
  const rows: Row[] = [];
  const samplesByKind = new Map<string, Sample[]>();
  for (const [kind, label] of Object.entries(KINDS).filter(([name]) => existsSync(join(corpus, name)))) {
    const sets = scanSets(join(corpus, kind), context);
    samplesByKind.set(kind, [...sets.values()].flat());
    rows.push(...createKindRows(label, sets));
  }
  if (slow && samplesByKind.has("malicious")) {
    anonymizeSamples(join(corpus, "malicious"), join(scratch, "anonymized"));
    rows.push(...createKindRows("Harmful and anonymized", scanSets(join(scratch, "anonymized"), context)));
  }
  return [...rows, ...createRuleRows(samplesByKind.get("malicious") ?? [], samplesByKind.get("benign") ?? [])];
}
