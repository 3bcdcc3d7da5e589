/** Finds the files that a `SKILL.md` refers to and that do not exist. */
import { splitLines } from "../util/lines.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { maskSecrets } from "../util/mask.ts";
import { quoteText, type Issue, type SkillDirectory } from "./issue.ts";

const MAX_ISSUES = 20;
const FENCE = /^[\s>]{0,40}(?:[-*+] |\d{1,3}\. )?(`{3,}(?!.*`)|~{3,})(.*)/;
const CODE_SPAN = /(`{1,3})[^`]{1,500}\1/g;
/** The destination of an inline link, or of a link reference definition. */
const LINK_DESTINATION = /(?:\]\(|^ {0,3}\[[^\]^]{1,100}\]: )(?:<([^<>]{1,300})>|([^\s()<>]{1,300})(?=\)| ["']|$))/g;
// Ranges of letters, because compiling `\p{L}` would add milliseconds to start-up.
const FILE_NAME = String.raw`[\w./\xC0-\u1FFF\u3040-\uD7FF-]{1,200}\.[a-z][a-z\d]{0,7}(?![\w/*{<-]|\.\w)`;
const SKILL_DIRECTORY = String.raw`(?:\$\{?(?:CLAUDE_)?SKILL_DIR\}?|\{baseDir\})/`;
/** A bare path counts only under the specification's directories, or in a sibling skill. */
const BARE_PATH = String.raw`(?<=^|[\s\x60"'(*])(?=(?:\./)?(?:references|scripts|assets)/|\.\./[\w-]{1,64}/SKILL\.md)`;
const PATH = new RegExp(`(?:(${SKILL_DIRECTORY})|${BARE_PATH})(${FILE_NAME})`, "g");
const PATH_PREFILTER = /(?:references|scripts|assets|DIR\}?|Dir\})\/|\/SKILL\.md/;
/** On such a line, a path can be an output, an example, or a file of another skill or of the user's project. */
const OTHER_CONTEXT =
  /\b(?:creat|generat|writ|sav|output|produc|add|example|e\.g|such as|if\b|would|its\b|project|repo|your)|>|\s-o\s/i;
const NOT_A_RELATIVE_PATH = /^(?:[a-z][\w+.-]{0,30}:|[/#~])|[{}$*|]|\.\.\.|\bpath\/to\//i;

interface Reference {
  readonly path: string;
  readonly line: number;
}

/** `firstLine` is the line number of the start of `body` in its file. */
export function findMissingFiles(body: string, firstLine: number, directory: SkillDirectory): Issue[] {
  const issues: Issue[] = [];
  const seen = new Set<string>();
  const shipped = new Set(directory.files.flatMap(({ path }) => listPathAndAncestors(path.normalize("NFC"))));
  const byLowerCase = new Map(shipped.values().map((path) => [path.toLowerCase(), path]));
  for (const { path, line } of findReferences(body, firstLine, shipped)) {
    if (shipped.has(path) || seen.has(path)) continue;
    seen.add(path);
    const actual = byLowerCase.get(path.toLowerCase());
    if (actual === undefined && (directory.exists?.(path) ?? `${path}/`.startsWith("../"))) continue;
    const cause = actual ? `differs in case from ${quoteText(actual)}` : "does not exist";
    const message = maskSecrets(`the referenced file ${quoteText(path)} ${cause}`);
    if (issues.push({ code: "missing-file", line, message }) === MAX_ISSUES) break;
  }
  return issues;
}

function* findReferences(body: string, firstLine: number, shipped: ReadonlySet<string>): Generator<Reference> {
  let openFence: string | undefined;
  for (const [index, text] of splitLines(body).entries()) {
    const line = firstLine + index;
    const [, fence, info = ""] = FENCE.exec(text) ?? [];
    if (fence && !openFence) openFence = fence;
    else if (openFence && fence?.startsWith(openFence) && info.trim() === "") openFence = undefined;

    if (!openFence && text.includes("]")) {
      for (const [, bracketed, plain] of text.replace(CODE_SPAN, "").matchAll(LINK_DESTINATION)) {
        const path = parseDestination(bracketed ?? plain ?? "");
        if (path !== undefined) yield { path, line };
      }
    }
    if (!PATH_PREFILTER.test(text)) continue;
    for (const [, anchor, written = ""] of text.matchAll(PATH)) {
      const path = normalizePath(written);
      if (NOT_A_RELATIVE_PATH.test(path) || OTHER_CONTEXT.test(text.replace(written, ""))) continue;
      // Most projects have scripts/ and assets/ too, so a bare path is the skill's only if it ships that directory.
      const [topDirectory = ""] = path.split("/", 1);
      const isOwnDirectory = shipped.has(topDirectory) || (!openFence && /^(?:references|\.\.)$/.test(topDirectory));
      if (anchor || isOwnDirectory) yield { path, line };
    }
  }
}

/** Returns undefined for a URL, an anchor, or a placeholder such as `(link)` or `({url})`. */
function parseDestination(destination: string): string | undefined {
  const [path = ""] = destination.split(/[#?]/, 1);
  if (NOT_A_RELATIVE_PATH.test(path) || !/\.[a-z][a-z\d]{0,7}$|\/$/i.test(path)) return undefined;
  return normalizePath(ignoreErrors(() => decodeURIComponent(path)) ?? path) || undefined;
}

function normalizePath(path: string): string {
  const segments: string[] = [];
  for (const segment of path.normalize("NFC").split("/")) {
    if (segment === ".." && (segments.at(-1) ?? "..") !== "..") segments.pop();
    else if (segment !== "." && segment !== "") segments.push(segment);
  }
  return segments.join("/");
}

function listPathAndAncestors(path: string): string[] {
  return path.split("/").map((_, index, segments) => segments.slice(0, index + 1).join("/"));
}
