import { LLM_ENGINE, USER_RULES_ENGINE } from "../skill/rules-version.ts";
import { isDeepStrictEqual } from "node:util";
import { getRecordFile, type RecordOptions } from "../load/records.ts";
import { deleteReviews } from "../scan/llm/store.ts";
import { YARA_ENGINE } from "../skill-scan.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { readSkill } from "../storage/read-skill.ts";
import { createIdentityKeyMapper, updateRecord } from "../trust-store.ts";
import type { Entries, Entry } from "../trust/entry.ts";
import { SkilltrustError } from "../util/errors.ts";
import { unmarkOwnWork } from "./own-work.ts";

/** Deletes the verdicts and decisions for the skill's hash and identity, and its own-work mark. Returns the deleted entries. */
export async function forgetSkill(
  environment: Environment,
  location: SkillLocation,
  options: RecordOptions = {},
): Promise<Entry[]> {
  const record = getRecordFile(environment, options);
  if (record.file === environment.recordFile) await unmarkOwnWork(environment, location.realPath);
  const keys = [createIdentityKeyMapper(record.file)(location.identity), readSkill(location).hash ?? []].flat();
  return updateRecord(record, (entries) =>
    keys.flatMap((key) => {
      const entry = entries.get(key);
      releaseTraits(entries, entry);
      // The source is not a decision, and `install --from-record` needs it.
      if (entry?.source) entries.set(key, { name: entry.name, source: entry.source });
      else entries.delete(key);
      return entry ?? [];
    }),
  );
}

/** Drops whole entries by the record's own keys, for a skill that is no longer on disk. */
export async function forgetKeys(
  environment: Environment,
  keys: readonly string[],
  options: RecordOptions = {},
): Promise<Entry[]> {
  return updateRecord(getRecordFile(environment, options), (entries) => {
    const deleted = keys.flatMap((key) => entries.get(key) ?? []);
    for (const entry of deleted) releaseTraits(entries, entry);
    for (const key of keys) entries.delete(key);
    return deleted;
  });
}

/** Drops one optional engine's verdicts, on one skill or on all. Returns how many there were. */
export async function forgetEngine(
  environment: Environment,
  engine: string,
  location: SkillLocation | undefined,
  options: RecordOptions = {},
): Promise<number> {
  // Without its verdicts, an old vouch would override a blocker that newer built-in rules had found.
  if (
    engine !== YARA_ENGINE &&
    engine !== LLM_ENGINE &&
    ![YARA_ENGINE, USER_RULES_ENGINE].some((prefix) => engine.startsWith(`${prefix}:`))
  ) {
    throw new SkilltrustError("unknown-engine", `"${engine}" is not an engine whose verdicts can be dropped`, {
      hint: "Give llm, yara for the stock rules, or yara:<digest> or rules:<digest> as `skilltrust list` shows it for your own.",
    });
  }
  const hash = location && readSkill(location).hash;
  return updateRecord(getRecordFile(environment, options), (entries) => {
    const matchingEntries = [...entries].filter(
      ([key, { scans = {} }]) => Object.hasOwn(scans, engine) && (hash === undefined || key === hash),
    );
    for (const [, entry] of matchingEntries)
      entry.scans = Object.fromEntries(Object.entries(entry.scans ?? {}).filter(([name]) => name !== engine));
    // A scan would record a stored review's verdict again.
    const deletedHashes = engine === LLM_ENGINE && hash !== null ? deleteReviews(environment, hash) : [];
    return new Set([...matchingEntries.map(([key]) => key), ...deletedHashes]).size;
  });
}

/** Once a block is lifted, the skill's earlier bytes stay blocked, but its later versions no longer wait because of them. */
function releaseTraits(entries: Entries, lifted: Entry | undefined): void {
  if (!lifted?.block) return;
  for (const entry of entries.values())
    if (entry.name === lifted.name && isDeepStrictEqual(entry.block, lifted.block)) entry.traits = [];
}
