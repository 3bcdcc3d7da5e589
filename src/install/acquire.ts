/** Reads a source's skills into memory, each with its pinned origin. Nothing is executed or written. */
import { join, posix } from "node:path";
import { findSkills } from "../discovery/find-skills.ts";
import { getEntryText, type SkillContent } from "../skill/content.ts";
import { parseDeclaredName } from "../skill/declared-name.ts";
import { joinTreePath, type FileTree } from "../skill/file-tree.ts";
import { createInMemoryLocation, getDisplayName, type SkillLocation } from "../skill/location.ts";
import { readContent } from "../skill/read-content.ts";
import { isSkillFileName, SKILL_FILE } from "../skill/skill-file.ts";
import { DISK } from "../storage/disk-tree.ts";
import type { Environment } from "../storage/environment.ts";
import { getRelativePath, resolveRealPath } from "../storage/paths.ts";
import { readFileIfPresent } from "../storage/read-file.ts";
import { readSkill } from "../storage/read-skill.ts";
import { sha256 } from "../storage/sha256.ts";
import type { Source } from "../trust/entry.ts";
import { decodeText } from "../util/decode.ts";
import { getErrorMessage, SkilltrustError } from "../util/errors.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { MIB } from "../util/limits.ts";
import { getSourceDirectoryName, selectSkills, type SkillSelection, type SourcePath } from "./select-skills.ts";
import {
  createTrackedPathTest,
  isPublishedPath,
  readSourceSkill,
  type SharedPathTest,
  type SourceContent,
} from "./source-links.ts";
import { createUnreachableCommitHandler, findSourceDenialError } from "./source-policy.ts";
import { assertWithinSourceLimit, SourceTree, type BlobStore } from "./source-tree.ts";
import { formatSource, isSubpath, parseSource, type SourceSpec } from "./source.ts";

const ARCHIVE_LIMITS = { bytes: 256 * MIB, members: 50_000 };
const PLUGIN_MANIFEST = ".claude-plugin/plugin.json";

export interface AcquiredSkill {
  /** Its declared name if that is displayable, otherwise its directory's. */
  readonly name: string;
  readonly content: SkillContent;
  /** Pinned, and free of credentials. */
  readonly origin: Source;
  /** For scanning. Its path is a source that names exactly this skill, for `audit`, `trust` and `install`. */
  readonly location: SkillLocation;
  /** The links that were copied or omitted. */
  readonly notes: readonly string[];
  /** The directory names of the skills beside it in the source. Undefined when their parent was not searched. */
  readonly siblingNames?: readonly string[];
}

export interface AcquiredSource {
  readonly spec: SourceSpec;
  /** At least one, unless `exactPaths` or `ignoreUnknown` was given. A skill inside another is listed too. */
  readonly skills: readonly AcquiredSkill[];
  /** Warnings about content that was not read, such as submodules. */
  readonly notes: readonly string[];
}

export interface AcquireOptions extends SkillSelection {
  /** Where the source is a Claude Code plugin, also read its files outside its skills, as one more unit. */
  readonly pluginFiles?: boolean;
  /** The bytes of files that a git source may hold too, and that then need no transfer. */
  readonly knownFiles?: readonly Uint8Array[];
  /** The skills are only compared, and never installed, so their commit need not be in a branch or tag. */
  readonly isBaseline?: boolean;
}

interface Unit extends SourcePath, SourceContent {
  readonly realPath?: string;
}

interface SourceUnits {
  readonly units: readonly Unit[];
  /** Every skill that was found, selected or not. */
  readonly found: readonly SourcePath[];
  readonly notes: readonly string[];
}

/** Throws `bad-source`, `source-denied`, `no-skills`, `unknown-skill`, or the code of whatever could not be fetched or unpacked. */
export async function acquireSkills(
  environment: Environment,
  source: string | SourceSpec,
  options: AcquireOptions = {},
): Promise<AcquiredSource> {
  const spec = typeof source === "string" ? parseSource(environment, source) : source;
  if (spec.kind === "directory")
    return buildAcquiredSource(environment, spec, await readUnitsFromDisk(environment, spec, options));
  if (spec.kind === "archive") return acquireFromStore(environment, spec, await openArchive(spec.url), options);
  const denial = findSourceDenialError(environment, spec);
  if (denial) throw denial;
  const { withRepository } = await import("./repository.ts");
  const onUnreachable = options.isBaseline ? undefined : createUnreachableCommitHandler(environment, spec.url);
  return withRepository(environment, spec, { knownFiles: options.knownFiles, onUnreachable }, (repository) => {
    const only = [...(options.only ?? []), ...(repository.skill === undefined ? [] : [repository.skill])];
    return acquireFromStore(environment, repository.spec, repository, { ...options, only });
  });
}

