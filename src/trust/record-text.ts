/**
 * The record as text. Entries are sorted, and grouped under the first digit of their hash. All sixteen groups are
 * always written, on lines of their own, so that two branches which each add an entry rarely touch the same lines.
 */
import * as z from "zod/mini";
import { SkilltrustError } from "../util/errors.ts";
import { describeSchemaError, describeSyntaxError } from "../util/json.ts";
import { entrySchema, type Entries, type Entry } from "./entry.ts";

export const RECORD_FORMAT = 1;

const GROUPS = [..."0123456789abcdef"];
const KEY = /^(?:sha256|identity):[0-9a-f]{64}$/;

const recordSchema = z.strictObject({
  format: z.literal(RECORD_FORMAT),
  entries: z.record(z.string(), z.record(z.string().check(z.regex(KEY)), entrySchema)),
});

/** What entries are sorted by. */
export function getKeyDigest(key: string): string {
  return key.slice(-64);
}

export function parseRecord(text: string): Entries {
  const json = parseJson(text);
  const format = z.object({ format: z.number() }).safeParse(json).data?.format;
  if (format !== undefined && format > RECORD_FORMAT) {
    throw new SkilltrustError("record-newer", `its format (${format}) is newer than this skilltrust reads`);
  }
  const { data, error } = recordSchema.safeParse(json);
  if (!data) throw createDamagedError(describeSchemaError(error));
  const listed = Object.values(data.entries).flatMap((group) => Object.entries(group));
  const entries = new Map(listed);
  // JSON keeps the last of two equal keys, which after a careless merge could be the one without the block.
  const writtenKeyCount = text.match(/"(?:sha256|identity):[0-9a-f]{64}"\s*:/g)?.length ?? 0;
  if (entries.size !== Math.max(writtenKeyCount, listed.length)) throw createDamagedError("it lists one hash twice");
  return entries;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw createDamagedError(describeSyntaxError(text, error));
  }
}

function createDamagedError(reason: string): SkilltrustError {
  return new SkilltrustError("record-damaged", reason);
}

export function formatRecord(entries: Entries): string {
  const groups: Record<string, Record<string, Entry>> = Object.fromEntries(GROUPS.map((digit) => [digit, {}]));
  const sorted = [...entries].sort(([a], [b]) => (getKeyDigest(a) < getKeyDigest(b) ? -1 : 1));
  for (const [key, entry] of sorted) (groups[getKeyDigest(key).charAt(0)] ??= {})[key] = orderEntryKeys(entry);
  const text = JSON.stringify({ format: RECORD_FORMAT, entries: groups }, null, 2);
  return `${text.replace(/^( {4}"[0-9a-f]": \{)\}/gm, "$1\n    }")}\n`;
}

function orderEntryKeys({ name, scans, accepted, vouch, block, traits, source }: Entry): Entry {
  return { name, scans: sortByKey(scans), accepted: sortByKey(accepted), vouch, block, traits, source };
}

function sortByKey<Value>(values: Record<string, Value> = {}): Record<string, Value> | undefined {
  const sorted = Object.entries(values).sort(([a], [b]) => (a < b ? -1 : 1));
  return sorted.length > 0 ? Object.fromEntries(sorted) : undefined;
}

const ENTRY_START = '\n      "';
const ENTRY_END = "\n      }";

/** The part of Node's Buffer that a search needs, so that megabytes are not decoded to find one entry. */
interface SearchableBytes {
  readonly length: number;
  indexOf(text: string, from: number): number;
  lastIndexOf(text: string, from: number): number;
  toString(encoding: "utf8", start: number, end: number): string;
}

// One search costs about as much as parsing this many bytes.
const BYTES_PER_SEARCH = 4096;

