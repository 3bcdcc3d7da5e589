import { parseFrontmatter, type Frontmatter } from "./frontmatter.ts";
import { readInvocationSettings } from "./invocation.ts";

/** What a skill says of itself, read as forgivingly as the most forgiving agent reads it. */
export interface SkillMetadata {
  /** Undefined when none is declared: agents then use the directory's name. */
  readonly name: string | undefined;
  readonly description: string;
  /** The author's `allowed-tools`. They are granted without a prompt, and restrict nothing. */
  readonly declaredTools: readonly string[];
  /** False under `disable-model-invocation`, however it is spelt, unless its value is plainly false. */
  readonly modelInvocable: boolean;
  /** False under `user-invocable: false`. */
  readonly userInvocable: boolean;
  readonly frontmatter: Frontmatter;
}

export function readMetadata(text: string): SkillMetadata {
  const frontmatter = parseFrontmatter(text);
  const { fields, body } = frontmatter;
  const settings = readInvocationSettings(fields);
  return {
    name: getScalarText(fields["name"]),
    description: getScalarText(fields["description"]) ?? getFirstParagraph(body),
    declaredTools: readDeclaredTools(frontmatter),
    modelInvocable: settings.every(({ meant, value }) => meant !== "disable-model-invocation" || value === false),
    userInvocable: settings.every(({ meant, value }) => meant !== "user-invocable" || value !== false),
    frontmatter,
  };
}

/** Numbers and booleans count as text. Anything else, and blank text, is undefined. */
export function getScalarText(value: unknown): string | undefined {
  const scalar = typeof value === "string" || typeof value === "number" || typeof value === "boolean";
  return (scalar && String(value).trim()) || undefined;
}

/** A heading is not a paragraph, but it is better than nothing. */
function getFirstParagraph(body: string): string {
  const prose = body.replace(/^ {0,3}#{1,6}[ \t].*/gm, "").trimStart() || body.replace(/^[\s#]+/, "");
  const [paragraph = ""] = prose.split(/\n[ \t\r]*\n/, 1);
  return paragraph.replace(/\s+/g, " ").trim();
}

/** Claude Code ends the frontmatter at the first three dashes, so to it `allowed-tools: Bash---` grants `Bash`. */
function readDeclaredTools({ fields, yaml = "" }: Frontmatter): string[] {
  const dashes = yaml.indexOf("---");
  const cut = dashes === -1 ? {} : parseFrontmatter(`---\n${yaml.slice(0, dashes)}\n---`).fields;
  return [...new Set([...splitTools(fields["allowed-tools"]), ...splitTools(cut["allowed-tools"])])];
}

/** Splits at commas and spaces outside brackets, so that `Bash(git add *)` stays one tool. */
export function splitTools(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => splitTools(getScalarText(item)));
  const tools: string[] = [];
  let tool = "";
  let depth = 0;
  for (const character of getScalarText(value) ?? "") {
    if (character === "(") depth++;
    if (character === ")" && depth > 0) depth--;
    if (depth === 0 && /[\s,"'[\]]/.test(character)) {
      tools.push(tool);
      tool = "";
    } else tool += character;
  }
  return [...tools, tool].filter(Boolean);
}
