/** Finds a skill for a goal. It writes nothing but caches, and installs nothing. */
import type { ModelOptions } from "../llm/options.ts";
import { createEvaluator } from "../load/evaluate.ts";
import { getDisplayPath } from "../load/names.ts";
import { getRecordFile, openRecords, type RecordOptions } from "../load/records.ts";
import { MIN_FIT, Ranking, type Match } from "../search/rank.ts";
import type { CostClaim, Recommendation, RecommendedSkill } from "../search/recommendation.ts";
import { findEntryFile } from "../skill/content.ts";
import type { Environment } from "../storage/environment.ts";
import { createDamagedRecordError, openRecord } from "../trust-store.ts";
import type { Decision } from "../trust/decide.ts";
import { SkilltrustError } from "../util/errors.ts";
import { quoteShellPath } from "../util/escape.ts";
import { maskSecrets } from "../util/mask.ts";
import { formatCount } from "../util/text.ts";
import { CandidateFilter, getDuplicateKey, getMinFit, type ScannedCandidate } from "./filter.ts";
import type { ModelChoice } from "./model-choice.ts";
import { indexSources, type SourcedEntry } from "./sources.ts";

export interface RecommendOptions extends RecordOptions {
  /** Directories, archives or repositories to search as well. */
  readonly catalogues?: readonly string[];
  /** The model that chooses among the top candidates. */
  readonly llm?: ModelOptions;
}

interface Selection {
  /** The best trusted, installed skill. */
  readonly installed: ScannedCandidate | undefined;
  /** The trusted, installed skills that fit about as well, including `installed`. */
  readonly trusted: Iterable<SourcedEntry>;
  /** The skills that are better than `installed`. */
  readonly candidates: readonly ScannedCandidate[];
}

const MAX_CANDIDATES = 3;
/** A trusted, installed skill is preferred unless its fit is below this fraction of a candidate's. */
const MIN_INSTALLED_FIT_RATIO = 0.85;
/** How many installed skills a model is shown, and how many others. */
const SHORTLIST_LENGTH = 15;
const MIN_SHORTLIST_FIT = 0.05;
const MAX_QUOTE_LENGTH = 240;

export async function recommendSkills(
  environment: Environment,
  input: string,
  options: RecommendOptions = {},
): Promise<Recommendation> {
  const goal = maskSecrets(input.trim());
  if (goal === "") throw new SkilltrustError("usage", "the goal is empty", { hint: "Say what you want to do." });
  const { catalogues = [], llm, ...recordOptions } = options;
  const ownRecord = openRecord(getRecordFile(environment, recordOptions));
  const resolveRecords = openRecords(environment, recordOptions, ownRecord);
  const assertUndamaged = (damage: string | undefined): void => {
    if (damage !== undefined) throw createDamagedRecordError(damage);
  };
  assertUndamaged(ownRecord.damage);

  const { searched, entries } = await indexSources(environment, catalogues);
  const ranking = new Ranking(entries);
  const matches = ranking.search(goal, llm ? MIN_SHORTLIST_FIT : MIN_FIT.loaded);
  for (const { item } of matches) assertUndamaged(resolveRecords(item.location).find(({ damage }) => damage)?.damage);

  // Only the records determine what an agent loads now: an unrecorded scan trusts nothing.
  const evaluate = createEvaluator(environment, resolveRecords);
  const decisions = new Map<string, Decision>();
  function* iterateEntries(subset: readonly Match<SourcedEntry>[], trusted?: boolean): Generator<SourcedEntry> {
    for (const { item: entry } of subset) {
      const evaluation = entry.source.kind === "installed" ? evaluate(entry.location) : undefined;
      const isTrusted = evaluation?.decision.trusted ?? false;
      // Only a skill's directory can be audited, and not a loose command.
      if (isTrusted !== (trusted ?? isTrusted) || (!isTrusted && entry.location.kind !== "skill")) continue;
      if (evaluation) decisions.set(entry.location.realPath, evaluation.decision);
      yield evaluation ? { ...entry, location: { ...entry.location, content: evaluation.content } } : entry;
    }
  }
  const getDecision = ({ entry }: ScannedCandidate): Decision | undefined => decisions.get(entry.location.realPath);
  const filter = new CandidateFilter(environment, recordOptions, ranking, goal);

  async function selectByFit(): Promise<Selection> {
    const isSufficient = (item: SourcedEntry, fit: number): boolean => fit >= getMinFit(item);
    const selectSufficient = async (maxCount: number, entries: Generator<SourcedEntry>): Promise<ScannedCandidate[]> =>
      (await filter.selectCandidates(maxCount, entries)).filter(({ entry, match }) => isSufficient(entry, match.fit));
    const sufficient = matches.filter(({ item, fit }) => isSufficient(item, fit));
    const [installed] = await selectSufficient(1, iterateEntries(sufficient, true));
    const installedFit = installed?.match.fit ?? 0;
    const better = sufficient.filter(
      ({ item, fit }) => fit * (item.source.kind === "installed" ? 1 : MIN_INSTALLED_FIT_RATIO) > installedFit,
    );
    const similar = sufficient.filter(({ fit }) => fit >= installedFit * MIN_INSTALLED_FIT_RATIO);
    return {
      installed,
      trusted: installed ? iterateEntries(similar, true) : [],
      candidates: await selectSufficient(MAX_CANDIDATES, iterateEntries(better, false)),
    };
  }

  async function askModel(modelOptions: ModelOptions): Promise<ModelChoice | undefined> {
    // Separate shortlists keep a large catalogue from displacing the installed skills.
    const { installed = [], other = [] } = Object.groupBy(matches, ({ item }) =>
      item.source.kind === "installed" ? "installed" : "other",
    );
    const shortlist = await filter.selectCandidates(SHORTLIST_LENGTH, iterateEntries(installed));
    const installedKeys = new Set(shortlist.map(({ entry }) => getDuplicateKey(entry.profile)));
    const distinct = other.filter(({ item }) => !installedKeys.has(getDuplicateKey(item.profile)));
    shortlist.push(...(await filter.selectCandidates(SHORTLIST_LENGTH, iterateEntries(distinct))));
    if (shortlist.length === 0) return undefined;
    const { chooseWithModel } = await import("./model-choice.ts");
    return chooseWithModel(environment, modelOptions, goal, shortlist);
  }

  const choice = llm && (await askModel(llm));
  const selection = choice?.chosen
    ? splitAtFirstTrusted(choice.chosen, (candidate) => getDecision(candidate)?.trusted === true)
    : await selectByFit();
  const bestInstalled = selection.installed;
  const createRecommendedSkill = (candidate: ScannedCandidate): RecommendedSkill =>
    describeCandidate(candidate, getDecision(candidate), environment.cwd);
  const candidates = selection.candidates.map(createRecommendedSkill);
  const exclusionReasons = [...filter.exclusions.values()];
  return {
    goal,
    outcome: candidates.length > 0 ? "candidates" : bestInstalled ? "already-installed" : "nothing-fits",
    searched,
    installed: bestInstalled ? createRecommendedSkill(bestInstalled) : null,
    alsoInstalled: listOtherNames(selection),
    candidates,
    model: choice?.usage ?? null,
    leftOut: {
      rejected: exclusionReasons.filter((reason) => reason === "rejected").length,
      incomplete: exclusionReasons.filter((reason) => reason === "incomplete").length,
    },
    next: candidates[0]?.audit ?? null,
  };
}

