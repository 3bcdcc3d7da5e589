/** What each upload service and installer refuses. docs/check.md lists the source of each rule. */
import { isFields } from "../skill/fields.ts";
import type { SkillMetadata } from "../skill/metadata.ts";
import { isSkillFileName } from "../skill/skill-file.ts";
import { MIB } from "../util/limits.ts";
import { maskSecrets } from "../util/mask.ts";
import { countCodePoints, createIssue, formatList, quoteText, type Issue, type SkillDirectory } from "./issue.ts";
import { TARGETS } from "./targets.ts";
import { MAX_DESCRIPTION, type ParseResult } from "./validator.ts";

const { "claude-ai": CLAUDE_AI, "claude-api": CLAUDE_API, "openai-api": OPENAI, "gh-skill": GITHUB } = TARGETS;
const SKILLS_CLI = TARGETS["skills-cli"];
const ANTHROPIC = [CLAUDE_AI, CLAUDE_API];
const UPLOAD_SERVICES = [...ANTHROPIC, OPENAI, GITHUB];

/** No service accepts more files, so a listing can stop after this many. */
export const MAX_UPLOAD_FILES = 500;
const MAX_CLAUDE_AI_FILES = 200;
const XML_TAG = /<\/?[a-z][^<>]{0,200}>/i;

export interface UploadNote extends Issue {
  readonly services: readonly string[];
}

export interface UploadInput {
  readonly metadata: SkillMetadata;
  readonly strict: ParseResult;
  readonly specDepartures: readonly Issue[];
  readonly directory: SkillDirectory | undefined;
}

/** A flat file is a command, which no service takes, so it gets no notes. */
export function listUploadNotes(input: UploadInput): UploadNote[] {
  if (input.specDepartures.some(({ code }) => code === "flat-file")) return [];
  return [...findFrontmatterNotes(input), ...findFileNotes(input.directory?.files ?? [])];
}

function createNote({ code, line }: Omit<Issue, "message">, services: readonly string[], cause: string): UploadNote {
  const message = `${formatList(services)} ${services.length === 1 ? "refuses" : "refuse"} ${maskSecrets(cause)}`;
  return { code, message, line, services };
}

function* findFrontmatterNotes({ metadata, strict, specDepartures }: UploadInput): Generator<UploadNote> {
  const { frontmatter, name = "", description } = metadata;
  const { fields } = frontmatter;
  const locate = (key: string, code: string): Issue => createIssue(frontmatter, key, code, "");
  const findDeparture = (code: string): Issue | undefined => specDepartures.find((issue) => issue.code === code);

  const error = strict.errors.find(({ code }) => code !== "misspelt-key" && code !== "invalid-invocation");
  if (error) {
    // `skills add` derives a valid directory name from any name.
    const services = error.code === "invalid-name" ? UPLOAD_SERVICES : [...UPLOAD_SERVICES, SKILLS_CLI];
    yield createNote({ ...error, code: "invalid-frontmatter" }, services, "frontmatter with this error");
    return;
  }
  const nonString = ["name", "description"].find((key) => typeof fields[key] !== "string");
  if (nonString)
    yield createNote(locate(nonString, "not-text"), [...ANTHROPIC, SKILLS_CLI], `a ${nonString} that is not a string`);
  if (/[^\0-\x7F]/.test(name))
    yield createNote(locate("name", "non-ascii-name"), [...ANTHROPIC, GITHUB], "a name that is not ASCII");
  const reservedWord = /anthropic|claude/.exec(name)?.[0];
  if (reservedWord)
    yield createNote(locate("name", "reserved-word"), ANTHROPIC, `a name that contains "${reservedWord}"`);
  const mismatch = findDeparture("name-mismatch");
  if (mismatch) yield createNote(mismatch, [GITHUB], "a name that differs from the directory's");

  const tag = XML_TAG.exec(description)?.[0];
  if (tag)
    yield createNote(locate("description", "xml-tag"), ANTHROPIC, `an XML tag in the description: ${quoteText(tag)}`);
  if (countCodePoints(description) > MAX_DESCRIPTION) {
    const cause = "a description over 1,024 characters";
    yield createNote(locate("description", "long-description"), [...ANTHROPIC, OPENAI], cause);
  }

  const unknownField = findDeparture("unknown-field");
  if (unknownField) yield createNote(unknownField, ANTHROPIC, "a field that the specification does not define");
  if (Array.isArray(fields["allowed-tools"]))
    yield createNote(locate("allowed-tools", "tools-list"), [GITHUB], "allowed-tools as a list: write one string");
  if (isFields(fields["metadata"]) && Object.keys(fields["metadata"]).some((key) => key.startsWith("github-")))
    yield createNote(locate("metadata", "install-metadata"), [GITHUB], "the github-* keys that gh skill install adds");
}

function* findFileNotes(files: SkillDirectory["files"]): Generator<UploadNote> {
  const createFileNote = (code: string, services: readonly string[], cause: string): UploadNote =>
    createNote({ code, line: null }, services, cause);

  const nested = files.find(({ path }) => path.includes("/") && isSkillFileName(path.slice(path.lastIndexOf("/") + 1)));
  if (nested) yield createFileNote("nested-skill", [CLAUDE_AI, OPENAI], `a second SKILL.md: ${quoteText(nested.path)}`);
  for (const [service, maxCount] of [
    [CLAUDE_AI, MAX_CLAUDE_AI_FILES],
    [OPENAI, MAX_UPLOAD_FILES],
  ] as const)
    if (files.length > maxCount) yield createFileNote("too-many-files", [service], `more than ${maxCount} files`);
  if (files.reduce((sum, { size }) => sum + size, 0) >= 30 * MIB)
    yield createFileNote("large-skill", [CLAUDE_API], "a skill of 30 MB or more");
  const largeFile = files.find(({ size }) => size > 25 * MIB);
  if (largeFile) yield createFileNote("large-file", [OPENAI], `a file over 25 MB: ${quoteText(largeFile.path)}`);
}
