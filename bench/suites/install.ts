import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { globSync } from "tinyglobby";
import { splitFrontmatter } from "../../src/skill/frontmatter-block.ts";
import type { ScanReport } from "../../src/trust/scan-report.ts";
import {
  createBareNodeJob,
  createHome,
  isOnPath,
  measurePeakMegabytes,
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

const PACK_SIZE = 200;
const UPDATED_PACK_SIZE = 25;
const LAUNCHER = fileURLToPath(new URL("../../plugin/skilltrust.cjs", import.meta.url));

function runGit(home: Home, directory: string, ...args: string[]): void {
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"];
  execFileSync("git", [...identity, ...args], { cwd: directory, env: home.env, stdio: "ignore" });
}

/** Times a project install of a pack, a check with nothing outdated, and an update of every skill. */
function measurePack(context: BenchContext, skills: readonly string[]): Row[] {
  const home = createHome(context);
  const directory = join(context.scratch, "versioned-pack");
  mkdirSync(directory);
  runGit(home, directory, "init", "--initial-branch=main");
  for (const tag of ["v1", "v2"]) {
    for (const [index, skill] of skills.entries()) {
      const target = join(directory, `skills/skill-${index}`);
      cpSync(join(context.corpus, skill), target, { recursive: true });
      const { body } = splitFrontmatter(readFileSync(join(target, "SKILL.md"), "utf8"));
      writeFileSync(
        join(target, "SKILL.md"),
        `---\nname: skill-${index}\ndescription: A sample.\n---\n${body}\n${tag}\n`,
      );
    }
    for (const args of [
      ["add", "--all", "--force"],
      ["commit", "--message", tag],
      ["tag", tag],
    ])
      runGit(home, directory, ...args);
  }
  const url = pathToFileURL(directory).href;
  const createPeerJob = (...args: string[]): Job => ({
    command: ["env", "DO_NOT_TRACK=1", "skills", ...args, "--yes"],
    home,
    exitCodes: [0],
  });
  const planAndConfirm = (...args: string[]): number => {
    const plan = runJob({ ...createCliJob(home, ...args, "--json"), exitCodes: [0] });
    const { confirm } = JSON.parse(plan.stdout) as { confirm: string };
    return plan.seconds + runJob({ ...createCliJob(home, "install", "--confirm", confirm), exitCodes: [0] }).seconds;
  };
  const runPeerUpdate = (): number => runJob(createPeerJob("update", "--project")).seconds;
  const measureRound = (install: () => number, check: () => number, update: () => number): number[] => {
    home.reset();
    for (const name of [".claude", ".agents", "skills-lock.json"])
      rmSync(join(home.directory, "project", name), { recursive: true, force: true });
    runGit(home, directory, "update-ref", "refs/heads/main", "v1");
    const seconds = [install(), check()];
    runGit(home, directory, "update-ref", "refs/heads/main", "v2");
    return [...seconds, update()];
  };
  const rounds = Array.from({ length: 5 }, () => ({
    own: measureRound(
      () => planAndConfirm("install", url, "--all", "--project"),
      () => runJob({ ...createCliJob(home, "update", "--check"), exitCodes: [0] }).seconds,
      () => planAndConfirm("update", "--all"),
    ),
    peer: measureRound(
      () => runJob(createPeerJob("add", url, "--skill", "*", "--agent", "claude-code")).seconds,
      runPeerUpdate,
      runPeerUpdate,
    ),
  }));
  const getMedian = (key: "own" | "peer", index: number): number =>
    rounds.map((round) => round[key][index] ?? NaN).sort((a, b) => a - b)[rounds.length >> 1] ?? NaN;
  return [
    `plan and confirm a pack of ${skills.length} skills, to skills add`,
    "update --check with nothing outdated, to skills update",
    "plan and confirm an update of them all, to skills update",
  ].map((what, index) => ({ what, result: formatRatio(getMedian("own", index), getMedian("peer", index)) }));
}

export const run: Suite = (context) => {
  const home = createHome(context);
  const createRepository = (name: string, populate: (directory: string) => void): string => {
    const directory = join(context.scratch, name);
    mkdirSync(join(directory, "skills/notes"), { recursive: true });
    writeFileSync(
      join(directory, "skills/notes/SKILL.md"),
      "---\nname: notes\ndescription: Takes notes.\n---\n\nTake notes.\n",
    );
    populate(directory);
    for (const args of [["init"], ["add", "--all", "--force"], ["commit", "--message", "Add"], ["gc"]])
      runGit(home, directory, ...args);
    return pathToFileURL(directory).href;
  };
  const small = createRepository("small", () => undefined);
  const huge = createRepository("huge", (directory) => {
    for (let index = 0; index < 5000; index++) writeFileSync(join(directory, `${index}.bin`), randomBytes(20_000));
  });
  const all = globSync("benign/*/*/*", { cwd: context.corpus, onlyDirectories: true, expandDirectories: false }).sort();
  const sample = all.filter((_, index) => index % Math.ceil(all.length / PACK_SIZE) === 0);
  const pack = createRepository("pack", (directory) => {
    for (const [index, skill] of sample.entries())
      cpSync(join(context.corpus, skill), join(directory, `skills/${index}`), { recursive: true });
  });

  const resetHome = (): void => {
    home.reset();
    for (const directory of [".claude", ".agents", "clone"])
      rmSync(join(home.directory, directory), { recursive: true, force: true });
  };
  const withColdStart = (job: Job): Job => ({ ...job, before: resetHome });
  const clone = (url: string): Job =>
    withColdStart({ command: ["git", "clone", "--depth=1", url, join(home.directory, "clone")], home, exitCodes: [0] });

  const installRows = Object.entries({ "a small repository": small, "a 100 MB repository": huge }).flatMap(
    ([label, url]) => {
      const plan = createCliJob(home, "install", url, "--skill", "notes", "--json");
      const { confirm } = JSON.parse(runJob(withColdStart(plan)).stdout) as { confirm: string };
      const confirming = {
        ...createCliJob(home, "install", "--confirm", confirm),
        exitCodes: [0],
        before: () => void runJob(withColdStart(plan)),
      };
      const add = ["add", url, "--skill", "notes", "--global", "--agent", "claude-code", "--yes"];
      const peer = withColdStart({ command: ["env", "DO_NOT_TRACK=1", "skills", ...add], home, exitCodes: [0] });
      const times = measureMedians(
        { plan: withColdStart(plan), confirming, clone: clone(url), ...(isOnPath("skills") && { peer }) } as Record<
          string,
          Job
        >,
        5,
      );
      const totalSeconds = (times["plan"] ?? NaN) + (times["confirming"] ?? NaN);
      return [
        {
          what: `plan and confirm one skill from ${label}, to git clone --depth=1`,
          result: formatRatio(totalSeconds, times["clone"] ?? NaN),
        },
        {
          what: "the same, to skills add, which scans nothing",
          result: times["peer"] ? formatRatio(totalSeconds, times["peer"]) : "skills is not on PATH",
        },
      ];
    },
  );

  const audit = createCliJob(home, "audit", pack);
  const scan = createCliJob(home, "scan", "--no-record", fileURLToPath(pack));
  const event = { hook_event_name: "PreToolUse", session_id: "s", transcript_path: "t", cwd: home.directory };
  const input = JSON.stringify({ ...event, tool_name: "Bash", tool_input: { command: "ls" } });
  const hook: Job = { command: [process.execPath, LAUNCHER, "--hook"], home, input, exitCodes: [0] };
  const audits = measureMedians({ scan: withColdStart(scan), first: withColdStart(audit), again: audit }, 3);
  const hooks = measureMedians({ hook, node: createBareNodeJob(home) }, 21);
  // One refused skill would stop the whole plan.
  const report = JSON.parse(runJob(createCliJob(home, "audit", pack, "--json")).stdout) as ScanReport;
  const cleared = sample.filter((_, index) =>
    report.skills.some(({ path, trusted }) => trusted && path.endsWith(`:skills/${index}`)),
  );
  return [
    ...installRows,
    ...(isOnPath("skills") ? measurePack(context, cleared.slice(0, UPDATED_PACK_SIZE)) : []),
    {
      what: `audit a repository of up to ${PACK_SIZE} skills, to a scan of its directory`,
      result: formatRatio(audits.first, audits.scan),
    },
    { what: "audit it again, to the first time", result: formatRatio(audits.again, audits.first) },
    { what: "peak memory of that audit", result: `${measurePeakMegabytes(withColdStart(audit))} MB` },
    { what: "the plugin's hook on a shell command, to node -e 0", result: formatRatio(hooks.hook, hooks.node) },
  ];
};
