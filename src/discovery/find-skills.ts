/** Finds the skills beneath one directory, on disk or in any other `FileTree`. */
import {
  getBaseName,
  getPathWithin,
  joinTreePath,
  walkDirectories,
  type FileTree,
  type TreeEntry,
} from "../skill/file-tree.ts";
import { isSkillFileName, SKILL_FILE } from "../skill/skill-file.ts";
import { DISK } from "../storage/disk-tree.ts";
import { getErrorCode, isNotFoundError } from "../util/errors.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { LIMITS } from "../util/limits.ts";
import { compareCodePoints } from "../util/text.ts";

export interface FoundSkill {
  readonly kind: "skill" | "command";
  readonly path: string;
  readonly realPath: string;
  readonly name: string;
}

/** Where Markdown files are skills by themselves: directly in the root, only in its subdirectories, or in both. */
export type LooseDepth = "top" | "nested" | "all";

export function combineDepths(a: LooseDepth | undefined, b: LooseDepth | undefined): LooseDepth | undefined {
  return a && b && a !== b ? "all" : (a ?? b);
}

export interface WalkOptions {
  /** The disk by default. */
  readonly tree?: FileTree;
  /** Each Markdown file outside a skill, at this depth, is a command. The root may then be such a file. */
  readonly loose?: LooseDepth;
  /** False omits skills inside other skills, which take a listing of every directory to find. */
  readonly inner?: boolean;
  /** Paths not to search. A link from elsewhere still leads into them. */
  readonly skip?: ReadonlySet<string>;
  /** True omits this directory. It is never called for a link. */
  readonly shouldOmit?: (path: string) => boolean;
  /** Called for each directory before it is listed. */
  readonly onDirectory?: (path: string) => void;
  /** Called for each directory that was listed. */
  readonly onEntries?: (path: string, entries: readonly TreeEntry[]) => void;
}

interface Directory {
  readonly path: string;
  readonly realPath: string;
  /** The depth below the outermost skill, when inside one. */
  readonly depthInSkill?: number;
  /** The prefix of a command's name, where loose Markdown files are commands. */
  readonly commandPrefix?: string;
  /** The target of a link to an ancestor. It may be a skill, but searching it would loop. */
  readonly isAncestor?: boolean;
}

const MARKDOWN_NAME = /\.md$/i;
const AGENT_SKILLS_DIRECTORY = /[\\/]\.[^\\/]+[\\/]skills$/;
const COMMANDS_DIRECTORY = /[\\/]\.claude[\\/]commands$/;

/** Skills under their real paths come first. A skill is listed once for each path that leads to it. */
export function findSkills(root: string, options: WalkOptions = {}): FoundSkill[] {
  const { tree = DISK } = options;
  try {
    const realRoot = tree.resolvePath(root);
    if (options.loose && MARKDOWN_NAME.test(root) && tree.getKind(realRoot) !== "directory")
      return [{ kind: "command", path: root, realPath: realRoot, name: getBaseName(tree, root).slice(0, -3) }];
    return new SkillFinder(tree, realRoot, options).find(root);
  } catch (error) {
    if (isNotFoundError(error) || getErrorCode(error) === "ELOOP") return [];
    throw error;
  }
}

class SkillFinder {
  readonly #tree: FileTree;
  readonly #realRoot: string;
  readonly #options: WalkOptions;
  readonly #found: FoundSkill[] = [];
  /** By real path: whether the directory is a skill. */
  readonly #visited = new Map<string, boolean>();
  /** Links are followed after the real directories, so that a skill is first seen under its own path. */
  readonly #pendingRoots: Directory[] = [];

  constructor(tree: FileTree, realRoot: string, options: WalkOptions) {
    this.#tree = tree;
    this.#realRoot = realRoot;
    this.#options = options;
  }

