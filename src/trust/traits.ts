/**
 * What a blocked skill has in common with a renamed or edited copy of it. A trait is `<kind>:<digest>`, so the record
 * holds none of the skill's text. A skill that shares one is not blocked, since names are not unique: it needs a vouch.
 */
import { splitFrontmatter } from "../skill/frontmatter-block.ts";
import type { Sha256 } from "../util/sha256.ts";
import type { Entry, Source } from "./entry.ts";

/** From the strongest evidence to the weakest. */
export const TRAIT_LABELS = { "skill-file": "SKILL.md", source: "source", name: "declared name" } as const;

export type TraitKind = keyof typeof TRAIT_LABELS;
export type Trait = `${TraitKind}:${string}`;

type SourceAddress = Pick<Source, "url" | "path">;

// Not the YAML parser, which a hook cannot afford. An author who hides the name from this could as well change it.
const NAME_LINES = /^[ \t]{0,8}["']?name["']?[ \t]{0,8}:(?:[ \t]{1,8}[>|][+-]?)?\s{1,64}([^\s#][^\r\n#]{0,255})/gm;

/** The value of each least indented `name` key, without its quotes. Parsers differ on which duplicate wins. */
export function listDeclaredNames(entryText: string): string[] {
  const lines = [...(splitFrontmatter(entryText).yaml ?? "").matchAll(NAME_LINES)];
  const minIndent = lines.reduce((min, [line]) => Math.min(min, line.search(/\S/)), Infinity);
  return lines.flatMap(([line, name = ""]) =>
    line.search(/\S/) === minIndent ? name.trim().replace(/^["']|["']$/g, "") : [],
  );
}

export function computeTraits(entryText: string, sources: readonly SourceAddress[], sha256: Sha256): Trait[] {
  return digestTraits(sha256, [
    // Line endings and spacing do not make another file.
    ["skill-file", entryText.replace(/\s+/g, "")],
    ...sources.map((source): [TraitKind, string] => ["source", normalizeSource(source)]),
    ["name", normalizeName(listDeclaredNames(entryText)[0] ?? "")],
  ]);
}

/** A block that stores no traits still has the skill's name, after any `plugin:` prefix, and may have its source. */
export function getBlockTraits({ traits, name, source }: Entry, sha256: Sha256): readonly string[] {
  return (
    traits ??
    digestTraits(sha256, [
      ["source", source ? normalizeSource(source) : ""],
      ["name", normalizeName(name.slice(name.lastIndexOf(":") + 1))],
    ])
  );
}

export function getTraitKind(trait: Trait): TraitKind {
  return trait.slice(0, trait.indexOf(":")) as TraitKind;
}

function digestTraits(sha256: Sha256, values: readonly [TraitKind, string][]): Trait[] {
  const present = values.filter(([, value]) => value !== "");
  return [...new Set(present.map(([kind, value]): Trait => `${kind}:${sha256(value).slice(0, 32)}`))];
}

function normalizeName(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/["'\s\p{Cf}]/gu, "");
}

/** The same for every ref, protocol and login. Empty for a relative path, which means nothing elsewhere. */
function normalizeSource({ url, path = "" }: SourceAddress): string {
  if (!/^\/|:/.test(url)) return "";
  const repository = url
    .toLowerCase()
    .replace(/^(?:[a-z+]{1,16}:\/\/)?(?:[^/@]{1,256}@)?(?:www\.)?/, "")
    .replace(/(?:\.git)?\/?$/, "");
  return `${repository}/${path}`
    .split(/[:/\\]/)
    .filter((segment) => segment !== "" && segment !== ".")
    .join("/");
}
