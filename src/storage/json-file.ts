import type * as z from "zod/mini";
import { decodeText } from "../util/decode.ts";
import { getErrorMessage, SkilltrustError } from "../util/errors.ts";
import { describeSchemaError, describeSyntaxError } from "../util/json.ts";
import { readFileIfPresent } from "./read-file.ts";

/** A JSON file that fits `schema`, or undefined when there is none. Anything else throws, naming the file. */
export function readJsonFile<Value>(file: string, schema: z.ZodMiniType<Value>): Value | undefined {
  let text = "";
  try {
    const bytes = readFileIfPresent(file);
    if (!bytes) return undefined;
    text = decodeText(bytes);
    const result = schema.safeParse(JSON.parse(text));
    if (result.success) return result.data;
    throw new Error(describeSchemaError(result.error));
  } catch (cause) {
    const why = cause instanceof SyntaxError ? describeSyntaxError(text, cause) : getErrorMessage(cause);
    throw new SkilltrustError("file-damaged", `could not read ${file}: ${why}`, {
      hint: "It was left as it is. Repair it or move it aside. If a newer skilltrust wrote it, upgrade.",
      cause,
    });
  }
}

/** One of the JSON files in `formats.ts`. */
export class JsonFile<Value> {
  readonly path: string;
  readonly #schema: z.ZodMiniType<Value>;
  readonly #mode: number | undefined;

  constructor(path: string, schema: z.ZodMiniType<Value>, mode?: number) {
    this.path = path;
    this.#schema = schema;
    this.#mode = mode;
  }

  read(): Value | undefined {
    return readJsonFile(this.path, this.#schema);
  }

  /** Replaces the file atomically, whatever it holds. */
  async write(value: Value): Promise<void> {
    const { writeAtomically } = await import("./write.ts");
    writeAtomically(this.path, `${JSON.stringify(value, null, 2)}\n`, { mode: this.#mode });
  }

  /** Reads and writes under a lock. A file that is damaged, or of a newer format, is never overwritten. */
  async update(change: (current: Value | undefined) => Value): Promise<Value> {
    const { withLock } = await import("./lock.ts");
    return withLock(this.path, async () => {
      const next = change(this.read());
      await this.write(next);
      return next;
    });
  }
}
