/**
 * The skills that the server may serve. Create one for each call, so that results reflect the current bytes and
 * records.
 */
import { discoverInstalled, discoverPaths } from "../discovery/discover.ts";
import { describeDecision } from "../load/audit-event.ts";
import { createEvaluator, type Evaluation, type Evaluator } from "../load/evaluate.ts";
import { readDeclaredName } from "../load/names.ts";
import { openRecords, type RecordOptions } from "../load/records.ts";
import {
  buildCatalogue,
  loadSkill,
  type CatalogueEntry,
  type LoadedSkill,
  type LoadResult,
  type Refusal,
} from "../load/runtime.ts";
import { listAliases, type SkillLocation } from "../skill/location.ts";
import { appendAuditEvents } from "../storage/audit-log.ts";
import type { Environment } from "../storage/environment.ts";
import { sha256 } from "../storage/sha256.ts";
import { createAddress, isPathKey, parseUri, type Address } from "./uri.ts";

export interface RepositoryOptions extends RecordOptions {
  /** Serve the skills beneath these, in place of every agent's. */
  readonly paths?: readonly string[];
}

export interface ListedSkill extends CatalogueEntry {
  readonly address: Address;
}

export type OpenResult = { readonly ok: true; readonly skill: LoadedSkill; readonly address: Address } | Refusal;

const NOT_FOUND: Refusal = { ok: false, code: "not-found", reason: "no skill has that name" };

const getPathKey = (realPath: string): string => `~${sha256(realPath).slice(0, 16)}`;

export class SkillRepository {
  readonly #environment: Environment;
  readonly #locations: readonly SkillLocation[];
  readonly #evaluate: Evaluator;

  private constructor(environment: Environment, locations: readonly SkillLocation[], evaluate: Evaluator) {
    this.#environment = environment;
    this.#locations = locations;
    this.#evaluate = evaluate;
  }

  static async open(
    environment: Environment,
    { paths = [], ...recordOptions }: RepositoryOptions,
  ): Promise<SkillRepository> {
    const locations = paths.length > 0 ? await discoverPaths(environment, paths) : await discoverInstalled(environment);
    const skills = locations.filter(({ kind }) => kind !== "plugin");
    return new SkillRepository(
      environment,
      skills,
      createEvaluator(environment, openRecords(environment, recordOptions)),
    );
  }

  /** Why nothing is trusted, when that is because a record cannot be read. */
  get damage(): string | undefined {
    const [first] = this.#locations;
    const decision = first && this.#evaluate(first).decision;
    return decision?.code === "record-damaged" ? decision.reason : undefined;
  }

  /** Identical copies of a skill are listed once. */
  async list(): Promise<ListedSkill[]> {
    const entries = buildCatalogue(this.#locations, this.#evaluate, "model");
    const served = new Map(entries.map(({ path, hash }) => [path, hash]));
    // As in `loadSkill`, a name resolves only if every skill with that alias has the same trusted hash.
    const hashByName = new Map<string, string | undefined>();
    for (const location of this.#locations) {
      const hash = served.get(location.realPath);
      for (const alias of listAliases(location, await readDeclaredName(location)).map((name) => name.normalize("NFC")))
        hashByName.set(alias, hashByName.has(alias) && hashByName.get(alias) !== hash ? undefined : hash);
    }
    const distinct = new Map(entries.toReversed().map((entry) => [`${entry.hash} ${entry.name}`, entry]));
    return entries
      .filter((entry) => distinct.get(`${entry.hash} ${entry.name}`) === entry)
      .map((entry) => {
        const byName = hashByName.get(entry.name.normalize("NFC")) === entry.hash;
        return { ...entry, address: createAddress(entry.name, getPathKey(entry.path), byName) };
      });
  }

  /** As `resolve`, for a `request` that sends the skill's text to the client. It logs the outcome as `event` or a refusal. */
  async load(nameOrUri: string, request: string, event: "load" | "read" = "load"): Promise<OpenResult> {
    const evaluations: Evaluation[] = [];
    const result = await this.resolve(nameOrUri, (location) => {
      const evaluation = this.#evaluate(location);
      evaluations.push(evaluation);
      return evaluation;
    });
    // After the skill that it serves, `loadSkill` evaluates those inside it.
    const subject = (result.ok ? undefined : evaluations.find(({ decision }) => !decision.trusted)) ?? evaluations[0];
    appendAuditEvents(this.#environment, [
      {
        event: result.ok ? event : "refuse",
        agent: "mcp",
        trigger: request,
        ...(subject
          ? describeDecision(subject.location, subject.content.hash, subject.decision)
          : { hash: null, reason: null }),
        ...(!result.ok && { code: result.code, reason: result.reason }),
      },
    ]);
    return result;
  }

  /** `nameOrUri` is a skill's name or the URI of one of its files. */
  async resolve(nameOrUri: string, evaluate = this.#evaluate): Promise<OpenResult> {
    const address = parseUri(nameOrUri)?.address;
    const key = address?.[0] ?? nameOrUri;
    const target = isPathKey(key)
      ? this.#locations.find(({ realPath }) => getPathKey(realPath) === key)?.realPath
      : key;
    if (target === undefined) return NOT_FOUND;
    const result = await this.loadTarget(target, evaluate);
    if (!result.ok) return result;
    const { name, path } = result.skill;
    return { ...result, address: address ?? createAddress(name, getPathKey(path), nameOrUri === name) };
  }

  loadTarget(target: string, evaluate = this.#evaluate): Promise<LoadResult> {
    return loadSkill(target, this.#locations, evaluate, "model");
  }
}
