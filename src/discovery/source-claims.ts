/**
 * The sources that other installers recorded: the lock files of the `skills` CLI, and the frontmatter that `gh skill`
 * writes. A cloned repository or the skill itself can forge either, so a claim may deny a skill and never allows one.
 */
import { basename, dirname, isAbsolute, join, posix, resolve } from "node:path";
import * as z from "zod/mini";
import { splitFrontmatter } from "../skill/frontmatter-block.ts";
import type { SkillLocation } from "../skill/location.ts";
import { SKILL_FILE } from "../skill/skill-file.ts";
import type { Environment } from "../storage/environment.ts";
import { readJsonFile } from "../storage/json-file.ts";
import { listAncestors } from "../storage/paths.ts";
import { readFileIfPresent } from "../storage/read-file.ts";
import type { Source } from "../trust/entry.ts";
import { decodeText } from "../util/decode.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { LIMITS } from "../util/limits.ts";
import { maskSecrets } from "../util/mask.ts";

export interface SourceClaim extends Source {
  readonly from: "skills-lock" | "gh-skill";
  /** The user pinned `ref` with `gh skill install --pin`. Otherwise `gh skill` follows the latest release. */
  readonly pinned?: true;
  /** The id of the git tree of the skill's directory, as it was installed. */
  readonly tree?: string;
  /** The installer's source type, when `url` is neither a git repository nor a local path: `well-known`, for example. */
  readonly unsupportedType?: string;
}

/** Returns every claim about a skill, the lock file's first. A check that denies by source must test them all. */
export type ClaimReader = (location: SkillLocation) => SourceClaim[];

const optionalText = z.catch(z.optional(z.string()), undefined);

/** An entry of `skills-lock.json` (versions 1 and 2) or `.skill-lock.json` (version 3). */
const lockEntrySchema = z.object({
  source: z.string(),
  sourceType: optionalText,
  sourceUrl: optionalText,
  ref: optionalText,
  pinnedRef: optionalText,
  commit: optionalText,
  skillPath: optionalText,
  skillFolderHash: optionalText,
  updatedAt: optionalText,
});
type LockEntry = z.infer<typeof lockEntrySchema>;

// One invalid entry must not hide the others.
const lockFileSchema = z.object({ skills: z.record(z.string(), z.catch(z.nullable(lockEntrySchema), null)) });

const SUPPORTED_SOURCE_TYPES = new Set(["github", "gitlab", "git", "local"]);
const METADATA_LINE = /^[ \t]{1,16}(github-[a-z-]{1,16}|local-path):(.*)$/gm;
/** Enough for any frontmatter that an agent parses, so a long body is never decoded. */
const MAX_HEAD_BYTES = 4 * LIMITS.frontmatterCharacters;

/** Create one for each listing: it reads each lock file once. It spawns no process and loads no YAML parser. */
export function createClaimReader({ home, variables }: Environment): ClaimReader {
  const claimsByLockFile = new Map<string, ReadonlyMap<string, SourceClaim>>();
  const stateHome = variables["XDG_STATE_HOME"];
  const userLockFiles = [...(stateHome ? [join(stateHome, "skills")] : []), join(home, ".agents")].map((directory) =>
    join(directory, ".skill-lock.json"),
  );

  const findLockClaim = ({ realPath, discoveredPaths }: SkillLocation): SourceClaim | undefined => {
    if (basename(dirname(realPath)) !== "skills") return undefined;
    const isUserSkill =
      discoveredPaths.some(({ scope }) => scope === "user") || dirname(dirname(dirname(realPath))) === home;
    const projects = listAncestors(dirname(realPath)).slice(1, 4);
    const lockFiles = isUserSkill ? userLockFiles : projects.map((project) => join(project, "skills-lock.json"));
    const directoryName = basename(realPath).normalize("NFC");
    return lockFiles
      .values()
      .map((file) => claimsByLockFile.getOrInsertComputed(file, readLockFile).get(directoryName))
      .find((claim) => claim !== undefined);
  };

  return (location) => {
    if (location.kind !== "skill" || location.plugin || location.identity.startsWith("memory:")) return [];
    return [findLockClaim(location), readFrontmatterClaim(location)].filter((claim) => claim !== undefined);
  };
}

