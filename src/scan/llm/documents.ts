/** The text of a skill as the model receives it: extracted, decoded, masked, and without this machine's paths. */
import { basename, extname } from "node:path/posix";
import type { Document, Site } from "../../engine/document.ts";
import { listDocuments } from "../../engine/index.ts";
import { findEntryFile, type SkillContent, type UnscannedFile } from "../../skill/content.ts";
import { splitFrontmatter } from "../../skill/frontmatter-block.ts";
import { sha256 } from "../../storage/sha256.ts";
import { getLineNumber } from "../../util/lines.ts";
import { hasAmbiguousMask, maskSecrets } from "../../util/mask.ts";

const MAX_SKILL_CHARACTERS = 2_000_000;
const NOT_SENT = `not sent to the model: the limit is ${MAX_SKILL_CHARACTERS.toLocaleString("en-US")} characters a skill`;
// An import omits a module's extension. A Markdown file needs its own, since its stem is often a common word.
const REFERENCE_NAME = /[\p{L}\p{N}_-]+(?:\.md\b)?/gu;

export interface ReviewDocument {
  readonly path: string;
  readonly text: string;
  /** Set when `text` was decoded from this line of the file. */
  readonly decodedFromLine?: number;
}

export interface ReviewFile {
  readonly path: string;
  /** Unmasked, so it is never sent. */
  readonly sourceText: string;
  /** The file's own text, then each text that was decoded from it. */
  readonly documents: readonly ReviewDocument[];
  /** A digest of the file and its context. A model reviews each key once. */
  readonly key: string;
}

export interface ReviewInput {
  readonly content: SkillContent;
  /** The entry file is first. */
  readonly files: readonly ReviewFile[];
  /** Undefined for a plugin unit, and when the entry file is not among `files`. */
  readonly entry: ReviewFile | undefined;
  /** The files past the size limit. */
  readonly unscanned: readonly UnscannedFile[];
  readonly notAssessed: readonly string[];
}

export type LocalPaths = readonly (readonly [absolutePath: string, placeholder: string])[];

export async function prepareInput(content: SkillContent, localPaths: LocalPaths): Promise<ReviewInput> {
  const documents = await listDocuments(content);
  const entryPath = findEntryFile(content)?.path;
  const unscanned: UnscannedFile[] = [];
  const redact = (text: string, path: string): string => replacePaths(maskSecrets(text, path), localPaths);

  const files: Omit<ReviewFile, "key">[] = [];
  let remainingCharacters = MAX_SKILL_CHARACTERS;
  const sorted = documents.toSorted((a, b) => Number(b.path === entryPath) - Number(a.path === entryPath));
  for (const [path, group] of Map.groupBy(sorted, (document) => document.path)) {
    const characterCount = group.reduce((sum, { text }) => sum + text.length, 0);
    if (characterCount > remainingCharacters) {
      unscanned.push({ file: path, reason: NOT_SENT });
      continue;
    }
    remainingCharacters -= characterCount;
    const sourceText = group.flatMap(({ text, origin }) => (origin ? [] : text)).join("\n");
    const redactedText = redact(sourceText, path);
    const decodedDocuments = group.flatMap((document) => {
      const site = findSourceSite(document);
      if (!site) return [];
      const { text } = document;
      const encodedText = site.document.text.slice(site.start, site.end);
      const decodedFromLine = getLineNumber(site.document.text, site.start);
      // A masked value that decodes to one word, such as HTTP Basic's `user:password`, is still that secret.
      const isSecret = !/\s/.test(text.trim()) && !redactedText.includes(encodedText);
      return isSecret ? [] : { path, decodedFromLine, text: redact(text, path) };
    });
    files.push({ path, sourceText, documents: [{ path, text: redactedText }, ...decodedDocuments] });
  }
  const keyedFiles = addKeys(files, entryPath, content);
  const entry = keyedFiles.find(({ path }) => path === entryPath);
  const notAssessed = files
    .filter((file) => file.documents.some(({ text }) => hasAmbiguousMask(text)))
    .map(({ path }) => `${path}: a masked value that may be text or code was not sent to the model`);
  return { content, files: keyedFiles, entry, unscanned, notAssessed };
}

/** The position in a file that `document` was decoded from, through any number of encodings. */
function findSourceSite({ origin }: Document): Site | undefined {
  return origin && (findSourceSite(origin.site.document) ?? origin.site);
}

export function replacePaths(text: string, localPaths: LocalPaths): string {
  return localPaths.reduce(
    (result, [path, placeholder]) =>
      result.replace(new RegExp(`(?<![\\w.-])${RegExp.escape(path)}(?![\\w-]|\\.\\w)`, "g"), placeholder),
    text,
  );
}

/**
 * A file's context is the skill's frontmatter, the lines that name the file, and the files that it names. So an update
 * sends an unchanged script again when it is called differently, or when a module that it imports has changed.
 */
function addKeys(
  files: readonly Omit<ReviewFile, "key">[],
  entryPath: string | undefined,
  content: SkillContent,
): ReviewFile[] {
  const filesByName = Map.groupBy(
    files.filter(({ path }) => path !== entryPath),
    ({ path }) => getReferenceName(path),
  );
  const lineDigestsByName = new Map<string, string[]>();
  const referencedNames = files.map(({ sourceText }) => {
    const names = sourceText.split("\n").flatMap((line) => {
      const lineNames = [...new Set(line.match(REFERENCE_NAME))].filter((name) => filesByName.has(name));
      const lineDigest = lineNames.length > 0 ? sha256(line) : "";
      for (const name of lineNames) lineDigestsByName.getOrInsert(name, []).push(lineDigest);
      return lineNames;
    });
    return [...new Set(names)];
  });
  // One digest a name, since thousands of files can share a name.
  const digestsByName = new Map(
    Array.from(filesByName, ([name, namedFiles]) => [
      name,
      {
        files: digestJson(namedFiles.map(({ sourceText }) => sourceText)),
        lines: digestJson(lineDigestsByName.get(name) ?? []),
      },
    ]),
  );
  const frontmatterDigest = sha256(
    splitFrontmatter(files.find(({ path }) => path === entryPath)?.sourceText ?? "").yaml ?? "",
  );
  return files.map((file, index) => {
    const { path, sourceText } = file;
    const referrers =
      path === entryPath ? content.files.map((item) => item.path) : digestsByName.get(getReferenceName(path))?.lines;
    const referencedFiles = referencedNames[index]?.map((name) => digestsByName.get(name)?.files);
    return { ...file, key: digestJson([path, sourceText, frontmatterDigest, referrers, referencedFiles]) };
  });
}

function digestJson(value: unknown): string {
  return sha256(JSON.stringify(value));
}

function getReferenceName(path: string): string {
  const name = basename(path, extname(path) === ".md" ? "" : extname(path));
  return name.match(REFERENCE_NAME)?.at(-1) ?? "";
}
