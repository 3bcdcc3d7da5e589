/** Reads a skill from selected or dropped files. */
import { detectArchiveFormat, unpackArchive } from "../src/engine/extract/archive.ts";
import { isExcludedFromHash } from "../src/skill/manifest.ts";
import { isSkillFileName, SKILL_FILE } from "../src/skill/skill-file.ts";
import { LIMITS, MIB } from "../src/util/limits.ts";
import { compareCodePoints, formatCount } from "../src/util/text.ts";

export interface OpenedSkill {
  readonly source: "text" | "file" | "directory" | "archive";
  readonly files: ReadonlyMap<string, Uint8Array>;
  /** The `SKILL.md`, or a flat file. */
  readonly entry: string;
  /** Empty for pasted text or a single file. */
  readonly directoryName: string;
  /** The skill's archive members that are links, devices or pipes. */
  readonly irregularFiles: readonly string[];
  /** The files of the selection that are outside the skill's directory. */
  readonly outsideFiles: readonly string[];
}

/** A file with its path relative to the root of the selection. */
export type SelectedFile = readonly [path: string, file: File];
export type Selection = Iterable<SelectedFile> | AsyncIterable<SelectedFile>;

const ARCHIVE_NAME = /\.(?:zip|skill|tar|tgz|gz)$/i;

/** Without `fileName`, the skill is pasted text. */
export function createSingleFileSkill(bytes: Uint8Array = new Uint8Array(), fileName?: string): OpenedSkill {
  const entry = fileName ?? SKILL_FILE;
  const source = fileName === undefined ? "text" : "file";
  return { source, files: new Map([[entry, bytes]]), entry, directoryName: "", irregularFiles: [], outsideFiles: [] };
}

export async function readSelection(selection: Selection): Promise<OpenedSkill> {
  const files = new Map<string, Uint8Array>();
  let totalBytes = 0;
  for await (const [path, file] of selection) {
    if (isGitData(path)) continue;
    totalBytes += file.size;
    if (totalBytes > LIMITS.bufferedBytes || files.size === LIMITS.entries) {
      const limit = `${LIMITS.bufferedBytes / MIB} MiB and ${formatCount(LIMITS.entries, "file")}`;
      throw new Error(`the selection exceeds the limit of ${limit}, so use skilltrust scan`);
    }
    files.set(path, new Uint8Array(await file.arrayBuffer()));
  }

  const [first, second] = files;
  if (!first || second || first[0].includes("/")) return extractSkill("directory", files);
  const [name, bytes] = first;
  if (!detectArchiveFormat(bytes) && !ARCHIVE_NAME.test(name)) return createSingleFileSkill(bytes, name);
  const members = await unpackArchive(bytes);
  return extractSkill(
    "archive",
    new Map(members.filter(({ kind }) => kind === "file").map((member) => [member.path, member.bytes])),
    members.filter(({ kind }) => kind !== "file").map(({ path }) => path),
  );
}

function isGitData(path: string): boolean {
  return isExcludedFromHash(path.slice(path.indexOf("/") + 1));
}

/** Selects the outermost directory with a `SKILL.md`. Throws unless there is exactly one. */
function extractSkill(
  source: OpenedSkill["source"],
  files: ReadonlyMap<string, Uint8Array>,
  irregularPaths: readonly string[] = [],
): OpenedSkill {
  const getDirectory = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
  const entries = [...files.keys()].filter((path) => isSkillFileName(path.slice(getDirectory(path).length)));
  const [entry] = entries.sort((a, b) => a.length - b.length);
  if (entry === undefined) throw new Error(`the ${source} has no regular file named ${SKILL_FILE}`);
  const root = getDirectory(entry);
  const isInside = (path: string): boolean => path.startsWith(root);
  if (!entries.every(isInside)) {
    const skillCount = formatCount(entries.length, "skill");
    throw new Error(`the ${source} has ${skillCount}, so open one skill's directory or use skilltrust scan`);
  }
  const getRelativePath = (path: string): string => path.slice(root.length).normalize("NFC");
  return {
    source,
    files: new Map(
      [...files].filter(([path]) => isInside(path)).map(([path, bytes]) => [getRelativePath(path), bytes]),
    ),
    entry: getRelativePath(entry),
    directoryName: root.split("/").at(-2) ?? "",
    irregularFiles: irregularPaths.filter(isInside).map(getRelativePath),
    outsideFiles: [...files.keys(), ...irregularPaths].filter((path) => !isInside(path)).sort(compareCodePoints),
  };
}

export function listSelectedFiles(input: HTMLInputElement): SelectedFile[] {
  return Array.from(input.files ?? [], (file) => [file.webkitRelativePath || file.name, file]);
}

interface ChromiumItem extends DataTransferItem {
  getAsFileSystemHandle(): Promise<FileSystemHandle | null>;
}

/** Must be called synchronously in the event handler, because the browser then clears the DataTransfer. */
export function listDroppedFiles({ items }: DataTransfer): AsyncIterable<SelectedFile> {
  const dropped = [...items].filter(({ kind }) => kind === "file");
  // Only Chromium has handles, and on a page opened from disk it refuses to read entries.
  if (dropped.every((item): item is ChromiumItem => "getAsFileSystemHandle" in item)) {
    return walkDropped(Promise.all(dropped.map((item) => item.getAsFileSystemHandle())));
  }
  return walkEntries(dropped.map((item) => item.webkitGetAsEntry()).filter((entry) => entry !== null));
}

async function* walkDropped(handles: Promise<(FileSystemHandle | null)[]>): AsyncGenerator<SelectedFile> {
  for (const handle of await handles) if (handle) yield* walkHandle(handle, handle.name);
}

async function* walkHandle(handle: FileSystemHandle, path: string): AsyncGenerator<SelectedFile> {
  if (isGitData(path)) return;
  if (handle instanceof FileSystemFileHandle) yield [path, await handle.getFile()];
  else
    for await (const child of (handle as FileSystemDirectoryHandle).values())
      yield* walkHandle(child, `${path}/${child.name}`);
}

async function* walkEntries(entries: readonly FileSystemEntry[]): AsyncGenerator<SelectedFile> {
  for (const entry of entries) {
    const path = entry.fullPath.slice(1);
    if (isGitData(path)) continue;
    if (entry.isFile) {
      yield [path, await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))];
      continue;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const readBatch = (): Promise<FileSystemEntry[]> =>
      new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    // `readEntries` returns at most 100 entries per call.
    for (let batch = await readBatch(); batch.length > 0; batch = await readBatch()) yield* walkEntries(batch);
  }
}
