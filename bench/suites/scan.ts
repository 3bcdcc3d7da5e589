import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { globSync } from "tinyglobby";
import { readSkill } from "../../src/storage/read-skill.ts";
import { buildResources } from "../../src/skill-scan.ts";
import {
  createBareNodeJob,
  createHome,
  isOnPath,
  measurePeakMegabytes,
  measureMedians,
  formatRatio,
  runJob,
  createCliJob,
} from "../measure.ts";
import type { BenchContext, Home, Job, Row } from "../measure.ts";

const FLOOR = fileURLToPath(new URL("../floor.cjs", import.meta.url));

export function run(context: BenchContext): Row[] {
  const benign = join(context.corpus, "benign");
  const skills = globSync("*/*/*", {
    cwd: benign,
    onlyDirectories: true,
    absolute: true,
    dot: true,
    expandDirectories: false,
  }).sort();
  const home = createHome(context);
  const firstScan = (path: string): Job => ({ ...createCliJob(home, "scan", path), before: home.reset });
  const medianSkill = skills.toSorted((a, b) => getSkillSize(a) - getSkillSize(b))[skills.length >> 1] ?? benign;

  const floor: Job = { command: [process.execPath, FLOOR, benign], home };
  const whole = measureMedians(
    {
      floor,
      first: firstScan(benign),
      again: createCliJob(home, "scan", benign),
      list: createCliJob(home, "list", benign),
    },
    7,
  );
  const single = measureMedians({ node: createBareNodeJob(home), one: firstScan(medianSkill) }, 15);
  const peak = measurePeakMegabytes(firstScan(benign));
  const rows: Row[] = [
    { what: "First scan / the floor", result: formatRatio(whole.first, whole.floor), target: "at most 8×" },
    { what: "Nothing changed / the floor", result: formatRatio(whole.again, whole.floor), target: "at most 1.2×" },
    { what: "`list` / the floor", result: formatRatio(whole.list, whole.floor) },
    { what: "One skill / `node -e 0`", result: formatRatio(single.one, single.node) },
    { what: "Peak memory", result: `${peak} MB`, target: "at most 300 MB" },
  ];

  const createPeerRow = (what: string, job: () => Job, ours: number, target: string, program: string): Row => ({
    what,
    result: isOnPath(program) ? formatRatio(runJob(job()).seconds, ours) : `not run: ${program} is not on PATH`,
    target,
  });
  rows.push(
    createPeerRow(
      "mcp-scanner / first scan",
      () => createMcpScannerJob(context, home, skills),
      whole.first,
      "at least 5×",
      "mcp-scanner",
    ),
    createPeerRow(
      "`skill-scanner scan` / one skill",
      () => ({ command: ["skill-scanner", "scan", medianSkill], home }),
      single.one,
      "at least 50×",
      "skill-scanner",
    ),
  );
  if (!context.slow) return rows;

  const scanAll = (): Job => ({ command: ["skill-scanner", "scan-all", benign, "--recursive"], home });
  const tenfold = firstScan(createTenfoldCorpus(benign, context));
  return [
    ...rows,
    createPeerRow("`skill-scanner scan-all` / first scan", scanAll, whole.first, "at least 100×", "skill-scanner"),
    {
      what: "Ten times the corpus / first scan",
      result: formatRatio(measureMedians({ tenfold }, 3).tenfold, whole.first),
      target: "at most 11×",
    },
    {
      what: "Peak memory at ten times the corpus",
      result: describePeak(measurePeakMegabytes(tenfold), peak),
      target: "at most 1.5×",
    },
  ];
}

const sizes = new Map<string, number>();

function getSkillSize(realPath: string): number {
  const size =
    sizes.get(realPath) ?? readSkill({ kind: "skill", realPath }).files.reduce((total, file) => total + file.size, 0);
  sizes.set(realPath, size);
  return size;
}

function describePeak(megabytes: number, baseline: number): string {
  return `${(megabytes / baseline).toFixed(2)}× (${megabytes} MB)`;
}

/** The scanner by itself, on a document that is already written. */
function createMcpScannerJob({ scratch }: BenchContext, home: Home, skills: readonly string[]): Job {
  const document = join(scratch, "resources.json");
  const contents = skills.flatMap((realPath, index) => buildResources(readSkill({ kind: "skill", realPath }), index));
  writeFileSync(document, JSON.stringify({ contents }));
  return {
    command: ["mcp-scanner", "--analyzers", "yara", "--raw", "static", "--resources", document],
    home,
    exitCodes: [0],
  };
}

/** Ten copies, in which no two text files, and so no two skills, are the same bytes. */
function createTenfoldCorpus(benign: string, { scratch }: BenchContext): string {
  const directory = join(scratch, "tenfold");
  for (let copy = 1; copy <= 10; copy++) {
    const target = join(directory, String(copy));
    cpSync(benign, target, { recursive: true });
    for (const entry of readdirSync(target, { recursive: true, withFileTypes: true })) {
      const file = join(entry.parentPath, entry.name);
      if (entry.isFile() && !readFileSync(file).includes(0)) appendFileSync(file, "\n".repeat(copy));
    }
  }
  return directory;
}
