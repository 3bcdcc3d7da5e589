import { writeFileSync } from "node:fs";
import { build } from "rolldown";
import { buildYamlChunk, shared, createCommonJsOutput } from "../bundle-options.mjs";
import { renderNotices } from "../notices.mjs";

const outputOptions = createCommonJsOutput("dist/cli");
const { output } = await build({
  ...shared,
  plugins: [await buildYamlChunk(outputOptions)],
  input: { skilltrust: "src/cli/main.ts", "scan-skills": "scripts/scan-skills.ts", worker: "src/scan/worker.ts" },
  output: { ...outputOptions, cleanDir: false },
});
// The hook, the plugin and the playground bundle nothing that the command does not.
writeFileSync("dist/cli/THIRD-PARTY-NOTICES.txt", renderNotices(output.flatMap(({ moduleIds = [] }) => moduleIds)));
