/** Violations of the Agent Skills specification that the validator does not reject. */
import { maskSecrets } from "../util/mask.ts";
import { isFields } from "../skill/fields.ts";
import { getScalarText, type SkillMetadata } from "../skill/metadata.ts";
import { createIssue, countCodePoints, quoteText, type Issue, type FileLocation } from "./issue.ts";

const FIELDS = ["name", "description", "license", "compatibility", "metadata", "allowed-tools"];
const MAX_COMPATIBILITY = 500;

export function findSpecViolations({ frontmatter, name }: SkillMetadata, location: FileLocation): Issue[] {
  if (frontmatter.status !== "parsed" && frontmatter.fault !== "unquoted-colon") return [];
  const { fields } = frontmatter;
  const issues: Issue[] = [];
  const addIssue = (key: string, code: string, message: string): void =>
    void issues.push(createIssue(frontmatter, key, code, maskSecrets(message)));

  if (location.flat)
    issues.push({ code: "flat-file", message: "a skill is a directory with a SKILL.md, not a lone file", line: null });
  else if (name && location.name && name.normalize("NFKC") !== location.name.normalize("NFKC")) {
    addIssue(
      "name",
      "name-mismatch",
      `the name ${quoteText(name)} differs from the directory's, ${quoteText(location.name)}`,
    );
  }

  const unknownKeys = Object.keys(fields).filter((key) => !FIELDS.includes(key));
  if (unknownKeys[0] !== undefined) {
    const keyList =
      unknownKeys.slice(0, 8).map(quoteText).join(", ") +
      (unknownKeys.length > 8 ? ` and ${unknownKeys.length - 8} more` : "");
    addIssue(unknownKeys[0], "unknown-field", `the specification does not define ${keyList}`);
  }

  for (const key of ["name", "description"]) {
    const value = fields[key];
    if (typeof value === "number" || typeof value === "boolean")
      addIssue(key, "not-text", `${key} is a ${typeof value}: quote it`);
  }
  for (const key of ["license", "compatibility", "allowed-tools"]) {
    if (fields[key] != null && typeof fields[key] !== "string")
      addIssue(key, "not-text", `${key} should be one string`);
  }

  const compatibility = fields["compatibility"];
  const length = countCodePoints(getScalarText(compatibility) ?? "");
  if (compatibility === null || (typeof compatibility === "string" && (length === 0 || length > MAX_COMPATIBILITY))) {
    addIssue(
      "compatibility",
      "compatibility-length",
      `compatibility should have 1 to ${MAX_COMPATIBILITY} characters, not ${length}`,
    );
  }

  const metadata = fields["metadata"];
  if (
    metadata != null &&
    !(isFields(metadata) && Object.values(metadata).every((value) => typeof value === "string"))
  ) {
    addIssue("metadata", "metadata-shape", "metadata should map each key to a string");
  }
  return issues;
}
