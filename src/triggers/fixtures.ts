/** Finds and reads the skill that a suite tests, and its decoys. */
import { basename, dirname, join, resolve } from "node:path";
import { createLocation, discoverInstalled, discoverPaths, listInstalledPlugins } from "../discovery/discover.ts";
import { readEntryText } from "../load/entry-text.ts";
import { findSkillsByName, resolveSkill } from "../load/names.ts";
import { openSearchCache } from "../load/search-cache.ts";
import { describeSkill, type DescribedSkill } from "../search/describe.ts";
import { buildProfile, MAX_LISTED_DESCRIPTION_LENGTH } from "../search/profile.ts";
import { listAliases, type Plugin, type SkillLocation } from "../skill/location.ts";
import { SKILL_FILE } from "../skill/skill-file.ts";
import { Memo } from "../storage/cache.ts";
import type { Environment } from "../storage/environment.ts";
import { getRelativePath, isInside, listAncestors, resolveRealPath } from "../storage/paths.ts";
import { SkilltrustError } from "../util/errors.ts";
import { findSuiteFiles, readSuite, searchSuiteFiles, type Suite } from "./suite.ts";

export interface Decoy extends Pick<DescribedSkill, "name" | "description" | "profile"> {
  readonly modelInvocable: boolean;
  /** `location` and `text` are undefined for a decoy that is defined inline in the suite. */
  readonly location?: SkillLocation;
  /** The whole of SKILL.md. */
  readonly text?: string;
}

export interface SkillUnderTest extends Required<Decoy> {
  readonly declaredName: string | undefined;
  readonly brokenFrontmatter: boolean;
}

export interface Fixtures {
  readonly suite: Suite;
  readonly skill: SkillUnderTest;
  /** True when the user named the skill on the command line, overriding the suite. */
  readonly isSkillExplicit: boolean;
  readonly decoys: readonly Decoy[];
}

const isPath = (query: string): boolean => /[\\/]/.test(query);

/** Searches each directory and reads each skill at most once, for any number of suites. */
export class FixtureLoader {
  readonly #environment: Environment;
  readonly #skillsByIdentity = new Map<string, SkillUnderTest>();
  readonly #memo: Memo;
  #plugins: Plugin[] | undefined;
  #projectSkills: SkillLocation[] | undefined;
  #installed: Promise<SkillLocation[]> | undefined;

  constructor(environment: Environment) {
    this.#environment = environment;
    // YAML is half the time of a large run, and an author changes one file between runs.
    this.#memo = new Memo(openSearchCache(environment.cacheDir, `memo ${environment.cwd}`));
  }

