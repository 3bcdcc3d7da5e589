/** Strict and lenient validation. Both use the metadata that discovery parses. */
import type { Frontmatter } from "../skill/frontmatter.ts";
import { readInvocationSettings } from "../skill/invocation.ts";
import { getScalarText, type SkillMetadata } from "../skill/metadata.ts";
import { getLineNumber } from "../util/lines.ts";
import { maskSecrets } from "../util/mask.ts";
import { formatCount } from "../util/text.ts";
import { countCodePoints, createIssue, quoteText, type FileLocation, type Issue } from "./issue.ts";

export const MAX_NAME = 64;
export const MAX_DESCRIPTION = 1024;

export type Mode = "strict" | "lenient";

export interface ParsedSkill {
  readonly name: string;
  readonly description: string;
  readonly modelInvocable: boolean;
  readonly userInvocable: boolean;
}

export interface ParseResult {
  readonly ok: boolean;
  /** Null unless `ok`. */
  readonly skill: ParsedSkill | null;
  readonly errors: readonly Issue[];
  readonly repairs: readonly Issue[];
}

/** `repair` describes how lenient mode recovers. Without one, both modes reject the file. */
interface Violation extends Issue {
  readonly repair?: string | undefined;
  readonly isRepairedInStrictMode?: boolean;
}

export function parseInBothModes(metadata: SkillMetadata, location: FileLocation): Record<Mode, ParseResult> {
  const { frontmatter, description, modelInvocable, userInvocable } = metadata;
  const declared = metadata.name !== undefined && !validateName(metadata.name) ? metadata.name : undefined;
  const name = declared ?? slugify(location.name ?? "");
  const structure: Violation | undefined = findCharacterViolation(frontmatter) ?? findStructureViolation(frontmatter);
  // After an unrepairable structural error the fields are unreliable, so only that error is reported.
  const violations =
    structure && !structure.repair
      ? [structure]
      : [...(structure ? [structure] : []), ...findFieldViolations(metadata, location, name)];
  violations.sort((a, b) => (a.line ?? Infinity) - (b.line ?? Infinity) || 0);
  const truncated =
    countCodePoints(description) > MAX_DESCRIPTION ? [...description].slice(0, MAX_DESCRIPTION).join("") : description;
  const skill = { name: maskSecrets(name), description: maskSecrets(truncated), modelInvocable, userInvocable };

  const buildResult = (isRepaired: (violation: Violation) => boolean): ParseResult => {
    const errors = violations
      .filter((violation) => !isRepaired(violation))
      .map((violation) => createMaskedIssue(violation, violation.message));
    const repairs = violations
      .filter(isRepaired)
      .map((violation) => createMaskedIssue(violation, `${violation.message} (${violation.repair})`));
    return { ok: errors.length === 0, skill: errors.length === 0 ? skill : null, errors, repairs };
  };
  return {
    strict: buildResult(({ isRepairedInStrictMode }) => isRepairedInStrictMode === true),
    lenient: buildResult(({ repair }) => repair !== undefined),
  };
}

function createMaskedIssue({ code, line }: Issue, message: string): Issue {
  return { code, message: maskSecrets(message), line };
}

