/** The one interface over a disk, a git tree and an archive, and the one walker over it. */
import { ignoreErrors } from "../util/ignore-errors.ts";

export type EntryKind = "file" | "directory" | "link" | "other";

export interface TreeEntry {
  readonly name: string;
  readonly kind: EntryKind;
}

export interface OpenFile {
  readonly size: number;
  readonly executable: boolean;
  /** May fill and return `target`, which must be `size` bytes long. */
  readBytes(target?: Uint8Array): Uint8Array;
  /** SHA-256 of the file, without holding it in memory. */
  computeDigest(): string;
}

/** Paths are absolute and normalized. A method throws a system error, or a `SkilltrustError` that names the cause. */
export interface FileTree {
  readonly separator: string;
  listDirectory(path: string): TreeEntry[];
  /** Does not follow a link in the last segment. Undefined when nothing is at `path`. */
  getKind(path: string): EntryKind | undefined;
  /** Follows every link in `path`. */
  resolvePath(path: string): string;
  openFile<Result>(path: string, use: (file: OpenFile) => Result): Result;
}

// `path.join` normalizes its result, which costs a tenth of the time of a large walk.
export function joinTreePath({ separator }: FileTree, directory: string, name: string): string {
  return directory.endsWith(separator) ? directory + name : directory + separator + name;
}

export function getBaseName({ separator }: FileTree, path: string): string {
  return path.slice(path.lastIndexOf(separator) + 1);
}

/** The path from `directory` to `path`, with `/` separators. Undefined when `path` is outside `directory`. */
export function getPathWithin(tree: FileTree, directory: string, path: string): string | undefined {
  if (path === directory) return "";
  const prefix = joinTreePath(tree, directory, "");
  return path.startsWith(prefix) ? path.slice(prefix.length).replaceAll(tree.separator, "/") : undefined;
}

export interface WalkEntry extends TreeEntry {
  readonly path: string;
}

/** Visits `root` and then, depth first, the directories that `visit` returns. It uses no recursion. */
export function walkDirectories<Directory>(
  root: Directory,
  visit: (directory: Directory) => Iterable<Directory>,
): void {
  const pending = [root];
  while (pending.length > 0) for (const child of visit(pending.pop() as Directory)) pending.push(child);
}

export interface ListOptions {
  /** False leaves out the contents of this directory. */
  readonly shouldEnter?: (directory: WalkEntry) => boolean;
  /** Treats a directory that cannot be listed as empty, where the default is to throw. */
  readonly skipUnreadable?: boolean;
}

/** Every entry beneath `root`, in no fixed order. Links are listed and not followed. */
export function listTree(tree: FileTree, root: string, { shouldEnter, skipUnreadable }: ListOptions = {}): WalkEntry[] {
  const found: WalkEntry[] = [];
  walkDirectories(root, function* (directory) {
    const list = (): TreeEntry[] => tree.listDirectory(directory);
    for (const { name, kind } of (skipUnreadable ? ignoreErrors(list) : list()) ?? []) {
      const entry = { name, kind, path: joinTreePath(tree, directory, name) };
      found.push(entry);
      if (kind === "directory" && (shouldEnter?.(entry) ?? true)) yield entry.path;
    }
  });
  return found;
}

/** As `listTree`, for a search of a project: `.git` and `node_modules` hold nothing of the project's own. */
export function listProjectTree(tree: FileTree, root: string): WalkEntry[] {
  const shouldEnter = ({ name }: WalkEntry): boolean => name !== ".git" && name !== "node_modules";
  return listTree(tree, root, { shouldEnter, skipUnreadable: true });
}