  find(root: string): FoundSkill[] {
    const commandPrefix = this.#options.loose || COMMANDS_DIRECTORY.test(root) ? "" : undefined;
    let next: Directory | undefined = { path: root, realPath: this.#realRoot, commandPrefix };
    for (; next; next = this.#pendingRoots.pop()) walkDirectories(next, (directory) => this.#visit(directory));
    return this.#found.sort(
      (a, b) => Number(a.path !== a.realPath) - Number(b.path !== b.realPath) || compareCodePoints(a.path, b.path),
    );
  }

  /** Returns the subdirectories to search. */
  #visit(directory: Directory): Directory[] {
    const { path, realPath } = directory;
    this.#options.onDirectory?.(path);
    const isKnownSkill = this.#visited.get(realPath);
    if (isKnownSkill || (isKnownSkill === undefined && this.#isSkillWithoutListing(directory))) {
      this.#addSkill(path, realPath);
      return [];
    }
    if (isKnownSkill === false) return [];

    const entries = this.#listEntries(realPath);
    if (entries) this.#options.onEntries?.(path, entries);
    const entryFile = entries?.find(({ name, kind }) => isSkillFileName(name) && kind !== "directory");
    // A directory that cannot be listed may be a skill, and unread means untrusted.
    const isSkill = entries ? entryFile !== undefined : directory.depthInSkill === undefined;
    const original =
      entries && entryFile?.kind === "link" ? this.#findMirroredSkill(realPath, entryFile, entries) : undefined;
    if (isSkill) this.#addSkill(path, original ?? realPath);
    if (directory.isAncestor) return [];
    this.#visited.set(realPath, isSkill && original === undefined);

    // A stray SKILL.md at the top of an agent's skills directory does not stop the agent from loading the rest.
    const depthInSkill = directory.depthInSkill ?? (isSkill && !AGENT_SKILLS_DIRECTORY.test(path) ? 0 : undefined);
    if (depthInSkill !== undefined && depthInSkill > LIMITS.depth) return [];
    const children: Directory[] = [];
    for (const entry of entries ?? []) {
      const child = this.#visitEntry(directory, depthInSkill, entry);
      if (child) (entry.kind === "link" ? this.#pendingRoots : children).push(child);
    }
    return children;
  }

  /** Returns the entry if it is a directory to search, and adds it to the results if it is a command. */
  #visitEntry(parent: Directory, depthInSkill: number | undefined, { name, kind }: TreeEntry): Directory | undefined {
    const tree = this.#tree;
    const { loose } = this.#options;
    const isInRoot = parent.realPath === this.#realRoot;
    const mayBeCommand =
      parent.commandPrefix !== undefined &&
      depthInSkill === undefined &&
      !(isInRoot && loose === "nested") &&
      MARKDOWN_NAME.test(name) &&
      !isSkillFileName(name);
    // A link inside a skill is part of that skill's hash, and is not searched.
    const followsLink = kind === "link" && depthInSkill === undefined;
    if (name === ".git" || !(kind === "directory" || followsLink || mayBeCommand)) return undefined;

    const path = joinTreePath(tree, parent.path, name);
    if (this.#options.skip?.has(path) || (kind === "directory" && this.#options.shouldOmit?.(path))) return undefined;
    const directPath = joinTreePath(tree, parent.realPath, name);
    const realPath = followsLink ? this.#tryResolvePath(directPath) : directPath;
    if (realPath === undefined) return undefined;
    if ((followsLink ? tree.getKind(realPath) : kind) !== "directory") {
      if (mayBeCommand)
        this.#found.push({ kind: "command", path, realPath, name: `${parent.commandPrefix}${name.slice(0, -3)}` });
      return undefined;
    }
    const endsCommands = parent.commandPrefix === undefined || (isInRoot && loose === "top");
    const nestedPrefix = endsCommands ? undefined : `${parent.commandPrefix}${name}:`;
    return {
      path,
      realPath,
      commandPrefix: nestedPrefix ?? (name === "commands" && COMMANDS_DIRECTORY.test(path) ? "" : undefined),
      depthInSkill: depthInSkill === undefined ? undefined : depthInSkill + 1,
      isAncestor:
        followsLink &&
        [parent.realPath, this.#realRoot].some((descendant) => getPathWithin(tree, realPath, descendant) !== undefined),
    };
  }

  #addSkill(path: string, realPath: string): void {
    this.#found.push({ kind: "skill", path, realPath, name: getBaseName(this.#tree, path) });
  }

  #isSkillWithoutListing({ realPath, commandPrefix }: Directory): boolean {
    if (this.#options.inner !== false || realPath === this.#realRoot || commandPrefix !== undefined) return false;
    return ignoreErrors(() => this.#tree.getKind(joinTreePath(this.#tree, realPath, SKILL_FILE))) === "file";
  }

  /** Undefined when the directory exists and cannot be listed. */
  #listEntries(realPath: string): TreeEntry[] | undefined {
    try {
      return this.#tree.listDirectory(realPath);
    } catch (error) {
      return isNotFoundError(error) ? [] : undefined;
    }
  }

  /** An agent that runs as this user cannot follow a link that fails here either. */
  #tryResolvePath(path: string): string | undefined {
    return ignoreErrors(() => this.#tree.resolvePath(path));
  }

  /** The other skill, when `directory` contains only links to that skill's files under their own names. */
  #findMirroredSkill(directory: string, entryFile: TreeEntry, entries: readonly TreeEntry[]): string | undefined {
    const tree = this.#tree;
    const target = this.#tryResolvePath(joinTreePath(tree, directory, entryFile.name));
    if (target === undefined || !isSkillFileName(getBaseName(tree, target))) return undefined;
    const original = target.slice(0, target.lastIndexOf(tree.separator)) || tree.separator;
    const isMirrored = ({ name }: TreeEntry): boolean =>
      this.#tryResolvePath(joinTreePath(tree, directory, name)) === joinTreePath(tree, original, name);
    return entries.every(isMirrored) ? original : undefined;
  }
}
