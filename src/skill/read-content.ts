/** The reader that defines a skill's hash. A file that cannot be read is listed in `unhashed`, and never throws. */
import { getErrorCode, SkilltrustError } from "../util/errors.ts";
import { LIMITS, MIB } from "../util/limits.ts";
import type { Sha256 } from "../util/sha256.ts";
import { compareCodePoints, formatCount } from "../util/text.ts";
import type { SkillContent, SkillFile, SkillKind, UnscannedFile } from "./content.ts";
import { getBaseName, getPathWithin, joinTreePath, type FileTree, type TreeEntry } from "./file-tree.ts";
import { assembleContent, formatManifest, isExcludedFromHash, isLinkToSeparateUnit } from "./manifest.ts";
import { isSkillFileName } from "./skill-file.ts";

export interface ContentRoot {
  readonly kind: SkillKind;
  /** Of the directory, or of a command's file. */
  readonly realPath: string;
  /** Relative paths inside it that are hashed as separate units. */
  readonly excluded?: readonly string[];
  /** For an install only: true reads the target of a link that leads out of the skill as the skill's own content. */
  readonly copiesLink?: (linkPath: string, targetRealPath: string) => boolean;
}

/**
 * With `buffer`, the files that fit are read into it, so the content is valid only until the buffer is reused. That
 * saves a large scan from allocating and collecting a buffer for every file.
 */
export function readContent(tree: FileTree, root: ContentRoot, sha256: Sha256, buffer?: Uint8Array): SkillContent {
  return new ContentReader(tree, root, sha256, buffer).read();
}

interface Cursor {
  readonly realPath: string;
  /** Relative to the skill, and empty for its root. */
  readonly path: string;
  /** The real paths of the directories that lead here, to detect a link loop. */
  readonly ancestors: readonly string[];
  /** Beyond a link that leads out of the skill. */
  readonly outside: boolean;
}

const LINK_LOOP = "it is a link loop";
const REASONS_BY_ERROR_CODE: Readonly<Record<string, string>> = {
  EACCES: "it could not be read: permission denied",
  EPERM: "it could not be read: permission denied",
  ELOOP: LINK_LOOP,
  ENOENT: "it is a broken link, or was deleted",
};

class ContentReader {
  readonly #tree: FileTree;
  readonly #root: ContentRoot;
  readonly #excluded: ReadonlySet<string>;
  readonly #sha256: Sha256;
  readonly #buffer: Uint8Array | undefined;
  readonly #unhashed: UnscannedFile[] = [];
  #entryCount = 0;
  #hashedBytes = 0;
  #bufferedBytes = 0;

  constructor(tree: FileTree, root: ContentRoot, sha256: Sha256, buffer: Uint8Array | undefined) {
    this.#tree = tree;
    this.#root = root;
    this.#excluded = new Set(root.excluded);
    this.#sha256 = sha256;
    this.#buffer = buffer;
  }

