/** Reads a source's skill as it will be installed: links to the source's shared files are copied, and broken links omitted. */
import { join } from "node:path";
import { runGit } from "../git/run-git.ts";
import type { SkillContent } from "../skill/content.ts";
import { listTree, type FileTree } from "../skill/file-tree.ts";
import { assembleContent } from "../skill/manifest.ts";
import { readContent } from "../skill/read-content.ts";
import { isSkillFileName } from "../skill/skill-file.ts";
import { DISK } from "../storage/disk-tree.ts";
import type { Environment } from "../storage/environment.ts";
import { isInside } from "../storage/paths.ts";
import { sha256 } from "../storage/sha256.ts";

/** Whether the file or directory at `realPath` is published with the source, so that a link to it may be copied. */
export type SharedPathTest = (realPath: string) => boolean;

export interface SourceContent {
  readonly content: SkillContent;
  /** One sentence for each link that was copied or omitted. */
  readonly notes: readonly string[];
}

export function readSourceSkill(tree: FileTree, realPath: string, isShared: SharedPathTest): SourceContent {
  const notes: string[] = [];
  const copiesLink = (linkPath: string, targetPath: string): boolean => {
    if (!isShared(targetPath)) return false;
    notes.push(`${linkPath} links to another part of the source, and is installed as a copy`);
    return true;
  };
  const content = readContent(tree, { kind: "skill", realPath, copiesLink }, sha256);
  const hasOnlyBrokenLinks = content.unhashed.every(
    ({ file, reason }) => reason.startsWith("it is a broken link") && !isSkillFileName(file),
  );
  if (content.unhashed.length === 0 || !hasOnlyBrokenLinks) return { content, notes };
  return {
    content: assembleContent("skill", [...content.files], [], sha256),
    notes: [...notes, ...content.unhashed.map(({ file }) => `${file} is a broken link, and is left out`)],
  };
}

/** For a commit or an archive, whose tree holds nothing of this machine. An archive's `.git` can hold credentials. */
export const isPublishedPath: SharedPathTest = (realPath) => !/\/\.git(?:\/|$)/i.test(realPath);

/**
 * For a directory, which can also hold the user's own files, such as `.env` or other downloads. Only a path that git
 * tracks counts as shared, so nothing does outside a repository.
 */
export async function createTrackedPathTest(environment: Environment, sourceRoot: string): Promise<SharedPathTest> {
  const listing = await runGit(environment, ["ls-files", "-z"], { cwd: sourceRoot }).catch(() => "");
  const trackedPaths = new Set(
    String(listing)
      .split("\0")
      .slice(0, -1)
      .map((path) => join(sourceRoot, path)),
  );
  return (realPath) => {
    if (DISK.getKind(realPath) !== "directory") return trackedPaths.has(realPath);
    if (trackedPaths.size === 0 || !isInside(realPath, sourceRoot)) return false;
    return listTree(DISK, realPath).every(({ kind, path }) => kind === "directory" || trackedPaths.has(path));
  };
}
