/**
 * The source of each installed skill. The record stores it by hash, for `install --from-record`. `installs.json` also
 * stores it by destination, so that a skill which has been edited, or installed twice, retains its source.
 */
import { basename, dirname, isAbsolute } from "node:path";
import { resolveRecordedSource } from "../discovery/provenance.ts";
import { getRecordFile, type RecordOptions } from "../load/records.ts";
import type { SkillContent, SkillHash } from "../skill/content.ts";
import { pathExists } from "../storage/copy.ts";
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES, type Stored } from "../storage/formats.ts";
import { getRelativePath } from "../storage/paths.ts";
import { readRecord, updateRecord } from "../trust-store.ts";
import type { Source } from "../trust/entry.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";

export function readInstalls(environment: Environment): Stored<"installs">["folders"] {
  return STORED_FILES.installs(environment).read()?.folders ?? {};
}

export interface InstalledVersion {
  readonly source: Source;
  /** The hash that was fetched from `source`. The skill may have been edited since. Empty when it is unknown. */
  readonly hash: string;
}

type Lookup<Value> = (destination: string, hash: SkillHash | null | undefined) => Value | undefined;

export function readInstalledVersions(environment: Environment, options: RecordOptions): Lookup<InstalledVersion> {
  const { file } = getRecordFile(environment, options);
  const installs = readInstalls(environment);
  const entries = readRecord(file);
  return (destination, hash) => {
    const installed = installs[destination];
    const recorded = installed?.hash === hash ? undefined : entries.get(hash ?? "")?.source;
    return hash && recorded ? { source: resolveRecordedSource(file, recorded), hash } : installed;
  };
}

export function readProvenance(environment: Environment, options: RecordOptions): Lookup<Source> {
  const findVersion = readInstalledVersions(environment, options);
  return (destination, hash) => findVersion(destination, hash)?.source;
}

/** A manifest is keyed by content hash, so it is valid whether or not the install commits. */
export async function saveSourceManifest(environment: Environment, { hash, files }: SkillContent): Promise<void> {
  const file = hash && STORED_FILES.sourceManifest(environment, hash);
  if (file && !pathExists(file.path))
    await file.write({ format: 1, files: files.map(({ path, sha256 }) => ({ path, sha256 })) });
}

/** Undefined when there is none, or when it is damaged. */
export function readSourceManifest(
  environment: Environment,
  hash: string,
): Stored<"sourceManifest">["files"] | undefined {
  return ignoreErrors(() => STORED_FILES.sourceManifest(environment, hash).read()?.files);
}

export type ProvenanceUpdate = NonNullable<Stored<"installJournal">["provenance"]>;

/** Stores the source of what each destination now holds. It is idempotent, so recovery can repeat it. */
export async function saveProvenance(environment: Environment, { record, changes }: ProvenanceUpdate): Promise<void> {
  const isUserRecord = record === environment.recordFile;
  const installs = readInstalls(environment);
  const changedDestinations = new Set(changes.map(({ destination }) => destination));
  const otherInstalls = Object.entries(installs).filter(([destination]) => !changedDestinations.has(destination));
  const hashesInUse = new Set(
    otherInstalls.flatMap(([destination, { hash }]) => (pathExists(destination) ? hash : [])),
  );

  // After a kill, a project and its record may have been deleted.
  if (isUserRecord || pathExists(record)) {
    await updateRecord(getRecordFile(environment, isUserRecord ? {} : { record }), (entries) => {
      for (const { destination, replacedHash } of changes) {
        for (const hash of [replacedHash ?? "", installs[destination]?.hash ?? ""])
          if (!hashesInUse.has(hash)) delete entries.get(hash)?.source;
      }
      for (const { destination, hash, source } of changes) {
        if (!hash || !source) continue;
        // A transaction that was killed before it recorded its verdicts has left no entry.
        const entry = entries.getOrInsert(hash, { name: basename(destination) });
        entry.source = isUserRecord ? source : relativizeSource(record, source);
      }
    });
  }
  const newInstalls = changes.flatMap(({ destination, hash, source, isUnverified }) =>
    hash && source ? [[destination, { hash: isUnverified ? "" : hash, source }] as const] : [],
  );
  // The caller holds the journal's lock, so no other process writes this file.
  await STORED_FILES.installs(environment).write({
    format: 1,
    folders: Object.fromEntries([...otherInstalls, ...newInstalls]),
  });
}

/** The inverse of `resolveRecordedSource`. */
function relativizeSource(recordFile: string, source: Source): Source {
  if (!isAbsolute(source.url)) return source;
  return { ...source, url: `./${getRelativePath(dirname(recordFile), source.url)}`.replace(/^\.\/(?=\.\.\/)/, "") };
}