/** Keyed by directory name. An error in another program's file leaves its sources unknown. */
function readLockFile(file: string): Map<string, SourceClaim> {
  const entries = Object.entries(ignoreErrors(() => readJsonFile(file, lockFileSchema)?.skills) ?? {});
  const claims = new Map<string, SourceClaim>();
  for (const [name, entry] of entries) {
    if (!entry || isWrittenByGh(entry)) continue;
    const claim = parseLockEntry(entry, dirname(file));
    claims.set(name, claim).getOrInsert(toDirectoryName(name), claim);
  }
  return claims;
}

/**
 * `gh skill` adds project installs to the user's lock file too, so its entry may describe another skill of that name.
 * The frontmatter repeats all of it. Unlike the `skills` CLI, it writes timestamps without milliseconds.
 */
function isWrittenByGh({ updatedAt = "", skillFolderHash = "", ref, commit }: LockEntry): boolean {
  return /:\d\dZ$/.test(updatedAt) && skillFolderHash.length === 40 && ref === undefined && commit === undefined;
}

/** The `skills` CLI keys an entry by the declared name, and installs into this sanitized form of it. */
function toDirectoryName(declaredName: string): string {
  const name = declaredName.toLowerCase().normalize("NFC").slice(0, 255);
  const slug = /[a-z\d]/.test(name) ? name.replace(/[^a-z\d._]+/g, "-") : name.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-");
  return slug.replace(/^[.-]+|(?<![.-])[.-]+$/g, "");
}

function parseLockEntry(entry: LockEntry, lockDirectory: string): SourceClaim {
  const { source, sourceType = "git", sourceUrl, ref, pinnedRef, commit, skillPath, skillFolderHash } = entry;
  const isShorthand = sourceType === "github" && /^[\w.-]+\/[\w.-]+$/.test(source);
  const url = sourceUrl ?? (isShorthand ? `https://github.com/${source}` : source);
  return {
    from: "skills-lock",
    url: sourceType === "local" ? resolve(lockDirectory, url) : stripCredentials(url),
    ref: ref ?? pinnedRef,
    commit,
    path: skillPath && posix.dirname(skillPath),
    // For other hosts it is a SHA-256 digest of the files.
    tree: skillFolderHash?.length === 40 ? skillFolderHash : undefined,
    ...(!SUPPORTED_SOURCE_TYPES.has(sourceType) && { unsupportedType: sourceType }),
  };
}

/** `gh skill` serializes the frontmatter again, so each of its keys is on one indented line under `metadata`. */
function readFrontmatterClaim({ realPath, content }: SkillLocation): SourceClaim | undefined {
  const bytes = content
    ? content.files.find(({ path }) => path === SKILL_FILE)?.bytes
    : ignoreErrors(() => readFileIfPresent(join(realPath, SKILL_FILE), LIMITS.fileBytes));
  const { yaml = "" } = splitFrontmatter(decodeText(bytes?.subarray(0, MAX_HEAD_BYTES) ?? new Uint8Array()));
  const metadata = yaml.split(/^(?=[^\s#])/m).find((section) => section.startsWith("metadata:")) ?? "";
  const fields = new Map(
    metadata.matchAll(METADATA_LINE).map(([, key, value = ""]) => [key, value.trim().replace(/^(["'])(.*)\1$/, "$2")]),
  );

  const localPath = fields.get("local-path");
  const url = fields.get("github-repo") ?? "";
  // `gh skill` supports only these hosts. Any other URL was not written by it.
  if (!/^https:\/\/(?:github\.com|[\w-]+\.ghe\.com)\/[\w.-]+\/[\w.-]+$/i.test(url))
    return localPath !== undefined && isAbsolute(localPath) ? { from: "gh-skill", url: localPath } : undefined;
  return {
    from: "gh-skill",
    url,
    ref: fields.get("github-ref") ?? fields.get("github-pinned"),
    path: fields.get("github-path"),
    tree: fields.get("github-tree-sha"),
    ...(fields.has("github-pinned") && { pinned: true }),
  };
}

/** Removes the whole userinfo, since a token is often given as the user name. An SSH URL needs its user name. */
export function stripCredentials(url: string): string {
  const isSshLogin = /^ssh:\/\/[\w.-]+@[^/@]*\//i.test(url);
  return maskSecrets(isSshLogin ? url : url.replace(/^([^/]*\/\/)[^/]*@/, "$1"));
}
