/** What `decide()` may ask about a skill besides its hash. Nothing is read until a block or a policy needs it. */
import { dirname } from "node:path";
import { readMarketplaceUrls } from "../discovery/agents/claude-code-marketplaces.ts";
import { createCheckoutFinder, resolveRecordedSource } from "../discovery/provenance.ts";
import { createClaimReader } from "../discovery/source-claims.ts";
import type { SkillHash } from "../skill/content.ts";
import { listAliases, type Plugin, type SkillLocation } from "../skill/location.ts";
import { SKILL_FILE } from "../skill/skill-file.ts";
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES, type Stored } from "../storage/formats.ts";
import { listAncestors } from "../storage/paths.ts";
import type { Subject } from "../trust/decide.ts";
import type { Source } from "../trust/entry.ts";
import { listDeclaredNames } from "../trust/traits.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { readEntryText } from "./entry-text.ts";
import { openCommittedRecord, type TeamRecordReader } from "./signed-records.ts";
import { createTraitReader } from "./traits.ts";

/** `getPluginHash` gives the hash of `location.needs`, if it has one. `entryBytes` saves reading the entry file again. */
export type SubjectFactory = (
  location: SkillLocation,
  hash: SkillHash | null,
  getPluginHash?: (unit: SkillLocation) => SkillHash | null,
  entryBytes?: Uint8Array,
) => Subject;

// Anyone can open a pull request, and a git host serves its commits under the repository's own URL.
const PULL_REQUEST_REF = /^(?:refs\/)?(?:pull|pull-requests|merge-requests|changes)\/\d/;

/** Create one for each listing or load: it reads each lock file and stored file once. */
export function createSubjectFactory(environment: Environment): SubjectFactory {
  const readTraits = createTraitReader(environment);
  const findCheckout = createCheckoutFinder(environment);
  const readClaims = createClaimReader(environment);
  let installs: Stored<"installs">["folders"] | undefined;
  let installsByHash: Map<string | null, { source: Source }[]> | undefined;
  let marketplaceUrls: ReadonlyMap<string, string> | undefined;
  let deniedVersions: Stored<"deniedVersions">["hashes"] | undefined;
  const getInstalls = (): NonNullable<typeof installs> =>
    (installs ??= ignoreErrors(() => STORED_FILES.installs(environment).read()?.folders) ?? {});

  const listPluginSources = ({ name, marketplace }: Plugin): Source[] => {
    const marketplaceUrl = (marketplaceUrls ??= readMarketplaceUrls(environment)).get(marketplace);
    return [`plugin:${name}@${marketplace}`, marketplaceUrl ?? []].flat().map((url) => ({ url }));
  };

  // A claim can only deny, so a repository's record needs no acceptance for its sources to be read.
  const recordsByDirectory = new Map<string, TeamRecordReader[]>();
  const listRecordsAbove = (directory: string): TeamRecordReader[] =>
    recordsByDirectory.getOrInsertComputed(directory, () =>
      listAncestors(directory).flatMap(
        (each) => openCommittedRecord(each, { cacheDir: environment.cacheDir, readOnly: true }) ?? [],
      ),
    );
  const listCommittedSources = ({ realPath }: SkillLocation, hash: SkillHash | null): Source[] =>
    listRecordsAbove(dirname(realPath)).flatMap(({ file, getEntry }) => {
      const source = hash && getEntry(hash)?.source;
      return source ? resolveRecordedSource(file, source) : [];
    });

  const createSubject: SubjectFactory = (location, hash, getPluginHash, entryBytes) => {
    const { identity, needs, plugin } = location;
    const readFrontmatter = (): SkillLocation => attachEntryFile(location, entryBytes && sliceFrontmatter(entryBytes));
    const listFetchedSources = (): Source[] => {
      installsByHash ??= Map.groupBy(Object.values(getInstalls()), (install) => install.hash);
      return [location.source, ...(installsByHash.get(hash) ?? []).map(({ source }) => source)].filter(
        (source) => source !== undefined,
      );
    };
    return {
      hash,
      identity,
      needs: needs && getPluginHash && createSubject(needs, getPluginHash(needs)),
      listTraits: (entries) => readTraits(attachEntryFile(location, entryBytes), entries),
      listNames: () => {
        const declared = location.kind === "skill" ? listDeclaredNames(readEntryText(readFrontmatter())) : [];
        const aliases =
          declared.length > 0
            ? declared.flatMap((name) => listAliases(location, name))
            : listAliases(location, undefined);
        return plugin ? [...aliases, plugin.name] : aliases;
      },
      listFetchedSources: () => listFetchedSources().filter(({ ref = "" }) => !PULL_REQUEST_REF.test(ref)),
      listClaimedSources: (entries) =>
        [
          ...listFetchedSources(),
          // By destination, so that it outlasts edits.
          getInstalls()[location.realPath]?.source,
          ...entries.map(({ source }) => source),
          ...listCommittedSources(location, hash),
          ...readClaims(readFrontmatter()),
          ...(plugin
            ? listPluginSources(plugin)
            : [identity.startsWith("memory:") ? undefined : findCheckout(location)]),
        ].filter((source) => source !== undefined),
      listEarlierHashes: () => {
        deniedVersions ??= STORED_FILES.deniedVersions(environment).read()?.hashes ?? {};
        // An installed skill may have gained an output file, and a new hash, before its denial.
        const installedHash = getInstalls()[location.realPath]?.hash;
        return [installedHash, deniedVersions[identity], deniedVersions[hash ?? ""]].filter(
          (earlier) => earlier !== undefined,
        );
      },
    };
  };
  return createSubject;
}

/** The result is for readers of the entry file only: its content has no other file, and no hash. */
function attachEntryFile(location: SkillLocation, bytes: Uint8Array | undefined): SkillLocation {
  if (!bytes) return location;
  const files = [{ path: SKILL_FILE, sha256: "", size: bytes.length, bytes }];
  return { ...location, content: { kind: location.kind, hash: null, files, unhashed: [] } };
}

/** Drops the body, which is most of the time to decode. It returns all the bytes unless the end is plain to see. */
function sliceFrontmatter(bytes: Uint8Array): Uint8Array {
  const end = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).indexOf("\n---\n");
  return end === -1 ? bytes : bytes.subarray(0, end + "\n---\n".length);
}
