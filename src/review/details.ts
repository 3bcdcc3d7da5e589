/** What `review` and `diff` show of one scanned skill. */
import { findWriteObstacle } from "../install/transaction.ts";
import { openRecords, type RecordOptions } from "../load/records.ts";
import { rereadContent } from "../scan/reread.ts";
import type { ScanResult } from "../scan/result.ts";
import type { SkillContent } from "../skill/content.ts";
import { BUILTIN_ENGINE } from "../skill/rules-version.ts";
import type { Environment } from "../storage/environment.ts";
import { decide, type Decision } from "../trust/decide.ts";
import type { ReviewDetails } from "../trust/review.ts";
import { compareSkills, type CompareOptions } from "./compare.ts";
import { findEarlierVersion, findReviewedFindings, openHistory } from "./last-trusted.ts";

export interface Review extends ReviewDetails {
  readonly result: ScanResult;
  /** The bytes that were scanned, and the only ones that a vouch applies to. */
  readonly content: SkillContent;
  readonly earlier: SkillContent | undefined;
  /** The earlier version, if it is whole and would be trusted today. */
  readonly restorable: SkillContent | undefined;
}

/** `result` is from a scan that was not recorded. Throws `skill-changed` if the skill has changed since that scan. */
export async function loadReview(
  environment: Environment,
  result: ScanResult,
  options: RecordOptions & Pick<CompareOptions, "everyFile"> = {},
): Promise<Review> {
  const { report, location } = result;
  const content = rereadContent(result);
  const earlier = findEarlierVersion(openHistory(environment), location, content);
  const readers = openRecords(environment, options)(location);
  const getStatus = ({ hash }: SkillContent, identity = location.identity): Decision["status"] =>
    decide({ hash, identity }, readers, new Date()).status;
  const isTrustUnrecorded = report.trusted && getStatus(content) !== "trusted";
  const unrecordedReason =
    report.code === "cleared" ? "no known pattern matched" : "the next scan carries its vouch over";
  const compareOptions = { everyFile: options.everyFile, assessment: result.assessments[BUILTIN_ENGINE] };
  return {
    result,
    content,
    earlier,
    skill: isTrustUnrecorded
      ? {
          ...report,
          trusted: false,
          status: "untrusted",
          code: "not-scanned",
          reason: `${unrecordedReason}, but these bytes are not in the record`,
        }
      : report,
    diff: earlier && (await compareSkills(earlier, content, compareOptions)),
    carryObstacle: result.carryObstacle,
    // Without the identity, since a block on the skill says nothing of its older bytes.
    isEarlierBlocked: earlier !== undefined && getStatus(earlier, "") === "blocked",
    reviewed: earlier ? findReviewedFindings(report.findings, earlier, content, readers) : new Map(),
    restorable: earlier && !findWriteObstacle(earlier) && getStatus(earlier) === "trusted" ? earlier : undefined,
  };
}
