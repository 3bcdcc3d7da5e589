/**
 * Loads the hook's bundle with V8's compiled code from an earlier run. `module.enableCompileCache` stores only the code
 * that V8 compiles before a module runs, which omits nearly every function, and makes a load about 15% slower than this.
 */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { ignoreErrors } from "../../util/ignore-errors.ts";

type Require = (name: string) => unknown;
type ModuleWrapper = (exports: object, require: Require, module: object, filename: string) => void;

export interface ChunkLoader {
  readonly require: Require;
  /**
   * Stores the code of the chunks that had no valid cache, including every function that has run so far. The first
   * call that names a `feature` stores every chunk again, since an earlier cache lacks that feature's functions.
   */
  saveCache(feature?: string): Promise<void>;
}

/**
 * The names of the chunks in `directory` contain their digests, and V8 rejects the cache of another Node version. Each
 * kind of event runs different functions, so each has its own `cachePrefix`.
 */
export function createChunkLoader(
  directory: string,
  cachePrefix: string | undefined,
  nodeRequire: Require,
): ChunkLoader {
  const modules = new Map<string, { exports: object }>();
  const scripts = new Map<string, Script>();
  const uncachedFiles = new Set<string>();
  const requireChunk: Require = (name) => {
    // Most calls hash nothing, and node:crypto takes several milliseconds to load.
    if (name === "node:crypto")
      return new Proxy({}, { get: (_, key) => Reflect.get(nodeRequire(name) as object, key) });
    if (!name.startsWith("./")) return nodeRequire(name);
    const loaded = modules.get(name);
    if (loaded) return loaded.exports;

    const filename = join(directory, name);
    const cacheFile = cachePrefix && `${cachePrefix}-${name.slice(2)}.bin`;
    const cachedData = cacheFile ? ignoreErrors(() => readFileSync(cacheFile)) : undefined;
    const source = `(function (exports, require, module, __filename) {${readFileSync(filename, "utf8")}\n})`;
    const script = new Script(source, { filename, cachedData });
    if (cacheFile) scripts.set(cacheFile, script);
    if (cacheFile && (!cachedData || script.cachedDataRejected)) uncachedFiles.add(cacheFile);
    const module = { exports: {} };
    modules.set(name, module);
    (script.runInThisContext() as ModuleWrapper)(module.exports, requireChunk, module, filename);
    return module.exports;
  };
  return {
    require: requireChunk,
    async saveCache(feature) {
      const getMarker = (cacheFile: string): string => `${cacheFile}.${feature}`;
      const outdated = [...scripts].filter(
        ([file]) => uncachedFiles.has(file) || (feature !== undefined && !existsSync(getMarker(file))),
      );
      if (outdated.length === 0) return;
      const { writeAtomically } = await import("../../storage/write.ts");
      for (const [file, script] of outdated) {
        ignoreErrors(() => {
          writeAtomically(file, script.createCachedData());
          if (feature !== undefined) writeAtomically(getMarker(file), "");
        });
      }
    },
  };
}
