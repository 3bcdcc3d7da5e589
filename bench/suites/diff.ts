import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  createCliJob,
  createHome,
  formatRatio,
  measureMedians,
  measurePeakMegabytes,
  runJob,
  type Suite,
} from "../measure.ts";

/** About 13 MB of CSV. */
const ROW_COUNT = 340_000;
const CHANGES = { "one line": (index: number): boolean => index === ROW_COUNT / 2, "every line": (): boolean => true };

export const run: Suite = (context) =>
  Object.entries(CHANGES).map(([label, isChanged]) => {
    const home = createHome(context);
    const skill = join(home.directory, ".claude", "skills", "cities");
    const writeData = (getOffset: (index: number) => number): void => {
      const formatRow = (_: unknown, index: number): string =>
        `${index},city${(index * 7919) % 100_003},${(index % 180) + getOffset(index)}.25,${index % 90}.75,region ${index % 50}\n`;
      writeFileSync(join(skill, "data.csv"), Array.from({ length: ROW_COUNT }, formatRow).join(""));
    };
    mkdirSync(skill, { recursive: true });
    writeFileSync(join(skill, "SKILL.md"), "---\nname: cities\ndescription: Finds a city.\n---\nSearch data.csv.\n");
    writeData(() => 0);
    runJob(createCliJob(home, "scan"));
    writeData((index) => Number(isChanged(index)));

    const diff = createCliJob(home, "diff", "cities");
    if (!runJob(diff).stdout.includes("modified  data.csv")) throw new Error("diff did not list data.csv");
    const times = measureMedians({ diff, scan: createCliJob(home, "scan", "--no-record", "--no-cache") }, 3);
    return {
      what: `\`diff\` with ${label} of a 13 MB file changed, to a \`scan\` of it`,
      result: `${formatRatio(times.diff, times.scan)}, ${measurePeakMegabytes(diff)} MB`,
    };
  });