/** Looks entries up in bytes that are known to be the output of `formatRecord`: by search at first, then from one parse. */
export function createEntryLookup(bytes: SearchableBytes): (key: string) => Entry | undefined {
  let searchCount = 0;
  let groups: Record<string, Record<string, Entry> | undefined> | undefined;
  return (key) => {
    if (++searchCount * BYTES_PER_SEARCH < bytes.length) return findEntry(bytes, key);
    groups ??= (JSON.parse(bytes.toString("utf8", 0, bytes.length)) as { entries: typeof groups }).entries;
    return groups?.[getKeyDigest(key).charAt(0)]?.[key];
  };
}

const RECORD_START = `{\n  "format": ${RECORD_FORMAT},\n  "entries": {\n    "0": {\n`;
const RECORD_END = "\n    }\n  }\n}\n";
const BLOCK_START = '\n        "block": {';

/** A check of the start and the end only. It is false after a change of encoding, line endings or indentation. */
export function hasCanonicalFrame(bytes: SearchableBytes): boolean {
  const { length } = bytes;
  return (
    bytes.toString("utf8", 0, RECORD_START.length) === RECORD_START &&
    bytes.toString("utf8", length - RECORD_END.length, length) === RECORD_END
  );
}

export function hasAnyBlock(bytes: SearchableBytes): boolean {
  return bytes.indexOf(BLOCK_START, 0) !== -1;
}

/** One pass that collects every trait costs about as much as this many searches. */
const MAX_TRAIT_SEARCHES = 16;

/** Returns a lookup of the keys of the entries that store a trait, in the output of `formatRecord`. */
export function createTraitLookup(bytes: SearchableBytes): (trait: string) => string[] {
  let searchCount = 0;
  let storedTraits: ReadonlySet<string> | undefined;
  return (trait) => {
    if (++searchCount > MAX_TRAIT_SEARCHES) {
      storedTraits ??= new Set(bytes.toString("utf8", 0, bytes.length).match(/(?:skill-file|source|name):\w{32}/g));
      if (!storedTraits.has(trait)) return [];
    }
    const keys: string[] = [];
    const needle = `${trait}"`;
    for (let index = bytes.indexOf(needle, 0); index !== -1; index = bytes.indexOf(needle, index + 1)) {
      const start = bytes.lastIndexOf(ENTRY_START, index) + ENTRY_START.length;
      keys.push(bytes.toString("utf8", start, bytes.indexOf('"', start)));
    }
    return keys;
  };
}

// Digests are uniformly distributed, so interpolation search converges quickly. Binary search takes over if it does not.
const MAX_INTERPOLATION_PROBES = 8;
const TYPICAL_ENTRY_BYTES = 300;
const getDigestPrefix = (digest: string): number => parseInt(digest.slice(0, 8), 16);

/** Finds one entry in the output of `formatRecord`, without parsing the rest. */
export function findEntry(bytes: SearchableBytes, key: string): Entry | undefined {
  const targetDigest = getKeyDigest(key);
  let low = 0;
  let high = bytes.length;
  let lowValue = 0;
  let highValue = 2 ** 32;
  for (let probes = 0; low < high; probes++) {
    const fraction =
      probes < MAX_INTERPOLATION_PROBES
        ? (getDigestPrefix(targetDigest) - lowValue) / (highValue - lowValue) || 0
        : 0.5;
    const middle = Math.max(low, Math.min(high - 1, Math.floor(low + (high - low) * fraction) - TYPICAL_ENTRY_BYTES));
    const start = bytes.indexOf(ENTRY_START, middle);
    if (start === -1 || start >= high) {
      high = middle;
      continue;
    }
    const keyEnd = bytes.indexOf('"', start + ENTRY_START.length);
    const found = bytes.toString("utf8", start + ENTRY_START.length, keyEnd);
    if (found === key) {
      return JSON.parse(
        bytes.toString("utf8", keyEnd + 2, bytes.indexOf(ENTRY_END, keyEnd) + ENTRY_END.length),
      ) as Entry;
    }
    const digest = getKeyDigest(found);
    if (digest < targetDigest) {
      low = start + 1;
      lowValue = getDigestPrefix(digest);
    } else {
      high = middle;
      highValue = getDigestPrefix(digest);
    }
  }
  return undefined;
}
