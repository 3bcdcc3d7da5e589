import { getAccountName } from "../storage/machine.ts";
import type { Attribution } from "../trust/entry.ts";
import { SkilltrustError } from "../util/errors.ts";
import { maskSecrets } from "../util/mask.ts";

/** Who decides, why, and until when. */
export interface AttributionOptions {
  /** The account's name by default. It is a claim, which proves no identity. */
  readonly by?: string;
  readonly reason?: string;
  /** A date (`2027-06-30`, from its start in UTC), a time in ISO 8601, or a number of days (`90d`). */
  readonly expires?: string;
}

export interface SigningOptions {
  /** Sign the decision with the SSH key that git signs with. */
  readonly sign?: boolean;
  /** Replaces git's `user.signingkey`. */
  readonly signingKey?: string;
}

const MILLISECONDS_PER_DAY = 24 * 60 * 60 * 1000;
// Compared without case, spaces or punctuation. Nothing is left of `…`, `...`, `-` or a blank.
const PLACEHOLDER_WORDS = /^(?:todo|tbd|fixme|na|none|x{3,}|text|why|(?:your)?reason(?:here)?)?$/;

/** Whether `reason` is blank, or is a placeholder that was copied from a suggested command. */
export function isPlaceholderReason(reason: string): boolean {
  const words = reason.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  return PLACEHOLDER_WORDS.test(words) || /^<[^<>]*>$/.test(reason.trim());
}

export function createAttribution({ by, reason, expires }: AttributionOptions, now: Date): Attribution {
  if (reason !== undefined && isPlaceholderReason(reason)) {
    const problem = reason.trim() ? `"${reason}" is a placeholder` : "is blank";
    throw new SkilltrustError("reason-needed", `the reason ${problem}`, {
      hint: "Give --reason a sentence that explains the decision to whoever reads the record.",
    });
  }
  return {
    by: by?.trim() || getAccountName(),
    at: now.toISOString(),
    reason: reason && maskSecrets(reason.trim()),
    expires: expires === undefined ? undefined : parseExpiry(expires, now),
  };
}

function parseExpiry(input: string, now: Date): string {
  const days = /^(\d{1,5})d$/.exec(input)?.[1];
  const datePart = /^\d{4}-\d\d-\d\d(?=$|T)/.exec(input)?.[0];
  // Date rolls 30 February over into March, so the day has to survive a round trip.
  const isValidDate = datePart !== undefined && new Date(datePart).toJSON()?.startsWith(datePart);
  const time =
    days === undefined ? (isValidDate ? Date.parse(input) : NaN) : now.getTime() + Number(days) * MILLISECONDS_PER_DAY;
  if (!(time > now.getTime())) {
    throw new SkilltrustError("bad-expiry", `"${input}" is not a time in the future`, {
      hint: "Give a date as YYYY-MM-DD, or a number of days such as 90d.",
    });
  }
  return new Date(time).toISOString();
}
