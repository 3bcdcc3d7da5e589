// What `guard install` copies: the hook, the shims' launcher, and the modules that run inside an agent.
import { globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "rolldown";
import { buildYamlChunk, createCommonJsOutput, minification, shared } from "../bundle-options.mjs";

const output = createCommonJsOutput("dist/hook");
const externalYaml = await buildYamlChunk(output);
const handler = await build({
  ...shared,
  plugins: [externalYaml],
  input: "src/guard/hook/handle-event.ts",
  // The hook never calls `Agent.loadSetup`, whose modules can start processes.
  external: ["./setup.ts"],
  makeAbsoluteExternalsRelative: false,
  // What the lazy chunks share stays in the entry, since each file costs time to load.
  preserveEntrySignatures: "allow-extension",
  output: { ...output, cleanDir: false, entryFileNames: output.chunkFileNames },
});
const HANDLER_FILE = JSON.stringify(handler.output.find(({ isEntry }) => isEntry).fileName);

/** In an agent's bundle.json, both `modules` and `jsonFiles` are keyed by a path relative to dist/hook. */
async function buildAgentFiles(manifestFile) {
  const { modules = {}, jsonFiles = {} } = JSON.parse(readFileSync(manifestFile, "utf8"));
  for (const [file, source] of Object.entries(modules)) {
    const input = join(dirname(manifestFile), source);
    await build({ ...shared, input, output: { file: join(output.dir, file), format: "esm" } });
  }
  for (const [file, value] of Object.entries(jsonFiles)) {
    mkdirSync(dirname(join(output.dir, file)), { recursive: true });
    writeFileSync(join(output.dir, file), `${JSON.stringify(value)}\n`);
  }
}

await Promise.all([
  build({
    ...shared,
    input: "src/hook.ts",
    transform: { ...shared.transform, define: { HANDLER_FILE } },
    preserveEntrySignatures: "allow-extension",
    output: { ...output, cleanDir: false },
  }),
  build({
    ...shared,
    input: "src/launcher.ts",
    output: { file: "dist/launcher/launcher.cjs", format: "cjs", codeSplitting: false, ...minification },
  }),
  ...globSync("src/guard/agents/*/bundle.json").map(buildAgentFiles),
]);
