import * as z from "zod/mini";
import { VERDICTS } from "../skill/assessment.ts";

const timestamp = z.iso.datetime();

/** A person's decision: who, when, why, and until when. */
export const attributionSchema = z.strictObject({
  /** A claim, which proves no identity. */
  by: z.string(),
  at: timestamp,
  reason: z.optional(z.string()),
  expires: z.optional(timestamp),
  /** Proves nothing until it is verified against an `allowed_signers` file. */
  signed: z.optional(
    z.strictObject({
      /** An SSHSIG signature in base64, without its armor. */
      sshsig: z.string(),
      /** The finding ids that the signed vouch accepts. */
      accepted: z.optional(z.array(z.string())),
      /** The record keys that a signed block covers. The default is the key that the decision is stored under. */
      keys: z.optional(z.array(z.string())),
    }),
  ),
});

const vouchSchema = z.extend(attributionSchema, {
  /** The cautions that the person was shown. Absent until a later scan finds others. */
  cautions: z.optional(z.array(z.string())),
  /** For a vouch that was carried over to an update: the hash that the person vouched for. */
  from: z.optional(z.string()),
});

const scanSchema = z.strictObject({
  verdict: z.enum(VERDICTS),
  /** The version of the built-in rules. A YARA rule set is named by its engine instead. */
  rules: z.optional(z.int()),
  at: timestamp,
  blockers: z.optional(z.array(z.string())),
  cautions: z.optional(z.array(z.string())),
  /** Of the built-in engine only, as is `hosts`. Absent means unknown, and empty means none. */
  capabilities: z.optional(z.array(z.string())),
  hosts: z.optional(z.array(z.string())),
  /** For `REJECT`, which hides `INCOMPLETE`: the number of unscanned files. */
  unscanned: z.optional(z.int()),
});

export const sourceSchema = z.strictObject({
  url: z.string(),
  ref: z.optional(z.string()),
  commit: z.optional(z.string()),
  /** The skill's directory inside the source. */
  path: z.optional(z.string()),
});

// Strict, so that a program never rewrites, and so drops, a field that it does not know.
export const entrySchema = z.strictObject({
  /** No decision depends on it, except that it replaces the `traits` of a block that has none. */
  name: z.string(),
  scans: z.optional(z.record(z.string(), scanSchema)),
  vouch: z.optional(vouchSchema),
  /** By finding id. */
  accepted: z.optional(z.record(z.string(), attributionSchema)),
  block: z.optional(attributionSchema),
  /** Of a blocked skill. See `traits.ts`. */
  traits: z.optional(z.array(z.string())),
  source: z.optional(sourceSchema),
});

export type Attribution = z.infer<typeof attributionSchema>;
export type Vouch = z.infer<typeof vouchSchema>;
export type ScanEntry = z.infer<typeof scanSchema>;
export type Source = z.infer<typeof sourceSchema>;
export type Entry = z.infer<typeof entrySchema>;

/** Keyed by `sha256:<hex>` of a skill's content, or by `identity:<hex>` for a block that follows a skill through edits. */
export type Entries = Map<string, Entry>;

export function listCautions({ scans = {} }: Entry): string[] {
  return Object.values(scans).flatMap(({ cautions = [] }) => cautions);
}

export function listVouchedCautions(entry: Entry): string[] {
  return entry.vouch ? (entry.vouch.cautions ?? listCautions(entry)) : [];
}

export function getAttribution(vouch: Vouch): Attribution {
  const { cautions: _cautions, from: _from, ...attribution } = vouch;
  return attribution;
}

export function filterScans(entry: Entry, predicate: (scan: ScanEntry, engine: string) => boolean): Entry {
  const scans = Object.entries(entry.scans ?? {}).filter(([engine, scan]) => predicate(scan, engine));
  return { ...entry, scans: scans.length > 0 ? Object.fromEntries(scans) : undefined };
}
