import type { Verification } from "../trust/verification.ts";
import { escapeLine } from "../util/escape.ts";
import { formatCount } from "../util/text.ts";
import type { Colorize } from "./color.ts";
import { renderCodeSpan } from "./markdown.ts";
import { describeChange, renderRecordChanges } from "./record-changes.ts";
import { joinLines, joinParagraphs } from "./text.ts";

/** Renders the text that follows the scan report. */
export function renderVerification(
  { skills, passed, record, hasRecord, base }: Verification,
  colorize: Colorize,
): string {
  const failedCount = skills.filter((skill) => !skill.passed).length;
  const outcome = passed
    ? `Verified: ${escapeLine(record)} trusts every skill here.`
    : `Failed: ${escapeLine(record)} does not trust ${formatCount(failedCount, "skill")}.`;
  return joinParagraphs([
    (base &&
      joinLines([
        `${formatCount(base.changes.length, "decision")} changed since ${escapeLine(base.ref)}${base.changes.length > 0 ? ":" : "."}`,
        renderRecordChanges(base.changes, colorize),
      ])) ||
      undefined,
    joinLines([
      colorize(passed ? "green" : "red", skills.length === 0 ? "Verified: there are no skills here." : outcome),
      !passed && !hasRecord && "There is no such record. To make one: skilltrust team init",
    ]),
  ]);
}

/** Renders the record changes since the base ref, which a reviewer must see even when verification passes. */
export function renderBaseMarkdown({ base }: Verification): string {
  if (!base) return "";
  const renderSection = (title: string, widens: boolean): string | false => {
    const changes = base.changes.filter((change) => change.widens === widens);
    return (
      changes.length > 0 &&
      `### ${title}\n\n${joinLines(changes.map((change) => `- ${renderCodeSpan(describeChange(change))}`))}`
    );
  };
  return joinParagraphs([
    `**${formatCount(base.changes.length, "decision")} changed since ${renderCodeSpan(base.ref)}**`,
    renderSection("These widen trust, so someone besides their author should read them", true),
    renderSection("These narrow it", false),
    "### Scan results",
  ]);
}

/** Renders GitHub workflow commands that annotate the record file in a pull request. */
export function renderAnnotations({ base }: Verification, recordInRepository: string): string {
  const escapeData = (text: string): string => escapeLine(text).replaceAll("%", "%25");
  const file = escapeData(recordInRepository).replaceAll(":", "%3A").replaceAll(",", "%2C");
  return joinLines(
    (base?.changes ?? [])
      .filter(({ widens }) => widens)
      .map((change) => `::warning file=${file},title=This change widens trust::${escapeData(describeChange(change))}`),
  );
}
