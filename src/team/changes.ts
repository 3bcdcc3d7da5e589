import { isDeepStrictEqual } from "node:util";
import { verifyKeyFingerprint } from "../load/signers.ts";
import type { SkillHash } from "../skill/content.ts";
import { createIdentityKeyMapper } from "../trust-store.ts";
import type { Entries, Entry, ScanEntry, Vouch } from "../trust/entry.ts";
import type { SignerVerifier } from "../trust/signed-decision.ts";
import type { RecordChange } from "../trust/verification.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { maskSecrets } from "../util/mask.ts";

/** A skill that is in the repository now. */
export interface RepositorySkill {
  readonly path: string;
  readonly hash: SkillHash | null;
  readonly identity: string;
}

type Difference = Omit<RecordChange, "key" | "name" | "paths">;
type KeyedDifference = Difference & Pick<RecordChange, "key">;

export interface DiffContext {
  readonly recordFile: string;
  readonly skills: readonly RepositorySkill[];
  readonly signers?: SignerVerifier;
}

/** The decisions that differ, those that widen trust first. Clears are omitted, since every machine scans for itself. */
export function diffRecords(
  before: Entries,
  after: Entries,
  { recordFile, skills, signers }: DiffContext,
): RecordChange[] {
  const getIdentityKey = createIdentityKeyMapper(recordFile);
  const paths = new Map<string | null, string[]>();
  for (const { path, hash, identity } of skills) {
    for (const key of [hash, getIdentityKey(identity)]) paths.getOrInsert(key, []).push(path);
  }
  return listDifferences(before, after)
    .map((difference): RecordChange => {
      const { key, signature } = difference;
      return {
        ...difference,
        ...verifySignature(difference, signers),
        signature: signature && { ...signature, reason: signature.reason && maskSecrets(signature.reason) },
        name: maskSecrets((after.get(key) ?? before.get(key))?.name ?? ""),
        paths: paths.get(key) ?? [],
      };
    })
    .sort((a, b) => Number(b.widens) - Number(a.widens));
}

/** Identifies the decision that a change is about, in any version of the record. */
export function getChangeId({ key, decision, detail = "" }: KeyedDifference): string {
  // The detail of a verdict is `<verdict> from <engine>`, and only the engine identifies it.
  return `${key} ${decision} ${decision === "verdict" ? detail.slice(detail.indexOf(" ")) : detail}`;
}

export function listChangeIds(before: Entries, after: Entries): Set<string> {
  return new Set(listDifferences(before, after).map(getChangeId));
}

function listDifferences(before: Entries, after: Entries): KeyedDifference[] {
  return [...new Set([...after.keys(), ...before.keys()])].flatMap((key) =>
    diffEntries(before.get(key), after.get(key)).map((difference) => ({ ...difference, key })),
  );
}

function verifySignature(
  { decision, key, signature: attribution, detail }: KeyedDifference,
  signers?: SignerVerifier,
): Pick<RecordChange, "signer" | "keyFingerprint"> {
  if (!attribution?.signed) return {};
  const stored = { decision: decision === "block" ? decision : "vouch", key, attribution, findingId: detail } as const;
  return { signer: signers?.findSigner(stored), keyFingerprint: ignoreErrors(() => verifyKeyFingerprint(stored)) };
}

function diffEntries(before: Entry | undefined, after: Entry | undefined): Difference[] {
  const carriedFrom = after?.vouch?.from;
  const carried = carriedFrom === undefined ? {} : { carriedFrom };
  return [
    ...diffAttributions("block", before?.block, after?.block),
    ...diffAttributions("vouch", before?.vouch, after?.vouch).map((difference) => ({ ...difference, ...carried })),
    ...pairValues(before?.accepted, after?.accepted).flatMap(([id, previous, current]) =>
      diffAttributions("acceptance", previous, current).map((difference) => ({
        ...difference,
        ...carried,
        detail: id,
      })),
    ),
    ...pairValues(before?.scans, after?.scans).flatMap(([engine, previous, current]) =>
      diffScans(engine, previous, current),
    ),
  ];
}

export function pairValues<Value>(
  before: Readonly<Record<string, Value>> = {},
  after: Readonly<Record<string, Value>> = {},
): [string, Value | undefined, Value | undefined][] {
  const [previous, current] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...previous.keys(), ...current.keys()])].map((key) => [key, previous.get(key), current.get(key)]);
}

function diffAttributions(decision: Difference["decision"], before?: Vouch, after?: Vouch): Difference[] {
  const fields = ["by", "at", "reason", "expires", "signed", "from"] as const;
  const attribution = after ?? before;
  if (!attribution || fields.every((field) => isDeepStrictEqual(before?.[field], after?.[field]))) return [];
  // An edited block may have been given an expiry.
  const widens = decision === "block" ? before !== undefined : after !== undefined;
  return [{ decision, change: classifyChange(before, after), widens, signature: attribution }];
}

function diffScans(engine: string, before?: ScanEntry, after?: ScanEntry): Difference[] {
  // The built-in engine's cautions are found again by every scan, so only its blockers are listed.
  const omitIfIrrelevant = (scan?: ScanEntry): ScanEntry | undefined =>
    scan?.verdict === "REJECT" || (engine !== "builtin" && scan?.verdict !== "NO-BLOCKER-FOUND") ? scan : undefined;
  const [previous, current] = [omitIfIrrelevant(before), omitIfIrrelevant(after)];
  const computeKey = (scan?: ScanEntry): string => [scan?.verdict, ...(scan?.blockers ?? [])].join(" ");
  if (computeKey(previous) === computeKey(current)) return [];
  const detail = `${(previous ?? current)?.verdict} from ${engine}`;
  return [{ decision: "verdict", change: classifyChange(previous, current), widens: previous !== undefined, detail }];
}

function classifyChange(before: unknown, after: unknown): Difference["change"] {
  if (before === undefined) return "added";
  return after === undefined ? "removed" : "changed";
}
