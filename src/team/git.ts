/** The git queries of the team commands. Each reads the index or an object, so no filter or hook runs. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { runGit } from "../git/run-git.ts";
import { MAX_TEAM_RECORD_BYTES } from "../load/team-record.ts";
import type { Environment } from "../storage/environment.ts";
import { getErrorCode, SkilltrustError } from "../util/errors.ts";

export interface IndexEntry {
  readonly mode: string;
  readonly object: string;
  /** 0, or in a conflict 1 for the ancestor, 2 for ours and 3 for theirs. */
  readonly stage: string;
  readonly path: string;
}

export const SUBMODULE_MODE = "160000";

export function isGitRepository(repository: string): boolean {
  return existsSync(join(repository, ".git"));
}

async function readGitList(environment: Environment, repository: string, args: readonly string[]): Promise<string[]> {
  return String(await runGit(environment, args, { cwd: repository }))
    .split("\0")
    .filter(Boolean);
}

export async function readIndex(
  environment: Environment,
  repository: string,
  pathspec: string = ".",
): Promise<IndexEntry[]> {
  return (await readGitList(environment, repository, ["ls-files", "-z", "--stage", "--", pathspec])).map((line) => {
    const [mode = "", object = "", stage = ""] = line.split(/[ \t]/, 3);
    return { mode, object, stage, path: line.slice(line.indexOf("\t") + 1) };
  });
}

/** The files and directories that git ignores. None holds a committed file, whatever `.gitignore` says. */
export async function listIgnoredPaths(environment: Environment, repository: string): Promise<string[]> {
  const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  return (await readGitList(environment, repository, args)).map((path) => path.replace(/\/$/, ""));
}

export async function resolveCommit(environment: Environment, repository: string, ref: string): Promise<string> {
  const createUnknownRefError = (cause?: unknown): SkilltrustError =>
    new SkilltrustError("unknown-ref", `this repository has no commit named ${ref}`, {
      hint: "Give a branch, a tag or a commit. In a shallow clone, fetch it first.",
      cause,
    });
  const args = ["rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`];
  const output = await runGit(environment, args, { cwd: repository }).catch((cause: unknown) => {
    throw getErrorCode(cause) === "git-failed" ? createUnknownRefError(cause) : cause;
  });
  // `^main` verifies too, and gives a commit with a caret before it.
  const commit = String(output).trim();
  if (!/^[0-9a-f]{40,64}$/.test(commit)) throw createUnknownRefError();
  return commit;
}

/** Undefined when the commit has no regular file there. */
export async function readCommittedRecord(
  environment: Environment,
  repository: string,
  commit: string,
  path: string,
): Promise<Buffer | undefined> {
  const [line = ""] = await readGitList(environment, repository, [
    "--literal-pathspecs",
    "ls-tree",
    "-z",
    commit,
    "--",
    path,
  ]);
  const object = /^100\d{3} blob ([0-9a-f]+)\t/.exec(line)?.[1];
  return object === undefined ? undefined : readObject(environment, repository, object);
}

export interface FileCommit {
  readonly id: string;
  /** `Name <email>`. */
  readonly author: string;
  /** The file's blob in this commit, and in each parent. */
  readonly object: string;
  readonly parentObjects: readonly string[];
}

/**
 * The commits in `range` in which `path` differs from every parent, newest first. A commit with no parent, as at the
 * boundary of a shallow clone, is omitted. `git log` is avoided, since `log.showSignature` makes it run a program.
 */
export async function listFileCommits(
  environment: Environment,
  repository: string,
  range: string,
  path: string,
  maxCount: number,
): Promise<FileCommit[]> {
  const run = async (args: readonly string[], input?: string): Promise<string> =>
    String(await runGit(environment, ["--literal-pathspecs", ...args, "--", path], { cwd: repository, input }));
  const ids = await run(["rev-list", "--topo-order", `--max-count=${maxCount}`, range]);
  const output = await run(["diff-tree", "--stdin", "-r", "-c", "--raw", "--format=%x00%H %an <%ae>"], ids);
  return output.split("\0").flatMap((text) => {
    const [header = "", ...lines] = text.split("\n");
    // A raw line is `:mode mode object object status\tpath`, with one more mode and object for each further parent.
    const [fields = ""] = lines.find((line) => line.startsWith(":"))?.split("\t") ?? [];
    const parentObjects = fields.split(" ").filter((field) => field.length >= 40);
    const object = parentObjects.pop();
    const separator = header.indexOf(" ");
    return object ? { id: header.slice(0, separator), author: header.slice(separator + 1), object, parentObjects } : [];
  });
}

export function readObject(environment: Environment, repository: string, object: string): Promise<Buffer> {
  return runGit(environment, ["cat-file", "blob", object], { cwd: repository, maxBytes: MAX_TEAM_RECORD_BYTES });
}

export async function readUserEmail(environment: Environment, repository: string): Promise<string | undefined> {
  const output = await runGit(environment, ["config", "--get", "user.email"], { cwd: repository }).catch(() => "");
  return String(output).trim() || undefined;
}
