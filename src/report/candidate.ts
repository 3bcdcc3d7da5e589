import type { SkillContent } from "../skill/content.ts";
import type { SkillReport } from "../trust/scan-report.ts";
import { escapeLine } from "../util/escape.ts";
import { formatCount } from "../util/text.ts";
import { joinLines, renderSkill, type TextOptions } from "./text.ts";

const MAX_FILES_SHOWN = 30;

/** Renders what a vouch covers: the findings, capabilities, files and hash of the skill. */
export function renderCandidate(skill: SkillReport, { files }: SkillContent, options: TextOptions): string {
  return joinLines([
    renderSkill(skill, { ...options, verbose: true }),
    renderCapabilities(skill),
    `  ${formatCount(files.length, "file")}:`,
    ...files
      .slice(0, MAX_FILES_SHOWN)
      .map(
        ({ path, size, outside }) =>
          `    ${escapeLine(path)}  ${options.colorize("dim", outside ? "links out of the skill" : formatCount(size, "byte"))}`,
      ),
    files.length > MAX_FILES_SHOWN && `    and ${files.length - MAX_FILES_SHOWN} more`,
    `  Hash: ${skill.hash ?? "none"}`,
  ]);
}

export function renderCapabilities({ capabilities, hosts, tools }: SkillReport): string {
  return joinLines(
    Object.entries({ Capabilities: capabilities, Hosts: hosts, "Tools granted": tools }).map(
      ([label, items]) => items.length > 0 && `  ${label}: ${escapeLine(items.join(", "))}`,
    ),
  );
}
