import { closeSync, constants, fstatSync, openSync, readFileSync, type Stats } from "node:fs";
import { isNotFoundError, SkilltrustError } from "../util/errors.ts";
import { MIB } from "../util/limits.ts";

/** Opens a regular file for `use`. A FIFO or a device throws at once, where a plain read would wait for ever. */
export function withRegularFile<Result>(
  path: string | Buffer,
  use: (descriptor: number, stats: Stats) => Result,
): Result {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new SkilltrustError("not-a-file", "it is not a regular file");
    return use(descriptor, stats);
  } finally {
    closeSync(descriptor);
  }
}

/** Undefined when nothing is there. */
export function readFileIfPresent(path: string | Buffer, maxBytes: number = 256 * MIB): Buffer | undefined {
  try {
    return withRegularFile(path, (descriptor, { size }) => {
      if (size > maxBytes) throw new SkilltrustError("too-large", `it is larger than ${maxBytes} bytes`);
      return readFileSync(descriptor);
    });
  } catch (error) {
    if (isNotFoundError(error)) return undefined;
    throw error;
  }
}
