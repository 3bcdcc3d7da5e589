import type { Frontmatter } from "../skill/frontmatter.ts";
import { getLineNumber } from "../util/lines.ts";

export interface Issue {
  /** Stable, for programs. */
  readonly code: string;
  /** May quote the skill, so a renderer has to escape it. */
  readonly message: string;
  /** 1-based. Null when the issue applies to the whole file. */
  readonly line: number | null;
}

/** The source of the fallback name for a skill that declares none. */
export interface FileLocation {
  /** The directory of a `SKILL.md`, or a flat file's name without `.md`. Undefined for pasted text. */
  readonly name: string | undefined;
  readonly flat: boolean;
}

/** The directory that holds a `SKILL.md`. Paths are relative to it, with `/` separators. */
export interface SkillDirectory {
  readonly files: readonly { readonly path: string; readonly size: number }[];
  /** Decides on a path that is not in `files`. Without it, `files` is complete and `../` paths are not checked. */
  readonly exists?: (path: string) => boolean;
}

export function createIssue({ yaml = "" }: Frontmatter, key: string, code: string, message: string): Issue {
  const offset = `\n${yaml}`.indexOf(`\n${key}:`);
  return { code, message, line: offset === -1 ? null : getLineNumber(yaml, offset) + 1 };
}

/** Returns "a", "a and b" or "a, b and c". `Intl.ListFormat` would add milliseconds to start-up. */
export function formatList(names: readonly string[]): string {
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : names.join("");
}

export function quoteText(text: string): string {
  return `"${text.length > 80 ? `${text.slice(0, 79)}…` : text}"`;
}

/** The specification counts code points. */
export function countCodePoints(text: string): number {
  return text.length - (text.match(/[\u{10000}-\u{10FFFF}]/gu)?.length ?? 0);
}
