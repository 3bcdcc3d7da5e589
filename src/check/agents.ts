/** How each agent handles a skill file, as observed with the versions listed in docs/check.md. */
import { MAX_LISTED_DESCRIPTION_LENGTH } from "../search/listing.ts";
import { isFields } from "../skill/fields.ts";
import { readInvocationSettings } from "../skill/invocation.ts";
import { getScalarText, type SkillMetadata } from "../skill/metadata.ts";
import { isSkillFileName, SKILL_FILE } from "../skill/skill-file.ts";
import { getLineNumber } from "../util/lines.ts";
import { maskSecrets } from "../util/mask.ts";
import { countCodePoints, createIssue, formatList, quoteText, type Issue } from "./issue.ts";
import { TARGETS } from "./targets.ts";
import { MAX_DESCRIPTION, MAX_NAME } from "./validator.ts";

const { "claude-code": CLAUDE, codex: CODEX, "gemini-cli": GEMINI, "github-copilot": COPILOT } = TARGETS;
const { opencode: OPENCODE, pi: PI } = TARGETS;
const ALL_AGENTS = [CLAUDE, CODEX, GEMINI, COPILOT, OPENCODE, PI];
const REFERENCE = "skills-ref";

export interface AgentNote extends Issue {
  /** `drops-fields`: the skill loads without some of its frontmatter, such as a restriction or part of a value. */
  readonly effect: "skips" | "drops-fields";
  readonly agents: readonly string[];
}

const RESTRICTIONS = ["disable-model-invocation", "user-invocable", "disallowed-tools"];

