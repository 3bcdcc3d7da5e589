/** Where a skill came from, according to the record, other installers and git metadata. Only the record's answer is verified. */
import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { findRepositoryRoot, getRelativePath, isInside } from "../storage/paths.ts";
import { readFileIfPresent } from "../storage/read-file.ts";
import type { Entry, Source } from "../trust/entry.ts";
import type { ListedSource } from "../trust/listing.ts";
import { decodeText } from "../util/decode.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { MIB } from "../util/limits.ts";
import { createClaimReader, stripCredentials } from "./source-claims.ts";

type Checkout = Partial<Pick<Source, "url" | "ref" | "commit">>;

/** Create one for each listing: it caches every lock file and checkout that it reads. */
export function createSourceFinder(
  environment: Environment,
): (location: SkillLocation, entries: readonly Entry[]) => ListedSource | null {
  const readClaims = createClaimReader(environment);
  const findCheckoutSource = createCheckoutFinder(environment);
  const findClaimedSource = (location: SkillLocation): ListedSource | undefined =>
    readClaims(location).map(({ from, url, ref, commit, path }) => ({ from, url, ref, commit, path }))[0];

  return (location, entries) => {
    const { plugin, identity } = location;
    const installed = entries.find(({ source }) => source)?.source;
    if (installed) return { from: "record", ...installed };
    if (plugin) return { from: "plugin", url: `plugin:${plugin.name}@${plugin.marketplace}`, commit: plugin.commit };
    return identity.startsWith("memory:")
      ? null
      : (findClaimedSource(location) ?? findCheckoutSource(location) ?? null);
  };
}

/** A shared record stores a local source relative to the record's directory. */
export function resolveRecordedSource(recordFile: string, source: Source): Source {
  return /^\.\.?\//.test(source.url) ? { ...source, url: resolve(dirname(recordFile), source.url) } : source;
}

/** Returns a lookup of the git checkout around a skill. It reads each checkout once. */
export function createCheckoutFinder(environment: Environment): (location: SkillLocation) => ListedSource | undefined {
  const rootsByParent = new Map<string, string | undefined>();
  const checkoutsByRoot = new Map<string, Checkout | undefined>();
  return ({ realPath }) => {
    const root = existsSync(`${realPath}${sep}.git`)
      ? realPath
      : rootsByParent.getOrInsertComputed(dirname(realPath), findRepositoryRoot);
    // A dotfiles repository is not the source of the skills in the home directory.
    if (root === undefined || isInside(environment.home, root)) return undefined;
    // An error in git's files leaves the source unknown.
    const checkout = checkoutsByRoot.getOrInsertComputed(root, () => ignoreErrors(() => readCheckout(root)));
    if (!checkout) return undefined;
    const url = checkout.url ?? getRelativePath(environment.cwd, root);
    return { from: "git", ...checkout, url, path: getRelativePath(root, realPath) };
  };
}

/** Read from git's files, since listing never spawns a process. */
function readCheckout(root: string): Checkout | undefined {
  const readText = (...path: string[]): string =>
    decodeText(readFileIfPresent(join(...path), 16 * MIB) ?? new Uint8Array()).trim();
  const gitPath = join(root, ".git");
  const gitDirectory = statSync(gitPath).isDirectory()
    ? gitPath
    : resolve(root, readText(gitPath).replace(/^gitdir: /, ""));
  const commonDirectory = resolve(gitDirectory, readText(gitDirectory, "commondir"));
  const head = readText(gitDirectory, "HEAD");
  if (head === "") return undefined;

  const branch = /^ref: (refs\/heads\/(?!.*\.\.)\S+)$/.exec(head)?.[1];
  const findPackedRef = (): string | undefined =>
    readText(commonDirectory, "packed-refs")
      .split("\n")
      .find((line) => line.endsWith(` ${branch}`));
  const commit = /^[0-9a-f]{40,64}\b/.exec(
    branch ? readText(commonDirectory, branch) || (findPackedRef() ?? "") : head,
  )?.[0];
  const origin = readText(commonDirectory, "config")
    .split(/^\[/m)
    .find((section) => section.startsWith('remote "origin"]'));
  const url = /^[ \t]*url[ \t]*=(.+)$/m
    .exec(origin ?? "")?.[1]
    ?.replaceAll('"', "")
    .trim();
  return { url: url && stripCredentials(url), ref: commit && branch?.slice("refs/heads/".length), commit };
}
