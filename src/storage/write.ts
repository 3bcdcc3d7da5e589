import { writeFileSync } from "node:fs";
import * as atomically from "atomically";
import { getErrorMessage, SkilltrustError } from "../util/errors.ts";

/** The one atomic write. After a kill or a full disk, `file` is whole: the old one or the new one. */
export function writeAtomically(
  file: string,
  data: string | Uint8Array,
  options: { mode?: number; fsync?: boolean } = {},
): void {
  // The library takes a short write for a complete one, so Node fills its temporary file, and throws on a short write.
  const tmpCreated = (temporaryFile: string): void => writeFileSync(temporaryFile, data);
  try {
    atomically.writeFileSync(file, undefined, { ...options, tmpCreated });
  } catch (cause) {
    throw createWriteError(file, cause);
  }
}

export function createWriteError(file: string, cause: unknown): SkilltrustError {
  return new SkilltrustError("write-failed", `could not write ${file}: ${getErrorMessage(cause)}`, {
    hint: "The file is as it was. Check the free space and the directory's permissions, then try again.",
    cause,
  });
}
