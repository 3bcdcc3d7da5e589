/** The checks that every agent's hook shares. Each returns a refusal or undefined: the guard never grants permission. */
import { createLocation } from "../../discovery/discover.ts";
import { createEvaluator, type Evaluator } from "../../load/evaluate.ts";
import { readOwnWork } from "../../load/own-work.ts";
import { listPolicyFiles, readPolicies } from "../../load/policy.ts";
import { openRecords, type RecordResolver } from "../../load/records.ts";
import { createSubjectFactory } from "../../load/subject.ts";
import { findEntryFile, type SkillHash } from "../../skill/content.ts";
import type { SkillLocation } from "../../skill/location.ts";
import type { Environment } from "../../storage/environment.ts";
import { decide, type Decision } from "../../trust/decide.ts";
import { findNameDenial } from "../../trust/policy-steps.ts";
import { SkilltrustError } from "../../util/errors.ts";
import type { AgentProfile } from "../agent-profile.ts";
import { readAllowedNames } from "../allowed-names.ts";
import { AuditBuffer } from "./audit-buffer.ts";
import { Conversation, type SkillVersion } from "./conversation.ts";
import { HashCache } from "./hash-cache.ts";
import { findAgentSkills, findNestedProjects, findSkillByFile, listPluginUnitsByName } from "./inventory.ts";
import {
  formatStaleVersion,
  formatUnknownName,
  formatUntrustedSkill,
  UNKNOWN_CONVERSATION_MESSAGE,
} from "./messages.ts";
import { createDirectoryExcluder, createNameLookup, type NameLookup } from "./name-lookup.ts";

/** Some agents continue when a hook times out, so the hook refuses before their timeout. */
export const DEADLINE_SECONDS = 20;

export interface TrustStatus {
  readonly location: SkillLocation;
  readonly decision: Decision;
  readonly version: SkillVersion;
}

interface NameOptions {
  /** The agent reports that the name is not a built-in. */
  readonly hasFile?: boolean;
  /** The name is the caller's own input, so the refusal may repeat it. */
  readonly echo?: boolean;
}

function memoize<Value>(compute: () => Value): () => Value {
  let result: { value: Value } | undefined;
  return () => (result ??= { value: compute() }).value;
}

/** Create one for each event: it reads the record and the skill directories at most once. */
export class HookContext {
  readonly agent: AgentProfile;
  readonly conversation: Conversation;
  readonly audit: AuditBuffer;
  /** The agent's current working directory. */
  readonly cwd: string;
  readonly #environment: Environment;
  readonly #evaluated = new Map<SkillLocation, TrustStatus>();
  #lookupCount = 0;
  readonly #deadline = Date.now() + DEADLINE_SECONDS * 1000;
  readonly #getRecords: () => RecordResolver = memoize(() => openRecords(this.environment));
  readonly #getEvaluator: () => Evaluator = memoize(() => createEvaluator(this.environment, this.#getRecords()));
  readonly #getHashCache = memoize(() => new HashCache(this.environment.cacheDir));
  readonly #getSubjectFactory = memoize(() => createSubjectFactory(this.environment));
  readonly #getOwnWork = memoize(() => readOwnWork(this.environment));
  readonly #getFullLookup = memoize(async () => createNameLookup(await this.listSkills(), this.agent));
  readonly #getNestedLookup = memoize(async () => createNameLookup(await this.listNestedSkills(), this.agent));

