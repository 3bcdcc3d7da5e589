import type { SkillHash, SkillKind } from "../skill/content.ts";
import type { Shadowing } from "../skill/shadowing.ts";
import type { Decision } from "./decide.ts";
import type { Attribution, ScanEntry, Source } from "./entry.ts";

export interface RecordOrigin {
  /** `named` is one given with `--record`, and `team` is a repository's that the user has accepted. */
  readonly kind: "user" | "named" | "shared" | "team";
  readonly file: string;
}

export interface ListedSource extends Source {
  /** What says so. For `git`, the commit is the one checked out, and the files may have been edited since. */
  readonly from: "record" | "plugin" | "skills-lock" | "gh-skill" | "git";
}

/** Whether the record of the repository around the working directory counts on this machine. */
export interface TeamStatus {
  readonly record: string;
  readonly state: "accepted" | "not-accepted" | "changed";
  /** The policy has `require.signers`, so the record's signed vouches count in every `state`, and no others do. */
  readonly requiresSigners?: true;
}

/** Who vouched for a skill. */
export interface Approver {
  /** The signer when `proven`, and otherwise the name given with `--by`, which anyone can set to anything. */
  readonly name: string;
  /** The vouch has a valid signature by a key in the policy's `allowed_signers` file. */
  readonly proven: boolean;
  readonly at: string;
}

export interface ListedSkill extends Omit<Decision, "signature"> {
  readonly name: string;
  readonly path: string;
  /** Absolute, with links resolved. */
  readonly realPath: string;
  readonly hash: SkillHash | null;
  readonly kind: SkillKind;
  /** The agents that look in its directory. Empty for a skill found under a named path. */
  readonly agents: readonly string[];
  /** The vouch or the block that decided it. */
  readonly signature: Attribution | null;
  /** Null unless a vouch makes it trusted. */
  readonly approver: Approver | null;
  /** What the built-in engine found that it can do. Null, as is `hosts`, when no record holds such a scan of these bytes. */
  readonly capabilities: readonly string[] | null;
  readonly hosts: readonly string[] | null;
  /** Each engine's verdict on these bytes, with the version of its rules. */
  readonly scans: Readonly<Record<string, Omit<ScanEntry, "capabilities" | "hosts">>>;
  readonly accepted: Readonly<Record<string, Attribution>>;
  /** The ids of the cautions that a scan has found since the vouch. */
  readonly newCautions: readonly string[];
  /** The record that decided it. Null when none has anything to say. */
  readonly record: RecordOrigin | null;
  readonly source: ListedSource | null;
}

/** The document that `list --json` prints. */
export interface Listing {
  /** The host name. */
  readonly machine: string;
  readonly user: string;
  /** When the listing was made, in ISO 8601. */
  readonly time: string;
  /** The version of skilltrust. */
  readonly version: string;
  readonly skills: readonly ListedSkill[];
  readonly shadowing: readonly Shadowing[];
  readonly team: TeamStatus | null;
}
