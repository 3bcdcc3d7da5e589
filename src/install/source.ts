/** Parses source strings. It rejects any that git or ssh could interpret as an option or a command. */
import { existsSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { isSkillFileName } from "../skill/skill-file.ts";
import type { Environment } from "../storage/environment.ts";
import { getRelativePath } from "../storage/paths.ts";
import type { Source } from "../trust/entry.ts";
import { SkilltrustError } from "../util/errors.ts";

export interface SourceSpec {
  readonly kind: "directory" | "archive" | "git";
  /** A URL without credentials, or an absolute path. This is what is shown and stored. */
  readonly url: string;
  /** The URL as it was typed, when that holds credentials. Only git sees it. */
  readonly secretUrl?: string;
  readonly ref?: string;
  /** Fetched in place of `ref`, which then only says what `update` follows. */
  readonly commit?: string;
  /** A directory inside the source, with `/` separators. Empty for its root. */
  readonly path: string;
  /** From a web URL. Splitting it into a ref and a path requires the repository's ref list. */
  readonly refAndPath?: string;
  /** From `owner/repo@x`, which some installers read as a ref and others as a skill. */
  readonly refOrSkill?: string;
}

const SOURCE_FORMS_HINT =
  "A source is a directory, a zip or tar archive, a git URL, owner/repo or a GitHub tree URL. Add #ref, #ref:directory or #:directory to narrow it.";
export const NARROW_SOURCE_HINT = "Name one skill's directory, as in <source>#:skills/name.";
const URL_SCHEME = /^[a-z][a-z\d+.-]{1,20}:\/\//i;
const SCP_LIKE = /^(?:\w[\w.-]*@[a-z\d][\w.-]*|[a-z\d][\w-]*\.[\w.-]+):(?![-:])[\w.~/+-]+$/i;
const SHORTHAND = /^(?:github:)?([a-z\d][\w-]*)\/([\w.-]+)(?:\/([^@]*))?(?:@(.+))?$/i;
const WEB_PAGE = /^(\/[^/]+\/[^/]+|\/.+(?=\/-\/))(?:\/-)?\/(?:tree|blob)\/(.+)$/;

/** The ref that follows the highest version tag. No real ref can have this name. */
export const LATEST_TAG_REF = "refs/tags/*";

/** A full object id: 40 hex digits in a SHA-1 repository, and 64 in a SHA-256 one. */
export const isCommitId = (text: string): boolean => /^(?:[\da-f]{40}|[\da-f]{64})$/i.test(text);

/** An existing local path takes precedence over every other form. */
export function parseSource(environment: Environment, input: string): SourceSpec {
  const hashIndexes = [...input.matchAll(/#/g)].map(({ index }) => index);
  const localEnd = [input.length, ...hashIndexes].find(
    (end) => end > 0 && existsSync(resolve(environment.cwd, input.slice(0, end))),
  );
  const end = localEnd ?? hashIndexes[0] ?? input.length;
  const [ref = "", path = ""] = input.slice(end + 1).split(/:(.*)/s);
  const base = input.slice(0, end);
  return narrowSource(
    localEnd === undefined ? parseRemoteSource(base) : parseLocalSource(resolve(environment.cwd, base)),
    { ref, path },
  );
}

/** The source that a record or a plan names. Both are files that anyone may have written, so it is validated again. */
export function parseStoredSource(environment: Environment, { url, ...selector }: Source): SourceSpec {
  return narrowSource(parseSource(environment, url), selector);
}

/** The inverse of `parseSource`, with the commit pinned. A directory's path is absolute. */
export function formatSource({ cwd }: Environment, { url, commit = "", path = "" }: Source): string {
  if (isAbsolute(url) && statSync(url, { throwIfNoEntry: false })?.isDirectory()) return join(url, path);
  return `${getRelativePath(cwd, url)}${commit || path ? "#" : ""}${commit}${path && `:${path}`}`;
}

/** Whether `input` can only mean a source, and not an installed skill or a directory. */
export function isUnambiguousSource(environment: Environment, input: string): boolean {
  const path = resolve(environment.cwd, input);
  if (existsSync(path)) return statSync(path).isFile() && !/\.md$/i.test(path);
  return URL_SCHEME.test(input) || SCP_LIKE.test(input) || input.startsWith("github:") || /[./][^#./]*#/.test(input);
}

/** The source at another ref or commit, or a directory further inside it. */
export function narrowSource(spec: SourceSpec, selector: { ref?: string; commit?: string; path?: string }): SourceSpec {
  const isRefCommit = isCommitId(selector.ref ?? "");
  const ref = (!isRefCommit && selector.ref) || spec.ref;
  const commit = selector.commit ?? (isRefCommit ? selector.ref : spec.commit);
  if (ref !== undefined && ref !== LATEST_TAG_REF && /^[-+/]|[\p{Cc}\s~^:?*[\\]|\.\.|@\{/u.test(ref))
    throw createSourceError("its ref is not a valid name");
  if (commit !== undefined && !isCommitId(commit)) throw createSourceError("its commit is not 40 or 64 hex digits");
  const hasRevision = ref !== undefined || commit !== undefined;
  if (hasRevision && spec.kind === "archive") throw createSourceError("an archive has no refs");
  const base = hasRevision && spec.kind === "directory" ? createLocalGitSpec(spec.url) : spec;
  return { ...base, ref, commit, path: normalizeSourcePath(`${spec.path}/${selector.path ?? ""}`) };
}

/** Both are paths inside a source, where the root is empty. True for `directory` itself too. */
export function isSubpath(path: string, directory: string): boolean {
  return directory === "" || path === directory || path.startsWith(`${directory}/`);
}

function normalizeSourcePath(input: string): string {
  const parts = input.split("/").filter((part) => part !== "" && part !== ".");
  if (parts.includes("..")) throw createSourceError("its directory leads out of it");
  return (isSkillFileName(parts.at(-1) ?? "") ? parts.slice(0, -1) : parts).join("/").normalize("NFC");
}

function parseLocalSource(path: string): SourceSpec {
  if (isSkillFileName(basename(path))) return { kind: "directory", url: dirname(path), path: "" };
  if (!statSync(path).isDirectory()) return { kind: "archive", url: path, path: "" };
  const isBare = path.endsWith(".git") && ["HEAD", "objects", "refs"].every((name) => existsSync(join(path, name)));
  return isBare ? createLocalGitSpec(path) : { kind: "directory", url: path, path: "" };
}

function createLocalGitSpec(path: string): SourceSpec {
  return { kind: "git", url: pathToFileURL(path).href, path: "" };
}

function parseRemoteSource(input: string): SourceSpec {
  if (URL_SCHEME.test(input)) return parseUrlSource(input);
  if (input.startsWith("github.com/")) return parseUrlSource(`https://${input}`);
  if (SCP_LIKE.test(input)) return { kind: "git", url: input, path: "" };
  const [, owner, name, path = "", refOrSkill] = SHORTHAND.exec(input) ?? [];
  if (name !== undefined && !/^\.+$|\.(?:zip|tar|tgz|gz|skill)$/.test(name))
    return { kind: "git", url: `https://github.com/${owner}/${name.replace(/\.git$/, "")}.git`, path, refOrSkill };
  // Text that was meant as a URL may hold a password.
  throw createSourceError(input.includes("@") ? "it is not a git URL" : `${input || "an empty path"} does not exist`);
}

function parseUrlSource(input: string): SourceSpec {
  const url = /\p{Cc}/u.test(input) ? null : URL.parse(input);
  if (!url || /^(?:-|%2d)/i.test(url.hostname) || /^(?:-|%2d)/i.test(url.username))
    throw createSourceError("it is not a valid URL");
  if (!["https:", "http:", "ssh:", "git:", "file:"].includes(url.protocol))
    throw createSourceError("only https, http, ssh, git and file URLs are fetched");
  // Only on Windows does git use the host. Elsewhere it reads a local path, whatever host a policy or a plan shows.
  if (url.protocol === "file:" && url.hostname !== "" && process.platform !== "win32")
    throw createSourceError("a file URL cannot have a host");
  const isWeb = url.protocol.startsWith("http");
  if (isWeb && /\.(?:zip|tar|tgz|gz)$/i.test(url.pathname))
    throw createSourceError("download the archive, and name the file");

  const isGitHub = isWeb && /^(?:www\.)?github\.com$/.test(url.hostname);
  const [, repository, rest] = (isWeb && WEB_PAGE.exec(url.pathname)) || [];
  url.pathname = repository ?? url.pathname;
  if (isGitHub) {
    url.hostname = "github.com";
    url.pathname = `${url.pathname.replace(/(?:\.git)?\/?$/, "")}.git`;
  }
  // Git has no use for a query, and it can hold a token.
  url.search = "";
  const fullUrl = url.href;
  url.password = "";
  // Over HTTP, a token is often given as the user's name.
  if (url.protocol !== "ssh:") url.username = "";
  const secretUrl = fullUrl === url.href ? undefined : fullUrl;
  return { kind: "git", url: url.href, secretUrl, path: "", refAndPath: rest && decodeUrlPath(rest) };
}

function decodeUrlPath(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw createSourceError("it is not a valid URL");
  }
}

function createSourceError(reason: string): SkilltrustError {
  return new SkilltrustError("bad-source", `that source cannot be used: ${reason}`, { hint: SOURCE_FORMS_HINT });
}