  readonly listSkills: () => Promise<SkillLocation[]> = memoize(() => this.#findSkills(false));
  /** As `listSkills`, with those in every subdirectory of the project. It walks the whole project, which is slow. */
  readonly listNestedSkills: () => Promise<SkillLocation[]> = memoize(() => this.#findSkills(true));

  constructor(environment: Environment, agent: AgentProfile, conversationId = "", audit = new AuditBuffer()) {
    this.agent = agent;
    this.audit = audit;
    this.cwd = environment.cwd;
    this.#environment = environment;
    this.conversation = Conversation.open(environment, agent, conversationId);
  }

  /** Its `cwd` is where the conversation began, since those skills stay loaded when the agent changes directory. */
  get environment(): Environment {
    return { ...this.#environment, cwd: this.conversation.project ?? this.cwd };
  }

  /** As `listSkills`, with the nested skills below `directories`. */
  listSkillsBelow(directories: readonly string[]): Promise<SkillLocation[]> {
    const { nestedSkillDirectory } = this.agent;
    const projects = directories.flatMap((directory) =>
      nestedSkillDirectory === undefined ? [] : findNestedProjects(this.environment, directory, nestedSkillDirectory),
    );
    return projects.length === 0 ? this.listSkills() : this.#findSkills(false, projects);
  }

  #findSkills(
    nested: boolean,
    extraProjects: readonly string[] = [],
    shouldOmit?: (path: string) => boolean,
  ): Promise<SkillLocation[]> {
    const { projectDirectories, skillDirectories, plugins } = this.conversation;
    const folders = [...projectDirectories, ...extraProjects, ...(this.cwd === this.environment.cwd ? [] : [this.cwd])];
    return findAgentSkills(
      this.environment,
      this.agent,
      { folders, skillFolders: skillDirectories, plugins },
      nested,
      shouldOmit,
    );
  }

  /** The user sets the mark, so it exempts no skill that a policy withholds. A draft that only awaits a scan stays exempt. */
  isOwnWork(skill: SkillLocation | SkillVersion): boolean {
    if (this.#getOwnWork()(skill.realPath) === undefined) return false;
    if (listPolicyFiles(this.environment).length === 0) return true;
    const { code, policy } = "kind" in skill ? this.#getListingStatus(skill).decision : this.#decideVersion(skill);
    return !policy || code === "not-scanned";
  }

  checkDeadline(): void {
    if (Date.now() > this.#deadline)
      throw new SkilltrustError("guard-timeout", `the check exceeded its timeout of ${DEADLINE_SECONDS} seconds`);
  }

  /** For a load or a file read: hashes every file of the skill. */
  evaluateSkill(location: SkillLocation): TrustStatus {
    return this.#evaluated.getOrInsertComputed(location, () => {
      this.checkDeadline();
      const { content, decision } = this.#getEvaluator()(location);
      const { identity, realPath } = location;
      const entry = findEntryFile(content)?.sha256 ?? "";
      return { location, decision, version: { identity, realPath, hash: content.hash, entry } };
    });
  }

  /** For a listing only: it may use a cached hash. */
  #getListingStatus(location: SkillLocation): TrustStatus {
    this.checkDeadline();
    const cache = this.#getHashCache();
    const { identity, realPath } = location;
    const { cachedHash: hash, entryDigest: entry, entryBytes } = cache.getHash(location);
    const subject = this.#getSubjectFactory()(location, hash, (unit) => cache.getHash(unit).cachedHash, entryBytes);
    const decision = decide(subject, this.#getRecords()(location), new Date());
    return { location, decision, version: { identity, realPath, hash, entry } };
  }

  /** For a listing only: it may use cached hashes. */
  getListingStatuses(locations: readonly SkillLocation[]): TrustStatus[] {
    const statuses = locations.map((location) => this.#getListingStatus(location));
    this.#getHashCache().save();
    return statuses;
  }

  /** The listing status of every skill, and of every plugin's own files. */
  readonly listTrustStatuses: () => Promise<TrustStatus[]> = memoize(async () =>
    this.getListingStatuses(await this.listSkills()),
  );

  /** The untrusted skills, without plugins' own files and without the user's own work. */
  selectWithheld(statuses: readonly TrustStatus[]): SkillLocation[] {
    return statuses.flatMap(({ location, decision }) =>
      decision.trusted || location.kind === "plugin" || this.isOwnWork(location) ? [] : location,
    );
  }

  /** Returns the untrusted skills, and logs their versions, since the agent may be about to read them. */
  async recordUntrustedSkills(): Promise<TrustStatus[]> {
    return this.#recordUntrusted((await this.listTrustStatuses()).filter(({ location }) => location.kind !== "plugin"));
  }

  #recordUntrusted(statuses: readonly TrustStatus[]): TrustStatus[] {
    const untrusted = statuses.filter(({ decision }) => !decision.trusted);
    // Most drafts of the user's own work are replaced before any scan, so their versions would never become trusted.
    const logged = untrusted.filter(
      ({ location, decision }) => !["not-scanned", "not-reviewed"].includes(decision.code) || !this.isOwnWork(location),
    );
    const newVersions = new Set(
      this.conversation.append({ untrusted: logged.map(({ version }) => version) }).untrusted,
    );
    for (const status of logged) if (newVersions.has(status.version)) this.audit.addSkill("withhold", status);
    return untrusted;
  }

  /** The real paths of the skills that the agent may describe to the model in a version that is still untrusted. */
  listExposedPaths(untrusted: readonly TrustStatus[] = []): string[] {
    const hidden = new Set(this.conversation.hidden);
    const earlier = this.conversation.untrusted.filter(
      (version) => !hidden.has(version.realPath) && !this.#decideVersion(version).trusted,
    );
    const versions = [...earlier, ...untrusted.map(({ version }) => version)];
    const exposed = versions.filter((version) => !hidden.has(version.realPath) && !this.isOwnWork(version));
    return [...new Set(exposed.map(({ realPath }) => realPath))];
  }

  #decideVersion({ hash, identity, realPath }: SkillVersion): Decision {
    const location = {
      ...createLocation({ kind: "skill", path: realPath, realPath, name: "" }, "named", []),
      identity,
    };
    // The earlier text is not stored, so the traits and the name are those of the text that is at that path now.
    const subject = this.#getSubjectFactory()(location, hash as SkillHash | null);
    return decide(subject, this.#getRecords()(location), new Date());
  }

  /** Most events look up one name, and need no location for a skill that cannot have it or contain one that does. */
  async #getLookup(name: string): Promise<NameLookup> {
    if (this.#lookupCount++ > 0 || !this.agent.ignoresInnerSkills) return this.#getFullLookup();
    return createNameLookup(await this.#findSkills(false, [], createDirectoryExcluder(name)), this.agent);
  }

  async findSkillsByName(name: string, searchProject = true): Promise<SkillLocation[]> {
    const skills = await (await this.#getLookup(name))(name);
    const mayBeNested = skills.length === 0 && this.agent.nestedSkillDirectory !== undefined && !this.#isBuiltIn(name);
    return searchProject && mayBeNested ? (await this.#getNestedLookup())(name) : skills;
  }

  #isBuiltIn(name: string): boolean {
    return this.agent.builtInNames.includes(name) || this.conversation.builtInNames.includes(name);
  }

  /** Checks a load of the skill that the agent calls `name`. */
  refuseName(name: string, options: NameOptions = {}): Promise<string | undefined> {
    return this.#refuseName(name, options, "load");
  }

  /** Whether the description of `name` may stay in a listing. */
  async isListable(name: string): Promise<boolean> {
    return (await this.#refuseName(name, {}, "listing")) === undefined;
  }

  /** Checks a load of `file`, which is a SKILL.md or a command. */
  async refuseLoadFrom(file: string): Promise<string | undefined> {
    return this.refuseLoad([findSkillByFile(file, await this.listSkills())]);
  }

  async #refuseName(
    name: string,
    { hasFile = false, echo = true }: NameOptions,
    use: "load" | "listing",
  ): Promise<string | undefined> {
    const refuseUse = (locations: readonly SkillLocation[], requestedName?: string): string | undefined =>
      use === "load"
        ? this.refuseLoad(locations, requestedName)
        : this.refuseStatuses(locations.map((location) => this.#getListingStatus(location)));
    const skills = await this.findSkillsByName(name);
    if (skills.length > 0) return refuseUse(skills, echo && skills.length === 1 ? name : undefined);
    const pluginUnits = listPluginUnitsByName(name, await this.listSkills());
    if (pluginUnits.length > 0) return refuseUse(pluginUnits);
    if (!hasFile && this.#isBuiltIn(name)) return undefined;
    const denial = findNameDenial(readPolicies(this.environment), name);
    const isAllowed = !denial && readAllowedNames(this.environment).includes(name);
    if (use === "load") this.audit.addFilelessLoad(name, isAllowed);
    if (denial) return formatUntrustedSkill(denial, false);
    return isAllowed ? undefined : formatUnknownName(echo ? name : undefined);
  }

  /** Checks a load that could mean any of `locations`, and adds the outcome to the audit buffer. */
  refuseLoad(locations: readonly SkillLocation[], requestedName?: string): string | undefined {
    const statuses = locations.map((location) => this.evaluateSkill(location));
    const refusal = this.refuseStatuses(statuses, requestedName);
    this.audit.addLoad(statuses, refusal);
    return refusal;
  }

  /** Checks a use of all of the skills in `statuses`, and logs the untrusted versions. */
  refuseStatuses(statuses: readonly TrustStatus[], requestedName?: string): string | undefined {
    const [untrusted] = this.#recordUntrusted(statuses);
    if (untrusted) return formatUntrustedSkill(untrusted.decision, this.isOwnWork(untrusted.location), requestedName);
    if (this.conversation.project === undefined) return UNKNOWN_CONVERSATION_MESSAGE;
    const isStale = statuses.some(({ version }) => this.#mayHaveCachedUntrusted(version));
    return isStale ? formatStaleVersion(this.agent.reloadCommand) : undefined;
  }

  /** Whether the agent may have cached another SKILL.md of this skill, which is still untrusted. */
  #mayHaveCachedUntrusted({ identity, realPath, entry }: SkillVersion): boolean {
    return this.conversation.untrusted.some(
      (earlier) =>
        (earlier.identity === identity || earlier.realPath === realPath) &&
        earlier.entry !== entry &&
        !this.#decideVersion(earlier).trusted,
    );
  }
}
