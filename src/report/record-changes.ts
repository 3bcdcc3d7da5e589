import type { RecordChange } from "../trust/verification.ts";
import { escapeLine } from "../util/escape.ts";
import type { Colorize } from "./color.ts";
import { describeAttribution } from "./listing.ts";
import { joinLines } from "./text.ts";

const MAX_FIELD_LENGTH = 300;
const SHORT_HASH_LENGTH = "sha256:".length + 12;

/** The record's text is untrusted, so each field is truncated to keep the following fields visible. */
function truncateField(text: string): string {
  return escapeLine(text.length > MAX_FIELD_LENGTH ? `${text.slice(0, MAX_FIELD_LENGTH)}…` : text);
}

export function describeChange(recordChange: RecordChange): string {
  const { decision, change, name, paths, key, detail, carriedFrom } = recordChange;
  const subject =
    paths.length > 0 ? truncateField(paths.join(", ")) : `no skill here (listed as ${truncateField(name)})`;
  const parts = [`${decision} ${change}: ${subject}`, key.slice(0, -52), detail && truncateField(detail)];
  const carried = carriedFrom && `carried over unread from ${escapeLine(carriedFrom.slice(0, SHORT_HASH_LENGTH))}`;
  return [...parts, carried, ...describeOrigin(recordChange)].filter(Boolean).join("; ");
}

/** Names the signer, or else the commit's author. What the record merely claims comes last. */
function describeOrigin({ change, signature, signer, keyFingerprint, commit }: RecordChange): (string | undefined)[] {
  const author = commit && `commit ${commit.id.slice(0, 7)} by ${truncateField(commit.author)}`;
  if (!signature) return [author];
  const attribution = `${signer === undefined ? "by " : ""}${truncateField(describeAttribution(signature, signer))}`;
  // A signature says who made a decision, and not who removed it.
  if (change === "removed") return [author, `was ${attribution}`];
  if (signer !== undefined) return [attribution];
  const invalidState = signature.signed ? "invalid signature" : "unsigned";
  return [keyFingerprint ? `signed with the unlisted key ${keyFingerprint}` : invalidState, author, attribution];
}

export function renderRecordChanges(changes: readonly RecordChange[], colorize: Colorize): string {
  return joinLines(changes.map((change) => colorize(change.widens ? "yellow" : "dim", `  ${describeChange(change)}`)));
}