  /** The skills that an author is working on: those beneath the working directory. */
  async listProjectSkills(): Promise<SkillLocation[]> {
    const { cwd } = this.#environment;
    return (this.#projectSkills ??= (
      this.#isSearchable(cwd) ? await discoverPaths(this.#environment, ["."]) : []
    ).filter(
      ({ kind, discoveredPaths }) =>
        kind === "skill" && !getRelativePath(cwd, discoveredPaths[0].path).split("/").includes("node_modules"),
    ));
  }

  listInstalledSkills(): Promise<SkillLocation[]> {
    return (this.#installed ??= discoverInstalled(this.#environment));
  }

  /** A path is relative to `directory`. A name resolves to a project skill before an installed one. */
  async resolveSkill(query: string, directory: string = this.#environment.cwd): Promise<SkillUnderTest> {
    const listCandidates = async (): Promise<SkillLocation[]> => {
      const projectMatches = await findSkillsByName(query, await this.listProjectSkills());
      return projectMatches.length > 0 ? projectMatches : this.listInstalledSkills();
    };
    const directLocation = isPath(query) ? await this.#findSkillDirectory(resolve(directory, query)) : undefined;
    return this.readSkill(
      directLocation ?? (await resolveSkill({ ...this.#environment, cwd: directory }, query, listCandidates)),
    );
  }

  /** Nearly every path in a suite is a skill's own directory, which needs no search beneath it. */
  async #findSkillDirectory(path: string): Promise<SkillLocation | undefined> {
    const entry = resolveRealPath(join(path, SKILL_FILE));
    const realPath = entry && resolveRealPath(path);
    if (!realPath || entry !== join(realPath, SKILL_FILE)) return undefined;
    if ((this.#plugins ??= await listInstalledPlugins(this.#environment)).some(({ root }) => isInside(realPath, root)))
      return undefined;
    return createLocation({ kind: "skill", path, realPath, name: basename(path) }, "named", []);
  }

  readSkill(location: SkillLocation): SkillUnderTest {
    return this.#skillsByIdentity.getOrInsertComputed(location.identity, () => {
      const text = readEntryText(location);
      if (text === "") {
        const relativePath = getRelativePath(this.#environment.cwd, location.realPath);
        throw new SkilltrustError(
          "unreadable",
          `the ${SKILL_FILE} of ${relativePath} is empty, unreadable or a link to a file that is not a skill`,
        );
      }
      const { kind, plugin, discoveredPaths } = location;
      const summary = this.#memo.getOrCompute(
        JSON.stringify([kind, plugin?.name, discoveredPaths[0].name]) + text,
        () => {
          const { metadata, ...described } = describeSkill(location, text);
          const { name: declaredName, modelInvocable, frontmatter } = metadata;
          const brokenFrontmatter = frontmatter.status === "invalid" || frontmatter.status === "too-complex";
          return { ...described, declaredName, modelInvocable, brokenFrontmatter };
        },
      );
      return { ...summary, location, text };
    });
  }

  /** Loads the suites at or under `paths`. `skillOverride` replaces the skill that each suite names. */
  async loadSuites(paths: readonly string[], skillOverride?: string): Promise<Fixtures[]> {
    const suiteFixtures: Fixtures[] = [];
    for (const file of await findSuiteFiles(this.#environment.cwd, paths))
      suiteFixtures.push(await this.#loadSuite(file, skillOverride));
    this.#memo.save();
    return suiteFixtures;
  }

  async #loadSuite(file: string, skillOverride?: string): Promise<Fixtures> {
    const suite = readSuite(file, this.#environment.cwd, this.#memo);
    const explicitSkill = skillOverride === undefined ? undefined : await this.resolveSkill(skillOverride);
    try {
      const skill = explicitSkill ?? (await this.#resolveTestedSkill(suite));
      const decoys: Decoy[] = [];
      for (const decoy of suite.decoys)
        decoys.push(
          typeof decoy === "string" ? await this.resolveSkill(decoy, dirname(suite.file)) : createInlineDecoy(decoy),
        );
      const names = new Set<string>();
      const duplicateName = [skill, ...decoys].find(({ name }) => names.has(name) || !names.add(name))?.name;
      if (duplicateName !== undefined)
        throw new SkilltrustError("bad-suite", `two of its skills are named ${duplicateName}`);
      return { suite, skill, isSkillExplicit: explicitSkill !== undefined, decoys };
    } catch (cause) {
      if (!(cause instanceof SkilltrustError)) throw cause;
      const hint =
        cause.code === "unknown-skill" ? "A path in a suite leads from the suite's own directory." : cause.hint;
      const message = `${getRelativePath(this.#environment.cwd, suite.file)}: ${cause.message}`;
      throw new SkilltrustError(cause.code, message, { hint, cause });
    }
  }

  /** Loads the suites under `directory`, skipping invalid ones. */
  async loadValidSuites(directory: string): Promise<Fixtures[]> {
    const suiteFixtures: Fixtures[] = [];
    for (const file of this.#isSearchable(directory) ? await searchSuiteFiles(directory) : []) {
      try {
        suiteFixtures.push(await this.#loadSuite(file));
      } catch (error) {
        if (!(error instanceof SkilltrustError)) throw error;
      }
    }
    return suiteFixtures;
  }

  async #resolveTestedSkill({ file, path, skill: name }: Suite): Promise<SkillUnderTest> {
    const directory = dirname(file);
    const query = path === undefined ? (name ?? findEnclosingSkill(directory)) : isPath(path) ? path : `./${path}`;
    if (query === undefined) {
      throw new SkilltrustError("bad-suite", "it does not say which skill it tests", { hint: "Add --skill <skill>." });
    }
    const skill = await this.resolveSkill(query, directory);
    const aliases = listAliases(skill.location, skill.declaredName).map((alias) => alias.normalize("NFC"));
    if (name && path && !aliases.includes(name.normalize("NFC")))
      throw new SkilltrustError("bad-suite", `it tests ${name}, but the skill at ${path} is ${skill.name}`);
    return skill;
  }

  /** The home directory is not a project, and searching all of it would take minutes. */
  #isSearchable(directory: string): boolean {
    return !isInside(this.#environment.home, directory);
  }
}

function createInlineDecoy({ name, description }: { name: string; description: string }): Decoy {
  return {
    name,
    description: description.slice(0, MAX_LISTED_DESCRIPTION_LENGTH),
    profile: buildProfile(name, description),
    modelInvocable: true,
  };
}

/** Returns the skill directory that contains `directory`, which need not exist yet. */
export function findEnclosingSkill(directory: string): string | undefined {
  const existing = listAncestors(directory).flatMap((ancestor) => resolveRealPath(ancestor) ?? [])[0] ?? directory;
  return listAncestors(existing).find((ancestor) => resolveRealPath(join(ancestor, SKILL_FILE)) !== undefined);
}