/** Removes nested skills, which are installed with their parent, and identical copies of a skill. */
export function deduplicateSkills(skills: readonly AcquiredSkill[]): AcquiredSkill[] {
  const getSourcePath = ({ origin }: AcquiredSkill): string => origin.path ?? "";
  const distinct: AcquiredSkill[] = [];
  for (const skill of skills.toSorted((a, b) => getSourcePath(a).length - getSourcePath(b).length)) {
    const isCoveredBy = (other: AcquiredSkill): boolean =>
      isSubpath(getSourcePath(skill), getSourcePath(other)) ||
      (other.name === skill.name && other.content.hash !== null && other.content.hash === skill.content.hash);
    if (!distinct.some(isCoveredBy)) distinct.push(skill);
  }
  return skills.filter((skill) => distinct.includes(skill));
}

async function readUnitsFromDisk(
  environment: Environment,
  spec: SourceSpec,
  options: AcquireOptions,
): Promise<SourceUnits> {
  const searchRoot = join(spec.url, spec.path);
  const getSourcePath = (path: string): string => getRelativePath(spec.url, path).replace(/^\.$/, "");
  const seenPaths = new Set<string>();
  const found = findSkills(searchRoot)
    .filter(({ kind, realPath }) => kind === "skill" && !seenPaths.has(realPath) && seenPaths.add(realPath))
    .map((skill) => ({ ...skill, path: getSourcePath(skill.path) }));
  const selected = await selectSkills(spec, found, options, () => found.map((skill) => getEntryText(readSkill(skill))));
  const realPath = resolveRealPath(searchRoot) ?? searchRoot;
  const readSelected = (isShared: SharedPathTest): Unit[] =>
    selected.map((skill) => ({ ...skill, ...readSourceSkill(DISK, skill.realPath, isShared) }));
  let units = readSelected(() => false);
  // Git is started only for the few sources that need it.
  if (units.some(({ content }) => content.files.some(({ outside }) => outside)))
    units = readSelected(await createTrackedPathTest(environment, resolveRealPath(spec.url) ?? spec.url));

  if (includesPluginFiles(options, spec.path, found) && resolveRealPath(join(searchRoot, PLUGIN_MANIFEST))) {
    const content = readSkill({ kind: "plugin", realPath, excluded: listRelativePaths(spec.path, found) });
    units.push({ path: spec.path, realPath, content, notes: [] });
  }
  return { units, found, notes: [] };
}

/** A plugin whose root is a skill has no files outside that skill. */
function includesPluginFiles(
  { pluginFiles, only = [] }: AcquireOptions,
  searchRoot: string,
  found: readonly SourcePath[],
): boolean {
  return pluginFiles === true && only.length === 0 && !found.some(({ path }) => path === searchRoot);
}

function listRelativePaths(searchRoot: string, found: readonly SourcePath[]): string[] {
  return found.map(({ path }) => posix.relative(`/${searchRoot}`, `/${path}`));
}

async function openArchive(file: string): Promise<BlobStore> {
  const { unpackArchive } = await import("../engine/extract/archive.ts");
  try {
    const members = await unpackArchive(
      readFileIfPresent(file, ARCHIVE_LIMITS.bytes) ?? new Uint8Array(),
      ARCHIVE_LIMITS,
    );
    const blobs = new Map(members.map(({ path, bytes }) => [path, bytes]));
    const entries = members.map(({ path, kind, mode }) => ({ path, kind, executable: (mode & 0o100) !== 0, id: path }));
    return { entries, readBlobs: () => Promise.resolve(blobs) };
  } catch (error) {
    if (!(error instanceof SkilltrustError)) throw error;
    throw new SkilltrustError(error.code, `could not read ${file}: ${getErrorMessage(error)}`, { hint: error.hint });
  }
}

