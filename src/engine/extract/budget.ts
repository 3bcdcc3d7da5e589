import { SkilltrustError } from "../../util/errors.ts";
import { MIB } from "../../util/limits.ts";
import { formatCount } from "../../util/text.ts";

/** For all the archives of one skill together, however they nest. docs/reports.md states them. */
export const ARCHIVE_LIMITS = { bytes: 64 * MIB, members: 5_000, depth: 4 } as const;

export interface ArchiveLimits {
  /** Unpacked bytes. */
  readonly bytes: number;
  /** Files, directories and links. */
  readonly members: number;
}

/** What unpacking may still cost. Archives that share one cannot multiply it by nesting. */
export class Budget {
  readonly #limits: ArchiveLimits;
  #bytes = 0;
  #members = 0;

  constructor(limits: ArchiveLimits = ARCHIVE_LIMITS) {
    this.#limits = limits;
  }

  spendBytes(amount: number): void {
    this.#bytes += amount;
    if (this.#bytes > this.#limits.bytes) throw createLimitError(`${Math.ceil(this.#limits.bytes / MIB)} MiB`);
  }

  spendMember(): void {
    if (++this.#members > this.#limits.members) throw createLimitError(formatCount(this.#limits.members, "member"));
  }
}

function createLimitError(limit: string): SkilltrustError {
  return new SkilltrustError("archive-too-large", `the archive unpacks to more than the limit of ${limit}`, {
    hint: "Ship the files unpacked, or leave out those that the skill does not need.",
  });
}