function splitAtFirstTrusted(
  chosen: readonly ScannedCandidate[],
  isTrusted: (candidate: ScannedCandidate) => boolean,
): Selection {
  const trusted = chosen.filter(isTrusted);
  const [installed] = trusted;
  const candidates = chosen.slice(0, installed && chosen.indexOf(installed)).slice(0, MAX_CANDIDATES);
  return { installed, trusted: trusted.map(({ entry }) => entry), candidates };
}

function listOtherNames({ installed, trusted }: Selection): string[] {
  const names = new Set([installed?.entry.name]);
  for (const { name } of trusted) if (names.add(name).size === MAX_CANDIDATES) break;
  return [...names].slice(1) as string[];
}

function describeCandidate(candidate: ScannedCandidate, decision: Decision | undefined, cwd: string): RecommendedSkill {
  const { entry, match, report } = candidate;
  const path = getDisplayPath(entry.location, cwd);
  const quote = maskSecrets(match.item.description).replace(/\s+/g, " ");
  return {
    name: report.name,
    path,
    hash: report.hash,
    source: { kind: entry.source.kind, name: entry.source.name },
    fit: Number(match.fit.toFixed(2)),
    matched: match.matched,
    missed: match.missed,
    verdict: report.verdict,
    reason: report.reason,
    untrusted: decision && !decision.trusted ? decision.reason : null,
    // An agent may be reading this, so an untrusted skill's description is omitted.
    description: report.trusted
      ? quote.length > MAX_QUOTE_LENGTH
        ? `${quote.slice(0, MAX_QUOTE_LENGTH)}…`
        : quote
      : null,
    tokenCost: estimateTokenCost(candidate),
    audit: `skilltrust audit ${quoteShellPath(path)}`,
  };
}

/** Measures bytes, since each model has its own tokenizer. */
function estimateTokenCost({ content, match: { item } }: ScannedCandidate): CostClaim[] {
  const entry = findEntryFile(content);
  const descriptionBytes = Buffer.byteLength(item.description);
  return [
    {
      basis: "MEASURED",
      claim: `its description is ${formatCount(descriptionBytes, "byte")}, and the whole file ${formatCount(entry?.size ?? 0, "byte")}`,
      source: `${entry?.path}, sha256 ${entry?.sha256.slice(0, 12)}`,
    },
    {
      basis: "INFERRED",
      claim: item.metadata.modelInvocable
        ? "an agent holds the description in every conversation, and the rest once the skill is used"
        : "only you can invoke it, so an agent holds none of it until then",
    },
    { basis: "UNKNOWN", claim: "how many tokens your task takes with it or without it" },
  ];
}
