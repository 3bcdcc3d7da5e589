/** The inputs and the result of `decide()`, and what its steps share. */
import type { SkillHash } from "../skill/content.ts";
import type { Attribution, Entry, ScanEntry, Source, Vouch } from "./entry.ts";
import { applyPolicies } from "./policy-entries.ts";
import type { PolicyReference } from "./policy-reference.ts";
import type { Policy } from "./policy.ts";
import { getTraitKind, type Trait, type TraitKind } from "./traits.ts";

/** `size` is 0 only if there is no block. */
export type BlockIndex = Pick<ReadonlyMap<string, readonly Attribution[]>, "size" | "get">;

/** One record that counts. */
export interface RecordReader {
  /** Why it could not be read. A damaged record trusts nothing. */
  readonly damage?: string;
  /** The file of the policy that `damage` is about. */
  readonly damagedPolicy?: string;
  /** A policy counts as one more record, whose entries are those of its `shared` record. */
  readonly policy?: Policy;
  /** The file of a record that is only read. */
  readonly sharedFile?: string;
  /** The engines that must clear a skill, in addition to the built-in one. */
  readonly requiredEngines?: readonly string[];
  getEntry(hash: SkillHash): Entry | undefined;
  /** A block made by hand that follows a skill through edits. */
  getIdentityBlock(identity: string): Attribution | undefined;
  /** The blocks made by hand, keyed by each trait of the blocked skills. */
  getBlocksByTrait(): BlockIndex;
}

/** Each function may read files, so it is called only when a block or a policy needs its result. */
export interface Subject {
  readonly hash: SkillHash | null;
  readonly identity: string;
  readonly listTraits?: (entries: readonly Entry[]) => readonly Trait[];
  readonly listNames?: () => readonly string[];
  /** Every source that anything says it has. A claim can deny a skill, and never allows one. */
  readonly listClaimedSources?: (entries: readonly Entry[]) => readonly Source[];
  /** The sources that skilltrust itself fetched these bytes from. */
  readonly listFetchedSources?: () => readonly Source[];
  /** The hashes of the versions that it is an edit of. */
  readonly listEarlierHashes?: () => readonly string[];
  /** From a scan that has just run, which a record need not hold. */
  readonly hosts?: readonly string[];
  /** A plugin's own files, for one of its skills. */
  readonly needs?: Subject;
}

const STATUS = {
  "record-damaged": "untrusted",
  unhashable: "untrusted",
  "blocked-by-hand": "blocked",
  "policy-denied": "blocked",
  rejected: "blocked",
  "policy-not-allowed": "untrusted",
  vouched: "trusted",
  "needs-review": "untrusted",
  cleared: "trusted",
  "not-scanned": "untrusted",
  "not-reviewed": "untrusted",
  "plugin-blocked": "blocked",
  "plugin-untrusted": "untrusted",
} as const;

export type DecisionCode = keyof typeof STATUS;

export interface Decision {
  readonly trusted: boolean;
  readonly status: (typeof STATUS)[DecisionCode];
  readonly code: DecisionCode;
  readonly reason: string;
  /** The person's decision behind a vouch or a block. Its text is theirs, so it is kept out of `reason`. */
  readonly signature?: Attribution;
  /** The principals, in the policy's `allowed_signers` file, of the key that signed that decision. */
  readonly signer?: string;
  /** The policy entry that withholds the skill. `reason` names it too. */
  readonly policy?: PolicyReference;
  /** The read-only record that holds the block, which `forget` cannot lift. */
  readonly sharedRecord?: string;
}

/** The fields of a decision besides its code and reason. */
export type DecisionDetails = Omit<Decision, "trusted" | "status" | "code" | "reason">;

/** What every step of the decision reads. */
export interface Evidence {
  readonly subject: Subject & { readonly hash: SkillHash };
  readonly readers: readonly RecordReader[];
  readonly policies: readonly Policy[];
  /** Each reader's entry for the subject, as it is stored. */
  readonly entriesByReader: ReadonlyMap<RecordReader, Entry | undefined>;
  /** As the records store them. */
  readonly storedEntries: readonly Entry[];
  /** As the policies let them count. */
  readonly entries: readonly Entry[];
  readonly scans: readonly (readonly [engine: string, scan: ScanEntry])[];
  readonly now: Date;
}

export function createDecision(code: DecisionCode, reason: string, details?: DecisionDetails): Decision {
  const present = details && Object.fromEntries(Object.entries(details).filter(([, value]) => value !== undefined));
  return { trusted: STATUS[code] === "trusted", status: STATUS[code], code, reason, ...present };
}

export function isInForce(attribution: Attribution | undefined, now: Date): boolean {
  return (
    attribution !== undefined && (attribution.expires === undefined || Date.parse(attribution.expires) > now.getTime())
  );
}

export function isFindingAccepted(id: string, entries: readonly Entry[], now: Date): boolean {
  return entries.some(({ accepted = {} }) => Object.hasOwn(accepted, id) && isInForce(accepted[id], now));
}

export function listPolicies(readers: readonly RecordReader[]): Policy[] {
  return readers.map(({ policy }) => policy).filter((policy) => policy !== undefined);
}

/** The vouch in `reader` that counts. One that was carried over to an update counts only while its original does. */
export function findVouch(
  { subject, readers, entriesByReader, policies, now }: Evidence,
  reader: RecordReader,
): Vouch | undefined {
  const findInForce = (hash: SkillHash): Vouch | undefined => {
    const entry = hash === subject.hash ? entriesByReader.get(reader) : reader.getEntry(hash);
    const vouch = entry?.vouch && applyPolicies(entry, hash, policies).vouch;
    return isInForce(vouch, now) ? vouch : undefined;
  };
  const vouch = findInForce(subject.hash);
  const original = vouch?.from as SkillHash | undefined;
  if (original === undefined) return vouch;
  const isRevoked =
    readers.some((each) => isInForce(each.getEntry(original)?.block, now)) ||
    policies.some(({ deny }) => deny.hashes.findMatch(() => [original]) !== undefined);
  return !isRevoked && findInForce(original) ? vouch : undefined;
}

/** The strongest trait that the subject shares with a skill that one of `readers` blocks. */
export function findBlockedTrait(
  { subject, entries, now }: Pick<Evidence, "entries" | "now"> & { readonly subject: Subject },
  readers: readonly RecordReader[],
): TraitKind | undefined {
  const indexes = readers.map((reader) => reader.getBlocksByTrait()).filter(({ size }) => size > 0);
  if (indexes.length === 0) return undefined;
  const trait = subject
    .listTraits?.(entries)
    .find((each) => indexes.some((index) => index.get(each)?.some((block) => isInForce(block, now))));
  return trait && getTraitKind(trait);
}
