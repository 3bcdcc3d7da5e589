/** The hook, as an agent runs it, with 200 skills installed and 10,000 entries in the record. */
import { createHash, randomUUID } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { getSystemPolicyPath } from "../../src/load/policy.ts";
import { formatRecord, parseRecord } from "../../src/trust/record-text.ts";
import { writeLargePolicy } from "../data/policies.ts";
import {
  createBareNodeJob,
  createHome,
  measureMedians,
  formatRatio,
  runJob,
  createCliJob,
  type Home,
  type Job,
  type Row,
  type Suite,
} from "../measure.ts";

const SKILLS = 200;
const ENTRIES = 10_000;

/** Published skills, spread evenly over the corpus. */
function installSkills(corpus: string, directory: string): void {
  const listSubdirectories = (parent: string): string[] =>
    readdirSync(parent, { withFileTypes: true }).flatMap((entry) =>
      entry.isDirectory() ? join(parent, entry.name) : [],
    );
  const all = listSubdirectories(join(corpus, "benign")).flatMap(listSubdirectories).flatMap(listSubdirectories).sort();
  for (let index = 0; index < SKILLS; index++) {
    const source = all[Math.floor((index * all.length) / SKILLS)] ?? "";
    cpSync(source, join(directory, `skill-${index}`), { recursive: true, verbatimSymlinks: true });
  }
}

function fillRecord(file: string): void {
  const entries = parseRecord(readFileSync(file, "utf8"));
  const realEntries = [...entries.values()];
  for (let index = 0; entries.size < ENTRIES; index++) {
    const key = `sha256:${createHash("sha256").update(String(index)).digest("hex")}`;
    entries.set(key, realEntries[index % realEntries.length] ?? { name: "" });
  }
  writeFileSync(file, formatRecord(entries));
}

export const run: Suite = (context) => {
  const created = createHome(context);
  // With no PATH, `guard install` finds no agent of this machine's to ask for its version.
  const home: Home = { ...created, env: { ...created.env, PATH: created.directory } };
  const skills = join(home.directory, ".claude", "skills");
  mkdirSync(skills, { recursive: true });
  installSkills(context.corpus, skills);
  runJob({ ...createCliJob(home, "guard", "install", "claude-code", "--yes"), exitCodes: [0] });
  fillRecord(join(home.env["XDG_CONFIG_HOME"] ?? "", "agent", "skills.trust.json"));

  const listed = JSON.parse(runJob(createCliJob(home, "list", "--json")).stdout).skills as {
    path: string;
    hash: string;
    trusted: boolean;
  }[];
  const findSkillName = (trusted: boolean): string =>
    listed.find((skill) => skill.trusted === trusted && /skill-\d+$/.test(skill.path))?.path.replace(/^.*\//, "") ?? "";
  const settings = JSON.parse(readFileSync(join(home.directory, ".claude", "settings.json"), "utf8"));
  const { command, args } = settings.hooks.PreToolUse[0].hooks[0] as { command: string; args: string[] };
  const session_id = randomUUID();
  const createHookJob = (event: object): Job => ({
    command: [command, ...args],
    home,
    input: JSON.stringify({ session_id, ...event }),
    exitCodes: [0],
  });
  const createToolJob = (tool_name: string, tool_input: object): Job =>
    createHookJob({ hook_event_name: "PreToolUse", tool_name, tool_input });

  const startEvent = { hook_event_name: "SessionStart", source: "startup" };
  runJob(createHookJob(startEvent));
  // A conversation starts with no log of its own.
  const newSessionId = randomUUID();
  const logFile = join(
    home.env["XDG_DATA_HOME"] ?? "",
    `skilltrust/guard/conversations/claude-code/${newSessionId}.jsonl`,
  );
  const jobs: Record<string, [Job, expectedReply: RegExp, target: string]> = {
    "Start of a conversation": [
      { ...createHookJob({ ...startEvent, session_id: newSessionId }), before: () => rmSync(logFile, { force: true }) },
      /withholding \d+ untrusted/,
      "≤ 4×",
    ],
    "A trusted skill": [createToolJob("Skill", { skill: findSkillName(true) }), /^$/, "≤ 1.8×"],
    "An untrusted skill": [createToolJob("Skill", { skill: findSkillName(false) }), /withheld this skill/, "≤ 1.8×"],
    "Reading a project's file": [createToolJob("Read", { file_path: "src/main.ts" }), /^$/, "≤ 2×"],
    "Reading a trusted skill's file": [
      createToolJob("Read", { file_path: join(skills, findSkillName(true), "SKILL.md") }),
      /^$/,
      "≤ 2×",
    ],
    "A shell command": [createToolJob("Bash", { command: "npm test -- src/main.ts 2>&1 | tail -20" }), /^$/, "≤ 2×"],
    "A prompt": [createHookJob({ hook_event_name: "UserPromptSubmit", skilltrust: {} }), /^$/, "≤ 2×"],
  };
  // A failing hook is fast, so each reply is checked.
  for (const [what, [job, expectedReply]] of Object.entries(jobs))
    if (!expectedReply.test(runJob(job).stdout)) throw new Error(`${what}: the hook gave the wrong reply`);

  const named = Object.fromEntries(Object.entries(jobs).map(([what, [job]]) => [what, job]));
  const seconds = measureMedians<string>({ ...named, node: createBareNodeJob(home) }, 31);
  const rows = Object.entries(jobs).map(([what, [, , target]]) => ({
    what: `${what}, over \`node -e 0\``,
    result: formatRatio(seconds[what] ?? NaN, seconds["node"] ?? NaN),
    target,
  }));

  // The trusted skill is among the vouched ones, so each of its loads verifies a signature.
  const vouchedHashes = listed.flatMap(({ trusted, hash }) => (trusted ? hash : [])).slice(0, SKILLS / 10);
  const compared = Object.entries(jobs).filter(([what]) => /^(?:Start|A trusted|A shell)/.test(what));
  return [...rows, ...measurePolicies(home, vouchedHashes, compared)];
};

function measurePolicies(home: Home, vouchedHashes: readonly string[], jobs: [string, [Job, RegExp, string]][]): Row[] {
  const link = dirname(getSystemPolicyPath(home.env["SKILLTRUST_SYSTEM_ROOT"] ?? ""));
  const getDirectory = (kind: string): string => join(home.directory, "policies", kind);
  const withPolicy = (job: Job, kind: string): Job => ({
    ...job,
    before() {
      rmSync(link, { force: true });
      if (kind !== "none") symlinkSync(getDirectory(kind), link);
      job.before?.();
    },
  });
  mkdirSync(dirname(link), { recursive: true });
  const labels = { lists: "in its deny lists", blocks: "in its shared record" } as const;
  const kinds = ["lists", "blocks"] as const;
  for (const kind of kinds) writeLargePolicy(getDirectory(kind), kind, vouchedHashes);

  return jobs.flatMap(([what, [job, expectedReply]]) => {
    const variants = Object.fromEntries(["none", ...kinds].map((kind) => [kind, withPolicy(job, kind)]));
    for (const [kind, variant] of Object.entries(variants))
      if (!expectedReply.test(runJob(variant).stdout)) throw new Error(`${what}: wrong reply with policy ${kind}`);
    const seconds = measureMedians(variants, 31);
    return kinds.map((kind) => ({
      what: `${what}, with 1,000 signed vouches and 10,000 denials ${labels[kind]}, over no policy`,
      result: formatRatio(seconds[kind] ?? NaN, seconds["none"] ?? NaN),
      target: "≤ 1.15×",
    }));
  });
}
