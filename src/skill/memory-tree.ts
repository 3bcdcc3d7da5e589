/** A `FileTree` over a list of paths: a git tree, an archive, or a caller's files. No path in it reaches the disk. */
import { decodeText, encodeText } from "../util/decode.ts";
import { SkilltrustError } from "../util/errors.ts";
import type { Sha256 } from "../util/sha256.ts";
import type { SkillContent, SkillKind } from "./content.ts";
import type { EntryKind, FileTree, OpenFile, TreeEntry } from "./file-tree.ts";
import { createUnreadableError, readContent } from "./read-content.ts";

export interface MemoryEntry {
  /** Relative, with `/` separators. Parent directories need no entries. */
  readonly path: string;
  readonly kind: EntryKind;
  readonly executable?: boolean;
}

const MAX_LINK_HOPS = 40;
const MAX_LINK_BYTES = 4096;
const MAX_PATH_SEGMENTS = 256;
const LINK_LEAVES_TREE = "it links out of the source";
const BROKEN_LINK = "it is a broken link";

/** Its root is `/`. Links are resolved by name. */
export class MemoryTree<Entry extends MemoryEntry> implements FileTree {
  readonly separator = "/";
  readonly #leaves = new Map<string, Entry>();
  readonly #directories = new Map<string, TreeEntry[]>([["/", []]]);
  readonly #getBytes: (entry: Entry) => Uint8Array;
  readonly #sha256: Sha256;

  /** `getBytes` returns a file's content or a link's target. Throws `source-unsafe` for a path that no checkout could hold. */
  constructor(entries: Iterable<Entry>, getBytes: (entry: Entry) => Uint8Array, sha256: Sha256) {
    this.#getBytes = getBytes;
    this.#sha256 = sha256;
    for (const entry of entries) this.#addEntry(entry);
  }

  #addEntry(entry: Entry): void {
    const segments = splitPath(entry.path);
    if (segments.includes("..")) throw createUnsafeSourceError(entry.path, "leads out of it");
    if (segments.length > MAX_PATH_SEGMENTS)
      throw createUnsafeSourceError(segments.slice(0, 3).join("/"), "is nested too deeply");
    let parent = "";
    for (const [index, name] of segments.entries()) {
      const path = `${parent}/${name}`;
      const isLast = index === segments.length - 1;
      const existingKind = this.getKind(path);
      if (existingKind && (isLast || existingKind !== "directory"))
        throw createUnsafeSourceError(path.slice(1), "is in it twice");
      if (!existingKind) {
        const kind = isLast ? entry.kind : "directory";
        this.#directories.get(parent || "/")?.push({ name, kind });
        if (kind === "directory") this.#directories.set(path, []);
        else this.#leaves.set(path, entry);
      }
      parent = path;
    }
  }

  listDirectory(path: string): TreeEntry[] {
    const entries = this.#directories.get(path);
    if (!entries) throw createUnreadableError("it is not a directory");
    return entries;
  }

  getKind(path: string): EntryKind | undefined {
    return this.#directories.has(path) ? "directory" : this.#leaves.get(path)?.kind;
  }

  resolvePath(path: string): string {
    const pending = splitPath(path).reverse();
    let resolved = "";
    let hopCount = 0;
    for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
      if (!this.#directories.has(resolved || "/")) throw createUnreadableError(BROKEN_LINK);
      if (name === "..") {
        if (resolved === "") throw createUnreadableError(LINK_LEAVES_TREE);
        resolved = resolved.slice(0, resolved.lastIndexOf("/"));
        continue;
      }
      // A source that was made on macOS may spell the name in NFD.
      const child = [name, name.normalize("NFD")]
        .map((each) => `${resolved}/${each}`)
        .find((each) => this.getKind(each));
      if (child === undefined) throw createUnreadableError(BROKEN_LINK);
      const leaf = this.#leaves.get(child);
      if (leaf?.kind !== "link") resolved = child;
      else if (++hopCount > MAX_LINK_HOPS) throw createUnreadableError("it is a link loop");
      else pending.push(...splitPath(this.#readLinkTarget(leaf)).reverse());
    }
    return resolved || "/";
  }

  #readLinkTarget(link: Entry): string {
    const target = decodeText(this.#getBytes(link).subarray(0, MAX_LINK_BYTES));
    if (target === "") throw createUnreadableError(BROKEN_LINK);
    if (/^(?:[/\\]|[a-z]:[/\\])/i.test(target)) throw createUnreadableError(LINK_LEAVES_TREE);
    return target;
  }

  openFile<Result>(path: string, use: (file: OpenFile) => Result): Result {
    const entry = this.#leaves.get(path);
    if (entry?.kind !== "file") throw createUnreadableError("it is not a regular file");
    const bytes = this.#getBytes(entry);
    return use({
      size: bytes.length,
      executable: entry.executable ?? false,
      readBytes: () => bytes,
      computeDigest: () => this.#sha256(bytes),
    });
  }
}

function splitPath(path: string): string[] {
  return path.split("/").filter((segment) => segment !== "" && segment !== ".");
}

function createUnsafeSourceError(path: string, problem: string): SkilltrustError {
  return new SkilltrustError("source-unsafe", `the source cannot be read: ${path} ${problem}`, {
    hint: "Do not unpack or clone it.",
  });
}

export type FileMap = Readonly<Record<string, string | Uint8Array>>;

/** A skill held in memory, such as `{ "SKILL.md": "…" }`. It hashes as the same files on disk would. */
export function createContent(files: FileMap, sha256: Sha256, kind: SkillKind = "skill"): SkillContent {
  const entries = Object.entries(files).map(([path, data]) => {
    if (path.split("/").some((segment) => segment === "" || segment === "." || segment === ".."))
      throw new SkilltrustError("bad-path", `"${path}" is not a plain relative path inside the skill`);
    // A copy, so that the caller cannot change bytes that have been hashed.
    return { path, kind: "file" as const, bytes: typeof data === "string" ? encodeText(data) : new Uint8Array(data) };
  });
  const tree = new MemoryTree(entries, ({ bytes }) => bytes, sha256);
  return readContent(tree, { kind, realPath: kind === "command" ? `/${entries[0]?.path}` : "/" }, sha256);
}
