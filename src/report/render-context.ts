import type { SkillContent } from "../skill/content.ts";
import type { SkillReport } from "../trust/scan-report.ts";
import type { ScanTextOptions } from "./scan-text.ts";

/** The inputs of a renderer other than the report. */
export interface RenderContext extends ScanTextOptions {
  /** The working directory relative to the repository root, with `/` separators. It is `.` outside a repository. */
  readonly cwdInRepository: string;
  /** Markdown to insert between the headline and the scan results. */
  readonly markdownPreface?: string;
  /** Reads the skill again, for context lines. Returns undefined if its hash differs from the scanned one. */
  readContent(skill: SkillReport): SkillContent | undefined;
}
