/** `decide()` says whether a skill loads now. These checks say whether each command accepts a skill, given that decision. */
import type { Verdict } from "../skill/assessment.ts";
import { isFindingAccepted, type Decision, type DecisionCode } from "./decide.ts";
import type { Entry, ScanEntry } from "./entry.ts";

/** The decision must count the scan that gave `verdict`. */
export interface DecidedSkill extends Pick<Decision, "trusted" | "status" | "code" | "policy"> {
  /** The worst verdict of the engines that ran. */
  readonly verdict: Verdict;
}

/** `scan` and `audit`: whether the skill allows exit status 0. */
export function passesScan({ verdict, trusted, status, code }: DecidedSkill, failOnCaution: boolean): boolean {
  if (trusted) return true;
  if (status === "blocked" || code === "record-damaged" || code === "policy-not-allowed") return false;
  // The plugin's own unit is in the same report, and determines the exit status.
  return code === "plugin-untrusted" || (!failOnCaution && verdict !== "REJECT" && verdict !== "INCOMPLETE");
}

/** `verify`: whether the skill allows exit status 0. */
export function passesVerify({ trusted }: DecidedSkill): boolean {
  return trusted;
}

/**
 * `trust` and `review`. `remainingBlockers` are the open blockers that this vouch would not accept.
 * A named record may be a copy of the policy's shared one, where a vouch does count.
 */
export function findVouchObstacle(
  { code, policy }: DecidedSkill,
  openBlockers: readonly string[],
  acceptedIds: readonly string[],
  isNamedRecord = false,
): { code: DecisionCode; remainingBlockers: string[] } | undefined {
  const needsSharedVouch = code === "policy-not-allowed" || policy?.isDerived === true;
  const isRefused = needsSharedVouch
    ? !isNamedRecord
    : ["unhashable", "blocked-by-hand", "policy-denied"].includes(code);
  if (isRefused && !code.startsWith("plugin-")) return { code, remainingBlockers: [] };
  const remainingBlockers = openBlockers.filter((id) => !acceptedIds.includes(id));
  // A `REJECT` that lists no blocker has nothing to accept.
  const isRejected = remainingBlockers.length > 0 || (code === "rejected" && openBlockers.length === 0);
  return isRejected ? { code: "rejected", remainingBlockers } : undefined;
}

/**
 * `install` and `update` refuse both codes, and `rollback` only `blocked`. `entries` are the records' entries for
 * `skill`, and `nestedSkills` are the skills inside its directory. `cause` is the skill to report.
 */
export function findInstallObstacle<Skill extends DecidedSkill>(
  skill: Skill,
  entries: readonly Entry[],
  nestedSkills: readonly Skill[],
): { code: "blocked" | "needs-vouch"; cause: Skill } | undefined {
  const { verdict, trusted, status, code, policy } = skill;
  if (status === "blocked" || code === "policy-not-allowed" || (verdict === "REJECT" && !trusted))
    return { code: "blocked", cause: skill };
  // A nested skill's findings are among those of `skill`, but its block is recorded under its own hash.
  const blockedSkill = nestedSkills.find(
    (nested) => nested.code === "blocked-by-hand" || nested.code === "policy-denied",
  );
  if (blockedSkill) return { code: "blocked", cause: blockedSkill };
  if (trusted) return undefined;
  // Confirming a plan vouches for a `CAUTION` that the plan showed, and for nothing else. That vouch is unsigned.
  const canConfirm =
    verdict === "CAUTION" &&
    policy?.entry !== "require.signers" &&
    !listScans(entries).some((scan) => scan.verdict === "INCOMPLETE");
  return canConfirm ? undefined : { code: "needs-vouch", cause: skill };
}

/** `recommend`: why the skill is omitted, if it is. */
export function findRecommendObstacle(skill: DecidedSkill): "rejected" | "incomplete" | undefined {
  const { verdict, trusted, status, code } = skill;
  if (status === "blocked" || code === "policy-not-allowed") return "rejected";
  return !trusted && (verdict === "INCOMPLETE" || code === "record-damaged") ? "incomplete" : undefined;
}

/** The ids of the blockers, from every engine in `entries`, that no one has accepted. */
export function listOpenBlockers(entries: readonly Entry[], now: Date): string[] {
  const ids = new Set(listScans(entries).flatMap(({ blockers = [] }) => blockers));
  return [...ids].filter((id) => !isFindingAccepted(id, entries, now));
}

function listScans(entries: readonly Entry[]): ScanEntry[] {
  return entries.flatMap(({ scans = {} }) => Object.values(scans));
}
