/**
 * Accepts what `createPolicySchema` accepts, and a test holds the two together. Building and running the schema would
 * add a fifth to a hook call, so it runs only to explain a fault.
 */
import { SEVERITIES } from "../skill/assessment.ts";
import { RULE_ID } from "../skill/rules-version.ts";
import { LIST_ITEMS, type PolicyDocument } from "./policy-schema.ts";

type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === "string" && value.trim() !== "";

function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function checkMapping(fields: Record<string, Check>, required: readonly string[] = []): Check {
  return (value) =>
    isMapping(value) &&
    required.every((key) => key in value) &&
    Object.entries(value).every(([key, field]) => Object.hasOwn(fields, key) && fields[key]?.(field));
}

function allowNull(check: Check): Check {
  return (value) => value === null || check(value);
}

/** An element may hold thousands of items, one on each line, and one search finds any invalid one after the first. */
function checkList(kind: keyof typeof LIST_ITEMS): Check {
  const item = String.raw`${LIST_ITEMS[kind][0]}(?![^\n])`;
  return allowNull((value) => {
    if (!Array.isArray(value)) return false;
    const lines = value.join("\n");
    return (
      value.length === 0 || (new RegExp(`^${item}`).test(lines) && !new RegExp(String.raw`\n(?!${item})`).test(lines))
    );
  });
}

/** `value` must come from `parseSimpleYaml`. */
export function isValidPolicy(value: unknown): value is PolicyDocument {
  const isSeverity: Check = (severity) => SEVERITIES.some((each) => each === severity);
  const isOverride = checkMapping({ severity: isSeverity, reason: isText }, ["severity", "reason"]);
  const [names, hashes, sources, hosts] = [
    checkList("names"),
    checkList("hashes"),
    checkList("sources"),
    checkList("hosts"),
  ];
  return checkMapping({
    $schema: (url) => typeof url === "string",
    deny: allowNull(checkMapping({ names, hashes, sources, hosts })),
    allow: checkMapping({ sources }, ["sources"]),
    require: allowNull(checkMapping({ engines: checkList("engines"), signers: isText })),
    rules: allowNull(
      checkMapping({
        packs: allowNull((packs) => Array.isArray(packs) && packs.every(isText)),
        overrides: allowNull(
          (overrides) =>
            isMapping(overrides) &&
            Object.entries(overrides).every(([id, override]) => RULE_ID.test(id) && isOverride(override)),
        ),
      }),
    ),
    shared: isText,
  })(value);
}
