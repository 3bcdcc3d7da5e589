/** One commit of a repository, read from git's objects. Nothing is checked out, so nothing runs and nothing is converted. */
import { createHash } from "node:crypto";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { runGit, type GitOptions } from "../git/run-git.ts";
import type { EntryKind } from "../skill/file-tree.ts";
import { createTemporaryDirectory } from "../storage/cleanup.ts";
import type { Environment } from "../storage/environment.ts";
import { getErrorCode, getErrorMessage, SkilltrustError } from "../util/errors.ts";
import { MIB } from "../util/limits.ts";
import type { BlobEntry, BlobStore } from "./source-tree.ts";
import { isCommitId, LATEST_TAG_REF, NARROW_SOURCE_HINT, narrowSource, type SourceSpec } from "./source.ts";

/** The limit for one batch of blobs. */
const MAX_BYTES = 512 * MIB;
/** About 250,000 files. A tiny repository can list billions, by reusing one tree object. */
const MAX_LISTING_BYTES = 32 * MIB;
const KIND_BY_MODE: Readonly<Record<string, EntryKind>> = { "120000": "link", "160000": "directory" };

const SHA256_HEX_LENGTH = 64;
// The messages of protocol versions 2 and 0. `runGit` sets `LC_ALL=C`, so they are not translated.
const OBJECT_FORMAT_MISMATCH = /mismatched algorithms|does not support this repository's object format/;

type GitRunner = (args: readonly string[], options?: GitOptions) => Promise<Buffer>;

export interface Repository extends BlobStore {
  /** With the ref and the path resolved, and the commit pinned. */
  readonly spec: SourceSpec;
  /** The `x` of `owner/repo@x`, when the repository has no such ref. */
  readonly skill?: string;
}

export interface RepositoryOptions {
  /** A file with these bytes is not fetched, so an update transfers only what changed. */
  readonly knownFiles?: readonly Uint8Array[];
  /** Called if the requested revision is in no branch or tag. Without it, that is not checked. */
  readonly onUnreachable?: (commit: string) => void;
}

/** Fetches the commit's list of files. Their bytes are fetched when they are read, where the server allows that. */
export async function withRepository<Result>(
  environment: Environment,
  requestedSpec: SourceSpec,
  { knownFiles = [], onUnreachable }: RepositoryOptions,
  use: (repository: Repository) => Promise<Result>,
): Promise<Result> {
  using gitDirectory = createTemporaryDirectory("skilltrust-git-");
  // Given on each command line, so that a credential in the URL never reaches a file.
  const settings = [
    `remote.source.url=${requestedSpec.secretUrl ?? requestedSpec.url}`,
    "remote.source.promisor=true",
    "remote.source.partialCloneFilter=blob:none",
    "safe.bareRepository=all",
    "fetch.negotiationAlgorithm=noop",
    "fetch.unpackLimit=1",
    ...(requestedSpec.url.startsWith("file:")
      ? ["remote.source.uploadpack=git -c uploadpack.allowFilter=true upload-pack"]
      : []),
  ];
  const git: GitRunner = (args, options) => runGit(environment, args, { cwd: gitDirectory.path, settings, ...options });
  try {
    // `ls-remote` works in a repository of either format.
    await initRepository(git, "sha1");
    const { spec, skill } = await resolveRef(git, requestedSpec);
    const revision = spec.commit ?? (spec.ref === LATEST_TAG_REF ? await findLatestTag(git) : spec.ref);
    await fetchRevision(git, gitDirectory.path, revision ?? "HEAD");
    const [commit, entries] = await Promise.all([
      // Not `^{commit}`: `gh skill` identifies an installed version by the id of its tree.
      git(["rev-parse", "--verify", "FETCH_HEAD^{}"]),
      listFiles(git, spec.path),
    ]);
    const commitId = String(commit).trim();
    if (onUnreachable && revision !== undefined && !(await isReachable(git, commitId))) onUnreachable(commitId);
    const algorithm = commitId.length === SHA256_HEX_LENGTH ? "sha256" : "sha1";
    const knownBlobs = new Map(knownFiles.map((bytes) => [computeBlobId(bytes, algorithm), bytes]));
    return await use({
      spec: { ...spec, commit: commitId },
      skill,
      entries,
      readBlobs: (ids) => readBlobs(git, ids, knownBlobs),
    });
  } catch (error) {
    throw addFetchHint(error, requestedSpec);
  }
}

/** The format is always explicit, since the default depends on git's version and on `init.defaultObjectFormat`. */
function initRepository(git: GitRunner, objectFormat: "sha1" | "sha256"): Promise<Buffer> {
  return git(["init", "--quiet", "--bare", "--template=", `--object-format=${objectFormat}`, "."]);
}

/** `git fetch` needs a local repository of the server's object format. Asking first would cost every fetch a connection. */
async function fetchRevision(git: GitRunner, gitDirectory: string, revision: string): Promise<void> {
  const runFetch = (): Promise<Buffer> => fetchFromSource(git, ["--depth=1"], [revision]);
  if (!isCommitId(revision) || revision.length !== SHA256_HEX_LENGTH) {
    try {
      await runFetch();
      return;
    } catch (error) {
      if (!OBJECT_FORMAT_MISMATCH.test(getErrorMessage(error))) throw error;
    }
  }
  for (const name of readdirSync(gitDirectory)) rmSync(join(gitDirectory, name), { recursive: true });
  await initRepository(git, "sha256");
  await runFetch();
}

