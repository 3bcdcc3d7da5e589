/**
 * Makes a denial by hash outlast edits. A hash says nothing of the skill that it names, so a scan stores where it saw
 * denied bytes, and which new bytes are an edit of them. New bytes never load without a scan or a vouch.
 */
import { findEntryFile, type SkillContent, type SkillHash } from "../skill/content.ts";
import { assembleContent } from "../skill/manifest.ts";
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES } from "../storage/formats.ts";
import { readLastTrustedHashes } from "../storage/history.ts";
import { sha256 } from "../storage/sha256.ts";
import { readRecord } from "../trust-store.ts";
import type { RecordReader } from "../trust/decide.ts";
import type { Entry } from "../trust/entry.ts";
import type { Policy } from "../trust/policy.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { rereadContent } from "./reread.ts";
import type { UndecidedResult } from "./result.ts";

/** Sets `deniedHash` on each result that has denied bytes or is an edit of them. `record` is as it was before this scan. */
export function traceDeniedVersions(
  environment: Environment,
  results: readonly UndecidedResult[],
  record: RecordReader,
  policies: readonly Policy[],
): readonly UndecidedResult[] {
  const hashLists = policies.map(({ deny }) => deny.hashes).filter(({ isEmpty }) => !isEmpty);
  if (hashLists.length === 0) return results;
  const findDenied = (hashes: readonly string[]): string | undefined =>
    hashes.find((hash) => hashLists.some((list) => list.findMatch(() => [hash]) !== undefined));
  const lastTrusted = ignoreErrors(() => readLastTrustedHashes(environment.dataDir));
  const stored = STORED_FILES.deniedVersions(environment).read()?.hashes ?? {};
  let entriesByName: Map<string, [string, Entry][]> | undefined;
  // The history has only trusted versions. An untrusted one is recognized by its name and one of its findings.
  const listUntrustedVersions = ({ name, assessments }: UndecidedResult): string[] => {
    const ids = new Set(Object.values(assessments).flatMap(({ findings }) => findings.map(({ id }) => id)));
    if (ids.size === 0) return [];
    entriesByName ??= Map.groupBy(
      ignoreErrors(() => readRecord(environment.recordFile)) ?? [],
      ([, entry]) => entry.name,
    );
    return (entriesByName.get(name) ?? []).flatMap(([key]) => {
      const scans = Object.values(record.getEntry(key as SkillHash)?.scans ?? {});
      return scans.some(({ blockers = [], cautions = [] }) => [...blockers, ...cautions].some((id) => ids.has(id)))
        ? key
        : [];
    });
  };

  return results.map((result) => {
    const { hash, location } = result;
    if (hash === null) return result;
    // Bytes that were scanned before the denial are another version, and not an attempt to evade it.
    const earlierHashes = record.getEntry(hash)
      ? []
      : [
          stored[location.identity],
          lastTrusted?.get(location.identity),
          ...listUntrustedVersions(result),
          ...listUneditedHashes(rereadContent(result)),
        ];
    const deniedHash = findDenied([hash, ...earlierHashes.filter((earlier) => earlier !== undefined)]);
    return deniedHash === undefined ? result : { ...result, deniedHash };
  });
}

export async function saveDeniedVersions(environment: Environment, results: readonly UndecidedResult[]): Promise<void> {
  const entries = results.flatMap(({ deniedHash, hash, location: { identity } }): [string, string][] =>
    deniedHash === undefined
      ? []
      : [identity, ...(hash && hash !== deniedHash ? [hash] : [])].map((key) => [key, deniedHash]),
  );
  if (entries.length === 0) return;
  const file = STORED_FILES.deniedVersions(environment);
  const stored = file.read()?.hashes;
  if (entries.every(([key, hash]) => stored?.[key] === hash)) return;
  await file.update((current) => ({ format: 1, hashes: { ...current?.hashes, ...Object.fromEntries(entries) } }));
}

/** The hashes that the skill would have with other line endings or trailing whitespace in its entry file. */
function listUneditedHashes(content: SkillContent): string[] {
  const entry = findEntryFile(content);
  if (!entry?.bytes) return [];
  const text = Buffer.from(entry.bytes).toString("latin1");
  const variants = [text, text.replaceAll("\r\n", "\n")].flatMap((variant) => {
    const trimmed = variant.trimEnd();
    return [variant, variant.slice(0, -1), trimmed, `${trimmed}\n`, `${trimmed}\r\n`];
  });
  return [...new Set(variants)].flatMap((variant) => {
    const edited = { ...entry, sha256: sha256(Buffer.from(variant, "latin1")) };
    const files = content.files.map((file) => (file === entry ? edited : file));
    return assembleContent(content.kind, files, [], sha256).hash ?? [];
  });
}
