import { LIMITS } from "../util/limits.ts";
import { getLineNumber } from "../util/lines.ts";
import { isFields, type Fields } from "./fields.ts";
import { splitFrontmatter, type FrontmatterBlock } from "./frontmatter-block.ts";
import { parseMapping, type YamlError } from "./yaml.ts";

export { isFields, type Fields };

export type FrontmatterErrorKind = YamlError["kind"] | "unquoted-colon" | "unindented-line" | "unclosed" | "misplaced";

export interface Frontmatter extends FrontmatterBlock {
  /** `invalid` is a syntax error, and agents still load the skill. `too-complex` would exhaust a parser, so it went unread. */
  readonly status: "parsed" | "absent" | "invalid" | "too-complex";
  /** For `invalid` YAML, as much as can be recovered, since some agents retry or read it line by line. */
  readonly fields: Fields;
  readonly problem?: string;
  readonly fault?: FrontmatterErrorKind;
  /** The line of the file, from 1, that has the fault. */
  readonly faultLine?: number;
}

export function parseFrontmatter(text: string): Frontmatter {
  const block = splitFrontmatter(text);
  const { yaml } = block;
  if (yaml === undefined) return { ...block, ...readUnfencedBlock(text) };

  const { fields, fault } = parseBounded(yaml);
  if (!fault) return { ...block, status: "parsed", fields: fields ?? {} };
  const failed = { ...block, problem: fault.message, faultLine: getLineNumber(yaml, fault.offset) + 1 };
  if (fault.kind === "too-complex")
    return { ...failed, status: "too-complex", fault: fault.kind, fields: parseFieldsByLine(yaml) };
  return { ...failed, status: "invalid", fault: fault.kind, ...(fields ? { fields } : repairYaml(yaml)) };
}

function parseBounded(yaml: string): ReturnType<typeof parseMapping> {
  if (yaml.length <= LIMITS.frontmatterCharacters) return parseMapping(yaml);
  return {
    fault: { kind: "too-complex", message: `it is longer than ${LIMITS.frontmatterCharacters} characters`, offset: 0 },
  };
}

const UNFENCED_OPENING = /^\s{0,256}---[^\r\n]{0,16}[\r\n]\s{0,256}(?=["'#{]|[\w-]{1,64}:)/;

/** Claude Code closes the block at any three dashes, so fields that are not properly fenced can still take effect. */
function readUnfencedBlock(text: string): Omit<Frontmatter, keyof FrontmatterBlock> {
  const opening = UNFENCED_OPENING.exec(text)?.[0];
  const rest = opening === undefined ? "" : text.slice(opening.length).replace(/\r\n?/g, "\n");
  const yaml = rest.split(rest.includes("---") ? "---" : "\n\n", 1)[0] ?? "";
  const parsed = yaml === "" ? undefined : parseBounded(yaml);
  const tooComplex = parsed?.fault?.kind === "too-complex";
  const fields = parsed?.fields ?? (tooComplex || !parsed ? parseFieldsByLine(yaml) : repairYaml(yaml).fields);
  if (Object.keys(fields).length === 0) return { status: "absent", fields: {} };

  const unfenced = { status: tooComplex ? "too-complex" : "invalid", fields, faultLine: 1 } as const;
  if (/^---[ \t]*\r?\n/.test(text)) return { ...unfenced, fault: "unclosed", problem: "no line of --- closes it" };
  const problem = /\r(?!\n)/.test(opening ?? "") ? "its lines end in a bare CR" : "line 1 must be --- and nothing else";
  return { ...unfenced, fault: "misplaced", problem };
}

/** A top-level key with all the lines up to the next. */
interface Section {
  readonly source: string;
  readonly key: string | undefined;
  /** What follows the key's colon, on the first line. */
  readonly value: string;
  readonly rest: readonly string[];
}

function splitSections(yaml: string): Section[] {
  return yaml.split(/\n(?=[\w-]{1,64}:)/).map((source) => {
    const [first = "", ...rest] = source.split("\n");
    const key = /^[\w-]{1,64}(?=:)/.exec(first)?.[0];
    return { source, key, value: first.slice((key?.length ?? 0) + 1).trim(), rest };
  });
}

const MAX_REPAIRED_SECTIONS = 100;

/** Quotes the values that break the YAML and parses it again, so that one syntax error hides no other field. */
function repairYaml(yaml: string): { fields: Fields; fault?: FrontmatterErrorKind } {
  const sections = splitSections(yaml);
  if (sections.length > MAX_REPAIRED_SECTIONS) return { fields: parseFieldsByLine(yaml) };
  // An alias is unresolved only because its anchor is in another section.
  const broken = sections.filter(({ source }) => /^(?!Unresolved)./.test(parseMapping(source).fault?.message ?? ""));
  const lines = sections.map((section) => {
    if (!broken.includes(section)) return section.source;
    return section.key === undefined ? "" : `${section.key}: ${JSON.stringify(parseValueByLine(section))}`;
  });
  const { fields, fault } = parseMapping(lines.join("\n"));
  if (!fields) return { fields: parseFieldsByLine(yaml) };
  if (broken.some(hasUnindentedLine)) return { fields, fault: "unindented-line" };
  return !fault && broken.length > 0 && broken.every(hasUnquotedColon)
    ? { fields, fault: "unquoted-colon" }
    : { fields };
}

function hasUnindentedLine({ key, value, rest }: Section): boolean {
  return key !== undefined && /^[^[{]/.test(value) && rest.some((line) => /^[^\s#]/.test(line));
}

function hasUnquotedColon({ key, value, rest }: Section): boolean {
  const plain = key !== undefined && /^[^"'[{|>&*!#]/.test(value);
  // Folding an over-indented `disable-model-invocation: true` into the value above it would be no repair.
  const swallowsKey = rest.some((line) => /^\s+[a-z][\w-]{0,63}:\s/.test(line));
  return plain && !swallowsKey && [value, ...rest].some((line) => /:(?:\s|$)/.test(line));
}

function parseFieldsByLine(yaml: string): Fields {
  return Object.fromEntries(
    splitSections(yaml).flatMap((section) => (section.key ? [[section.key, parseValueByLine(section)]] : [])),
  );
}

function parseValueByLine({ key, value, rest }: Section): string | string[] {
  // As `parsePlainName` reads it.
  if (key === "name" && /^["']?\w/.test(value)) return unquote(value);
  const lines = rest.map((line) => line.trim()).filter((line) => line !== "" && !line.startsWith("#"));
  const items = lines.filter((line) => line.startsWith("- ")).map((line) => unquote(line.slice(2)));
  if (value === "" && items.length > 0) return items;
  return unquote([/^[>|][+-]?$/.test(value) ? "" : value, ...lines].join(" ").trim());
}

function unquote(value: string): string {
  return /^(["']).*\1$/.test(value) ? value.slice(1, -1) : value;
}
