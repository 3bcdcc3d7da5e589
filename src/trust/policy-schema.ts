/** The policy file. The shipped JSON Schema is generated from this, so each description is what an editor shows. */
/* oxlint-disable typescript/explicit-function-return-type -- A schema's type is inferred, and cannot be spelled out. */
import * as z from "zod/mini";
import { SEVERITIES } from "../skill/assessment.ts";
import { RULE_ID } from "../skill/rules-version.ts";
import { MAX_PATTERN_LENGTH } from "./policy-patterns.ts";

/** What pasting from a document adds: curly quotes, and no-break or invisible spaces. Such a pattern would match nothing. */
const PASTED = String.raw`\u00a0\u200b-\u200f\u2018-\u201f\u2028\u2029\u202f\ufeff`;

const SOURCE_START = String.raw`(?=/|[A-Za-z]:|plugin:|localhost\b|[a-z+]{1,16}://|[^\s/.*]*[.*])`;
/** Each would match nothing: `**`, a next item that was indented too far, a trailing space, and `repository@ref`. */
const SOURCE_MISTAKE = String.raw`[^\n]{0,${MAX_PATTERN_LENGTH}}?(?:\*\*| - | (?![^\n])|[^\n/]/[^\n/@]{1,${MAX_PATTERN_LENGTH}}@)`;

/** The pattern of an item of each list, which matches no newline, and what to tell the author of one that differs. */
export const LIST_ITEMS = {
  names: [
    String.raw`[^\s\x00-\x1f/,#${PASTED}]{1,256}`,
    "one skill name, with no space, comma, # or curly quote (* matches any characters)",
  ],
  hashes: ["sha256:[0-9a-fA-F]{64}", "sha256: and 64 hex digits, as `skilltrust list --json` prints it"],
  sources: [
    String.raw`${SOURCE_START}(?!${SOURCE_MISTAKE})[^\x00-\x1f,#?${PASTED}]{1,${MAX_PATTERN_LENGTH}}`,
    "one source with its host, such as github.com/acme/*, or an absolute path, with no ref, **, comma or curly quote",
  ],
  hosts: [
    String.raw`[\w*-][\w.*-]{0,252}`,
    "a host name in ASCII with no scheme, port or path, such as *.tracker.example",
  ],
  engines: ["(?:builtin|llm|yara|yara:[0-9a-f]{12})", "llm, yara, or yara: and the 12 hex digits of a rule set"],
} as const;

export function createPolicySchema() {
  const describe = <Schema extends z.ZodMiniType>(schema: Schema, description: string) =>
    z.optional(schema).check(z.describe(description));
  // Removing the last item of a list or a section leaves a key with no value.
  const allowEmpty = z.nullable;
  const createList = (kind: keyof typeof LIST_ITEMS) => {
    const [pattern, expected] = LIST_ITEMS[kind];
    return allowEmpty(z.array(z.string().check(z.regex(new RegExp(`^${pattern}$`), `must be ${expected}`))));
  };
  const text = z.string().check(z.regex(/\S/, "must not be empty"));
  const ruleId = z.string().check(z.regex(RULE_ID));

  return z.strictObject({
    $schema: describe(z.string(), "For editors. skilltrust ignores it."),
    deny: describe(
      allowEmpty(
        z.strictObject({
          names: describe(createList("names"), "Directory names, declared names and plugin names. * is a wildcard."),
          hashes: describe(createList("hashes"), "Content hashes of skills."),
          sources: describe(createList("sources"), "Repositories or owners, such as github.com/acme-fake/*."),
          hosts: describe(createList("hosts"), "Hosts that a skill mentions or contacts, such as *.tracker.example."),
        }),
      ),
      "Skills that never load, whoever has vouched for them.",
    ),
    allow: describe(
      z.strictObject({ sources: createList("sources") }),
      "A skill that skilltrust did not install from one of these sources needs a vouch in the shared record.",
    ),
    require: describe(
      allowEmpty(
        z.strictObject({
          engines: describe(createList("engines"), "Engines that must clear a skill that has no vouch."),
          signers: describe(text, "An allowed_signers file. Only a vouch that one of its keys signed counts."),
        }),
      ),
      "What a clear or a vouch needs in order to count.",
    ),
    rules: describe(
      allowEmpty(
        z.strictObject({
          packs: describe(
            allowEmpty(z.array(text)),
            "Directories of <category>/<name>.yaml rules, which every scan runs.",
          ),
          overrides: describe(
            allowEmpty(z.record(ruleId, z.strictObject({ severity: z.enum(SEVERITIES), reason: text }))),
            "By rule id: the severity of that rule's cautions and blockers, and why.",
          ),
        }),
      ),
      "Additional rules, and changed severities.",
    ),
    shared: describe(text, "The organization's trust record. Paths are relative to the policy file."),
  });
}

export type PolicyDocument = z.infer<ReturnType<typeof createPolicySchema>>;
