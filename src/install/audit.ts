import { scanSkills, type ScanOptions } from "../scan/scan.ts";
import type { Environment } from "../storage/environment.ts";
import type { ScanReport } from "../trust/scan-report.ts";
import type { AcquiredSource } from "./acquire.ts";

/** Scans a source's skills against the records, and changes none. Each skill in the report also has its `source`. */
export async function auditSkills(
  environment: Environment,
  { skills, notes }: AcquiredSource,
  options: ScanOptions,
): Promise<ScanReport> {
  const locations = skills.map(({ location }) => location);
  const report = await scanSkills(environment, locations, { ...options, recording: "read" });
  return {
    ...report,
    skills: report.skills.map((skill, index) => ({ ...skill, source: skills[index]?.origin })),
    notAssessed: [...report.notAssessed, "whatever else the source holds"],
    warnings: [
      ...report.warnings,
      ...notes,
      ...skills.flatMap((skill) => skill.notes.map((note) => `${skill.name}: ${note}.`)),
    ],
  };
}