/** Whether a branch or a tag contains `commit`. History is fetched only if it is not the tip of one. */
async function isReachable(git: GitRunner, commit: string): Promise<boolean> {
  const listing = String(await git(["ls-remote", "--heads", "--tags", "source"]));
  if (listing.split("\n").some((line) => line.startsWith(`${commit}\t`))) return true;
  await fetchFromSource(git, ["--no-write-fetch-head"], ["refs/heads/*:refs/heads/*", "refs/tags/*:refs/tags/*"]);
  return (await git(["for-each-ref", "--count=1", `--contains=${commit}`])).length > 0;
}

/** The tag with the highest semantic version that is not a prerelease. */
async function findLatestTag(git: GitRunner): Promise<string> {
  const { default: findMaxVersion } = await import("semver/ranges/max-satisfying.js");
  const listing = String(await git(["ls-remote", "--refs", "--tags", "source"]));
  const tags = listing.split("\n").map((line) => line.replace(/^\w+\trefs\/tags\//, ""));
  const latestTag = findMaxVersion(tags, "*");
  if (latestTag !== null) return `refs/tags/${latestTag}`;
  throw new SkilltrustError("no-version-tag", "the repository has no tag that is a version, such as v1.2.0", {
    hint: "Name a branch or a tag with --ref.",
  });
}

async function resolveRef(git: GitRunner, spec: SourceSpec): Promise<Pick<Repository, "spec" | "skill">> {
  const { refAndPath, refOrSkill } = spec;
  const text = refAndPath ?? refOrSkill;
  if (text === undefined) return { spec };
  const parts = text.split("/");
  const refListing = isCommitId(parts[0] ?? "") ? "" : String(await git(["ls-remote", "--heads", "--tags", "source"]));
  const refs = new Set(refListing.split("\n").map((line) => line.replace(/^\w+\trefs\/\w+\//, "")));
  const isRef = (name: string): boolean => refs.has(name) || isCommitId(name);
  if (refAndPath === undefined)
    return isRef(text) ? { spec: narrowSource(spec, { ref: text }) } : { spec, skill: text };
  const length =
    Math.max(
      0,
      parts.findLastIndex((_, index) => isRef(parts.slice(0, index + 1).join("/"))),
    ) + 1;
  const path = [...parts.slice(length), spec.path].join("/");
  return { spec: narrowSource({ ...spec, path: "" }, { ref: spec.ref ?? parts.slice(0, length).join("/"), path }) };
}

function fetchFromSource(git: GitRunner, flags: readonly string[], refspecs: readonly string[]): Promise<Buffer> {
  const args = ["fetch", "--quiet", "--no-tags", "--filter=blob:none", "--stdin", ...flags, "source"];
  return git(args, { input: `${refspecs.join("\n")}\n` });
}

/** Lists the whole commit only if a symbolic link may lead into or out of `directory`. */
async function listFiles(git: GitRunner, directory: string): Promise<BlobEntry[]> {
  const args = ["ls-tree", "-r", "-z", "FETCH_HEAD", ...(directory ? ["--", directory] : [])];
  const entries = parseListing(await git(args, { maxBytes: MAX_LISTING_BYTES }));
  const needsFullListing = directory !== "" && (entries.length === 0 || entries.some(({ kind }) => kind === "link"));
  return needsFullListing ? listFiles(git, "") : entries;
}

function parseListing(listing: Buffer): BlobEntry[] {
  return String(listing)
    .split("\0")
    .slice(0, -1)
    .map((line) => {
      const tabIndex = line.indexOf("\t");
      const [mode = "", , id = ""] = line.slice(0, tabIndex).split(" ");
      return { path: line.slice(tabIndex + 1), kind: KIND_BY_MODE[mode] ?? "file", executable: mode === "100755", id };
    });
}

function computeBlobId(bytes: Uint8Array, algorithm: string): string {
  return createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

async function readBlobs(
  git: GitRunner,
  requestedIds: readonly string[],
  knownBlobs: ReadonlyMap<string, Uint8Array>,
): Promise<Map<string, Uint8Array>> {
  const blobs = new Map(knownBlobs);
  const ids = requestedIds.filter((id) => !blobs.has(id));
  if (ids.length === 0) return blobs;
  // A server that cannot filter has sent everything already, and may refuse to send single objects.
  const presentIds = new Set(
    String(await git(["cat-file", "--batch-all-objects", "--batch-check=%(objectname)"])).split("\n"),
  );
  const missingIds = ids.filter((id) => !presentIds.has(id));
  if (missingIds.length > 0) await fetchFromSource(git, ["--no-write-fetch-head"], missingIds);

  const output = await git(["cat-file", "--batch=%(objectsize)", "--buffer"], {
    input: `${ids.join("\n")}\n`,
    maxBytes: MAX_BYTES,
  });
  let offset = 0;
  for (const id of ids) {
    const start = output.indexOf("\n", offset) + 1;
    const size = Number(output.toString("latin1", offset, start));
    if (!Number.isInteger(size)) throw new SkilltrustError("git-failed", `the server did not send the object ${id}`);
    blobs.set(id, output.subarray(start, start + size));
    offset = start + size + 1;
  }
  return blobs;
}

function addFetchHint(error: unknown, { url }: SourceSpec): unknown {
  const hints: Readonly<Record<string, string>> = {
    "git-failed":
      "Check the address and the ref; a commit needs all its 40 or 64 digits. A private repository needs a git credential helper or an ssh key, since nothing is asked for here.",
    "too-large": NARROW_SOURCE_HINT,
  };
  const code = getErrorCode(error) ?? "";
  const hint = hints[code];
  return hint ? new SkilltrustError(code, `could not fetch ${url}: ${getErrorMessage(error)}`, { hint }) : error;
}
