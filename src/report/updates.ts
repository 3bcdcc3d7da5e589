/** The document and the text of `update --check`. */
import type { Source } from "../trust/entry.ts";
import { escapeLine } from "../util/escape.ts";
import { formatCount } from "../util/text.ts";
import type { Colorize } from "./color.ts";
import { joinLines } from "./text.ts";

export interface CheckedSkill {
  readonly name: string;
  readonly destination: string;
  readonly status: "outdated" | "up-to-date" | "pinned" | "no-source" | "denied" | "failed";
  /** The source of the installed version, and what recorded it. */
  readonly source: (Source & { readonly from: string }) | null;
  /** What the source holds now. Null when it was not fetched. */
  readonly latest: (Source & { readonly hash: string | null }) | null;
  /** Files that the source did not give. An update retains them. */
  readonly localFiles: readonly string[];
  /** Files of the source that were edited or deleted. An update replaces them. */
  readonly editedFiles: readonly string[];
  readonly error?: { readonly code?: string; readonly message: string };
}

const COMMIT_PREFIX_LENGTH = 7;
const STATUS_LABELS = {
  outdated: "outdated",
  "up-to-date": "up to date",
  pinned: "pinned",
  "no-source": "with no known source",
  denied: "denied by a policy",
  failed: "not checked",
} as const;

/** Lists the outdated skills by source, and counts the others. Copies with one name, source and status count once. */
export function renderUpdateCheck(checked: readonly CheckedSkill[], updateCommand: string, colorize: Colorize): string {
  if (checked.length === 0) return "No skill is installed outside a plugin.";
  const getKey = ({ name, source, status }: CheckedSkill): string => JSON.stringify([name, source?.url, status]);
  const skills = [...new Map(checked.map((skill) => [getKey(skill), skill])).values()];
  const byStatus = Map.groupBy(skills, ({ status }) => status);
  const counts = Object.entries(STATUS_LABELS).flatMap(([status, label]) => {
    const count = byStatus.get(status as CheckedSkill["status"])?.length ?? 0;
    return count > 0 ? `${count} ${label}` : [];
  });
  const outdated = Map.groupBy(byStatus.get("outdated") ?? [], ({ latest }) => latest?.url ?? "");
  const failed = Map.groupBy(
    [...(byStatus.get("denied") ?? []), ...(byStatus.get("failed") ?? [])],
    ({ error }) => error?.message ?? "",
  );
  return joinLines([
    colorize("bold", `${formatCount(skills.length, "skill")}: ${counts.join(", ")}.`),
    ...[...outdated].flatMap(([url, group]) => {
      const nameWidth = Math.max(...group.map(({ name }) => name.length));
      return [escapeLine(url), ...group.map((skill) => renderOutdated(skill, nameWidth))];
    }),
    ...[...failed].map(([message, group]) =>
      colorize("yellow", escapeLine(`Not checked: ${group.map(({ name }) => name).join(", ")}: ${message}`)),
    ),
    outdated.size > 0 && `To see the changes in a plan: ${updateCommand}`,
  ]);
}

function renderOutdated({ name, source, latest, editedFiles }: CheckedSkill, nameWidth: number): string {
  const [from, to] = [source, latest].map((version) => version?.commit?.slice(0, COMMIT_PREFIX_LENGTH));
  const facts = [
    to !== undefined && `${from ?? "unknown"} -> ${to}`,
    source?.path !== undefined && source.path !== latest?.path && `moved to ${latest?.path ?? "."}`,
    editedFiles.length > 0 && `${formatCount(editedFiles.length, "file")} edited locally`,
  ].filter(Boolean);
  return `  ${escapeLine(`${name.padEnd(nameWidth)}  ${facts.join("; ")}`)}`.trimEnd();
}
