/** The library. `catalogue`, `load`, `list` and `discover` only read; the engine is imported when something is scanned. */
import { resolve } from "node:path";
import { discoverInstalled, discoverPaths, discoverSkills } from "./discovery/discover.ts";
import { createEvaluator, type Evaluator } from "./load/evaluate.ts";
import { listSkills } from "./load/list.ts";
import { readDeclaredName, resolveSkill } from "./load/names.ts";
import { openRecords, type RecordOptions, type RecordResolver } from "./load/records.ts";
import { buildCatalogue, loadSkill, type CatalogueEntry, type Invoker, type LoadResult } from "./load/runtime.ts";
import type { AttributionOptions } from "./review/attribution.ts";
import type { Blocked } from "./review/block.ts";
import type { VouchResult } from "./review/vouch.ts";
import type { ModelReviewSettings } from "./scan/llm/options.ts";
import type { ScannerOptions } from "./scan/mcp-scanner.ts";
import type { SkillKind } from "./skill/content.ts";
import { createInMemoryLocation, getDisplayName, type SkillLocation } from "./skill/location.ts";
import { createContent, type FileMap } from "./skill/memory-tree.ts";
import { getEnvironment, type Environment } from "./storage/environment.ts";
import { tryResolveRealPath } from "./storage/paths.ts";
import { sha256 } from "./storage/sha256.ts";
import type { Listing } from "./trust/listing.ts";
import type { ScanReport } from "./trust/scan-report.ts";
import { SkilltrustError } from "./util/errors.ts";

export { SkilltrustError };
export type {
  Blocked,
  CatalogueEntry,
  FileMap,
  Invoker,
  Listing,
  LoadResult,
  ModelReviewSettings,
  ScannerOptions,
  ScanReport,
  AttributionOptions,
  VouchResult,
};
export type { LoadedSkill, Refusal, RefusalCode } from "./load/runtime.ts";
export type { ListedSkill } from "./trust/listing.ts";
export type { ReportedFinding, SkillReport } from "./trust/scan-report.ts";
export type { Finding, Verdict } from "./skill/assessment.ts";

/** A skill that is not on disk: `{ name: "notes", files: { "SKILL.md": "…" } }`. */
export interface InMemorySkill {
  readonly name: string;
  readonly files: FileMap;
}

export interface Options extends RecordOptions {
  /** Directories to search. With neither these nor `skills`, every agent's directories are searched. */
  readonly roots?: readonly string[];
  readonly skills?: readonly InMemorySkill[];
  /** What relative paths start from, and the project whose skills count. */
  readonly cwd?: string;
  /** A policy file that applies in addition to the system's. */
  readonly policy?: string;
}

export interface InvokerOptions extends Options {
  /** `model` by default, which leaves out skills that set `disable-model-invocation`. */
  readonly invoker?: Invoker;
}

export interface ScanOptions extends Omit<Options, "record"> {
  /** False neither reads nor writes any record. */
  readonly record?: string | false;
  readonly mcpScanner?: ScannerOptions;
  /** The model that reviews each skill. The default is the one in the user's config, and false asks none. */
  readonly llm?: ModelReviewSettings | false;
  /** A directory of your own rules, to run as well. */
  readonly rules?: string;
  readonly failOnCaution?: boolean;
}

export interface TrustOptions extends Options, AttributionOptions, Pick<ScanOptions, "llm"> {
  /** Ids of findings that are false positives. Needs a `reason`. */
  readonly accept?: readonly string[];
  /** The hash that the person was shown. If the skill has another by now, this throws. */
  readonly hash?: string;
}

export interface DiscoveredSkill {
  readonly name: string;
  readonly path: string;
  readonly kind: SkillKind;
}

/** Finds skills, trusted or not. It returns no description and no body. */
export async function discover(options: Options = {}): Promise<DiscoveredSkill[]> {
  const describeLocation = async (location: SkillLocation): Promise<DiscoveredSkill> => ({
    name: getDisplayName(location, await readDeclaredName(location)),
    path: location.realPath,
    kind: location.kind,
  });
  return Promise.all((await locateSkills(options)).map(describeLocation));
}

/** Whether each skill is trusted, and why. */
export async function list(options: Options = {}): Promise<Listing> {
  return listSkills(resolveEnvironment(options), await locateSkills(options), openReadOnlyRecords(options));
}

/** The names and descriptions of the trusted skills, and nothing of any other. */
export async function catalogue(options: InvokerOptions = {}): Promise<CatalogueEntry[]> {
  return buildCatalogue(await locateSkills(options), openEvaluator(options), options.invoker ?? "model");
}

/** Hashes a skill again and returns the bytes that it checked, or a refusal. Give its name, or the path of a skill that `discover` finds. */
export async function load(skill: string, options: InvokerOptions = {}): Promise<LoadResult> {
  const query = (/[\\/]/.test(skill) && tryResolveRealPath(resolve(resolveEnvironment(options).cwd, skill))) || skill;
  return loadSkill(query, await locateSkills(options), openEvaluator(options), options.invoker ?? "model");
}

