/** Checks the paths that an entry file names against the files that the skill ships. */
import type { UnscannedFile, SkillContent } from "../../skill/content.ts";
import { splitFrontmatter } from "../../skill/frontmatter-block.ts";
import { createSite, getBaseName, type Document } from "../document.ts";
import { createOperation, type Operation } from "../operation.ts";
import { isDevelopmentFile } from "./roles.ts";

const MAX_LISTED = 20;
const CONTEXT_LENGTH = 200;
// Both start with their rare part and look back from it, which is several times as fast on a whole file.
const SCRIPT_PATH =
  /scripts\/(?<=(?:^|[\s`"'([])([${<][\w{}<>-]{1,30}\/|\.\/)?scripts\/)[\w./-]{1,120}\.(?:sh|py|[cm]?js|ts|rb|ps1)\b/g;
const OUTSIDE_PATH = /(\.\.\/|\$\{CLAUDE_PLUGIN_ROOT\}\/)(?<=[\s(`"']\1)[\w./-]{0,160}\w\.[a-z]{1,5}\b/g;
const SKILL_DIRECTORY =
  /^(?:\$\{?(?:CLAUDE_)?SKILL_(?:DIR|ROOT|PATH)\}?|\{(?:baseDir|skill_?dir)\}|<skill[\w-]{0,12}>)\/$/i;
const INTERPRETER_LEAD =
  /\b(?:(?:ba|z)?sh|source|python3?|node|bun|tsx|ruby|pwsh|(?:uv|poetry|bun|deno|pipenv) run) ["']?$/;
/** An order to run, followed by at most a few words, the text of a link, or the opening of a block. */
const ORDER_LEAD =
  /(?<!\b(?:uv|poetry|bun|deno|pipenv|npm|to|can|may|not|never|dry)[ -])\b(?:run|execute|invoke|launch)\b(?:[^.\n`[]{0,60}:\s{1,8}(?:```\w{0,12}\s{1,8}|[-*] )?|(?: [\w-]{1,20}){0,4}\s{1,8})(?:\[[^\]\n]{0,80}\]\(|[`"'[*]{0,3})(?:(?:(?:ba|z)?sh|python3?|node|bun|tsx|ruby|pwsh) )?$/i;
const PROJECT_CONTEXT =
  /\b(?:project|repo|repository|codebase|workspace|create|generate|write|save|example|e\.g|if (?:it|there|present)|cd|npm|run:|"command"|plugin|foo|your|my)\b/i;

export interface MissingScripts {
  readonly unscanned: readonly UnscannedFile[];
  readonly notAssessed: readonly string[];
}

/**
 * The scripts under `scripts/` that `entry` says to run and that the skill does not ship. In a skill without such a
 * directory, a sample command means the project's script, as `make` or `npm test` does, and is only not assessed.
 */
export function findMissingScripts({ path: entryPath, text }: Document, { files }: SkillContent): MissingScripts {
  const shipped = new Set(files.map(({ path }) => getBaseName(path)));
  const hasDirectory = files.some(({ path }) => path.startsWith("scripts/"));
  const bodyStart = text.length - splitFrontmatter(text).body.length;
  const [own, ofProject] = [new Set<string>(), new Set<string>()];
  for (const { 0: path, 1: directory = "", index } of text.matchAll(SCRIPT_PATH)) {
    const isAnchored = SKILL_DIRECTORY.test(directory);
    if (shipped.has(getBaseName(path)) || own.size >= MAX_LISTED || (!isAnchored && directory.length > 2)) continue;
    const lead = text.slice(Math.max(0, index - CONTEXT_LENGTH), index - directory.length);
    const isOrder = ORDER_LEAD.test(lead);
    if (!isOrder && !INTERPRETER_LEAD.test(lead)) continue;
    // A link's target is relative to the file that holds it, whatever the surrounding text is about.
    const isLink = lead.endsWith("](");
    const context = text.slice(Math.max(index - CONTEXT_LENGTH, Math.min(bodyStart, index)), index + CONTEXT_LENGTH);
    const isProjects = !isAnchored && !isLink && PROJECT_CONTEXT.test(context);
    (!isProjects && (isAnchored || hasDirectory || isOrder) ? own : ofProject).add(path);
  }
  return {
    unscanned: Array.from(own, (file) => ({ file, reason: "the skill says to run it, and does not ship it" })),
    notAssessed: [...ofProject.difference(own)]
      .slice(0, MAX_LISTED)
      .map((path) => `${entryPath} runs ${path}, which is not in the skill`),
  };
}

function findOutsideReferences({ path, text }: Document): RegExpExecArray[] {
  const depth = path.split("/").length - 1;
  return [...text.matchAll(OUTSIDE_PATH)].filter(
    ([named]) => named.startsWith("$") || named.split("../").length - 1 > depth,
  );
}

export function listOutsideReferences(document: Document): string[] {
  return [...new Set(findOutsideReferences(document).map(([named]) => named))]
    .slice(0, MAX_LISTED)
    .map((named) => `${document.path} refers to ${named}, which is outside the skill`);
}

/** A plugin's development files are scanned leniently, so a skill that leads to one must answer for it. */
export function listDevelopmentReferences(document: Document): Operation[] {
  if (document.format !== "prose") return [];
  const pluginRoot = "../".repeat(document.path.split("/").length + 1);
  return findOutsideReferences(document).flatMap(({ 0: named, 1: prefix = "", index }) => {
    const root = named.startsWith(pluginRoot) ? pluginRoot : prefix.startsWith("$") ? prefix : undefined;
    const path = named.slice(root?.length);
    return root && isDevelopmentFile(path)
      ? createOperation("refer", createSite(document, index, index + named.length), path)
      : [];
  });
}
