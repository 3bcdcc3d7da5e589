/** A skill's content as one file: a line of JSON that lists the files, then their bytes. It is hashed again when read. */
import { closeSync, mkdirSync, openSync, rmSync, statSync, writeFileSync } from "node:fs";
import { sep } from "node:path";
import type { SkillContent, SkillFile, SkillHash } from "../skill/content.ts";
import { assembleContent } from "../skill/manifest.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { STORED_LINES, type StoredLine } from "./formats.ts";
import { readFileIfPresent } from "./read-file.ts";
import { sha256 } from "./sha256.ts";

// Not `join`: a large scan builds thousands of these paths, and would spend time normalizing each.
export function getSnapshotPath(directory: string, hash: SkillHash): string {
  return directory + sep + hash.slice(-64);
}

/**
 * Not an atomic write, which would take a third of the time of a large first scan. A snapshot that a kill cut short
 * fails its hash when it is read, and has the wrong size when it is saved again.
 */
export function saveSnapshot(directory: string, { kind, hash, files }: SkillContent): void {
  if (hash === null) return;
  const header: StoredLine<"snapshotHeader"> = {
    format: 1,
    kind,
    files: files.map(({ bytes, ...file }) => ({ ...file, held: bytes !== undefined })),
  };
  const chunks = [Buffer.from(`${JSON.stringify(header)}\n`), ...files.flatMap(({ bytes }) => bytes ?? [])];
  const path = getSnapshotPath(directory, hash);
  if (isComplete(path, chunks)) return;
  // A skill may hold its owner's secrets.
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  using resources = new DisposableStack();
  const descriptor = resources.adopt(openSync(path, "w", 0o600), closeSync);
  try {
    for (const chunk of chunks) writeFileSync(descriptor, chunk);
  } catch (error) {
    rmSync(path, { force: true });
    throw error;
  }
}

function isComplete(path: string, chunks: readonly Uint8Array[]): boolean {
  return statSync(path, { throwIfNoEntry: false })?.size === chunks.reduce((size, { length }) => size + length, 0);
}

/** Undefined when there is no snapshot, or when it no longer hashes to `hash`. */
export function readSnapshot(directory: string, hash: SkillHash): SkillContent | undefined {
  const snapshot = readFileIfPresent(getSnapshotPath(directory, hash));
  if (!snapshot) return undefined;
  let offset = snapshot.indexOf("\n") + 1;
  const header = ignoreErrors(() =>
    STORED_LINES.snapshotHeader().parse(JSON.parse(snapshot.toString("utf8", 0, offset))),
  );
  if (!header) return undefined;
  const files = header.files.map(({ held, ...file }): SkillFile => {
    if (!held) return file;
    const bytes = snapshot.subarray(offset, (offset += file.size));
    return { ...file, bytes, sha256: sha256(bytes) };
  });
  const content = assembleContent(header.kind, files, [], sha256);
  return content.hash === hash ? content : undefined;
}