/** Scans the skills and records the verdicts. A root that holds no skill throws. */
export async function scan(options: ScanOptions = {}): Promise<ScanReport> {
  const { scanSkills } = await import("./scan/scan.ts");
  const choice = { ...options, record: options.record || undefined };
  const environment = resolveEnvironment(choice);
  const report = await scanSkills(environment, await locateSkills(choice, true), {
    ...choice,
    llm: await resolveModel(environment, options),
    mcpScanner: await resolveScanner(environment, options),
    recording: options.record === false ? "ignore" : "write",
    history: shouldSaveHistory(choice),
  });
  const failed = report.skills.find(({ error }) => error);
  if (!failed?.error) return report;
  throw new SkilltrustError(failed.error.code, `the model review of ${failed.name} failed: ${failed.error.message}`, {
    hint: "Scan again to resume. Completed reviews are not repeated.",
  });
}

/** Scans a skill afresh and vouches for it, unless it is blocked or has a blocker that is not accepted. */
export async function trust(skill: string | InMemorySkill, options: TrustOptions = {}): Promise<VouchResult> {
  const { prepareVouch, recordVouch } = await import("./review/vouch.ts");
  const environment = resolveEnvironment(options);
  const candidate = await prepareVouch(environment, await locateSkill(skill, options), {
    ...options,
    llm: await resolveModel(environment, options),
    mcpScanner: await resolveScanner(environment, options),
  });
  if (options.hash !== undefined && options.hash !== candidate.hash) {
    throw new SkilltrustError("skill-changed", `the skill now hashes to ${candidate.hash}`);
  }
  return recordVouch(environment, candidate, {
    ...options,
    history: shouldSaveHistory(options) && typeof skill === "string",
  });
}

/** Blocks these bytes wherever they are copied to, and this skill whatever it is edited into. */
export async function block(
  skill: string | InMemorySkill,
  options: Options & AttributionOptions = {},
): Promise<Blocked> {
  const { blockSkill } = await import("./review/block.ts");
  return blockSkill(resolveEnvironment(options), await locateSkill(skill, options), options);
}

function resolveEnvironment({ cwd = ".", policy }: Options): Environment {
  return {
    ...getEnvironment(),
    cwd: resolve(cwd),
    policyFile: policy === undefined ? undefined : resolve(cwd, policy),
  };
}

// An application that brings its own record or skills has not asked for anything to be kept in the user's directories.
function shouldSaveHistory({ record, skills }: Options): boolean {
  return record === undefined && skills === undefined;
}

/** What goes into the user's own record must pass the engines that their config asks for. */
async function resolveScanner(
  environment: Environment,
  { record, mcpScanner }: ScanOptions,
): Promise<ScannerOptions | undefined> {
  if (mcpScanner)
    return { ...mcpScanner, rulesDir: mcpScanner.rulesDir && resolve(environment.cwd, mcpScanner.rulesDir) };
  return record === undefined
    ? (await import("./scan/scanner-options.ts")).resolveScannerOptions(environment)
    : undefined;
}

/** The config's requirement applies to every record, so a scan into any record asks the config's model. */
async function resolveModel(
  environment: Environment,
  { record, llm }: ScanOptions,
): Promise<ModelReviewSettings | undefined> {
  if (llm !== undefined || record === false) return llm || undefined;
  return (await import("./scan/llm/options.ts")).resolveModelReview(environment);
}

function openReadOnlyRecords(options: Options): RecordResolver {
  return openRecords(resolveEnvironment(options), { ...options, readOnly: true });
}

function openEvaluator(options: Options): Evaluator {
  return createEvaluator(resolveEnvironment(options), openReadOnlyRecords(options));
}

function locateInMemory({ name, files }: InMemorySkill): SkillLocation {
  if (!Object.hasOwn(files, "SKILL.md")) throw new SkilltrustError("no-skills", `the skill ${name} has no SKILL.md`);
  return createInMemoryLocation(name, createContent(files, sha256));
}

async function locateSkills(options: Options, requiresSkillInEachRoot = false): Promise<SkillLocation[]> {
  const { roots, skills } = options;
  const environment = resolveEnvironment(options);
  if (!roots && !skills) return discoverInstalled(environment);
  const onDisk = roots?.length
    ? await (requiresSkillInEachRoot ? discoverSkills : discoverPaths)(environment, roots)
    : [];
  return [...onDisk, ...(skills ?? []).map(locateInMemory)];
}

async function locateSkill(skill: string | InMemorySkill, options: Options): Promise<SkillLocation> {
  return typeof skill === "string"
    ? resolveSkill(resolveEnvironment(options), skill, () => locateSkills(options))
    : locateInMemory(skill);
}
