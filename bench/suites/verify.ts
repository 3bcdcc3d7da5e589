import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { globSync } from "tinyglobby";
import { createHome, measureMedians, formatRatio, runJob, createCliJob, type Job, type Suite } from "../measure.ts";

const SKILLS = 200;

export const run: Suite = (context) => {
  const home = createHome(context);
  const project = join(home.directory, "project");
  const all = globSync("benign/*/*/*", { cwd: context.corpus, onlyDirectories: true, absolute: true }).sort();
  for (let index = 0; index < SKILLS; index++) {
    const skill = all[Math.floor((index * all.length) / SKILLS)] ?? "";
    cpSync(skill, join(project, ".agents", "skills", `${index}-${basename(skill)}`), { recursive: true });
  }
  const runGit = (...args: string[]): Buffer =>
    execFileSync("git", ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", ...args], {
      cwd: project,
      env: home.env,
      stdio: "pipe",
    });
  runGit("init");
  runJob({ ...createCliJob(home, "team", "init"), exitCodes: [0] });
  runGit("add", "--all", "--force");
  runGit("commit", "--quiet", "--message=Skills");

  const createColdJob = (...args: string[]): Job => ({ ...createCliJob(home, ...args), before: home.reset });
  const { skills } = JSON.parse(runJob(createColdJob("verify", "--json")).stdout) as { skills: unknown[] };
  if (skills.length < SKILLS) throw new Error("verify did not report on every skill");
  const times = measureMedians(
    { scan: createColdJob("scan"), verify: createColdJob("verify"), base: createColdJob("verify", "--base", "HEAD") },
    11,
  );
  return [
    {
      what: `\`verify\` on ${SKILLS} ordinary skills, to a first \`scan\``,
      result: formatRatio(times.verify, times.scan),
      target: "at most 1.2×",
    },
    { what: "The same with `--base`", result: formatRatio(times.base, times.scan) },
  ];
};