// A plain scalar, with its continuation lines, up to a `#` that follows white space.
const COMMENTED_VALUE =
  /^(description|when_to_use):(?![ \t]*(?:\r?\n[ \t]+)?["'|>])(?:[^#\n]|\n(?=[ \t]+[^\s#])|(?<![ \t])#)+(?<=[ \t])(#.*)/gm;

export interface EntryFile {
  readonly fileName: string;
  readonly bytes: Uint8Array;
}

export function listAgentNotes(metadata: SkillMetadata, file: EntryFile): AgentNote[] {
  return [
    ...findFileSkipNotes(file),
    ...findFrontmatterSkipNotes(metadata),
    ...findDroppedFieldNotes(metadata),
    ...findTruncationNotes(metadata),
  ].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
}

function createDropNote(issue: Issue, agents: readonly string[]): AgentNote {
  return { ...issue, effect: "drops-fields", agents };
}

function createSkipNote(code: string, line: number | null, agents: readonly string[], cause: string): AgentNote {
  const message = `${formatList(agents)} ${agents.length === 1 ? "skips" : "skip"} a skill ${cause}`;
  return { code, message, line, effect: "skips", agents };
}

function* findFileSkipNotes({ fileName, bytes }: EntryFile): Generator<AgentNote> {
  if (isSkillFileName(fileName) && fileName !== SKILL_FILE) {
    const cause = `whose file is named ${fileName} on a case-sensitive file system: rename it to ${SKILL_FILE}`;
    yield createSkipNote("file-name-case", null, [CLAUDE, CODEX, GEMINI, COPILOT, OPENCODE], cause);
  }
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf)
    yield createSkipNote("byte-order-mark", 1, [CODEX, REFERENCE], "that starts with a byte-order mark");
}

function* findFrontmatterSkipNotes(metadata: SkillMetadata): Generator<AgentNote> {
  const { status, fault, yaml = "", faultLine = 1 } = metadata.frontmatter;
  if (status === "absent" || fault === "unclosed" || fault === "misplaced") {
    const cause = "whose frontmatter is missing or not fenced from line 1";
    yield createSkipNote("no-frontmatter", 1, [CODEX, GEMINI, COPILOT, OPENCODE, PI], cause);
    return;
  }
  if (fault === "unquoted-colon") {
    const agents = [COPILOT, PI, REFERENCE];
    const message = `strict YAML parsers (${agents.join(", ")}) skip a skill with an unquoted colon`;
    yield { ...createSkipNote(fault, faultLine, agents, ""), message };
  } else if (fault === "unindented-line") {
    yield createSkipNote(fault, faultLine, [CODEX, COPILOT, OPENCODE, PI], "with such a line");
  } else if (fault) {
    // opencode's parser accepts tabs as indentation.
    const agents = /^\t/m.test(yaml) ? [CODEX, COPILOT, PI, REFERENCE] : [COPILOT, OPENCODE, PI, REFERENCE];
    yield createSkipNote("invalid-yaml", faultLine, agents, "whose YAML does not parse, and others may");
    return;
  }
  yield* findFieldSkipNotes(metadata);
}

function* findFieldSkipNotes({ frontmatter, name = "" }: SkillMetadata): Generator<AgentNote> {
  const { fields } = frontmatter;
  const { description, metadata } = fields;
  const createNote = (key: string, code: string, agents: readonly string[], cause: string): AgentNote =>
    createSkipNote(code, createIssue(frontmatter, key, "", "").line, agents, cause);

  if (name === "") {
    const note = createNote("name", "missing-name", [GEMINI, OPENCODE], "");
    yield { ...note, message: `${GEMINI} and opencode 1 skip a skill with no name` };
  }
  if (countCodePoints(name) > MAX_NAME)
    yield createNote("name", "long-name", [CODEX, COPILOT], `whose name is over ${MAX_NAME} characters`);
  if (/[^\0-\x7F]/.test(name)) yield createNote("name", "non-ascii-name", [COPILOT], "whose name is not ASCII");
  if (/^synced$/i.test(name)) yield createNote("name", "reserved-name", [CLAUDE], `with the reserved name ${name}`);

  if (getScalarText(description) === undefined) {
    const withoutText = typeof description === "string" ? [CODEX, PI] : [CODEX, COPILOT, OPENCODE, PI];
    const agents = description == null ? [CODEX, GEMINI, OPENCODE, PI] : withoutText;
    yield createNote("description", "missing-description", agents, "with no text for a description");
  } else if (countCodePoints(getScalarText(description) ?? "") > MAX_DESCRIPTION) {
    yield createNote("description", "long-description", [COPILOT], "whose description is over 1,024 characters");
  }

  for (const [key, agents] of Object.entries({ name: [COPILOT, OPENCODE], description: [COPILOT, OPENCODE, PI] })) {
    if (typeof fields[key] === "number" || typeof fields[key] === "boolean")
      yield createNote(key, "not-text", agents, `whose ${key} is not a string`);
  }
  if (Array.isArray(fields["argument-hint"]))
    yield createNote("argument-hint", "not-text", [COPILOT], "whose argument-hint is a list: quote the value");
  if (metadata != null && !isFields(metadata))
    yield createNote("metadata", "metadata-shape", [CODEX], "whose metadata is not a mapping");
}

function* findTruncationNotes({ frontmatter }: SkillMetadata): Generator<AgentNote> {
  const { status, fields, yaml = "" } = frontmatter;
  for (const { 0: source, 1: key, 2: comment = "", index } of status === "parsed"
    ? yaml.matchAll(COMMENTED_VALUE)
    : []) {
    const lost = quoteText(maskSecrets(comment.trimEnd()));
    const message = `YAML reads " #" as a comment, so the rest of ${key} is lost: ${lost}. Quote the value`;
    const line = getLineNumber(yaml, index + source.length - comment.length) + 1;
    yield createDropNote({ code: "comment-in-value", line, message }, key === "description" ? ALL_AGENTS : [CLAUDE]);
  }
  const [description = "", whenToUse = ""] = [fields["description"], fields["when_to_use"]].map(getScalarText);
  if (countCodePoints(description) > MAX_DESCRIPTION) {
    const message = `${CODEX} truncates a description at 1,024 characters`;
    yield createDropNote(createIssue(frontmatter, "description", "truncated-description", message), [CODEX]);
  }
  if (description.length + whenToUse.length > MAX_LISTED_DESCRIPTION_LENGTH) {
    const message = `${CLAUDE} truncates description and when_to_use together at 1,536 characters`;
    yield createDropNote(createIssue(frontmatter, "description", "truncated-listing", message), [CLAUDE]);
  }
}

function* findDroppedFieldNotes({ frontmatter, modelInvocable }: SkillMetadata): Generator<AgentNote> {
  const { fault, fields, yaml = "", faultLine = 1 } = frontmatter;
  const formatIncludedKeys = (keys: readonly string[]): string =>
    keys.length > 0 ? `, ${formatList(keys)} included` : "";
  const restrictions = RESTRICTIONS.filter((key) => key in fields);

  if (fault && fault !== "unquoted-colon" && fault !== "duplicate-key") {
    // Claude Code retries some broken YAML with its values quoted, but never these kinds.
    const isCertain = fault === "unindented-line" || fault === "unclosed" || fault === "misplaced";
    const lost = `every field ${isCertain ? "is" : "may be"} lost${formatIncludedKeys(restrictions)}`;
    yield createDropNote(
      { code: "fields-lost", line: faultLine, message: `${CLAUDE} still loads the skill, but ${lost}` },
      [CLAUDE],
    );
  }

  const dashesOffset = yaml.indexOf("---");
  if (dashesOffset !== -1) {
    const lost = formatIncludedKeys(restrictions.filter((key) => yaml.includes(`\n${key}:`, dashesOffset)));
    const message = `${CLAUDE} and ${REFERENCE} end the frontmatter at this ---, so the rest of it is lost${lost}`;
    const line = getLineNumber(yaml, dashesOffset) + 1;
    yield createDropNote({ code: "dashes-in-value", line, message }, [CLAUDE, REFERENCE]);
  }

  const misspelled = readInvocationSettings(fields).find(({ key, meant }) => key !== meant);
  if (misspelled) {
    const message = `agents ignore this spelling of ${misspelled.meant}, so it has no effect`;
    yield createDropNote(createIssue(frontmatter, misspelled.key, "misspelt-key", message), ALL_AGENTS);
  }
  if (!modelInvocable && !misspelled) {
    // pi accepts only the boolean, and not a string such as "yes".
    const agents = [CODEX, GEMINI, OPENCODE, ...(fields["disable-model-invocation"] === true ? [] : [PI])];
    const names = agents.map((agent) => (agent === OPENCODE ? "opencode 1" : agent));
    const message = `${formatList(names)} ignore disable-model-invocation, and offer the skill to the model`;
    yield createDropNote(createIssue(frontmatter, "disable-model-invocation", "restriction-ignored", message), agents);
  }
}
