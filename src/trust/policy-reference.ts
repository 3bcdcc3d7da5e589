export type PolicyEntry =
  | `deny.${"names" | "hashes" | "sources" | "hosts"}`
  | "allow.sources"
  | "require.engines"
  | "require.signers"
  | "rules.packs"
  | "rules.overrides"
  | "shared";

/** The part of a policy that decided a skill. */
export interface PolicyReference {
  readonly file: string;
  /** Absent when the policy is damaged. */
  readonly entry?: PolicyEntry;
  /** The item of that entry: a pattern, a hash, an engine or a rule id. */
  readonly pattern?: string;
  /** The entry names other bytes, of which this skill is an edit or a copy. */
  readonly isDerived?: true;
}

export function formatPolicyEntry({ entry, pattern }: PolicyReference): string {
  return pattern === undefined ? `${entry}` : `${entry}: ${pattern}`;
}
