/** Where an installed skill is updated from: skilltrust's own provenance, or else another installer's claim. */
import { basename, isAbsolute, join } from "node:path";
import { createClaimReader, type SourceClaim } from "../discovery/source-claims.ts";
import type { RecordOptions } from "../load/records.ts";
import type { SkillContent } from "../skill/content.ts";
import { SKILL_FILE } from "../skill/skill-file.ts";
import { pathExists } from "../storage/copy.ts";
import type { Environment } from "../storage/environment.ts";
import type { Source } from "../trust/entry.ts";
import { SkilltrustError } from "../util/errors.ts";
import type { InstalledSkill } from "./installed.ts";
import { readInstalledVersions } from "./provenance.ts";
import { isCommitId, LATEST_TAG_REF } from "./source.ts";

export interface InstalledSource {
  readonly from: "record" | SourceClaim["from"];
  /** What `update` follows. Its `commit` is the installed one. */
  readonly source: Source;
  /** The hash that skilltrust fetched. Absent for another installer's skill. */
  readonly sourceHash?: string;
  /** The source of exactly the installed version. Absent when that version cannot be fetched again. */
  readonly installedRevision?: Source;
  readonly pinned?: boolean;
}

/** The lookup returns an error, with a hint, for a skill that cannot be updated without `--source`. */
export function createInstalledSourceLookup(
  environment: Environment,
  options: RecordOptions,
): (skill: InstalledSkill, content: SkillContent) => InstalledSource | SkilltrustError {
  const findInstalledVersion = readInstalledVersions(environment, options);
  const readClaims = createClaimReader(environment);
  return ({ location, entries: [destination] }, content) => {
    const installed = findInstalledVersion(destination, content.hash);
    if (installed) {
      const { source, hash } = installed;
      return {
        from: "record",
        source,
        sourceHash: hash || undefined,
        installedRevision: source.commit ? source : undefined,
      };
    }
    const name = basename(destination);
    const [claim] = readClaims({ ...location, content });
    if (!claim) return createNoSourceError(`skilltrust does not know where ${name} came from`);
    if (claim.unsupportedType !== undefined)
      return createNoSourceError(`${name} came from a ${claim.unsupportedType} source, which skilltrust cannot fetch`);
    // The skill's own text names this path, and must not start a search of an arbitrary directory.
    if (claim.from === "gh-skill" && isAbsolute(claim.url) && !pathExists(join(claim.url, SKILL_FILE)))
      return createNoSourceError(`${name} came from ${claim.url}, which is no longer a skill`);
    return convertClaim(claim);
  };
}

function convertClaim({ from, url, ref, commit, path, tree, pinned }: SourceClaim): InstalledSource {
  // Without a pin, `gh skill` installs the latest release, and updates to the next one.
  const followsReleases = from === "gh-skill" && !pinned && ref?.startsWith("refs/tags/") === true;
  const source = { url, ref: followsReleases ? LATEST_TAG_REF : ref, commit, path: path === "." ? undefined : path };
  const treeRevision = tree !== undefined && isCommitId(tree) ? { url, commit: tree } : undefined;
  return { from, source, pinned, installedRevision: commit ? source : treeRevision };
}

function createNoSourceError(message: string): SkilltrustError {
  return new SkilltrustError("no-source", message, { hint: "Give its source once, with --source <source>." });
}
