/** Compares an installed skill with the version that its source gave, so that an update retains the user's own files. */
import { isDeepStrictEqual } from "node:util";
import type { SkillContent, SkillFile } from "../skill/content.ts";
import { parseFrontmatter } from "../skill/frontmatter.ts";
import { isFields } from "../skill/fields.ts";
import { assembleContent } from "../skill/manifest.ts";
import { SKILL_FILE } from "../skill/skill-file.ts";
import { sha256 } from "../storage/sha256.ts";
import { decodeText } from "../util/decode.ts";

/** A file as the source gave it. A stored manifest has no `bytes`. */
export type SourceFile = Pick<SkillFile, "path" | "sha256" | "bytes">;

/** The `skills` CLI does not copy these. */
const OMITTED_BY_SKILLS_CLI = /(?:^|\/)(?:metadata\.json$|__pycache__\/|__pypackages__\/)/;
/** Running a skill's Python creates these, and they are stale after an update. */
const GENERATED_PATH = /(?:^|\/)__pycache__\//;
const GH_METADATA_KEY = /^(?:github-|local-path$)/;

export interface LocalChanges {
  /** Paths that the source did not give. */
  readonly added: readonly string[];
  /** Paths of the source that were edited or deleted. */
  readonly edited: readonly string[];
}

/** With `isForeign`, what another installer changes while it installs is not a local change. */
export function listLocalChanges(
  installed: SkillContent,
  sourceFiles: readonly SourceFile[],
  isForeign: boolean,
): LocalChanges {
  const installedByPath = new Map(installed.files.map((file) => [file.path, file]));
  const isEdited = (sourceFile: SourceFile): boolean => {
    const file = installedByPath.get(sourceFile.path);
    if (!file) return !(isForeign && OMITTED_BY_SKILLS_CLI.test(sourceFile.path));
    return file.sha256 !== sourceFile.sha256 && !(isForeign && differsOnlyByGhMetadata(file, sourceFile));
  };
  const sourcePaths = new Set(sourceFiles.map(({ path }) => path));
  return {
    added: [...installedByPath.keys(), ...installed.unhashed.map(({ file }) => file)].filter(
      (path) => !sourcePaths.has(path) && !GENERATED_PATH.test(path),
    ),
    edited: sourceFiles.filter(isEdited).map(({ path }) => path),
  };
}

/** `gh skill` adds its keys to `metadata`, serializes the frontmatter again, and trims the body's line breaks. */
function differsOnlyByGhMetadata(first: SourceFile, second: SourceFile): boolean {
  if (first.path !== SKILL_FILE || !first.bytes || !second.bytes) return false;
  const normalize = (bytes: Uint8Array): unknown => {
    const { fields, body } = parseFrontmatter(decodeText(bytes));
    const metadata = Object.entries(isFields(fields["metadata"]) ? fields["metadata"] : {});
    return [{ ...fields, metadata: new Map(metadata.filter(([key]) => !GH_METADATA_KEY.test(key))) }, body.trim()];
  };
  return isDeepStrictEqual(normalize(first.bytes), normalize(second.bytes));
}

export interface MergedContent {
  readonly content: SkillContent;
  /** The paths that were taken from the installed skill. */
  readonly localFiles: readonly string[];
}

/** Adds the installed files at `addedPaths` to `incoming`, except those that conflict with one of its paths. */
export function mergeLocalFiles(
  incoming: SkillContent,
  installed: SkillContent,
  addedPaths: readonly string[],
): MergedContent {
  const incomingFiles = new Set(incoming.files.map(({ path }) => path.toLowerCase()));
  const incomingDirectories = new Set([...incomingFiles].flatMap(listParentPaths));
  const localFiles = addedPaths.filter((path) => {
    const folded = path.toLowerCase();
    return !incomingDirectories.has(folded) && ![folded, ...listParentPaths(folded)].some((p) => incomingFiles.has(p));
  });
  if (localFiles.length === 0) return { content: incoming, localFiles };
  const localPaths = new Set(localFiles);
  const files = [...incoming.files, ...installed.files.filter(({ path }) => localPaths.has(path))];
  // An unreadable local file leaves the result without a hash, so the update is refused and the file stays.
  const unhashed = [...incoming.unhashed, ...installed.unhashed.filter(({ file }) => localPaths.has(file))];
  return { content: assembleContent("skill", files, unhashed, sha256), localFiles };
}

/** The inverse of `mergeLocalFiles`: exactly what the source gave. */
export function removeLocalFiles(content: SkillContent, localFiles: readonly string[] = []): SkillContent {
  if (localFiles.length === 0) return content;
  const localPaths = new Set(localFiles);
  const files = content.files.filter(({ path }) => !localPaths.has(path));
  return assembleContent("skill", files, [], sha256);
}

function listParentPaths(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}
