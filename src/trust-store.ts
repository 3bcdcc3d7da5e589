/**
 * The record on disk. Reading never throws: a record that cannot be read becomes a record reader that trusts nothing.
 * Writing takes a lock, re-reads under it, and is atomic. It never replaces a record that it could not read.
 */
import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { openCache, type Cache } from "./storage/cache.ts";
import { getRelativePath, isInside, resolveRealPath } from "./storage/paths.ts";
import { readFileIfPresent } from "./storage/read-file.ts";
import { sha256 } from "./storage/sha256.ts";
import type { RecordReader } from "./trust/decide.ts";
import type { Attribution, Entries, Entry } from "./trust/entry.ts";
import {
  createEntryLookup,
  createTraitLookup,
  formatRecord,
  hasAnyBlock,
  hasCanonicalFrame,
  parseRecord,
  RECORD_FORMAT,
} from "./trust/record-text.ts";
import { getBlockTraits } from "./trust/traits.ts";
import { decodeText } from "./util/decode.ts";
import { getErrorCode, getErrorMessage, SkilltrustError } from "./util/errors.ts";
import { ignoreErrors } from "./util/ignore-errors.ts";
import { TIMESTAMP_RESOLUTION_MS } from "./util/limits.ts";

export interface RecordFile {
  /** Absolute. */
  readonly file: string;
  /** Where to cache the fact that the record is valid, so that later reads can look up single entries. */
  readonly cacheDir?: string;
  /** Read that cache, but never write it. */
  readonly readOnly?: boolean;
  /** A policy names it, so the cache, which the user can write to, is not believed about whether it has blocks. */
  readonly isEnforced?: boolean;
}

export function openRecord(record: RecordFile): RecordReader {
  try {
    const fingerprintBefore = getFingerprint(record.file);
    const bytes = readRecordBytes(record.file);
    const fingerprint = getFingerprint(record.file) === fingerprintBefore ? fingerprintBefore : undefined;
    if (!bytes) return createRecordReader(record.file, new Map());
    const cache = openValidationCache(record);
    const validated = cache?.read();
    const isSameFile = fingerprint !== undefined && validated?.fingerprint === fingerprint;
    if (validated && hasCanonicalFrame(bytes) && (isSameFile || validated.digest === sha256(bytes))) {
      if (!isSameFile && fingerprint !== undefined && !record.readOnly)
        void cache?.write({ ...validated, fingerprint });
      return createSearchingReader(record, bytes, validated);
    }
    const entries = parseRecordFile(record.file, bytes);
    if (cache && !record.readOnly && bytes.equals(Buffer.from(formatRecord(entries))))
      void cache.write(summarizeRecord(bytes, entries));
    return createRecordReader(record.file, entries);
  } catch (error) {
    return createDamagedReader(getErrorMessage(error));
  }
}

/** For bytes that are the output of `formatRecord`. It parses only the entries that are asked for. */
function createSearchingReader({ file, isEnforced }: RecordFile, bytes: Buffer, summary: RecordSummary): RecordReader {
  const getEntry = createEntryLookup(bytes);
  const reader = createReader(file, getEntry, () => summary.traitlessBlockKeys.flatMap((key) => getEntry(key) ?? []));
  if (!(isEnforced ? hasAnyBlock(bytes) : summary.hasBlocks)) return reader;
  const findKeys = createTraitLookup(bytes);
  const findBlocks = (trait: string): Attribution[] => [
    ...(reader.getBlocksByTrait().get(trait) ?? []),
    ...findKeys(trait).flatMap((key) => {
      const { block, traits } = getEntry(key) ?? {};
      return block && traits?.includes(trait) ? block : [];
    }),
  ];
  return { ...reader, getBlocksByTrait: () => ({ size: 1, get: findBlocks }) };
}

export function createDamagedReader(damage: string): RecordReader {
  return { damage, getEntry: () => undefined, getIdentityBlock: () => undefined, getBlocksByTrait: () => new Map() };
}

/** `file` is where the entries are or would be stored, which identities are relative to. */
export function createRecordReader(file: string, entries: ReadonlyMap<string, Entry>): RecordReader {
  return createReader(
    file,
    (key) => entries.get(key),
    () => entries.values(),
  );
}

/** `listEntries` must include every entry that has a block. */
export function createReader(
  file: string,
  getEntry: (key: string) => Entry | undefined,
  listEntries: () => Iterable<Entry>,
): RecordReader {
  const getIdentityKey = createIdentityKeyMapper(file);
  let blocksByTrait: Map<string, Attribution[]> | undefined;
  return {
    getEntry,
    getIdentityBlock: (identity) => getEntry(getIdentityKey(identity))?.block,
    getBlocksByTrait: () => (blocksByTrait ??= indexBlocks(listEntries())),
  };
}

function indexBlocks(entries: Iterable<Entry>): Map<string, Attribution[]> {
  const index = new Map<string, Attribution[]>();
  for (const entry of entries)
    if (entry.block) for (const trait of getBlockTraits(entry, sha256)) index.getOrInsert(trait, []).push(entry.block);
  return index;
}

