/** Ordering and formatting shared by the scan report formats. */
import type { Finding } from "../skill/assessment.ts";
import type { ScanReport, SkillReport } from "../trust/scan-report.ts";
import { escapeLine } from "../util/escape.ts";
import { getLabel, LABELS } from "./summary.ts";

/** Sorts failing skills first, then other untrusted skills, each group by label, most severe first. */
export function sortBySeverity({ skills }: ScanReport): SkillReport[] {
  return skills.toSorted(
    (a, b) =>
      Number(a.passed) - Number(b.passed) ||
      Number(a.trusted) - Number(b.trusted) ||
      LABELS.indexOf(getLabel(a)) - LABELS.indexOf(getLabel(b)),
  );
}

export function formatFindingLocation({ file, line }: Pick<Finding, "file" | "line">): string {
  return escapeLine(line === null ? file : `${file}:${line}`);
}

/** Lists the parts of a skill that were not assessed and that do not affect its verdict. */
export function listUnassessed({
  notInterpreted,
  notAssessed,
}: Pick<SkillReport, "notInterpreted" | "notAssessed">): string[] {
  return [...notInterpreted.map(({ file, reason }) => `${file}: ${reason}`), ...notAssessed];
}

export const SUMMARY_LABEL = "The model's summary (untrusted text)";
