/** A git commit or an archive as a `FileTree`, whose files' bytes are fetched in batches, and only when needed. */
import type { FileTree, OpenFile, TreeEntry } from "../skill/file-tree.ts";
import { MemoryTree, type MemoryEntry } from "../skill/memory-tree.ts";
import { createUnreadableError } from "../skill/read-content.ts";
import { sha256 } from "../storage/sha256.ts";
import { SkilltrustError } from "../util/errors.ts";
import { MIB } from "../util/limits.ts";
import { formatCount } from "../util/text.ts";
import { NARROW_SOURCE_HINT } from "./source.ts";

/** A submodule is a `directory`, since a clone leaves an empty one there. */
export interface BlobEntry extends MemoryEntry {
  /** The key of its bytes in the store. A link's bytes are its target. */
  readonly id: string;
}

export interface BlobStore {
  readonly entries: readonly BlobEntry[];
  readBlobs(ids: readonly string[]): Promise<Map<string, Uint8Array>>;
}

/** For all the skills of one source. Links and repeated directories can expand a small source to any size. */
const SOURCE_LIMITS = { skills: 10_000, files: 200_000, bytes: 1024 * MIB } as const;
type LimitName = keyof typeof SOURCE_LIMITS;

export function assertWithinSourceLimit(name: LimitName, amount: number): void {
  if (amount <= SOURCE_LIMITS[name]) return;
  const limit = formatCount(SOURCE_LIMITS[name], name, name);
  throw new SkilltrustError("too-large", `the source holds more than the limit of ${limit}`, {
    hint: NARROW_SOURCE_HINT,
  });
}

export class SourceTree {
  readonly #store: BlobStore;
  readonly #tree: MemoryTree<BlobEntry>;
  readonly #blobs = new Map<string, Uint8Array>();
  readonly #missingIds = new Set<string>();

  constructor(store: BlobStore) {
    this.#store = store;
    this.#tree = new MemoryTree(store.entries, ({ id }) => this.#getBlob(id), sha256);
  }

  #getBlob(id: string): Uint8Array {
    const bytes = this.#blobs.get(id);
    if (!bytes) this.#missingIds.add(id);
    return bytes ?? new Uint8Array();
  }

  /**
   * A `FileTree` is synchronous and a fetch is not. So `read` runs with every unfetched file empty, the files that it
   * opened are fetched together, and it runs again until it needs no more. It must have no side effects.
   */
  async read<Result>(read: (tree: FileTree) => Result): Promise<Result> {
    for (;;) {
      const usage = { files: 0, bytes: 0 };
      const result = read(this.#meterUsage(usage));
      assertWithinSourceLimit("files", usage.files);
      assertWithinSourceLimit("bytes", usage.bytes);
      if (this.#missingIds.size === 0) return result;
      await this.#fetchMissingBlobs();
    }
  }

  async #fetchMissingBlobs(): Promise<void> {
    // One link can lead to the next, which would otherwise cost a fetch for each.
    const links = this.#store.entries.filter(({ kind }) => kind === "link");
    const needsLinks = links.some(({ id }) => this.#missingIds.has(id));
    const ids = [...this.#missingIds.union(new Set(needsLinks ? links.map(({ id }) => id) : []))];
    this.#missingIds.clear();
    const fetched = await this.#store.readBlobs(ids);
    for (const id of ids) {
      const bytes = fetched.get(id);
      if (!bytes) throw new Error(`the source's store has no blob ${id}`);
      this.#blobs.set(id, bytes);
    }
  }

  /** Past a limit, every call throws at once, so the rest of the read is fast. */
  #meterUsage(usage: Record<"files" | "bytes", number>): FileTree {
    const tree = this.#tree;
    return {
      separator: tree.separator,
      getKind: (path) => tree.getKind(path),
      resolvePath: (path) => tree.resolvePath(path),
      listDirectory(path: string): TreeEntry[] {
        const entries = tree.listDirectory(path);
        assertWithinSourceLimit("files", (usage.files += entries.length));
        return entries;
      },
      openFile<Result>(path: string, use: (file: OpenFile) => Result): Result {
        // Decoding the listing replaced the invalid bytes, so the file would be installed under another name.
        if (path.includes("\uFFFD")) throw createUnreadableError("its name is not UTF-8");
        return tree.openFile(path, (file) => {
          assertWithinSourceLimit("bytes", (usage.bytes += file.size));
          return use(file);
        });
      },
    };
  }
}
