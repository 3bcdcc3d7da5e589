/** Detects Git LFS pointers: the small text files that git stores in place of a large file's content. */
import { decodeText } from "../util/decode.ts";
import type { SkillContent, UnscannedFile } from "./content.ts";

// From docs/spec.md and lfs/pointer.go in git-lfs, which also accepts two older version URLs.
const MAX_POINTER_BYTES = 1024;
const VERSION_LINE =
  /^\s*version (?:https:\/\/(?:git-lfs|hawser)\.github\.com\/spec\/v1|http:\/\/git-media\.io\/v\/2)\s/;
const OID_LINE = /^oid sha256:[\da-f]{64}\b/m;

export const LFS_POINTER_REASON = "a Git LFS pointer, so the file's content was not read";
export const LFS_POINTER_HINT = "Clone the repository with Git LFS installed, and give that directory as the source.";

export function listLfsPointers({ files }: SkillContent): UnscannedFile[] {
  return files.flatMap(({ path, bytes }) => {
    const text = bytes && bytes.length <= MAX_POINTER_BYTES ? decodeText(bytes) : "";
    return VERSION_LINE.test(text) && OID_LINE.test(text) ? { file: path, reason: LFS_POINTER_REASON } : [];
  });
}
