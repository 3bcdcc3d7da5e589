/**
 * A passive file is neither an instruction nor a script: it is a document, data or an image that the rest of the skill
 * does not refer to, except as the target of a write. An output file is passive, and so is a README that nothing names.
 */
import { decodeText } from "../util/decode.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { findEntryFile, type SkillContent, type SkillFile } from "./content.ts";

const PASSIVE_TYPE =
  /\.(?:md|txt|log|jsonl?|csv|tsv|html|svg|png|jpe?g|gif|webp|pdf|docx|xlsx|pptx)$|(?:^|\/)licen[cs]e$/;
/** Agents and tools open these by convention, without a reference. */
const CONVENTIONAL_DIRECTORY =
  /(?:^|\/)(?:\.|(?:references?|scripts|assets|agents|commands|hooks|output-styles|monitors|rules|bin|node_modules)\/)/;
const CONVENTIONAL_NAME =
  /^(?:(?:skill|claude|agents|gemini|soul|heartbeat)(?:\.local)?\.md|(?:requirements|constraints|cmakelists).{0,40}\.txt)$|(?:package|lock|config|settings|plugin|extension|manifest|hooks|mcp|deno|composer|opencode).{0,40}\.json$/;

/** A plugin is often a whole repository, whose tests and release scripts name these without leading an agent to them. */
const PROJECT_DOCUMENT = /^(?:readme|change|release|contributing)[\w-]{0,40}\.md$/i;
const PLUGIN_ENTRY_DIRECTORY = /^(?:agents|commands|output-styles|hooks|bin)\//;

const PATH_SEGMENT = /[\p{L}\p{N}_.*$%-]+(?:["'`/\\]|\]\])?/gu;
const DIRECTORY_END = /(?:["'`/\\]|\]\])$/;
/** Chinese and Japanese put no space after a name. */
const EXTENSION_BEFORE_TEXT = /\.[a-z]{2,5}(?=\P{ASCII})/gu;
const MAX_NAME_LENGTH = 255;

/** Each pattern captures the text before a path that is written to, and matches that path too. */
const CODE_WRITE_TARGETS = [
  /(\S >>? ?| (?:-o|--out(?:put)?)[ =]|\btee (?:-a )?)\S{1,200}/g,
  /(\b(?:(?:write|append)file(?:sync)?\(|to_csv\(|savefig\(|out(?:put)?(?:_?(?:file|path|dir))? ?=)[^\n"'`]{0,60})["'`][^\n"'`]{1,200}/g,
  /(\bopen\([^\n"']{0,60})["'][^\n"']{1,200}(?=["']\)?, ?["'][wa]b?["'])/g,
];
const PROSE_WRITE_TARGET =
  /(\b(?:writ|sav|append|stor|export|output|dump)[a-z]{0,4}\b[^\n.,;:]{0,80}?(?<!according|refer|adhere|conform|similar|stick|\bgo) (?:to|into) )\S{1,200}/g;

/**
 * Returns the paths of the passive files. A file that a referenced document refers to is referenced too. With
 * `isStrict`, only code can declare a write target, since "write the reply to guide.md's rules" reads like one.
 */
export function listPassivePaths(content: SkillContent, { isStrict = false } = {}): Set<string> {
  const writeTargets = isStrict ? CODE_WRITE_TARGETS : [PROSE_WRITE_TARGET, ...CODE_WRITE_TARGETS];
  const entryFile = findEntryFile(content);
  const passive = new Set(content.files.filter((file) => file !== entryFile && hasPassivePath(file)));
  const filesByKey = new Map<string, SkillFile[]>();
  for (const file of passive) for (const key of listKeys(file)) filesByKey.getOrInsert(key, []).push(file);

  const referrers = content.files.filter((file) => !passive.has(file));
  for (const referrer of referrers) {
    if (passive.size === 0) break;
    const isDeveloperReferrer = content.kind === "plugin" && !PLUGIN_ENTRY_DIRECTORY.test(referrer.path);
    const isIgnored = ({ path }: SkillFile): boolean => isDeveloperReferrer && PROJECT_DOCUMENT.test(path);
    for (const reference of listReferences(referrer, writeTargets)) {
      const files = filesByKey.get(reference);
      if (!files) continue;
      for (const file of files) if (!isIgnored(file) && passive.delete(file)) referrers.push(file);
      filesByKey.set(reference, files.filter(isIgnored));
    }
  }
  return new Set(passive.values().map(({ path }) => path));
}

function hasPassivePath({ path, bytes, outside }: SkillFile): boolean {
  const lowerPath = path.toLowerCase();
  const hasShebang = bytes?.[0] === 0x23 && bytes[1] === 0x21;
  const isConventional =
    CONVENTIONAL_DIRECTORY.test(lowerPath) || CONVENTIONAL_NAME.test(lowerPath.slice(lowerPath.lastIndexOf("/") + 1));
  return !outside && !hasShebang && !isConventional && PASSIVE_TYPE.test(lowerPath);
}

/** The references that can lead to `file`: its name, a glob for its extension, or one of its directories. */
function listKeys({ path }: SkillFile): string[] {
  // A name with spaces is written as several tokens, of which the last is enough.
  const segments = path
    .toLowerCase()
    .split("/")
    .map((segment) => trimToken(segment.match(PATH_SEGMENT)?.at(-1) ?? segment));
  const name = segments.pop() ?? "";
  const extensionIndex = name.lastIndexOf(".");
  // `require("./data")` finds `data.json`, and the link `[[guide]]` finds `guide.md`.
  const patterns = extensionIndex === -1 ? [] : [`*${name.slice(extensionIndex)}`, `${name.slice(0, extensionIndex)}/`];
  return [name, ...patterns, ...segments.map((directory) => `${directory}/`)];
}

/** A word before a quotation mark yields a directory reference too, as in `join(root, "templates")`. */
function* listReferences({ bytes }: SkillFile, writeTargets: readonly RegExp[]): Generator<string> {
  const lowerText = bytes ? decodeText(bytes).toLowerCase().normalize() : "";
  const text = writeTargets
    .reduce((remaining, pattern) => remaining.replace(pattern, "$1 "), lowerText)
    .replace(/(?:%[\da-f]{2})+/g, (escapes) => ignoreErrors(() => decodeURIComponent(escapes)) ?? escapes)
    .replace(EXTENSION_BEFORE_TEXT, "$& ");
  for (const token of new Set(text.match(PATH_SEGMENT))) {
    const name = trimToken(token);
    // A glob, a variable, or what is left of a placeholder such as `<language>.md`.
    if (/[*$%]|^[._-]/.test(name)) yield `*${name.slice(name.lastIndexOf("."))}`;
    // Text that has no spaces runs into the start of a name.
    const startCount = /\P{ASCII}/u.test(name) ? name.length : 1;
    for (let start = 0; start < startCount; start++) {
      yield name.slice(start);
      if (DIRECTORY_END.test(token)) yield `${name.slice(start)}/`;
    }
  }
}

/** Markdown emphasis, the end of a sentence and a separator are not part of a name. */
function trimToken(token: string): string {
  return token
    .slice(-MAX_NAME_LENGTH)
    .replace(DIRECTORY_END, "")
    .replace(/^[*_]{1,6}(?![.*_])|[*._]{1,6}$/g, "");
}
