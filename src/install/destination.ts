/** Resolves install destinations, validates file names, and reads a destination's current content. */
import { lstatSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { AGENTS } from "../discovery/agent-directories.ts";
import type { Agent } from "../discovery/agent.ts";
import { expandPathTemplate } from "../discovery/path-templates.ts";
import type { SkillContent } from "../skill/content.ts";
import type { Environment } from "../storage/environment.ts";
import { findRepositoryRoot, isInside, resolveRealPath } from "../storage/paths.ts";
import { readSkill } from "../storage/read-skill.ts";
import { SkilltrustError } from "../util/errors.ts";

export interface DestinationOptions {
  /** Claude Code by default. */
  readonly agent?: readonly string[];
  /** The repository that the working directory is in, in place of the user's own directories. */
  readonly project?: boolean;
}

export function getDestinationDirectories(
  environment: Environment,
  { agent = ["claude-code"], project }: DestinationOptions,
): string[] {
  const projectRoot = resolveExistingLinks(findRepositoryRoot(environment.cwd) ?? environment.cwd);
  const directories = agent.map(findAgent).map(({ id, user: [userDirectory], project: [projectDirectory = ""] }) => {
    if (!project && userDirectory !== undefined)
      return resolveExistingLinks(expandPathTemplate(userDirectory, environment));
    if (!project) throw createDestinationError(`${id} has no skills directory outside a project`, "Add --project.");
    // A cloned repository controls the targets of its symbolic links.
    const directory = resolveExistingLinks(join(projectRoot, projectDirectory));
    if (isInside(directory, projectRoot) && !isInside(directory, join(projectRoot, ".git"))) return directory;
    throw createDestinationError(
      `${projectDirectory} is a link that leads out of the project's files`,
      "Make it a real directory.",
    );
  });
  return [...new Set(directories)];
}

function findAgent(name: string): Agent {
  const agent = [name, `${name}-code`, `${name}-cli`, `github-${name}`].flatMap((id) =>
    AGENTS.filter((candidate) => candidate.id === id),
  )[0];
  if (agent) return agent;
  throw createDestinationError(
    `no agent is called ${name}`,
    `These are known: ${AGENTS.map(({ id }) => id).join(", ")}`,
  );
}

function createDestinationError(message: string, hint: string): SkilltrustError {
  return new SkilltrustError("bad-destination", message, { hint });
}

/** The real path, for a path that need not exist yet. */
function resolveExistingLinks(path: string): string {
  return resolveRealPath(path) ?? (dirname(path) === path ? path : resolveParentLinks(path));
}

/** The canonical path of a directory entry: symbolic links are resolved in its parent, but not in its last segment. */
export function resolveParentLinks(path: string): string {
  return join(resolveExistingLinks(dirname(path)), basename(path));
}

export function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

/** Undefined when `path` does not exist, or is a broken link. */
export function readContentIfPresent(path: string): SkillContent | undefined {
  const realPath = resolveRealPath(path);
  if (realPath === undefined) return undefined;
  return readSkill({ kind: statSync(realPath).isDirectory() ? "skill" : "command", realPath });
}

const WINDOWS_DEVICE_NAME = /^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³]) {0,255}(?:\.|$)/i;
// macOS ignores some format characters in a name, and `git~1` is the Windows short name of `.git`.
const GIT_DIRECTORY = /^(?:\.git|git~1)$/i;

function findSegmentProblem(segment: string): string | undefined {
  if (/[<>:"/\\|?*\p{Cc}]|[. ]$/u.test(segment) || WINDOWS_DEVICE_NAME.test(segment))
    return "Windows cannot store that name";
  if (Buffer.byteLength(segment) > 255) return "that name exceeds 255 bytes";
  return GIT_DIRECTORY.test(segment.replace(/\p{Cf}/gu, "")) ? "git would treat it as a repository" : undefined;
}

/** Returns why `name` is invalid for a skill's directory, or undefined. */
export function findNameProblem(name: string): string | undefined {
  if (!/^[^.\s-]\P{Cf}{0,127}$/u.test(name))
    return "a name has up to 128 visible characters, and starts with no dot or dash";
  return /^(?:synced|anthropic-skills)$/i.test(name) ? "Claude Code reserves that name" : findSegmentProblem(name);
}

/** Returns why one of the paths is not portable across file systems, or undefined. */
export function findPathProblem({ files }: SkillContent): string | undefined {
  const spellings = new Map<string, string>();
  for (const { path } of files) {
    let prefix = "";
    for (const segment of path.split("/")) {
      const problem = findSegmentProblem(segment);
      if (problem) return `${path}: ${problem}`;
      prefix += `/${segment}`;
      const folded = prefix.toUpperCase().toLowerCase();
      if ((spellings.get(folded) ?? prefix) !== prefix)
        return `${path}: Windows cannot store names that differ only in case`;
      spellings.set(folded, prefix);
    }
  }
  return undefined;
}
