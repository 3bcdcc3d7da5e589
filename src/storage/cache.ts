/** The one cache API. A cache file is a checksum followed by JSON, so a damaged or outdated one is only a miss. */
import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { sha256 } from "./sha256.ts";

const CHECKSUM_LENGTH = 64;

export interface Cache<Value> {
  /** Undefined when the file is missing or damaged, or has another version. */
  read(): Value | undefined;
  /** Never rejects, so the caller need not wait: a read-only or full disk costs only speed. */
  write(value: Value): Promise<void>;
}

export interface CacheId {
  /** The kind of cache, and the name of its directory. */
  readonly name: string;
  /** Any text. Each key has its own file. */
  readonly key?: string;
  /** Must change whenever the type or the meaning of the value does. */
  readonly version: string | number;
}

export function openCache<Value>(cacheDir: string, { name, key = "", version }: CacheId): Cache<Value> {
  const file = join(cacheDir, name, sha256(key).slice(0, 32));
  const computeChecksum = (json: Uint8Array | string): string => sha256(`${version} ${sha256(json)}`);
  return {
    read: () =>
      ignoreErrors(() => {
        const bytes = readFileSync(file);
        const json = bytes.subarray(CHECKSUM_LENGTH);
        const isIntact = bytes.toString("utf8", 0, CHECKSUM_LENGTH) === computeChecksum(json);
        return isIntact ? (JSON.parse(json.toString()) as Value) : undefined;
      }),
    async write(value) {
      const json = JSON.stringify(value);
      // Imported lazily, so that a process which only reads never loads the writer.
      const { writeAtomically } = await import("./write.ts");
      ignoreErrors(() => {
        mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
        writeAtomically(file, computeChecksum(json) + json, { fsync: false });
      });
    },
  };
}

/** Memoizes values in one cache from one run to the next. A value that a run does not ask for is dropped. */
export class Memo {
  readonly #cache: Cache<Record<string, unknown>>;
  readonly #previous: Readonly<Record<string, unknown>>;
  readonly #current: Record<string, unknown> = {};

  constructor(cache: Cache<Record<string, unknown>>) {
    this.#cache = cache;
    this.#previous = cache.read() ?? {};
  }

  /** `input` must hold all that `compute` depends on, and the value must survive a JSON round trip. */
  getOrCompute<Value>(input: string, compute: () => Value): Value {
    const key = sha256(input);
    return (this.#current[key] ??= this.#previous[key] ?? compute()) as Value;
  }

  save(): void {
    if (Object.keys(this.#current).some((key) => !(key in this.#previous))) void this.#cache.write(this.#current);
  }
}
