/** Selects skills of a source by name or by directory. */
import { basename, posix } from "node:path";
import { parseDeclaredName } from "../skill/declared-name.ts";
import { SkilltrustError } from "../util/errors.ts";
import type { SourceSpec } from "./source.ts";

export interface SkillSelection {
  /** Only these skills, each by its name or by its directory in the source. */
  readonly only?: readonly string[];
  /** A name in `only` that matches no skill is not an error. */
  readonly ignoreUnknown?: boolean;
  /** Only the skills in exactly these directories of the source. A directory without a skill is omitted. */
  readonly exactPaths?: readonly string[];
}

export interface SourcePath {
  /** Relative to the source's root. */
  readonly path: string;
}

/** Matches directory names first, since declared names require reading every SKILL.md. */
export async function selectSkills<Skill extends SourcePath>(
  spec: SourceSpec,
  found: readonly Skill[],
  { only = [], ignoreUnknown, exactPaths }: SkillSelection,
  readEntryTexts: () => string[] | Promise<string[]>,
): Promise<readonly Skill[]> {
  if (exactPaths) return found.filter(({ path }) => exactPaths.includes(path));
  if (found.length === 0 && !ignoreUnknown) {
    throw new SkilltrustError("no-skills", `no skill found in ${spec.path ? `${spec.path} of ` : ""}${spec.url}`, {
      hint: "Name a source that holds a SKILL.md, at its top or in any directory.",
    });
  }
  if (only.length === 0) return found;
  let declaredNames: (string | undefined)[] | undefined;
  const selected = new Set<Skill>();
  for (const query of only.map((name) => name.normalize("NFC"))) {
    let matches = found.filter(({ path }) => (path || ".") === query || getSourceDirectoryName(spec, path) === query);
    if (matches.length === 0) {
      declaredNames ??= await Promise.all((await readEntryTexts()).map(parseDeclaredName));
      matches = found.filter((_, index) => declaredNames?.[index] === query);
    }
    if (matches.length === 0 && !ignoreUnknown) {
      const names = found.slice(0, 30).map(({ path }) => getSourceDirectoryName(spec, path));
      throw new SkilltrustError("unknown-skill", `${spec.url} holds no skill named ${query}`, {
        hint: `It holds: ${names.join(", ")}${found.length > names.length ? ", …" : ""}`,
      });
    }
    for (const match of matches) selected.add(match);
  }
  return [...selected];
}

export function getSourceDirectoryName({ kind, url }: SourceSpec, path: string): string {
  if (path) return posix.basename(path);
  if (kind === "directory") return basename(url);
  const lastSegment = url.split(/[/\\:]/).findLast((part) => part !== "" && part !== ".git") ?? "";
  return lastSegment.replace(/\.(?:git|zip|skill|tgz|tar|tar\.gz)$/i, "");
}
