import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";
import { globSync } from "tinyglobby";

// Cached assessments are keyed by everything that can change one, so a forgotten rules bump never serves a stale one.
const engineSources = globSync(["src/{util,skill,engine}/**", "package.json"]).sort();
const engineBuild = engineSources.reduce((hash, file) => hash.update(readFileSync(file)), createHash("sha256"));

// The same parser as ES modules. Its Node build loads slower, and reads process.env for every token.
const yamlModules = fileURLToPath(new URL("browser/index.js", import.meta.resolve("yaml/package.json")));

/** Input options that every bundle shares. */
export const shared = {
  platform: "node",
  resolve: { mainFields: ["module", "main"], alias: { yaml: yamlModules } },
  transform: {
    target: "node26",
    define: { BUNDLED_ENGINE_BUILD: JSON.stringify(engineBuild.digest("hex").slice(0, 16)) },
  },
  // unpdf looks for fonts through `import.meta`, inside a `try`. Text extraction needs none.
  checks: { pluginTimings: false, emptyImportMeta: false },
};

/** For coverage of subprocesses, a bundle must map back to the source, statement for statement. */
export const minification = process.env.SKILLTRUST_COVERAGE ? { minify: false, sourcemap: true } : { minify: true };

/** CommonJS starts faster than ES modules, and splitting lets each command parse only the code that it runs. */
export function createCommonJsOutput(dir) {
  return {
    dir,
    format: "cjs",
    cleanDir: true,
    ...minification,
    dynamicImportInCjs: false,
    entryFileNames: "[name].cjs",
    chunkFileNames: "[name]-[hash].cjs",
  };
}

/**
 * `yaml-loader.cjs` requires the parser synchronously, so bundled with it, every run would read the parser's source.
 * This empties `output.dir`, writes the parser there, and returns the plugin that makes the loader require that file.
 */
export async function buildYamlChunk(output) {
  const yaml = await build({
    ...shared,
    input: { yaml: yamlModules },
    output: { ...output, exports: "named", entryFileNames: output.chunkFileNames },
  });
  const id = `./${yaml.output[0].fileName}`;
  return {
    name: "external-yaml",
    resolveId: {
      filter: { id: /^yaml$/ },
      handler: (_id, importer) => (importer.endsWith("yaml-loader.cjs") ? { id, external: true } : null),
    },
  };
}
