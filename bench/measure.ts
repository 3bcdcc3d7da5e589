/** What every suite in bench/suites is built from. Times are only ever reported beside others from the same run. */
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../dist/cli/skilltrust.cjs", import.meta.url));

export interface BenchContext {
  /** Holds `benign`, `security` and `malicious`, each as `<set>/<number>/<skill>`. */
  readonly corpus: string;
  /** Removed when the run ends. */
  readonly scratch: string;
  /** Also run what takes minutes. */
  readonly slow: boolean;
}

export interface Row {
  readonly what: string;
  readonly result: string;
  readonly target?: string;
}

/** The `run` export of a file in bench/suites. */
export type Suite = (context: BenchContext) => Row[] | Promise<Row[]>;

export interface Home {
  readonly directory: string;
  readonly env: Record<string, string>;
  /** Removes the record, the caches and the history. */
  reset(): void;
}

/** A throwaway home, and an environment that holds little else: some variables triple Node's start-up time. */
export function createHome({ scratch }: BenchContext): Home {
  const directory = mkdtempSync(join(scratch, "home-"));
  const xdgRoot = join(directory, "xdg");
  mkdirSync(join(directory, "project"));
  return {
    directory,
    env: {
      PATH: process.env["PATH"] ?? "",
      HOME: directory,
      XDG_CONFIG_HOME: join(xdgRoot, "config"),
      XDG_CACHE_HOME: join(xdgRoot, "cache"),
      XDG_DATA_HOME: join(xdgRoot, "data"),
      SKILLTRUST_SYSTEM_ROOT: join(directory, "system"),
      LITELLM_LOCAL_MODEL_COST_MAP: "True",
    },
    reset: () => rmSync(xdgRoot, { recursive: true, force: true }),
  };
}

export interface Job {
  readonly command: readonly [string, ...string[]];
  readonly home: Home;
  /** `project` in the home directory by default. */
  readonly cwd?: string;
  readonly input?: string;
  /** Not timed. */
  readonly before?: () => void;
  /** Any other exit code stops the benchmark, since a failure is quick. 0 and 1 by default. */
  readonly exitCodes?: readonly number[];
}

export function createCliJob(home: Home, ...args: string[]): Job {
  return { command: [process.execPath, CLI, ...args], home };
}

export function createBareNodeJob(home: Home): Job {
  return { command: [process.execPath, "-e", "0"], home };
}

/** Runs a whole process once. */
export function runJob({ command: [program, ...args], home, cwd, input, before, exitCodes = [0, 1] }: Job): {
  seconds: number;
  stdout: string;
} {
  before?.();
  const started = performance.now();
  const result = spawnSync(program, args, {
    env: home.env,
    cwd: cwd ?? join(home.directory, "project"),
    input,
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - started) / 1000;
  if (!exitCodes.includes(result.status ?? -1))
    throw new Error(`${program} ${args.slice(0, 5).join(" ")} failed: ${String(result.error ?? result.stderr)}`);
  return { seconds, stdout: String(result.stdout) };
}

/** The median wall-clock seconds of each job. Runs are interleaved, so that system noise affects all equally. */
export function measureMedians<Name extends string>(jobs: Record<Name, Job>, rounds: number): Record<Name, number> {
  const named = Object.entries<Job>(jobs);
  const samples = Array.from({ length: rounds }, () => named.map(([, job]) => runJob(job).seconds));
  const getMedian = (index: number): number | undefined =>
    samples.map((round) => round[index] ?? NaN).sort((a, b) => a - b)[rounds >> 1];
  return Object.fromEntries(named.map(([name], index) => [name, getMedian(index)])) as Record<Name, number>;
}

/** Peak resident memory, from GNU time. */
export function measurePeakMegabytes(job: Job): number {
  const report = join(job.home.directory, "peak");
  runJob({ ...job, command: ["time", "--quiet", "--format=%M", `--output=${report}`, ...job.command] });
  return Math.round((Number(readFileSync(report, "utf8")) * 1024) / 1e6);
}

export function isOnPath(program: string): boolean {
  return spawnSync("sh", ["-c", 'command -v "$0"', program]).status === 0;
}

/** `1.6× (0.064 s / 0.040 s)` */
export function formatRatio(seconds: number, baseline: number): string {
  return `${(seconds / baseline).toFixed(2)}× (${seconds.toPrecision(3)} s / ${baseline.toPrecision(3)} s)`;
}
