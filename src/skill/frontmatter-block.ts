import { getLineNumber } from "../util/lines.ts";

export interface FrontmatterBlock {
  /** Undefined when line 1 is not `---`, or when no later line closes it. */
  readonly yaml: string | undefined;
  readonly body: string;
  /** The line of the file, from 1, on which the body starts. */
  readonly bodyLine: number;
}

const OPENING = /^---[ \t]*\r?\n/;
const CLOSING = /\n---[ \t]*(?:\r?\n|$)/;

export function splitFrontmatter(text: string): FrontmatterBlock {
  const opening = OPENING.exec(text);
  const closing = opening && CLOSING.exec(text);
  if (!closing) return { yaml: undefined, body: text, bodyLine: 1 };
  const yaml = text.slice(opening[0].length, closing.index + 1);
  return { yaml, body: text.slice(closing.index + closing[0].length), bodyLine: getLineNumber(yaml, yaml.length) + 2 };
}

const NAME_LINE = /^name:[ \t]+(["']?)([A-Za-z][\w.-]{0,127})\1[ \t]*\r?\n(?!\s)/m;

/**
 * The declared name, when it is the first key and is spelt so plainly that every parser reads it alike. Otherwise
 * undefined, and the caller asks `readMetadata`. Listing thousands of skills, or answering a hook, cannot afford YAML.
 */
export function parsePlainName(text: string): string | undefined {
  const { yaml } = splitFrontmatter(text);
  const match = yaml === undefined ? null : NAME_LINE.exec(yaml);
  if (!match || match.index !== 0 || /^(?:true|false|null)$/i.test(match[2] ?? "")) return undefined;
  // A second `name` key, however it is spelt, wins in parsers that allow duplicates.
  return /^(?:name\b|["'?*&!<{[])/m.test(match.input.slice(match[0].length)) ? undefined : match[2];
}