/** These characters are invisible in an editor, and the YAML parser's error does not name them. */
export function findCharacterViolation({ yaml = "", status }: Pick<Frontmatter, "yaml" | "status">): Issue | undefined {
  const control = /[\0-\x08\v\f\x0E-\x1F\x7F]/.exec(yaml);
  const found =
    control ?? (status === "invalid" ? /(?<=^(?:[\w-]{1,64}:)?)[\xA0\u2000-\u200B\u202F\u3000]/m.exec(yaml) : null);
  if (!found) return undefined;
  const character = `U+${found[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
  const message = control
    ? `YAML does not allow the control character ${character}`
    : `YAML needs a plain space where there is ${character}`;
  return { code: "invalid-character", line: getLineNumber(yaml, found.index) + 1, message };
}

function findStructureViolation({ status, fault, problem, faultLine }: Frontmatter): Violation | undefined {
  if (status === "parsed") return undefined;
  const line = faultLine ?? 1;
  switch (fault) {
    case undefined:
      return { code: "no-frontmatter", line, message: "the file has no frontmatter", repair: "all of it is the body" };
    case "unquoted-colon":
      return {
        code: fault,
        line,
        message: "a value with a colon in it needs quotes",
        repair: "read as if it had them",
      };
    case "unindented-line":
      return {
        code: fault,
        line,
        message: "a value continues on a line that is not indented, which is not valid YAML",
      };
    case "syntax":
      return { code: "invalid-yaml", line, message: `the frontmatter is not valid YAML: ${problem?.slice(0, 200)}` };
    default:
      return { code: fault, line, message: `the frontmatter cannot be read: ${problem?.slice(0, 200)}` };
  }
}

function* findFieldViolations(
  { frontmatter, name, description }: SkillMetadata,
  location: FileLocation,
  fallback: string,
): Generator<Violation> {
  const { fields } = frontmatter;
  const createFieldIssue = (key: string, code: string, message: string): Issue =>
    createIssue(frontmatter, key, code, message);

  const problem = name === undefined ? undefined : validateName(name);
  const rename = fallback
    ? `using ${quoteText(fallback)}, from the ${location.flat ? "file" : "directory"}'s name`
    : undefined;
  if (problem)
    yield {
      ...createFieldIssue("name", "invalid-name", `the name ${quoteText(name ?? "")} ${problem}`),
      repair: rename,
    };
  else if (isCollection(fields["name"]))
    yield { ...createFieldIssue("name", "invalid-name", "the name is not text"), repair: rename };
  else if (name === undefined)
    yield { ...createFieldIssue("name", "missing-name", "there is no name"), repair: rename };

  if (getScalarText(fields["description"]) === undefined) {
    const issue = isCollection(fields["description"])
      ? createFieldIssue("description", "invalid-description", "the description is a list or a mapping, not text")
      : createFieldIssue("description", "missing-description", "there is no description");
    yield { ...issue, repair: description ? "using the first paragraph" : undefined };
  }
  if (countCodePoints(description) > MAX_DESCRIPTION) {
    const message = `the description has ${formatCount(countCodePoints(description), "character")}`;
    yield {
      ...createFieldIssue("description", "long-description", message),
      repair: "cut to the limit of 1,024",
      isRepairedInStrictMode: true,
    };
  }

  // Each line lookup scans the frontmatter, and a malicious file can have thousands of keys.
  for (const { key, meant, value } of readInvocationSettings(fields).slice(0, 16)) {
    if (value === undefined) yield createFieldIssue(key, "invalid-invocation", `${key} must be true or false`);
    else if (key !== meant) {
      yield {
        ...createFieldIssue(key, "misspelt-key", `${quoteText(key)} should be ${meant}`),
        repair: `read as that key, set to ${value}`,
      };
    }
  }
}

function isCollection(value: unknown): boolean {
  return typeof value === "object" && value !== null;
}

/** Returns the error, if any. Letters of any script are valid, as in the specification's reference validator. */
function validateName(declaredName: string): string | undefined {
  const name = declaredName.normalize("NFKC");
  if (countCodePoints(name) > MAX_NAME) return `is longer than ${MAX_NAME} characters`;
  if (name !== name.toLowerCase()) return "must be lowercase";
  // Compiling a Unicode class costs a millisecond, which most names can skip.
  if (/[^a-z\d-]/.test(name) && /[^\p{L}\p{N}-]/u.test(name)) return "may hold only letters, digits and hyphens";
  return /^-|--|-$/.test(name) ? "must not start or end with a hyphen, or have two in a row" : undefined;
}

function slugify(text: string): string {
  const words =
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return [...words.join("-")].slice(0, MAX_NAME).join("").replace(/-$/, "");
}
