// pnpm bench --corpus DIR [--slow] [suite…]. docs/benchmarks.md says how to get the corpus and the peers.
import { mkdtempDisposableSync, readdirSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Suite } from "./measure.ts";

const { values, positionals } = parseArgs({
  options: {
    corpus: { type: "string", default: process.env["SKILLTRUST_CORPUS"] },
    slow: { type: "boolean", default: false },
  },
  allowPositionals: true,
});
const suiteNames = readdirSync(new URL("suites", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));
if (values.corpus === undefined || positionals.some((name) => !suiteNames.includes(name))) {
  console.error(`usage: pnpm bench --corpus DIR [--slow] [${suiteNames.join("|")}…]\nSee docs/benchmarks.md.`);
  process.exit(2);
}

for (const name of positionals.length > 0 ? positionals : suiteNames) {
  using temporary = mkdtempDisposableSync(join(tmpdir(), "skilltrust-bench-"));
  const scratch = realpathSync(temporary.path);
  const { run } = (await import(`./suites/${name}.ts`)) as { run: Suite };
  const rows = await run({ corpus: realpathSync(values.corpus), scratch, slow: values.slow });
  console.log(`\n| ${name} | Result | Target |\n|---|---|---|`);
  for (const { what, result, target = "" } of rows) console.log(`| ${what} | ${result} | ${target} |`);
}
