/** Replays the releases of three plugins through the automatic scan, and counts the updates that need a person. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { discoverSkills } from "../../src/discovery/discover.ts";
import { scanQueue } from "../../src/review/pending.ts";
import { buildReviewQueue } from "../../src/review/queue.ts";
import { recordVouches } from "../../src/review/vouch.ts";
import { scanChanges } from "../../src/scan/automatic.ts";
import { scanSkills } from "../../src/scan/scan.ts";
import type { Environment } from "../../src/storage/environment.ts";
import { CARRY_OBSTACLES } from "../../src/trust/review.ts";
import { createHome, type BenchContext, type Row, type Suite } from "../measure.ts";

/** Each is replayed for the `DAY_COUNT` days that end at `commit`, from a clone at `<corpus>/history/<owner>+<name>`. */
const PLUGINS = [
  { repository: "obra/superpowers", root: "", commit: "522986dabe61efd8bee711a6ffe30df679cf6195" },
  { repository: "expo/skills", root: "plugins/expo/", commit: "759923e0f388dbdab41d014a47fbf87a74bf6621" },
  { repository: "EveryInc/compound-engineering-plugin", root: "", commit: "11dc80f7fcdab434fd32267c1f7b0ecfc5102f80" },
];
const DAY_COUNT = 92;
const SECONDS_PER_DAY = 86_400;

type Plugin = (typeof PLUGINS)[number];

interface Release {
  /** The skills, commands and plugin units whose hash changed, including new ones. */
  readonly updateCount: number;
  readonly carriedCount: number;
  /** These have no finding, but gained a capability, so they wait for a `scan` that a person starts. */
  readonly heldCount: number;
  /** For each update that needs a decision, why it does. */
  readonly causes: readonly string[];
}

export const run: Suite = async (context) => {
  const plugins = PLUGINS.filter((plugin) => existsSync(getCloneDirectory(context, plugin)));
  if (!context.slow || plugins.length === 0)
    return [{ what: "Plugin updates", result: "skipped: it needs `--slow`, and clones in `history`" }];
  const rows: Row[] = [];
  const allReleases: Release[] = [];
  for (const plugin of plugins) {
    const releases = await replayPlugin(context, plugin);
    allReleases.push(...releases);
    rows.push({ what: plugin.repository, result: summarizeReleases(releases) });
  }
  const causes = Map.groupBy(
    allReleases.flatMap((release) => release.causes),
    (cause) => cause,
  );
  return [
    ...rows,
    { what: "All", result: summarizeReleases(allReleases), target: "at most 10% of updates need a decision" },
    ...Array.from(causes, ([cause, { length }]) => ({ what: `Decision because ${cause}`, result: String(length) })),
  ];
};

function getCloneDirectory({ corpus }: BenchContext, { repository }: Plugin): string {
  return join(corpus, "history", repository.replace("/", "+"));
}

/** The simulated user vouches for everything that waits after each release. No model review runs. */
async function replayPlugin(context: BenchContext, plugin: Plugin): Promise<Release[]> {
  const { directory: home, env } = createHome(context);
  const environment: Environment = {
    cwd: join(home, "project"),
    home,
    systemRoot: join(home, "system"),
    variables: env,
    recordFile: join(home, "record.json"),
    configFile: join(home, "config.json"),
    cacheDir: join(home, "cache"),
    dataDir: join(home, "data"),
  };
  const runGit = (...args: string[]): Buffer =>
    execFileSync("git", ["-C", getCloneDirectory(context, plugin), ...args], { maxBuffer: 2 ** 30 });
  const pluginsDirectory = join(home, ".claude", "plugins");
  const releases: Release[] = [];
  for (const commit of listReleaseCommits(plugin, (...args) => String(runGit(...args)).trim())) {
    const installPath = join(pluginsDirectory, "cache", "market", "plugin", commit);
    rmSync(pluginsDirectory, { recursive: true, force: true });
    mkdirSync(installPath, { recursive: true });
    execFileSync("tar", ["-x", "-C", installPath], { input: runGit("archive", `${commit}:${plugin.root}`) });
    const installed = { plugins: { "plugin@market": [{ installPath }] } };
    writeFileSync(join(pluginsDirectory, "installed_plugins.json"), JSON.stringify(installed));
    releases.push(await applyRelease(environment));
  }
  // The first release is the install.
  return releases.slice(1);
}

/** Claude Code updates a plugin when the version in its manifest changes. The first commit is the last earlier release. */
function listReleaseCommits({ root, commit }: Plugin, runGit: (...args: string[]) => string): string[] {
  const start = Number(runGit("log", "-1", "--format=%ct", commit)) - DAY_COUNT * SECONDS_PER_DAY;
  const manifest = `${root}.claude-plugin/plugin.json`;
  const releases = runGit("log", "--first-parent", "--format=%H %ct", "-s", '-G"version"', commit, "--", manifest)
    .split("\n")
    .map((line) => line.split(" "))
    .toReversed();
  const installIndex = releases.findLastIndex(([, time]) => Number(time) < start);
  return releases.slice(Math.max(0, installIndex)).map(([hash = ""]) => hash);
}

async function applyRelease(environment: Environment): Promise<Release> {
  const locations = await discoverSkills(environment);
  const { skills, held } = await scanChanges(environment, locations);
  const heldPaths = new Set(held.map(({ path }) => path));
  const queue = await buildReviewQueue(environment, locations);
  const heldLocations = queue.filter(({ path }) => heldPaths.has(path)).map(({ location }) => location);
  await scanSkills(environment, heldLocations);

  const pending = await scanQueue(
    environment,
    queue.filter(({ path }) => !heldPaths.has(path)),
    {},
  );
  const requests = pending.map(({ result, blockerIds }) => ({ result, accept: blockerIds }));
  const outcomes = await recordVouches(environment, requests, { by: "bench", reason: "replayed by the benchmark" });
  if (outcomes.some(({ ok }) => !ok)) throw new Error("the simulated user's vouch was refused");
  const pendingHashes = new Set(pending.map(({ result }) => result.hash));
  return {
    updateCount: skills.length + held.length,
    carriedCount: skills.filter(({ verdict, hash }) => verdict !== "NO-BLOCKER-FOUND" && !pendingHashes.has(hash))
      .length,
    heldCount: held.length,
    causes: pending.map(({ result: { carryObstacle } }) =>
      carryObstacle ? CARRY_OBSTACLES[carryObstacle] : "it has its first finding",
    ),
  };
}

function summarizeReleases(releases: readonly Release[]): string {
  const sum = (getCount: (release: Release) => number): number =>
    releases.reduce((total, release) => total + getCount(release), 0);
  const updateCount = sum((release) => release.updateCount);
  const formatShare = (count: number): string => `${count} (${((100 * count) / updateCount).toFixed(1)}%)`;
  return [
    `${updateCount} updates: ${formatShare(sum(({ causes }) => causes.length))} need a decision`,
    `${formatShare(sum(({ heldCount }) => heldCount))} need a manual scan`,
    `${sum(({ carriedCount }) => carriedCount)} keep a vouch. ${releases.length} releases: ${sum(({ causes }) => Math.sign(causes.length))} need a decision`,
    `${sum(({ causes, heldCount }) => Math.sign(causes.length + heldCount))} a decision or a scan`,
  ].join(", ");
}
