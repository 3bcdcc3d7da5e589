// Compiles rules/ into the two JSON files that the engine imports. With --check, it fails if one is out of date instead.
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { compileDefinitions, compileRule } from "../src/engine/rules/compile.ts";

const resolvePath = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));
const readRuleFile = (path: string): string => readFileSync(resolvePath(`rules/${path}`), "utf8");
/** One rule a line, so that a diff shows which rules changed. */
const formatList = (items: readonly object[]): string =>
  `[\n${items.map((item) => JSON.stringify(item)).join(",\n")}\n]`;

const definitions = compileDefinitions(readRuleFile("definitions.yaml"));
const rules = globSync("*/*.yaml", { cwd: resolvePath("rules") })
  .map((path) => path.replaceAll("\\", "/"))
  .sort()
  .map((path) => compileRule(path, readRuleFile(path), definitions.fragments));
const compiled = rules.map(({ id, title, severity, matchers }) => ({ id, title, severity, matchers }));

const outputs = {
  "src/engine/rules/builtin-rules.json": `{"definitions":${JSON.stringify(definitions)},\n"rules":${formatList(compiled)}}\n`,
  "src/engine/rules/builtin-documentation.json": `${formatList(rules.map((rule) => ({ ...rule, matchers: undefined })))}\n`,
};

for (const [path, text] of Object.entries(outputs)) {
  if (readFileSync(resolvePath(path), { encoding: "utf8", flag: "a+" }) === text) continue;
  if (!process.argv.includes("--check")) writeFileSync(resolvePath(path), text);
  else {
    console.error(`${path} is out of date. Run: pnpm rules:build`);
    process.exitCode = 1;
  }
}