/** Every entry. A missing record has none, and a damaged one throws. */
export function readRecord(file: string): Entries {
  const bytes = readRecordBytes(file);
  return bytes ? parseRecordFile(file, bytes) : new Map();
}

/** `change` edits the entries in place. If it throws, nothing is written. Each decision that it changes is logged. */
export async function updateRecord<Result>(record: RecordFile, change: (entries: Entries) => Result): Promise<Result> {
  const [{ withLock }, { writeAtomically }, { logRecordChanges }] = await Promise.all([
    import("./storage/lock.ts"),
    import("./storage/write.ts"),
    import("./storage/decision-log.ts"),
  ]);
  return withLock(record.file, async () => {
    const entries = readRecord(record.file);
    const before = new Map(entries.entries().map(([key, entry]) => [key, copyDecisions(entry)]));
    const result = change(entries);
    const text = formatRecord(entries);
    writeAtomically(record.file, text);
    logRecordChanges(record.file, before, entries);
    await openValidationCache(record)?.write(summarizeRecord(text, entries));
    return result;
  });
}

/** A deep copy would double the time of a write to a large record. No caller edits an attribution or a scan in place. */
function copyDecisions(entry: Entry): Entry {
  return { ...entry, scans: { ...entry.scans }, accepted: { ...entry.accepted } };
}

/**
 * Returns a function that gives the key of an identity's entry. It is a digest, so that no record holds a path. A skill in the record's own
 * project is named relative to that, so that a committed block follows it into every clone.
 */
export function createIdentityKeyMapper(recordFile: string): (identity: string) => string {
  const directory = dirname(recordFile);
  const projectPath = basename(directory) === ".agents" ? dirname(directory) : directory;
  const project = resolveRealPath(projectPath) ?? projectPath;
  return (identity) => {
    const path = identity.startsWith("path:") ? identity.slice("path:".length) : undefined;
    return `identity:${sha256(path && isInside(path, project) ? `project:${getRelativePath(project, path)}` : identity)}`;
  };
}

export const DAMAGED_RECORD_HINT =
  "It trusts nothing, and was left as it is. Repair it, or move it aside and scan again. If it is newer, upgrade skilltrust.";

/** The start of the `damage` of a policy. */
export const POLICY_DAMAGE_PREFIX = "the policy ";

const DAMAGED_POLICY_HINT =
  "No skill is trusted until its maintainer repairs it. `skilltrust policy check FILE` validates a policy.";

/** For a job that cannot go on without the record. `damage` is a record reader's, or the reason of a decision. */
export function createDamagedRecordError(damage: string): SkilltrustError {
  const hint = damage.startsWith(POLICY_DAMAGE_PREFIX) ? DAMAGED_POLICY_HINT : DAMAGED_RECORD_HINT;
  return new SkilltrustError("record-damaged", damage, { hint });
}

/** Undefined for a file that changed so recently that a second change could leave its change time as it is. */
function getFingerprint(file: string): string | undefined {
  const stats = ignoreErrors(() => statSync(file, { throwIfNoEntry: false }));
  if (!stats || stats.ctimeMs > Date.now() - TIMESTAMP_RESOLUTION_MS) return undefined;
  return `${stats.dev},${stats.ino},${stats.size},${stats.ctimeMs}`;
}

function readRecordBytes(file: string): Buffer | undefined {
  try {
    return readFileIfPresent(file);
  } catch (error) {
    throw createUnusableRecordError(file, error);
  }
}

function parseRecordFile(file: string, bytes: Uint8Array): Entries {
  try {
    return parseRecord(decodeText(bytes));
  } catch (error) {
    throw createUnusableRecordError(file, error);
  }
}

function createUnusableRecordError(file: string, cause: unknown): SkilltrustError {
  const code = getErrorCode(cause) === "record-newer" ? "record-newer" : "record-damaged";
  const state = code === "record-newer" ? "cannot be used" : "is damaged";
  return new SkilltrustError(code, `the trust record ${file} ${state}: ${getErrorMessage(cause)}`, {
    hint: DAMAGED_RECORD_HINT,
    cause,
  });
}

/** Of the last record that was fully validated and is in canonical form. */
interface RecordSummary {
  readonly digest: string;
  /** Of a file that had `digest`. While it matches, a reader need not hash the record. */
  readonly fingerprint?: string;
  readonly hasBlocks: boolean;
  /** The blocks whose traits are derived from their names, and so cannot be searched for. */
  readonly traitlessBlockKeys: readonly string[];
}

function summarizeRecord(text: Uint8Array | string, entries: Entries): RecordSummary {
  const blocked = [...entries].filter(([, { block }]) => block);
  const traitlessBlockKeys = blocked.flatMap(([key, { traits }]) => (traits ? [] : key));
  return { digest: sha256(text), hasBlocks: blocked.length > 0, traitlessBlockKeys };
}

function openValidationCache({ file, cacheDir }: RecordFile): Cache<RecordSummary> | undefined {
  return cacheDir ? openCache(cacheDir, { name: "validated", key: file, version: `${RECORD_FORMAT}.2` }) : undefined;
}