  read(): SkillContent {
    const { kind, realPath } = this.#root;
    const isCommand = kind === "command";
    const cursor: Cursor = {
      realPath,
      path: isCommand ? getBaseName(this.#tree, realPath).normalize("NFC") : "",
      ancestors: [],
      // A command that links to a key file, say, must not get that file quoted.
      outside: isCommand && !/\.md$/i.test(realPath),
    };
    const files = this.#catchErrors(cursor, () => (isCommand ? this.#readFile(cursor) : this.#readDirectory(cursor)));
    return assembleContent(kind, files, this.#unhashed, this.#sha256);
  }

  #catchErrors(cursor: Cursor, read: () => SkillFile[]): SkillFile[] {
    try {
      return read();
    } catch (error) {
      const code = getErrorCode(error);
      const reason = error instanceof SkilltrustError ? error.message : REASONS_BY_ERROR_CODE[code ?? ""];
      this.#unhashed.push({
        file: cursor.path.toWellFormed() || ".",
        reason: reason ?? `it could not be read (${code})`,
      });
      return [];
    }
  }

  #getPathInSkill(realPath: string): string | undefined {
    return getPathWithin(this.#tree, this.#root.realPath, realPath);
  }

  #readDirectory({ realPath, path, ancestors, outside }: Cursor): SkillFile[] {
    if (ancestors.includes(realPath)) throw createUnreadableError(LINK_LOOP);
    if (this.#excluded.size > 0 && !outside) {
      const target = this.#getPathInSkill(realPath)?.normalize("NFC") ?? "";
      if (isLinkToSeparateUnit(path, target, this.#excluded)) return [];
    }
    if (ancestors.length > LIMITS.depth)
      throw createUnreadableError(`it is nested more than ${LIMITS.depth} directories deep`);

    const childAncestors = [...ancestors, realPath];
    return this.#listEntries(realPath, path).flatMap((entry) => {
      const name = entry.name.normalize("NFC");
      // Names beyond an outside link are its target's content, so an error there is reported at the link.
      const child: Cursor = {
        realPath: joinTreePath(this.#tree, realPath, entry.name),
        path: outside || !path ? path || name : `${path}/${name}`,
        ancestors: childAncestors,
        outside,
      };
      if (!outside && (isExcludedFromHash(child.path) || this.#excluded.has(child.path))) return [];
      const files = this.#catchErrors(child, () => this.#readEntry(entry, child));
      return outside ? files.map((file) => ({ ...file, path: name })) : files;
    });
  }

  #listEntries(realPath: string, path: string): TreeEntry[] {
    if (this.#entryCount > LIMITS.entries) return [];
    let entries = this.#tree.listDirectory(realPath);
    this.#entryCount += entries.length;
    if (this.#entryCount > LIMITS.entries) {
      const reason = `the skill holds more than ${formatCount(LIMITS.entries, "file")} and directories`;
      this.#unhashed.push({ file: path || ".", reason });
      entries = entries.filter(({ name }) => isSkillFileName(name));
    }
    return entries.toSorted((a, b) => getReadOrder(a) - getReadOrder(b) || compareCodePoints(a.name, b.name));
  }

  #readEntry({ name, kind }: TreeEntry, cursor: Cursor): SkillFile[] {
    if (!name.isWellFormed()) throw createUnreadableError("its name is not valid UTF-8");
    if (kind === "link") return this.#readLink(cursor);
    if (kind === "directory")
      return cursor.outside ? [this.#hashOutsideDirectory(cursor)] : this.#readDirectory(cursor);
    if (kind === "file") return this.#readFile(cursor);
    throw createUnreadableError("it is not a regular file");
  }

  #readLink(link: Cursor): SkillFile[] {
    const realPath = this.#tree.resolvePath(link.realPath);
    if (!realPath.isWellFormed()) throw createUnreadableError("it links to a path that is not valid UTF-8");
    const pathInSkill = this.#getPathInSkill(realPath);
    const leavesSkill = pathInSkill === undefined || /^\.git(?:\/|$)|(?:^|\/)\.DS_Store$/.test(pathInSkill);
    const isEntryFileLink = isSkillFileName(link.path) && isSkillFileName(getBaseName(this.#tree, realPath));
    const outside = link.outside || (leavesSkill && !isEntryFileLink && !this.#root.copiesLink?.(link.path, realPath));
    const target: Cursor = { ...link, realPath, outside };

    const kind = this.#tree.getKind(realPath);
    if (kind === "file") return this.#readFile(target);
    if (kind !== "directory") throw createUnreadableError("it links to something that is not a regular file");
    if (getPathWithin(this.#tree, realPath, link.realPath) !== undefined) throw createUnreadableError(LINK_LOOP);
    return this.#readEntry({ name: "", kind }, target);
  }

  /** One manifest entry that covers the whole directory. */
  #hashOutsideDirectory(cursor: Cursor): SkillFile {
    const members = this.#readDirectory(cursor).sort((a, b) => compareCodePoints(a.path, b.path));
    return { path: cursor.path, sha256: this.#sha256(formatManifest("skill", members)), size: 0, outside: true };
  }

  #readFile({ realPath, path, outside }: Cursor): SkillFile[] {
    return this.#tree.openFile(realPath, (file) => {
      const { size, executable } = file;
      if (this.#hashedBytes + size > LIMITS.hashedBytes)
        throw createUnreadableError(`too large to hash: the limit is ${LIMITS.hashedBytes / MIB} MiB a skill`);
      this.#hashedBytes += size;
      if (outside || size > LIMITS.fileBytes || this.#bufferedBytes + size > LIMITS.bufferedBytes)
        return [{ path, sha256: file.computeDigest(), size, executable, ...(outside && { outside }) }];

      const target = this.#buffer?.subarray(this.#bufferedBytes, this.#bufferedBytes + size);
      this.#bufferedBytes += size;
      const bytes = file.readBytes(target?.length === size ? target : undefined);
      return isExcludedFromHash(path, bytes) ? [] : [{ path, sha256: this.#sha256(bytes), size, bytes, executable }];
    });
  }
}

/** Files come before directories, so that a huge subdirectory cannot exhaust a limit before SKILL.md is read. */
function getReadOrder({ name, kind }: TreeEntry): number {
  if (isSkillFileName(name)) return 0;
  return kind === "file" ? 1 : 2;
}

export function createUnreadableError(reason: string): SkilltrustError {
  return new SkilltrustError("unreadable", reason);
}