async function acquireFromStore(
  environment: Environment,
  spec: SourceSpec,
  store: BlobStore,
  options: AcquireOptions,
): Promise<AcquiredSource> {
  const source = new SourceTree(store);
  const createSourcePath = (realPath: string): SourcePath & { realPath: string } => ({
    realPath,
    path: realPath.slice(1).normalize("NFC"),
  });
  const { searchRoot, found, isPlugin } = await source.read((tree) => {
    const tryResolvePath = (path: string): string | undefined => ignoreErrors(() => tree.resolvePath(path));
    const root = tryResolvePath(`/${spec.path}`);
    const skills = root !== undefined && tree.getKind(root) === "directory" ? findSkills(root, { tree }) : [];
    return {
      searchRoot: createSourcePath(root ?? "/"),
      found: [...new Set(skills.flatMap(({ kind, realPath }) => (kind === "skill" ? realPath : [])))].map(
        createSourcePath,
      ),
      isPlugin: options.pluginFiles && tryResolvePath(`${root}/${PLUGIN_MANIFEST}`) !== undefined,
    };
  });
  const selected = await selectSkills(spec, found, options, () =>
    source.read((tree) => found.map(({ realPath }) => ignoreErrors(() => readEntryFile(tree, realPath)) ?? "")),
  );
  assertWithinSourceLimit("skills", selected.length);

  const units = await source.read((tree) => {
    const skills = selected.map(({ path, realPath }) => ({
      path,
      ...readSourceSkill(tree, realPath, isPublishedPath),
    }));
    if (!isPlugin || !includesPluginFiles(options, searchRoot.path, found)) return skills;
    const root = { ...searchRoot, kind: "plugin", excluded: listRelativePaths(searchRoot.path, found) } as const;
    return [...skills, { path: root.path, content: readContent(tree, root, sha256), notes: [] }];
  });

  const scopes = selected.length === found.length ? [searchRoot] : selected;
  const notes = store.entries
    .filter(({ kind, path }) => kind === "directory" && scopes.some((scope) => isSubpath(path, scope.path)))
    .map(({ path }) => `${path} is a submodule, which is neither fetched nor installed.`);
  return buildAcquiredSource(environment, spec, { units, found, notes });
}

/** Opens only SKILL.md, so that no other file of the skill is fetched. */
function readEntryFile(tree: FileTree, directory: string): string {
  const entry = tree.listDirectory(directory).find(({ name, kind }) => isSkillFileName(name) && kind !== "directory");
  const path = tree.resolvePath(joinTreePath(tree, directory, entry?.name ?? SKILL_FILE));
  return tree.openFile(path, (file) => decodeText(file.readBytes()));
}

async function buildAcquiredSource(
  environment: Environment,
  spec: SourceSpec,
  { units, found, notes }: SourceUnits,
): Promise<AcquiredSource> {
  const { url, ref, commit } = spec;
  const namesByParent = new Map<string, string[]>();
  for (const { path } of found) namesByParent.getOrInsert(posix.dirname(path), []).push(posix.basename(path));
  const createSkill = async ({ path, content, realPath, notes }: Unit): Promise<AcquiredSkill> => {
    const origin = { url, ...(ref && { ref }), ...(commit && { commit }), ...(path && { path }) };
    // A plain path would name the directory as it is on disk, which has another hash.
    const isAltered = spec.kind === "directory" && notes.length > 0;
    const displayPath = isAltered ? `${url}#:${path}` : formatSource(environment, origin);
    const name = getSourceDirectoryName(spec, path) + (content.kind === "plugin" ? " (plugin files)" : "");
    const location: SkillLocation = {
      ...createInMemoryLocation(displayPath, content),
      source: origin,
      // A manual block on the directory also applies when it is used as a source.
      ...(realPath && { realPath, identity: `path:${realPath}` }),
      discoveredPaths: [{ path: displayPath, name, scope: "named", agents: [] }],
    };
    return {
      name: getDisplayName(location, await parseDeclaredName(getEntryText(content))),
      content,
      origin,
      location,
      notes,
      siblingNames: path === spec.path ? undefined : namesByParent.get(posix.dirname(path)),
    };
  };
  return { spec, skills: await Promise.all(units.map(createSkill)), notes };
}
