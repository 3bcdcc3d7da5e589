import { spawnSync } from "node:child_process";
import { globSync } from "tinyglobby";
import {
  createBareNodeJob,
  createHome,
  measureMedians,
  formatRatio,
  runJob,
  createCliJob,
  type Job,
  type Row,
  type Suite,
} from "../measure.ts";

const REFERENCE = `
import pathlib, sys, skills_ref
for file in sys.argv[1:]: skills_ref.validate(pathlib.Path(file).parent)
`;

export const run: Suite = (context) => {
  const home = createHome(context);
  const cwd = context.corpus;
  const files = globSync("**/SKILL.md", { cwd, dot: true }).sort();
  const sampleFile = files[files.length >> 1] ?? "";
  const single = measureMedians(
    { ours: { ...createCliJob(home, "check", sampleFile), cwd }, node: createBareNodeJob(home) },
    31,
  );
  const rows: Row[] = [
    { what: "One file, to `node -e 0`", result: formatRatio(single.ours, single.node), target: "at most 2.5×" },
  ];

  const what = `All ${files.length} \`SKILL.md\` files, to skills-ref in one process`;
  if (spawnSync("python3", ["-c", "import skills_ref"], { env: home.env }).status !== 0) {
    return [...rows, { what, result: "not measured: `pip install skills-ref` for the `python3` on PATH" }];
  }
  // A few published files are over the size limit, which is exit 2.
  const ours: Job = { ...createCliJob(home, "check", "--json", ...files), cwd, exitCodes: [0, 1, 2] };
  const peer: Job = { command: ["python3", "-c", REFERENCE, ...files], home, cwd, exitCodes: [0] };
  const { files: checked } = JSON.parse(runJob(ours).stdout) as { files: unknown[] };
  if (checked.length !== files.length) throw new Error("check did not report on every file");
  const all = measureMedians({ ours, peer }, 3);
  return [...rows, { what, result: formatRatio(all.ours, all.peer), target: "at most 0.5×" }];
};
