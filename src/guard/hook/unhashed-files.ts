/** A skill's hash omits its top-level `.git` and its `.DS_Store` files, so no agent may read them, even in a trusted skill. */
import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { listTree } from "../../skill/file-tree.ts";
import { DISK } from "../../storage/disk-tree.ts";
import { findRepositoryRoot, isInside, listAncestors, tryResolveRealPath } from "../../storage/paths.ts";
import { readFileIfPresent } from "../../storage/read-file.ts";
import { ignoreErrors } from "../../util/ignore-errors.ts";
import type { FileAccess } from "./access-model.ts";
import type { HookContext } from "./context.ts";
import { addResolvedPaths, expandGlob } from "./paths.ts";

// Some file systems ignore case.
const isGitEntry = (path: string): boolean => basename(path).toLowerCase() === ".git";
export const isFinderFile = (path: string): boolean => basename(path).toLowerCase() === ".ds_store";

/** The unhashed entries of the skill in `directory`. `.git` is listed without its contents. */
export function listUnhashedPaths(directory: string): string[] {
  const gitEntry = join(directory, ".git");
  const entries = listTree(DISK, directory, { shouldEnter: ({ path }) => path !== gitEntry, skipUnreadable: true });
  return entries.flatMap(({ kind, path }) =>
    path === gitEntry || (kind === "file" && isFinderFile(path)) ? path : [],
  );
}

/** The real paths of the skills and plugins that are not the user's own work. */
async function listSkillDirectories(context: HookContext): Promise<string[]> {
  const skills = await context.listSkills();
  return skills.flatMap((location) =>
    location.kind === "command" || context.isOwnWork(location) ? [] : location.realPath,
  );
}

/** `paths` are the paths that `access` reads or opens, with their links resolved. */
export async function touchesUnhashedFile(
  context: HookContext,
  access: FileAccess,
  paths: readonly string[],
): Promise<boolean> {
  const candidates = [
    ...paths,
    ...listGitEntries(context, access.gitDirectories),
    ...(await anchorInSkills(context, access.unanchoredPaths)),
  ];
  // The parent is resolved separately, since `.git` may itself be a link.
  const gitParents = [...new Set(candidates.flatMap(listAncestors))]
    .filter((path) => isGitEntry(path) && existsSync(path))
    .map((path) => tryResolveRealPath(dirname(path)));
  const finderFiles = candidates.filter((path) => isFinderFile(path) && ignoreErrors(() => statSync(path).isFile()));
  if (gitParents.length + finderFiles.length === 0) return false;

  const directories = await listSkillDirectories(context);
  if (directories.some((directory) => gitParents.includes(directory))) return true;
  if (finderFiles.some((file) => directories.some((directory) => isInside(file, directory)))) return true;
  // A skill may be copied with its .DS_Store files, which must stay unreadable in the copy.
  const originals = finderFiles.length > 0 ? directories.flatMap(listUnhashedPaths).filter(isFinderFile) : [];
  const readBytes = (file: string): Buffer => ignoreErrors(() => readFileIfPresent(file)) ?? Buffer.alloc(0);
  return finderFiles.map(readBytes).some((bytes) => originals.some((file) => readBytes(file).equals(bytes)));
}

/** The `.git` that git would use in each directory. The repository in which the user started the agent is exempt. */
function listGitEntries({ conversation: { project } }: HookContext, directories: readonly string[] = []): string[] {
  const projectPaths = addResolvedPaths(project === undefined ? [] : [project]);
  return directories.flatMap((directory) => {
    const root = findRepositoryRoot(tryResolveRealPath(directory) ?? directory);
    return root === undefined || projectPaths.some((path) => isInside(path, root)) ? [] : join(root, ".git");
  });
}

/** What the patterns would match if their unknown base were a directory that contains an unhashed entry. */
async function anchorInSkills(context: HookContext, patterns: readonly string[] = []): Promise<string[]> {
  if (patterns.length === 0) return [];
  const bases = new Set((await listSkillDirectories(context)).flatMap(listUnhashedPaths).map((path) => dirname(path)));
  return [...bases].flatMap((base) =>
    patterns.flatMap((pattern) => [join(base, pattern), ...expandGlob(base, pattern).paths].filter(existsSync)),
  );
}
